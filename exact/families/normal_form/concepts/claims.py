"""Printed correlated equilibria, commitments and dominance. The checker gives each verdict."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np

from exact.base.errors import InputError, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.mixes import pure_mix
from exact.base.proving import G, Proposal, Prover
from exact.base.rationals import with_decimal, with_size
from exact.base.tables import move_names
from exact.check.games.normal_form.correlated import Commitment, Correlated
from exact.claims.context import ClaimKind, Context, Finding, audit_number, combine
from exact.claims.fields import player_title, wrong_concept
from exact.claims.labels import by_name, read_chance
from exact.claims.printed import Printed, read_printed
from exact.claims.strategies import PrintedStrategy, read_distribution, to_distribution
from exact.families.normal_form.concepts import commitment, correlated
from exact.families.normal_form.concepts.cells import Cells, cells_of
from exact.families.normal_form.concepts.fitting import Question, bound_proposal, fit, swap_gains
from exact.families.normal_form.matrix.game import MatrixGame

_JOINT = "one distribution, with a probability for each cell, as one --strategy or 'distribution'"


def _names(cells: Cells) -> list[Sequence[str]]:
    return list(map(move_names, cells.labels, cells.shape))


def _profile_names(names: Sequence[Sequence[str]]) -> list[str]:
    return [f"({', '.join(profile)})" for profile in product(*names)]


def _chances(context: Context[G], raw: Raw, names: Sequence[str]) -> PrintedStrategy:
    if raw is None:
        return PrintedStrategy(names, [None] * len(names), [range(len(names))], is_partial=True)
    return read_distribution(raw, names, context.flag("partial"))


def _payoffs(context: Context[G], may_be_first: bool = False) -> Sequence[Printed | None]:
    given = context.payoffs(may_be_first)
    return [*given, *[None] * (context.game.player_count - len(given))]


def _by_cell(raw: Raw, names: Sequence[Sequence[str]]) -> list[Raw]:
    """From a table of probabilities, by label or in order, with a level for each player."""
    if not names:
        return [raw]
    if raw is None:
        return [None] * prod(map(len, names))
    return [entry for part in by_name(raw, names[0]) for entry in _by_cell(part, names[1:])]


def _finding(context: Context[G], question: Question, stated: Document, note: str) -> Finding:
    stated["payoffs"] = [digits and digits.json_form for digits in question.payoffs]
    paid = ", ".join(map(str, filter(None, question.payoffs)))
    printed = "; ".join(filter(None, [str(question.chances), paid and f"payoffs: {paid}"]))
    return Finding(context.verdict(stated), [note], printed=printed, stated=stated)


def _read_joint(context: Context[G], cells: Cells) -> PrintedStrategy:
    given = context.strategies()
    if given.keys() - {0} or (given and "distribution" in context.fields):
        raise InputError(f"a correlated equilibrium is {_JOINT}")
    raw: Raw = context.fields.get("distribution", given.get(0))
    if raw is None and not any(_payoffs(context)):
        raise InputError(f"give 'payoffs', 'total', or {_JOINT}")
    names = _profile_names(_names(cells))
    if isinstance(raw, Mapping) and all(isinstance(part, Mapping) for part in raw.values()):
        entries = [None if e is None else read_chance(e) for e in _by_cell(raw, _names(cells))]
        return to_distribution(entries, names, context.flag("partial"))
    array = np.array(raw, dtype=object)
    if array.ndim > 1:
        if array.shape != cells.shape:
            raise InputError(f"the distribution has the shape {array.shape}, not {cells.shape}")
        raw = array.ravel().tolist()
    if not isinstance(raw, Mapping) and array.ndim == 1 and len(raw) != cells.flat.shape[1]:
        raise InputError(f"there are {len(raw)} probabilities for {cells.flat.shape[1]} cells")
    return _chances(context, raw, names)


def _audit_joint(context: Context[G]) -> Finding:
    cells, losses = context.prover.once(correlated.conditions)
    chances = _read_joint(context, cells)
    question = Question(cells, losses, range(len(chances.names)), chances, _payoffs(context))
    stated = {"kind": "correlated", "distribution": chances.json_form}
    if not chances.has_room():
        return _finding(context, question, stated, "No distribution has these digits.")
    found = fit(question)
    if not isinstance(found, Proposal):
        claim = correlated.equilibrium_claim(cells, "correlated-equilibrium", found)
        paid = context.prove(Proposal(claim, {})).facts_as(Correlated).payoffs
        shown = f"{chances.show(found)}; payoffs: {', '.join(map(with_size, paid))}"
        finding = _finding(context, question, stated, f"Nobody gains by disobeying {shown}.")
        finding.exactly, finding.data["exact"] = shown, paid
        return finding
    context.prove(found)
    finding = _finding(context, question, stated, "No correlated equilibrium has these digits.")
    if not chances.is_partial:
        _explain(context, question, finding)
    return finding


def _explain(context: Context[G], question: Question, finding: Finding) -> None:
    """Who disobeys the distribution as printed, or else what it pays."""
    cells, literal = question.cells, question.chances.literal()
    gains, opening = swap_gains(question, literal), f"As printed{question.chances.adjustment}"
    if all(gain <= 0 for gain in gains.values()):
        paid = ", ".join(cells.paid(enumerate(literal)))
        finding.notes.append(f"{opening}, it pays {paid}.")
        return
    player, told, other = swap = max(gains, key=gains.__getitem__)
    context.prove(bound_proposal(question, [0] * len(cells.shape), {swap: 1}))
    names, who = _names(cells)[player], player_title(player, len(cells.shape))
    finding.notes.append(
        f"{opening}, {who} gains {with_decimal(gains[swap])} by playing {quote(names[other])} "
        f"whenever told {quote(names[told])}."
    )
    side = SIDES[player] if len(cells.shape) == 2 else who
    finding.data |= {"player": side, "gain": gains[swap], "reply": names[other]}


def audit_correlated(context: Context[G]) -> Finding:
    """A correlated equilibrium, or the greatest total payoff, has the printed digits."""
    parts = {}
    if "total" in context.fields:
        printed, best = context.number("total"), context.prover.once(correlated.prove_best)
        total = sum(context.keep(best).facts_as(Correlated).payoffs, Fraction(0))
        parts["total"] = audit_number(printed, total, "The greatest total payoff")
        parts["total"].stated = {"kind": "correlated-total", "total": printed.json_form}
    if not parts or context.fields.keys() - {"concept", "total"}:
        parts["equilibrium"] = _audit_joint(context)
    return combine(parts)


def audit_commitment(context: Context[G]) -> Finding:
    """A best commitment has the printed strategy, response and payoffs."""
    if context.game.player_count != 2:
        raise wrong_concept("commitment")
    cells, given = context.prover.once(commitment.table), context.strategies()
    (rows, columns), (leader, follower) = _names(cells), _payoffs(context, may_be_first=True)
    if not (given or leader):
        raise InputError("this kind of claim needs 'row', 'column' or 'payoffs'")
    row, replies = _chances(context, given.get(0), rows), range(len(columns))
    stated: Document = {"kind": "commitment", "row": row.json_form}
    if 1 in given:
        reply = read_distribution(given[1], columns)
        stated["reply"] = reply.values.index(max(reply.values))
        if not reply.fits(pure_mix(stated["reply"], len(columns))):
            raise InputError(f"the follower's reply is one column, not the mix {reply}")
        replies = range(stated["reply"], stated["reply"] + 1)
    proved = context.prover.once(commitment.solve)
    best = context.keep(proved).facts_as(Commitment)
    value, shown = best.payoffs[0], Question(cells, {}, [], row, [leader, follower])
    note = f"The best commitment pays the leader {with_decimal(value)}, if ties favour the leader."
    finding = _finding(context, shown, stated, note)
    for j in replies if row.has_room() and (not leader or leader.fit(value)) else ():
        places = range(j, cells.flat.shape[1], len(columns))
        if finding.verdict == "proved" or max(best.bound.scores[c] for c in places) < value:
            continue
        losses = dict(cells.losses(1, j))
        found = fit(Question(cells, losses, places, row, [read_printed(value), follower]))
        if not isinstance(found, Proposal):
            claim = commitment.commitment_claim(cells, found, j)
            found = Proposal(claim, proved.certificate["proof"])
        context.prove(found)
        finding = _finding(context, shown, stated, note)
    if finding.verdict == "refuted":
        finding.notes.append("No best commitment has these digits.")
        finding.exactly = f"{row.show(best.strategy)}; reply: {columns[best.reply]}"
    finding.data["exact"] = best.payoffs
    return finding


def audit_dominance(context: Context[G]) -> Finding:
    """The claim is judged as one about the zero-sum game of that player's payoffs."""
    from exact.families.normal_form.matrix.claims import KINDS

    given, player_count = context.strategies(), context.game.player_count
    if context.fields.keys() & {"player", "strategy"}:
        number = context.fields.get("player")
        if given or type(number) is not int or not 0 < number <= player_count:
            raise InputError(f"give 'player', from 1 to {player_count}, with one 'strategy'")
        given = {number - 1: context.fields.get("strategy")}
    if len(given) != 1 or any(raw is None for raw in given.values()):
        raise InputError("give one strategy: 'row', 'column', or 'strategy' with 'player'")
    ((player, raw),), cells = given.items(), cells_of(context.game, "a dominance claim")
    names, lines = _names(cells), cells.lines(player) * Fraction(1, cells.denominator)
    if len(names) == 2:
        side = SIDES[player]
        table = MatrixGame((lines.T if player else lines).tolist(), *cells.labels, payoffs_for=side)
    else:
        side, others = "row", _profile_names(names[:player] + names[player + 1 :])
        table = MatrixGame(lines.tolist(), cells.labels[player], others)
    fields = {key: entry for key, entry in context.fields.items() if key in ("over", "strictly")}
    inner = Context(Prover(table), {side: raw, **fields}, context.folder)
    finding = KINDS["dominance"].audit(inner)

    def wrapped(kind: str, claim: Document) -> Document:
        own = {key: entry for key, entry in claim.items() if key != "kind"}
        return {"kind": kind, "player": player, "claim": own}

    for step in inner.proofs:
        if step.theorem.kind == "advantage":
            context.prove(Proposal(wrapped("own-advantage", step.certificate["claim"]), {}))
    finding.stated = finding.stated and wrapped("own-dominance", finding.stated)
    return finding


_KEYS = "concept strategies row column payoffs value partial"
BY_CONCEPT = {
    "correlated": ClaimKind[Any](audit_correlated, f"{_KEYS} distribution total"),
    "commitment": ClaimKind[Any](audit_commitment, _KEYS),
}
DOMINANCE = ClaimKind[Any](audit_dominance, "row column player strategy over strictly")
