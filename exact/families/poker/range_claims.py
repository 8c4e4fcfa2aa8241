"""Claims about poker over a range: a value or thresholds, as formulas in the symbol."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import Proposal, Prover
from exact.base.rationals import brief, simplest, text, with_decimal
from exact.check.lemmas.guarantees import in_order
from exact.claims.context import ClaimKind, Context, Details, Finding, combine
from exact.families.parametric.claims import Written, audit_value, read_written
from exact.families.parametric.formulas import Poly, constant, json_form
from exact.families.parametric.roots import Interval, cover, cuts_document
from exact.families.poker import hands
from exact.families.poker.claims import loss_notes
from exact.families.poker.game import PokerGame
from exact.families.poker.hands import Choice, Strategy
from exact.families.poker.model import PokerModel
from exact.families.poker.printed import Figure, Reading, read_strategy
from exact.families.poker.ranges import PokerRange, at_point, held, samples_of, solved_pieces
from exact.numbers.algebraic import Number, real_roots, to_fmpq
from exact.numbers.rational_functions import Function

Own = Context[PokerRange]

_TRIES = 12


def _read_at(context: Own, player: int, point: Fraction) -> Strategy:
    """The ranges of hands are put in order at one point."""
    game, seen = context.game, dict[Fraction, Function]()

    def figure(raw: Raw) -> Figure:
        written = read_written(game.meanings, raw)
        at = to_fmpq(point)
        if not written.formula.bottom(at):
            raise InputError(f"{quote(raw)} divides by zero")
        value = at_point(at, written.formula)
        if seen.setdefault(value, written.formula) != written.formula:
            raise InputError(f"{quote(raw)} meets another formula")
        return Figure(value, Fraction(0), str(raw), written)

    def size(raw: Raw) -> Function:
        return read_written(game.meanings, raw).formula

    gaps: list[Figure] = []
    reading = Reading(game.tree, size, figure, lambda low, _: gaps.append(low))
    printed = read_strategy(reading, player, context.fields[SIDES[player]], context.folder)
    steps = (seen[high] - seen[low] for low, high in pairwise(sorted(seen)))
    if gaps and any(gap < 0 for step in steps for _, gap in samples_of(step, game.range)):
        raise Undecided(
            "thresholds cross within the range, so give every hand a move at each history"
        )
    return tuple(
        Choice(tuple(cut.given for cut in cuts), tuple(map(_written, mixes)))
        for cuts, mixes in printed
    )


def _written(mix: tuple[Figure | None, ...]) -> tuple[Written, ...]:
    given = [chance.given for chance in mix if chance]
    rest = Written(sum((each.formula * -1 for each in given), constant(1)), constant(1).top)
    return tuple(chance.given if chance else rest for chance in mix)


def _read(context: Own, player: int) -> Strategy:
    """Its numbers are `Written`. A point where the ranges make no sense is passed over."""
    game = context.game
    for attempt in range(_TRIES, 0, -1):
        with suppress(InputError):
            return _read_at(context, player, _point(game.range, attempt))
    point = game.range.sample()
    with located(f"{SIDES[player]}, at {game.name} = {brief(point)}", InputError):
        return _read_at(context, player, point)


def _point(span: Interval, attempt: int) -> Fraction:
    """Later attempts come nearer to the range's ends."""
    for _ in range(_TRIES - attempt):
        middle = Number.of(span.sample())
        span = span._replace(**{"low" if attempt % 2 else "high": middle})
    return span.sample(attempt)


def _numbers(strategy: Strategy) -> list[Any]:
    return [n for cuts, chances in strategy for part in (cuts, *chances) for n in part]


def _legality(strategy: Strategy) -> tuple[list[Function], list[Function]]:
    """Formulas that are at least 0, and formulas that are 0."""
    steps = [b - a for cuts, _ in strategy for a, b in pairwise([constant(0), *cuts, constant(1)])]
    mixes = [mix for choice in strategy for mix in choice.chances]
    return steps + [p for mix in mixes for p in mix], [sum(mix, constant(-1)) for mix in mixes]


def _is_legal(strategy: Strategy, at: Any) -> bool:
    signed, zero = _legality(strategy)
    return all(at_point(at, f) >= 0 for f in signed) and not any(at_point(at, f) for f in zero)


def _short_point(cell: Interval) -> Fraction:
    inside = cell.sample()
    low = inside - 10 if cell.low is None else (cell.low.near() * 7 + inside) / 8
    high = inside + 10 if cell.high is None else (cell.high.near() * 7 + inside) / 8
    point = simplest(low, high)
    return point if cell.holds(Number.of(point)) else inside


def _rational_pole(span: Interval, printed: Strategy) -> Fraction | None:
    for written in _numbers(printed):
        for root in real_roots(written.poles * written.formula.bottom):
            if span.reaches(root):
                if root.rational is None:
                    raise Undecided(
                        "a printed formula has a pole at an irrational point of the range"
                    )
                return root.rational
    return None


def _audit_strategy(context: Own, player: int) -> Finding:
    game, printed = context.game, _read(context, player)
    strategy = hands.mapped(printed, lambda written: written.formula)
    claim: Document = {
        "side": SIDES[player],
        "strategy": hands.document(printed, Written.json_form),
    }
    signed, zero = _legality(strategy)
    legality = [p for formula in (*signed, *zero) for p in (formula.top, formula.bottom)]

    def near(reply: Strategy, at: Any) -> tuple[bool, list[Poly]]:
        if not _is_legal(strategy, at):
            return False, legality
        (floor, ceiling), signs = held(game.tree, in_order(player, strategy, reply), at)
        return floor == ceiling, [*legality, *signs, (floor - ceiling).top]

    at, cells = _rational_pole(game.range, printed), []
    if at is None:
        for span, pair in (cell for p in context.prover.once(solved_pieces) for cell in p.cells):
            reply: Any = pair[1 - player]
            cells += [(cell, holds, reply) for cell, holds in cover(span, partial(near, reply))]
        at = next((_short_point(cell) for cell, holds, _ in cells if not holds), None)
    if at is None:
        replies = [hands.document(reply, json_form) for *_, reply in cells]
        proof = {"cuts": cuts_document(cells), "replies": replies}
        context.prove(Proposal({"kind": "optimal", **claim}, proof))
        finding = Finding(
            "proved", [f"The {SIDES[player]} strategy is optimal over the whole range."]
        )
    else:
        finding = _refute(context, player, claim, strategy if cells else None, at)
        if any(written.has_decimals for written in _numbers(printed)):
            finding.doubt_digits()
    finding.stated = {"kind": "optimal", **claim}
    return finding


def _refute(
    context: Own, player: int, claim: Document, strategy: Strategy | None, at: Fraction
) -> Finding:
    """`strategy` is None if it divides by zero at the point."""
    game, there = context.game, partial(at_point, to_fmpq(at))
    claim = {"kind": "counterexample", **claim, "at": text(at)}
    opening, data = f"At {game.name} = {brief(at)}", Details(at=at)
    if strategy is None or not _is_legal(strategy, to_fmpq(at)):
        context.prove(Proposal(claim, {}))
        cause = (
            "a formula divides by zero"
            if strategy is None
            else "its thresholds are out of order, or its chances are no distribution"
        )
        return Finding("refuted", [f"{opening} {cause}."], data)
    model = PokerModel(Prover(PokerGame.of(game.betting, game.tree.at(there), {})))
    strategy = hands.mapped(strategy, there)
    guarantee, reply, _ = model.best_reply(player, strategy)
    proof = {"value": text(model.value), "reply": model.encode(1 - player, reply)}
    context.prove(Proposal(claim, model.solution_proof | proof))
    loss = abs(model.value - guarantee)
    data["reply"], words = model.show_reply(1 - player, reply)
    data["guarantee"], data["loss"] = guarantee, loss
    note = (
        f"{opening} the {SIDES[player]} strategy misses the value {with_decimal(model.value)} "
        f"by {with_decimal(loss)} (against {words})."
    )
    return Finding("refuted", [note, *loss_notes(model, player, strategy)], data)


def _audit_optimal(context: Own) -> Finding:
    findings = {SIDES[player]: _audit_strategy(context, player) for player in context.players()}
    if "value" in context.fields:
        findings["value"] = audit_value(context, solved_pieces)
    return combine(findings)


KINDS = {
    "value": ClaimKind(partial(audit_value, solved=solved_pieces), "value"),
    **dict.fromkeys(("optimal", "equilibrium"), ClaimKind(_audit_optimal, "row column value")),
}
