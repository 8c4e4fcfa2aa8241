"""Verdicts on formulas for a continuous game's payoff or best reply.

Lemma. One point refutes a formula: where it applies and gives something else, or divides by zero.
A quotient is taken as it is spelled, so a factor common to both its parts still makes a pole.
"""

from collections.abc import Iterator

from ..core.game import SIDES
from ..core.shapes import Json, read_choice, read_list, read_object
from ..games.continuous.formulas import PayoffFormula, ReplyFormula, ReplyFormulas
from ..games.continuous.mixes import Guarantee, Payoff, Span
from ..games.continuous.piecewise import IntervalGame, read_piece
from ..numbers.algebraic import Field, Real, Root, read_real
from ..numbers.polynomials import evaluate
from ..numbers.quotients import read_formula
from ..numbers.scalars import Scalar, sign
from ..numbers.words import sized
from .atoms import order
from .rulings import Ruling, Steps, every, printed_side, settle


def _scalar(field: Field, number: Real) -> Scalar:
    return field.elements[number] if isinstance(number, Root) else number


def _is_inside(span: Span, above_low: int, above_high: int) -> bool:
    """For a number whose differences from the two ends have these signs."""
    return above_low >= (span.ends[0] == "(") and -above_high >= (span.ends[1] == ")")


def audit_payoff_formula(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """Each printed formula is the payoff wherever its conditions hold."""
    nodes = read_list(read_object(printed, "claim.printed", "pieces")["pieces"], "claim.printed")
    pieces = [read_piece(node, "each of claim.printed.pieces") for node in nodes]

    def refutations() -> Iterator[str]:
        for play in every(steps, Payoff):
            if all(len(strategy) == 1 for strategy in play.strategies):
                point = [strategy[0][0] for strategy in play.strategies]
                x, y, paid = (_scalar(play.field, number) for number in (*point, play.payoff))
                for line in (piece.fix(0, x) for piece in pieces):
                    if line.holds(y, y) and sign(evaluate(line.value, y) - paid):
                        yield f"at ({', '.join(map(sized, point))}) it is {sized(play.payoff)}"

    is_proved = {facts.piece for facts in every(steps, PayoffFormula)} >= {*pieces} and pieces
    claim = f"the payoff is printed as {', and '.join(p.words(game.names) for p in pieces)}"
    return settle(claim, [("proved", "so it is")] if is_proved else [], refutations())


def audit_reply_formula(game: IntervalGame, printed: Json, steps: Steps) -> Ruling:
    """The printed formula is a best response to each number in a range."""
    player = printed_side(printed, "range ends reply")
    name = game.names[player]
    limits = read_list(printed["range"], "claim.printed.range", 2)
    low, high = (read_real(end, "each of claim.printed.range") for end in limits)
    span = Span(
        low, high, read_choice(printed["ends"], "claim.printed.ends", "[]", "[)", "(]", "()")
    )
    formula = ReplyFormula(span, *read_formula(printed["reply"], "claim.printed.reply"), "at")

    def refutation(facts: Guarantee) -> Iterator[str]:
        at = facts.strategy[0][0]
        top, bottom = (evaluate(part, _scalar(facts.field, at)) for part in formula[1:3])

        def above(end: Real) -> int:
            return sign(top - _scalar(facts.field, end) * bottom) * sign(bottom)

        if _is_inside(span, order(at, low), order(at, high)):
            if not sign(bottom):
                yield f"at {name} = {sized(at)} it divides by zero"
            elif not any(_is_inside(s, above(s.low), above(s.high)) for s in facts.replies):
                yield f"at {name} = {sized(at)} another reply does better"

    proved = (f for f in every(steps, ReplyFormulas) if f.player == player and formula in f.pieces)
    points = (f for f in every(steps, Guarantee) if f.player == player and len(f.strategy) == 1)
    return settle(
        f"a best reply of the {SIDES[1 - player]} player to each {name} in {span.words()} is "
        f"printed as {formula.words(name)}",
        (("proved", "so it is") for _ in proved),
        (reason for facts in points for reason in refutation(facts)),
    )
