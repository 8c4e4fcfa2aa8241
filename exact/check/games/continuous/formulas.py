"""Claims that hold for a whole range of one player's numbers: best replies, and payoffs.

Lemma. Cut that range into cells too. On an open one, treat the player's number as an unknown s, and
let breakpoints be rational functions of s. If every sign that the check for one number asks about
is the same throughout the cell, that one check is valid for each s in it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...core.facts import Facts
from ...core.game import SIDES, Conclusion, read_player, read_side
from ...core.numerals import text
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_list, read_object
from ...numbers.algebraic import Field, read_real
from ...numbers.polynomials import Polynomial, add, bernstein, evaluate, multiply, polynomial_text
from ...numbers.quotients import Varying, read_formula
from ...numbers.scalars import Scalar, sign
from .mixes import Span, read_breakpoints, slack_signs
from .piecewise import IntervalGame, Piece, applying, cells_between, read_piece


def sweep(
    game: IntervalGame, player: int, limits: list[Json], ends: str, node: Json, where: str
) -> Iterator[tuple[Scalar, list[Scalar]]]:
    """For each cell of the interval between `limits`: the player's number, and the breakpoints."""
    cuts = read_list(read_object(node, where, "cuts cells")["cuts"], f"{where}.cuts")
    points = [limits[0], *cuts, limits[1]] if cuts or limits[0] != limits[1] else limits[:1]
    cells = list(enumerate(cells_between(points)))
    cells = cells[ends[0] == "(" : len(cells) - (ends[1] == ")")]
    if not cells:
        raise Rejected(f"{where} is about an empty range")
    proofs = read_list(node["cells"], f"{where}.cells", len(cells))
    for index, ((position, cell), proof) in enumerate(zip(cells, proofs, strict=True)):
        place = f"{where}.cells[{index}]"
        field = Field(read_object(proof, place, "breakpoints", optional="field"), place)
        low, high = (field.read(end, f"an end of {place}") for end in cell)
        at: Scalar = low
        read: Callable[[Json, str], Scalar] = field.read
        if position % 2:
            if sign(high - low) <= 0:
                raise Rejected(f"{where}.cuts must increase, strictly inside the range")
            at = Varying((low, high), (0, 1), (1,))
            read = at.read
        game.require_inside(player, at, place)
        yield at, read_breakpoints(proof["breakpoints"], f"{place}.breakpoints", read)


class ReplyFormula(NamedTuple):
    """A best response on one span of the opponent's numbers, or a limit of responses."""

    span: Span
    numerator: Polynomial
    denominator: Polynomial
    approach: str  # "at"; or "below" or "above" when the best payoff is the limit from that side

    def words(self, variable: str) -> str:
        """The formula, for a reader."""
        top, bottom = (polynomial_text(p, variable) for p in (self.numerator, self.denominator))
        formula = top if bottom == "1" else f"({top})/({bottom})"
        return formula if self.approach == "at" else f"the limit from {self.approach} at {formula}"


@dataclass(frozen=True)
class ReplyFormulas(Facts):
    """No response to the player's number does better than these."""

    player: int  # whose number is replied to
    pieces: tuple[ReplyFormula, ...]


@dataclass(frozen=True)
class PayoffFormula(Facts):
    """The payoff is this formula wherever its conditions hold."""

    piece: Piece


def _check_reply(
    game: IntervalGame, player: int, node: Json, proof: Json, where: str
) -> ReplyFormula:
    claimed = read_object(node, f"claim.{where}", "range ends reply approach")
    limits = read_list(claimed["range"], f"claim.{where}.range", 2)
    low, high = (read_real(end, f"each of claim.{where}.range") for end in limits)
    ends = read_choice(claimed["ends"], f"claim.{where}.ends", "[]", "[)", "(]", "()")
    approach = read_choice(claimed["approach"], f"claim.{where}.approach", "at", "below", "above")
    top, bottom = read_formula(claimed["reply"], f"claim.{where}.reply")
    for at, breakpoints in sweep(game, player, limits, ends, proof, f"proof.{where}"):
        above, below = evaluate(top, at), evaluate(bottom, at)
        if not sign(below):
            raise Rejected(f"claim.{where}.reply divides by zero")
        profile = game.profile(player, [(at, Fraction(1))], breakpoints)
        end = -1 if approach == "below" else 0
        payoffs = [
            cell.coefficients[end]
            for cell in (profile[::2] if approach == "at" else profile[1::2])
            if not (cell.low, cell.high)[end] * below - above
        ]
        if not payoffs:
            raise Rejected(f"claim.{where}.reply is not among the breakpoints")
        if any(-1 in slack_signs(player, cell, payoffs[0]) for cell in profile):
            raise Rejected(f"claim.{where}.reply is not shown to be a best reply")
    return ReplyFormula(Span(low, high, ends), top, bottom, approach)


def check_reply_formula(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """No response to any of a player's numbers does better than the stated formulas."""
    player = read_side(claim, "pieces")
    nodes = read_list(claim["pieces"], "claim.pieces")
    proofs = read_list(read_object(proof, "proof", "pieces")["pieces"], "proof.pieces", len(nodes))
    if not nodes:
        raise Rejected("claim.pieces is empty")
    pieces = tuple(
        _check_reply(game, player, node, proofs[index], f"pieces[{index}]")
        for index, node in enumerate(nodes)
    )
    name = game.names[player]
    formulas = "; ".join(f"{p.words(name)} for {name} in {p.span.words()}" for p in pieces)
    return (
        f"In {game.describe()}, no reply by the {SIDES[1 - player]} player to {name} does better "
        f"than {formulas}.",
        ReplyFormulas(player, pieces),
    )


def check_payoff_formula(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """The payoff equals a polynomial wherever the stated conditions hold."""
    piece = read_piece(claim, "claim")
    player = read_player(read_object(proof, "proof", "side sweep")["side"], "proof.side")
    limits = list(map(text, game.ranges[player]))
    for at, breakpoints in sweep(game, player, limits, "[]", proof["sweep"], "proof.sweep"):
        claimed, section = piece.fix(player, at), game.section(player, at)
        for low, high in game.cells(player, breakpoints):
            if claimed.holds(low, high):
                error = add(applying(section, low, high), multiply(claimed.value, (-1,)))
                if any(bernstein(error, low, high)):
                    raise Rejected("claim.value differs from the payoff where claim.when holds")
    words = f"In {game.describe()}, the payoff is {piece.words(game.names)}."
    return words, PayoffFormula(piece)
