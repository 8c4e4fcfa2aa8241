"""The kinds of claim about a stochastic game. The checker's rules give each verdict."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Document
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.games.stochastic.values import Worth
from exact.check.lemmas.enclosures import Enclosure
from exact.claims.context import ClaimKind, Context, Finding, combine
from exact.claims.strategies import read_distribution
from exact.families import family, solve
from exact.families.stochastic.forms import by_cell
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.policies import Policy, find_state, prove_worth, read_policy
from exact.families.stochastic.solve import DIGITS, Search
from exact.families.stochastic.view import state_worth
from exact.families.table.game import MatrixGame
from exact.render.algebraic import show

_MAX_DIGITS = 1000


def _found(context: Context[StochasticGame], stated: Document, *steps: Proved) -> Finding:
    for proved in steps:
        context.keep(proved)
    verdict, reason = context.prover.verdict(stated, steps)
    return Finding(verdict, [f"{reason[:1].upper()}{reason[1:]}."], stated=stated)


def _bounds(prover: Prover[StochasticGame], digits: int) -> Proved:
    return prover.prove(Search(prover.game, prover.game.graph).proposal(digits), kind="value")


def _audit_worth(
    context: Context[StochasticGame],
    stated: Document,
    state: int,
    proved: Proved,
    tighten: Callable[[int], Proved],
) -> Finding:
    """Where the bounds are too wide for the digits, they are proved again, narrower."""
    printed = context.number("value")
    stated = stated | {"value": printed.spelled}
    digits = max(len(text(printed.unit.denominator)), DIGITS) + 10
    if context.prover.verdict(stated, [proved])[0] == "undecided" and digits <= _MAX_DIGITS:
        proved = tighten(digits)
    finding = _found(context, stated, proved)
    finding.data["exact"] = worth = state_worth(proved.theorem.facts_as(Worth), state)
    finding.printed, finding.exactly = str(printed), show(worth)
    if finding.verdict == "undecided":
        finding.notes = [f"The proved bounds, {finding.exactly}, do not settle {printed}."]
    return finding


def _state(context: Context[StochasticGame]) -> int:
    return find_state(context.game, context.fields["state"]) if "state" in context.fields else 0


def audit_value(context: Context[StochasticGame]) -> Finding:
    prover, state = context.prover, _state(context)
    context.number("value")
    stated = {"kind": "value", "state": context.game.names[state]}
    return _audit_worth(context, stated, state, prover.once(solve), lambda n: _bounds(prover, n))


def _audit_play(context: Context[StochasticGame], players: list[int]) -> Finding:
    game, fields, prover = context.game, context.fields, context.prover
    context.number("value")
    given = {k: read_policy(game, k, fields[SIDES[k]], context.folder) for k in players}
    stated = {"kind": "payoff", **{SIDES[k]: policy.document() for k, policy in given.items()}}
    proved = prove_worth(prover, given)
    finding = _audit_worth(context, stated, 0, proved, lambda n: prove_worth(prover, given, n))
    if len(given) == 1:
        finding.data["guarantee"] = finding.data["exact"]
    return _doubting_decimals(finding, given.values())


def audit_payoff(context: Context[StochasticGame]) -> Finding:
    if len(players := context.players()) < 2:
        raise InputError("a payoff needs both 'row' and 'column'")
    return _audit_play(context, players)


def audit_optimal(context: Context[StochasticGame]) -> Finding:
    """Whole strategies, or those in one state."""
    audit = _audit_mix if "state" in context.fields else _audit_policy
    parts = {SIDES[player]: audit(context, player) for player in context.players()}
    return combine(parts | ({"value": audit_value(context)} if "value" in context.fields else {}))


def _audit_policy(context: Context[StochasticGame], player: int) -> Finding:
    if context.flag("partial"):
        raise InputError("a whole strategy cannot be partial; name a 'state' in a claims file")
    policy = read_policy(context.game, player, context.fields[SIDES[player]], context.folder)
    stated = {"kind": "policy", "side": SIDES[player], "strategy": policy.document()}
    held = prove_worth(context.prover, {player: policy})
    finding = _found(context, stated, context.prover.once(solve), held)
    finding.data["guarantee"] = guarantee = state_worth(held.theorem.facts_as(Worth), 0)
    if finding.verdict == "undecided":
        finding.notes = [f"It guarantees {show(guarantee)}, as near to the value as is proved."]
    return _doubting_decimals(finding, [policy])


def _doubting_decimals(finding: Finding, policies: Iterable[Policy]) -> Finding:
    if finding.verdict == "refuted" and any(policy.has_decimals for policy in policies):
        finding.verdict = "undecided"
        finding.notes.append("Other numbers with these digits may fit; write them as fractions.")
    return finding


def _audit_mix(context: Context[StochasticGame], player: int) -> Finding:
    game, state, side = context.game, _state(context), SIDES[player]
    with located(side, InputError):
        moves, is_partial = game.form(state).moves[player], context.flag("partial")
        printed = read_distribution(context.fields[side], moves, is_partial)
    worth = (proved := context.prover.once(solve)).theorem.facts_as(Worth)
    values = [state_worth(worth, target) for target in game.graph.targets[state]]
    if worth.low is worth.high and "field" not in proved.certificate["proof"]:
        context.keep(proved)
        return _audit_in_table(context, state, side, [v for v in values if isinstance(v, Fraction)])
    stated: Document = {"kind": "optimal", "state": game.names[state], "side": side}
    stated |= {"strategy": printed.spelled}
    is_open = context.prover.verdict(stated, [proved])[0] == "undecided"
    if is_open and not isinstance(state_worth(worth, 0), Enclosure):
        proved = _bounds(context.prover, DIGITS)
    finding = _found(context, stated, proved)
    finding.printed = str(printed)
    if finding.verdict == "undecided":
        finding.notes = ["No reply beats it by more than the bounds on the values can tell apart."]
    return finding


def _audit_in_table(
    context: Context[StochasticGame], state: int, side: str, values: list[Fraction]
) -> Finding:
    """With exact values for what follows, a state is a table, and is audited as one."""
    game, form = context.game, context.game.form(state)
    entries = [
        cell.payoff
        + game.discount * sum(p * values[k] for p, k in zip(cell.chances, at, strict=True))
        for cell, at in zip(form.cells, by_cell(form, range(len(values))), strict=True)
    ]
    width = len(form.moves[1])
    rows = [entries[i : i + width] for i in range(0, len(entries), width)]
    fields = {key: context.fields[key] for key in (side, "partial") if key in context.fields}
    inner = Context(Prover(MatrixGame(rows, *form.moves)), fields, context.folder)
    finding = family("matrix").claim_kinds()["optimal"].audit(inner)
    finding.notes.insert(
        0, f"Play is taken from the state {game.names[state]!r}, and is optimal afterwards."
    )
    if finding.stated and finding.verdict != "undecided":
        audit = inner.prover.prove_verdict(
            finding.stated, finding.verdict, inner.proofs
        ).certificate
        payoffs = [list(map(text, row)) for row in rows]
        claim = {"kind": "table", "payoffs": payoffs, "claim": audit["claim"]}
        context.prove(Proposal(claim, audit["proof"]))
        finding.stated = {"kind": "in-table", "state": game.names[state], "printed": finding.stated}
    return finding


KINDS: dict[str, ClaimKind[StochasticGame]] = {
    "value": ClaimKind(audit_value, "value state"),
    "optimal": ClaimKind(audit_optimal, "row column value state partial"),
    "guarantee": ClaimKind(lambda c: _audit_play(c, [c.player()]), "row column value"),
    "payoff": ClaimKind(audit_payoff, "row column value"),
}
