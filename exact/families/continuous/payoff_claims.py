"""Claims about given strategies of a continuous game: payoffs, guarantees and best replies."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any

from exact import check
from exact.base.errors import InputError, Undecided
from exact.base.game import OTHER, SIDES
from exact.check import Theorem
from exact.claims.context import Case, Ruling, combine
from exact.families.continuous.best_replies import fix, guarantee_certificate, payoff_certificate
from exact.families.continuous.game import ContinuousGame, IntervalGame
from exact.families.continuous.pieces import Terms
from exact.families.continuous.printed import Atoms, Figure, figure, read_atoms
from exact.families.continuous.reply_view import one_reply, replies_text
from exact.families.continuous.solve import Unsolved
from exact.families.continuous.view import strategy_text
from exact.numbers.algebraic import Number, evaluate
from exact.numbers.encoding import Strategy, to_number, to_real, to_strategy
from exact.render.algebraic import show, to_python

# A ruling on exact strategies, and for a refuted one, how far the payoff is from making it true.
Judgement = tuple[Ruling, Fraction]


def _solution(case: Case) -> dict[str, Any]:
    if "unsolved" not in case.shared:
        try:
            return case.solution()
        except Unsolved as failure:
            case.shared["unsolved"] = failure
    if (certificate := case.shared["unsolved"].certificate) is None:
        raise Undecided(str(case.shared["unsolved"]))
    return dict(certificate)


def solved(case: Case) -> Theorem:
    """The game's solution or, failing that, bounds on its value."""
    return case.prove(_solution(case))


def require_replier(game: IntervalGame, replier: str) -> None:
    if game.players > 2 and replier == "column":
        raise InputError(
            "with more than two players, the row player replies to the others' common cutoff; "
            "give that as the column"
        )


def exploit(case: Case, side: str, strategy: Strategy) -> tuple[Theorem, dict[str, Any], str]:
    """The checked guarantee of a strategy: the theorem, its data, and words."""
    require_replier(case.game, OTHER[side])
    theorem = case.prove(guarantee_certificate(case.game, side, strategy))
    facts = theorem.facts
    data = {"guarantee": to_python(facts["guarantee"]), "reply": one_reply(facts)}
    verb = "guarantees" if side == "row" else "concedes"
    return theorem, data, f"{verb} {show(facts['guarantee'])} (best reply: {replies_text(facts)})"


def _readings(case: Case, printed: Atoms) -> Iterator[Strategy]:
    """What the digits may stand for: the optimum, or simple fractions."""
    if not printed.is_exact:
        with suppress(Undecided):
            optimum = to_strategy(check.verify(_solution(case)).facts[printed.side])
            yield from [optimum] * bool(printed.fits(optimum))
    yield from printed.readings()


def _judge_as_read(case: Case, printed: Sequence[Atoms], judge: Callable[..., Judgement]) -> Ruling:
    """Judge strategies as printed, then as other numbers that have these digits.

    A refutation stands only if no reading of the digits could close the gap.
    """
    literal = [atoms.literal() for atoms in printed]
    ruling, gap = judge(*literal)
    if all(atoms.is_exact for atoms in printed):
        return ruling
    if ruling.verdict != "refuted" and all(atoms.is_legal for atoms in printed):
        return ruling
    kept = len(case.proofs)
    for reading in product(*(_readings(case, atoms) for atoms in printed)):
        second, _ = judge(*reading)
        if second.verdict != "refuted":
            spelled = ([(to_real(at), to_real(p)) for at, p in strategy] for strategy in reading)
            second.notes.append(f"The digits are read as {'; '.join(map(strategy_text, spelled))}.")
            second.verdict = "rounded"
            return second
        del case.proofs[kept:]
    if (
        ruling.verdict != "refuted"
        or _may_jump(case.game, printed)
        or gap <= _drift(case.game, printed)
    ):
        ruling.verdict = "undecided"
        ruling.notes.append("Other numbers with these digits may fit; write them as fractions.")
    return ruling


def _bound(game: IntervalGame, terms: Terms, side: str | None = None) -> Fraction:
    """A bound on the polynomial's size over the rectangle, or on its slope in the side's number."""
    x, y = (max(-player.low, player.high) for player in (game.row, game.column))
    total = Fraction(0)
    for c, i, j in terms:
        total += abs(c) * x**i * y**j * (i / x if side == "row" else j / y if side else 1)
    return total


def _drift(game: IntervalGame, printed: Sequence[Atoms]) -> Fraction:
    """How far a payoff without jumps can move while the strategies keep their digits."""
    drift = Fraction(0)
    for atoms in printed:
        slope, size = (
            max(_bound(game, p.value, s) for p in game.pieces) for s in (atoms.side, None)
        )
        drift += slope * max(at.unit for at, _ in atoms.pairs)
        drift += 2 * size * sum(chance.unit for _, chance in atoms.pairs)
    return drift


def _may_jump(game: IntervalGame, printed: Sequence[Atoms]) -> bool:
    """Could the digits straddle a border between pieces? The redraw game's payoff has no jump."""
    borders = [p for piece in game.pieces for p, _ in piece.when]
    if not isinstance(game, ContinuousGame) or not borders:
        return False
    if len(printed) == 1:
        return any(at.unit for at, _ in printed[0].pairs)
    for p, (x, _), (y, _) in product(borders, printed[0].pairs, printed[1].pairs):
        reach = _bound(game, p, "row") * x.unit + _bound(game, p, "column") * y.unit
        if reach and -reach <= evaluate(fix(p, "row", x.value), y.value) <= reach:
            return True
    return False


def _least_gap(number: Number, low: Number, high: Number) -> Fraction:
    """A lower bound on how far the number lies outside the range."""
    least, most = number.bounds()
    return max(low.bounds()[0] - most, least - high.bounds()[1])


def _judge_number(case: Case, real: Any, what: str) -> Judgement:
    claimed = figure(case, "value")
    return claimed.rule(real, what), _least_gap(to_number(real), *claimed.reach)


def rule_on_payoff(case: Case) -> Ruling:
    if len(case.sides()) < 2:
        raise InputError("a payoff needs both 'row' and 'column'")

    def judge(row: Strategy, column: Strategy) -> Judgement:
        theorem = case.prove(payoff_certificate(case.game, row, column))
        return _judge_number(case, theorem.facts["payoff"], "The payoff")

    return _judge_as_read(case, [read_atoms(case, side) for side in SIDES], judge)


def rule_on_guarantee(case: Case) -> Ruling:
    side = case.side()

    def judge(strategy: Strategy) -> Judgement:
        theorem, data, _ = exploit(case, side, strategy)
        ruling, gap = _judge_number(case, theorem.facts["guarantee"], "The guarantee")
        ruling.data.update(data)
        ruling.notes.append(f"Best reply: {replies_text(theorem.facts)}.")
        return ruling, gap

    return _judge_as_read(case, [read_atoms(case, side)], judge)


def rule_on_best_reply(case: Case) -> Ruling:
    side = case.side()
    if "reply" not in case.fields and ("value" not in case.fields or "strictly" in case.fields):
        raise InputError("a best reply needs 'reply', 'value' or both; 'strictly' needs 'reply'")

    def judge(strategy: Strategy) -> Judgement:
        theorem, data, _ = exploit(case, side, strategy)
        parts = {}
        if "reply" in case.fields:
            parts["reply"] = _judge_reply(case, theorem)
        if "value" in case.fields:
            guarantee = theorem.facts["guarantee"]
            parts["value"] = _judge_number(case, guarantee, "The best reply's payoff")
        ruling = combine({name: part for name, (part, _) in parts.items()})
        ruling.data.update(data)
        return ruling, max(gap for _, gap in parts.values())

    return _judge_as_read(case, [read_atoms(case, side)], judge)


def _judge_reply(case: Case, theorem: Theorem) -> Judgement:
    facts, side = theorem.facts, theorem.facts["side"]
    printed = read_atoms(case, OTHER[side], "reply")
    claimed = [at for at, chance in printed.pairs if chance.value]
    spans = [(to_number(low), to_number(high), ends) for low, high, ends in facts["replies"]]
    is_only = len(spans) == 1 and spans[0][0] == spans[0][1]
    shown = replies_text(facts)
    if all(any(at.meets(*span) for span in spans) for at in claimed):
        if case.flag("strictly") and not is_only:
            return Ruling("refuted", [f"The best reply is {shown}."], exactly=shown), Fraction(0)
        if is_only and len(claimed) == 1:
            ruling = claimed[0].rule(facts["replies"][0].low, "The only best reply")
            return ruling, Fraction(0)
        exact = all(any(Figure("", at.value).meets(*s) for s in spans) for at in claimed)
        notes = [f"The best reply is {shown}."]
        verdict = "proved" if exact and printed.total == 1 else "rounded"
        return Ruling(verdict, notes, {"exact": one_reply(facts)}, str(printed), shown), Fraction(0)
    pair = {side: to_strategy(facts["strategy"]), OTHER[side]: printed.literal()}
    payoff = case.prove(payoff_certificate(case.game, **pair)).facts["payoff"]
    note = f"It yields {show(payoff)}, short of {show(facts['guarantee'])}; best reply: {shown}."
    # Both payoffs move with the strategy replied to, so half the difference may be enough.
    best = to_number(facts["guarantee"])
    gap = _least_gap(to_number(payoff), best, best) / 2
    return Ruling("refuted", [note], {}, str(printed), shown), gap - _drift(case.game, [printed])
