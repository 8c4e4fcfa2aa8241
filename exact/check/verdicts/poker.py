"""Verdicts on printed thresholds and chances in poker.

Lemma. Two strategies with the same dice act alike, unless the hand lies between their two readings
of a threshold, or the dice fall between their two readings of a chance. So their payoffs against
any reply differ by at most the probability of that, times the spread of the payoffs.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from ..core.shapes import Json
from ..games.poker.game import NoneFits, Poker
from ..games.poker.hands import Choice, Strategy, numbers_of
from ..lemmas.boxes import has_room, movable
from ..lemmas.strategies import NoneWithin
from ..numbers.digits import Figures
from ..numbers.words import listing, sized
from . import within, zero_sum
from .notations import Notation
from .rulings import Steps


def _shape(strategy: Strategy) -> list[int]:
    return [len(choice.cuts) for choice in strategy]


def _words(game: Poker, player: int, strategy: Strategy) -> str:
    """Each history's moves from the lowest hands up, with the thresholds between them."""

    def shown(number: Json) -> str:
        return sized(number) if isinstance(number, Fraction) else str(number or "the rest")

    parts = []
    histories = game.betting.players[player].sets.items()
    for (history, moves), (cuts, chances) in zip(histories, strategy, strict=True):
        words = []
        for mix, end in zip(chances, [*(f" to {shown(cut)}" for cut in cuts), ""], strict=True):
            used = [(move, shown(p)) for move, p in zip(moves, mix, strict=True) if shown(p) != "0"]
            words.append(" or ".join(m if p == "1" else f"{m} at {p}" for m, p in used) + end)
        parts.append(f"[{history}: {', '.join(words)}]")
    return listing(parts) if len(parts) <= 12 else "the stated thresholds"


class Thresholds(Notation[Strategy]):
    """A printed strategy: the cuts between hands, and each move's chance between them."""

    def __init__(self, game: Poker, player: int, node: Json, where: str) -> None:
        self.game, self.printed = game, game.read_digits(player, node, where)
        super().__init__(player, Figures(numbers_of(self.printed)), [])

    def __str__(self) -> str:
        return self.show(self.printed)

    def show(self, strategy: Strategy) -> str:
        return _words(self.game, self.player, strategy)

    def numbers(self, strategy: Strategy) -> Sequence[Fraction] | None:
        return numbers_of(strategy) if _shape(strategy) == _shape(self.printed) else None

    def gains(self, opposing: Strategy) -> list[Fraction]:
        """Payoffs are not linear in thresholds, so they form no group and have no regret."""
        return []

    def spread(self, steps: Steps) -> Fraction:
        ends = self.game.betting.ends
        return Fraction(max(end.wins for end in ends) - min(end.loses for end in ends))

    def impossible(self) -> Iterator[str]:
        mixes = (Figures(mix).box for choice in self.printed for mix in choice.chances)
        if self.figures.has_negative or not all(map(has_room, mixes)):
            yield "no strategy has those digits"

    def is_excluded_by(self, facts: NoneWithin[Strategy]) -> bool:
        return isinstance(facts, NoneFits) and facts.printed == self.printed

    def error_bound(self, strategy: Strategy, steps: Steps) -> Fraction | None:
        if self.numbers(strategy) is None:
            return None
        moved = Fraction(0)
        for digits, (cuts, chances) in zip(self.printed, strategy, strict=True):
            for printed, cut in zip(digits.cuts, cuts, strict=True):
                moved += max(abs(end - cut) for end in printed.ends)
            ranges = zip(digits.chances, chances, pairwise([0, *cuts, 1]), strict=True)
            for figures, mix, (low, high) in ranges:
                moved += (high - low) * movable(mix, Figures(figures).box)
        return moved * self.spread(steps)


class FaceValues(within.Strategies):
    """Poker strategies whose digits count as written."""

    game: Poker

    def match(self, player: int, strategy: Strategy) -> bool:
        printed = self.game.read_digits(player, self.nodes[player], within.WHERE)
        return strategy == tuple(
            Choice(tuple(cut.value for cut in cuts), tuple(map(self._mix, chances)))
            for cuts, chances in printed
        )

    def _mix(self, figures: Json) -> tuple[Fraction, ...]:
        if None not in figures:
            return self.repaired([chance.text for chance in figures])
        rest = Fraction(1) - sum(chance.value for chance in figures if chance)
        return tuple(chance.value if chance else rest for chance in figures)


RULES = {**zero_sum.rules(Thresholds), **within.rules(FaceValues)}
