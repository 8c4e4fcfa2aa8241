"""Poker with numbers for its sizes: values, bounds and guarantees.

Lemma. If the row player's strategy holds at least v and the column player's at most v, then v is
the value and both are optimal. No strategy in a set is optimal if, against one reply, the best play
that the set allows at each hand falls short of the value. That play's payoff is convex on a cell
where the set allows the same chances throughout, so the trapezoid rule bounds it.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from ...core.game import PLAYERS, Conclusion, read_side
from ...core.numerals import FREE, Box, Vector, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_object, read_rationals
from ...core.work import spend_steps
from ...lemmas.bounds import conclude_bounds
from ...lemmas.boxes import best_within
from ...lemmas.guarantees import conclude_guarantee, in_order
from ...lemmas.strategies import NoneWithin
from ...lemmas.zero_sum import Optimum, ZeroSumGame, conclude_value, valued
from ...numbers.digits import Digits, read_decimal
from . import hands
from .betting import Betting, poker_words, read_betting
from .hands import Choice, Strategy, Totals


@dataclass(frozen=True)
class NoneFits(NoneWithin[Strategy]):
    """No optimal strategy has the printed digits."""

    printed: Strategy  # of digits


@dataclass(frozen=True)
class Poker(ZeroSumGame[Strategy]):
    """Two players, uniform hands, and a betting tree."""

    family = "poker"
    node: Json
    betting: Betting = field(compare=False)

    def describe(self) -> str:
        return poker_words(self.node, spell_size)

    def read_strategy(self, player: int, node: Json, where: str) -> Strategy:
        return hands.read_strategy(self.betting.players[player], node, where, read_rational)

    def payoff(self, row: Strategy, column: Strategy) -> Fraction:
        return Fraction(hands.payoff(self.betting, row, column))

    def read_digits(self, player: int, node: Json, where: str) -> Strategy:
        """A strategy as it is printed. A chance that is null takes what the others leave."""
        printed = hands.read_shape(self.betting.players[player], node, where, _digits_or_free)
        if any(None in choice.cuts for choice in printed):
            raise Rejected(f"{where} has a cut that is null")
        return printed

    def require_held(self, player: int, pair: tuple[Strategy, ...], bound: Fraction) -> None:
        """Reject unless the player's strategy in the pair is shown to secure the bound."""
        held = hands.secured(self.betting, player, pair)
        if self.sign(player) * (held - bound) < 0:
            raise Rejected(
                f"{self.title(player)}'s strategy is shown to hold {brief(held)}, "
                f"not the claimed {brief(bound)}"
            )

    def read_optimum(self, claim: Json, proof: Json) -> Optimum[Strategy]:
        """Check that proof.row and proof.column both hold claim.value."""
        value, pair = read_rational(claim["value"], "claim.value"), self.read_pair(proof, "proof")
        for player in PLAYERS:
            self.require_held(player, pair, value)
        return Optimum(pair, value)


def _digits_or_free(node: Json, where: str) -> Digits | None:
    return None if node is None else read_decimal(node, where)


def spell_size(node: Json, _: str) -> str:
    """An amount as the certificate spells it."""
    return str(node)


def read_poker(game: Json) -> Poker:
    """Poker with rational antes and bets."""
    read_object(game, "game", "kind antes betting")
    return Poker(game, read_betting(game, read_rational, spell_size))


def check_value(game: Poker, claim: Json, proof: Json) -> Conclusion:
    """Both strategies hold the claimed value."""
    read_object(claim, "claim", "value")
    return conclude_value(game, game.read_optimum(claim, read_object(proof, "proof", "row column")))


def check_bounds(game: Poker, claim: Json, proof: Json) -> Conclusion:
    """Each strategy holds one bound on the value."""
    pair = game.read_pair(read_object(proof, "proof", "row column cuts"), "proof")
    cuts = _read_cuts(proof)
    held = [Fraction(hands.secured(game.betting, player, pair, cuts)) for player in PLAYERS]
    return conclude_bounds(game, claim, pair, held)


def _read_cuts(proof: Json) -> Vector:
    """Further cuts, which sharpen the trapezoid rule."""
    cuts = read_rationals(proof["cuts"], "proof.cuts")
    if not all(0 <= cut <= 1 for cut in cuts):
        raise Rejected("proof.cuts must lie from 0 to 1")
    return cuts


def check_guarantee(game: Poker, claim: Json, proof: Json) -> Conclusion:
    """A strategy secures the claimed payoff, and a response holds it to that."""
    player = read_side(claim, "strategy guarantee")
    strategy = game.read_strategy(player, claim["strategy"], "claim.strategy")
    reply = game.read_strategy(1 - player, read_object(proof, "proof", "reply")["reply"], "reply")
    bound = read_rational(claim["guarantee"], "claim.guarantee")
    game.require_held(player, in_order(player, strategy, reply), bound)
    return conclude_guarantee(game, player, strategy, bound, proof)


def _allowed(choice: Choice, low: Fraction, high: Fraction) -> Box:
    """A range for each chance, whichever printed range of hands this cell may lie in."""
    starts = [0, *(cut.ends[0] for cut in choice.cuts)]
    stops = [*(cut.ends[1] for cut in choice.cuts), 1]
    spend_steps(len(starts) * len(choice.chances[0]))
    ranges = zip(starts, stops, choice.chances, strict=True)
    mixes = [mix for start, stop, mix in ranges if start < high and low < stop]
    ends = ([p.ends if p else FREE for p in move] for move in zip(*mixes, strict=True))
    return [(min(end[0] for end in own), max(end[1] for end in own)) for own in ends]


def _most_within(
    game: Poker, player: int, printed: Strategy, reply: Strategy, more: Vector
) -> Fraction:
    """A bound on the player's own payoff against the reply, with these digits."""
    edges = [min(end, 1) for choice in printed for cut in choice.cuts for end in cut.ends]
    cuts, own = (
        hands.common_cuts(game.betting, [reply], [*edges, *more]),
        game.betting.players[player],
    )
    allowed = [[_allowed(choice, *cell) for choice in printed] for cell in pairwise(cuts)]

    def payoffs(cell: int, totals: Totals) -> Fraction:
        boxes = reversed(allowed[cell])  # later histories are settled first
        values = own.continuation_values(totals, lambda gains: best_within(gains, next(boxes))[0])
        return Fraction(values[0])

    totals = hands.totals_at(game.betting, player, reply, cuts)
    return Fraction(hands.integral(cuts, totals, payoffs))


def check_none_fits(game: Poker, claim: Json, proof: Json) -> Conclusion:
    """Against the stated response, every strategy with the digits falls short of the value."""
    player = read_side(claim, "value strategy")
    optimum = game.read_optimum(claim, read_object(proof, "proof", "row column reply cuts"))
    printed = game.read_digits(player, claim["strategy"], "claim.strategy")
    reply = game.read_strategy(1 - player, proof["reply"], "proof.reply")
    most = _most_within(game, player, printed, reply, _read_cuts(proof))
    if most >= game.sign(player) * optimum.value:
        raise Rejected("proof.reply does not hold every strategy with these digits short")
    words = f"no optimal strategy of {game.title(player)} has the stated digits"
    facts = NoneFits(optimum.strategies, optimum.value, player, [], printed)
    return f"{valued(game, optimum.value)}, and {words}.", facts
