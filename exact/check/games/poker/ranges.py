"""Poker whose sizes are formulas in one symbol.

Lemma. In a cell of the range where every sign that a check reads is steady, one check holds for all
the cell's numbers. The stakes have no pole in the closed range, so the value is continuous there,
and so is the guarantee of a strategy whose formulas have none. What holds on the open cells
therefore holds at their ends too. One number at which a strategy is illegal or loses refutes it.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Self

from ...core.facts import Facts
from ...core.game import PLAYERS, SIDES, Conclusion, read_side
from ...core.numerals import brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...lemmas.guarantees import in_order
from ...numbers.polynomials import evaluate
from ...numbers.scalars import rational, sign
from ...numbers.signs import OpenInterval, cross
from ..parametric import regions, values
from ..parametric.game import Entries, OverRange, Quotient, read_quotient
from . import hands
from .betting import Betting, poker_words, read_betting
from .game import Poker
from .hands import Strategy
from .steady import as_quotient, read_steady


@dataclass(frozen=True)
class PokerRange(OverRange):
    """Poker for every value of the symbol in its range."""

    family = "poker_range"

    def spell(self, node: Json, where: str) -> str:
        """An amount, for a reader."""
        return read_quotient(node, where).words(self.symbol)

    def describe(self) -> str:
        return poker_words(self.node, self.spell)

    def difference(self, expected: Self) -> str | None:
        is_same = self.node == expected.node
        return None if is_same else f"expected {expected.describe()}, with {expected.span()}"

    def betting(self, cell: OpenInterval) -> Betting:
        """The betting, with amounts whose signs are steady in the cell."""
        return read_betting(self.node, partial(read_steady, cell), self.spell)

    def read_formula(self, node: Json, where: str) -> Quotient:
        """One without a pole in the closed range."""
        return Entries(self.node).read([node], where, 1)[0]


@dataclass(frozen=True)
class Judged(Facts):
    """A printed strategy is optimal throughout the range, unless a number is given."""

    player: int
    printed: Json
    reason: str
    at: Fraction | None = None


def read_poker_range(game: Json) -> PokerRange:
    """Poker whose amounts are formulas with no pole in the range."""
    read_object(game, "game", "kind symbol range antes betting")
    entries = Entries(game)
    ranged = PokerRange(game, entries.symbol, entries.range)

    def read_inside(node: Json, where: str) -> Fraction | None:
        ranged.read_formula(node, where)
        return _read_at(ranged.range.inside, node, where)

    read_betting(game, read_inside, ranged.spell)  # its signs are checked cell by cell
    return ranged


def _read_at(point: Fraction, node: Json, where: str) -> Fraction | None:
    """None at a pole."""
    top, bottom = (rational(evaluate(p, point)) for p in read_quotient(node, where))
    return Fraction(top, bottom) if bottom else None


def _read_pair(
    betting: Betting, cell: OpenInterval, nodes: tuple[Json, ...], where: str
) -> list[Strategy]:
    read = partial(read_steady, cell)
    return [
        hands.read_strategy(own, node, f"{where}.{side}", read)
        for own, node, side in zip(betting.players, nodes, SIDES, strict=True)
    ]


def check_cell(
    game: PokerRange, cell: OpenInterval, node: Json, value: Quotient, where: str
) -> list[Strategy]:
    """Throughout the cell, both strategies hold the value."""
    betting = game.betting(cell)
    pair = _read_pair(betting, cell, (node["row"], node["column"]), where)
    for player in PLAYERS:
        if cross(*as_quotient(hands.secured(betting, player, pair)), *value):
            raise Rejected(f"{where}.{SIDES[player]} is not shown to hold the claimed value")
    return pair


check_value = partial(values.check_value, check_cell=check_cell)
check_region = partial(regions.check_region, check_cell=check_cell)


def _printed_words(game: PokerRange, player: int) -> str:
    return f"In {game.describe()}, the {SIDES[player]} player's printed strategy"


def check_optimal(game: PokerRange, claim: Json, proof: Json) -> Conclusion:
    """In each cell, a strategy of the opponent holds the same payoff."""
    player, printed = read_side(claim, "strategy"), claim.get("strategy")
    cells = game.range.split(read_object(proof, "proof", "cuts replies")["cuts"], "proof.cuts")
    replies = read_list(proof["replies"], "proof.replies", len(cells))
    own = game.betting(cells[0]).players[player]
    hands.read_shape(own, printed, "claim.strategy", game.read_formula)
    for cell, reply in zip(cells, replies, strict=True):
        betting = game.betting(cell)
        pair = _read_pair(betting, cell, in_order(player, printed, reply), "the strategies")
        if sign(hands.secured(betting, 0, pair) - hands.secured(betting, 1, pair)):
            raise Rejected("the strategy and a reply of the proof do not hold the same payoff")
    reason = f"is optimal for every {game.span()}"
    return f"{_printed_words(game, player)} {reason}.", Judged(player, printed, reason)


def _fault(game: Poker, player: int, printed: Strategy, proof: Json) -> str:
    if any(number is None for number in hands.numbers_of(printed)):
        return "divides by zero"
    if not hands.is_legal(printed):
        return "has thresholds out of order, or chances that are no distribution"
    value = game.read_optimum(read_object(proof, "proof", "value row column reply"), proof).value
    reply = game.read_strategy(1 - player, proof["reply"], "proof.reply")
    loss = game.sign(player) * (value - game.payoff(*in_order(player, printed, reply)))
    if loss <= 0:
        raise Rejected("the strategy holds the value against proof.reply")
    return f"misses the value {brief(value)} by at least {brief(loss)}"


def check_counterexample(game: PokerRange, claim: Json, proof: Json) -> Conclusion:
    """At one value of the symbol, the printed formulas are no optimal strategy."""
    player, (low, high) = read_side(claim, "strategy at"), (game.range.low, game.range.high)
    at = read_rational(claim["at"], "claim.at")
    if (isinstance(low, Fraction) and at < low) or (isinstance(high, Fraction) and at > high):
        raise Rejected("claim.at is outside the range")
    read_number = partial(_read_at, at)
    there = Poker(game.node, read_betting(game.node, read_number, game.spell))
    own = there.betting.players[player]
    printed = hands.read_shape(own, claim["strategy"], "claim.strategy", read_number)
    fault = _fault(there, player, printed, proof)
    reason = f"{fault} at {game.symbol} = {brief(at)}"
    facts = Judged(player, claim["strategy"], reason, at)
    return f"{_printed_words(game, player)} {reason}.", facts
