"""A printed strategy of a zero-sum game, and how much its digits leave open.

Lemma. Two strategies can be played with the same dice, and then act alike until the first choice at
which one puts probability that the other does not. So their payoffs against any reply differ by at
most that probability, summed over the choices that are reached, times the spread of the payoffs.
A worst case over replies moves no further, and a difference of two payoffs at most twice as far.

Lemma. Against a fixed reply, a strategy earns the best payoff less its expected regret, whose least
and greatest in the box are found group by group, later groups first. If both strategies move, their
two effects add up, except when both players' dice differ. The sum then errs by twice the spread at
most, and the chance of that is the product of the two probabilities.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple

from ..core.facts import S
from ..core.numerals import Box
from ..core.shapes import Json
from ..core.work import limit_work
from ..lemmas.boxes import best_within, has_room, movable
from ..lemmas.guarantees import Guarantee
from ..lemmas.strategies import NoneWithin, move_gains
from ..lemmas.zero_sum import MoveGame
from ..numbers.digits import Figures, read_figures
from ..numbers.words import numbers_words
from .rulings import Steps, every


class Group(NamedTuple):
    """Probabilities that sum to 1."""

    moves: range
    before: int | None = None  # the player's own move that leads to this choice


class Notation(ABC, Generic[S]):
    """Digits for one player's strategy. A group comes after the one that leads to it."""

    is_whole = True  # false if the numbers leave later choices open

    def __init__(self, player: int, figures: Figures, groups: Sequence[Group]) -> None:
        self.player, self.figures, self.groups = player, figures, groups

    def __str__(self) -> str:
        return str(self.figures)

    @abstractmethod
    def numbers(self, strategy: S) -> Sequence[Fraction] | None:
        """What the digits would be of; None if the strategy cannot be printed in this way."""

    @abstractmethod
    def gains(self, opposing: S) -> list[Fraction]:
        """What each number yields for the player, without the choices that follow it."""

    @abstractmethod
    def spread(self, steps: Steps) -> Fraction | None:
        """How far a payoff can move for each unit of probability that moves, if that is known."""

    def verdict(self, strategy: S) -> str:
        """On the claim that the strategy is printed so."""
        numbers = self.numbers(strategy)
        return "refuted" if numbers is None else self.figures.verdict(numbers)

    def show(self, strategy: S) -> str:
        """A strategy in this notation, for a reader."""
        return numbers_words(self.numbers(strategy) or ())

    def box(self, group: Group) -> Box:
        """Ranges that hold the probabilities of one distribution."""
        return self.figures.box[group.moves.start : group.moves.stop]

    def impossible(self) -> Iterator[str]:
        """A refutation, if no strategy at all has the digits."""
        if self.figures.has_negative or not all(has_room(self.box(g)) for g in self.groups):
            yield "no strategy has those digits"

    def is_excluded_by(self, facts: NoneWithin[S]) -> bool:
        """A subclass of these facts has a box on other numbers."""
        return type(facts) is NoneWithin and facts.box == self.figures.box

    def guarantees(self, steps: Steps) -> list[tuple[S, Fraction]]:
        """Strategies with what the best one that has their numbers guarantees."""
        found = (facts for facts in every(steps, Guarantee) if facts.player == self.player)
        return [(facts.strategies[self.player], facts.payoff) for facts in found]

    def moved(self, numbers: Sequence[Fraction]) -> Fraction:
        """A bound on the probability that must move, to reach any strategy with the digits."""
        total = Fraction(0)
        reached: set[int | None] = {None}
        for group in self.groups:
            if group.before in reached:
                total += movable([numbers[move] for move in group.moves], self.box(group))
                reached.update(move for move in group.moves if numbers[move])
        return total

    def error_bound(self, strategy: S, steps: Steps) -> Fraction | None:
        """A bound on how far its payoffs are from those of any strategy with these digits."""
        numbers = self.numbers(strategy)
        if numbers is None:
            return None
        if not (moved := self.moved(numbers)):
            return moved
        spread = self.spread(steps)
        return spread and moved * spread

    def regrets(self, opposing: S) -> list[Fraction]:
        """What each move loses against the best of its group, if both are best followed up."""
        values = self.gains(opposing)
        regrets = list(values)
        for moves, before in reversed(self.groups):
            best = max(values[move] for move in moves)
            regrets[moves.start : moves.stop] = [best - values[move] for move in moves]
            if before is not None:
                values[before] += best
        return regrets

    def regret_range(self, strategy: S, opposing: S) -> list[Fraction] | None:
        """The least and the most that these digits can add to the strategy's expected regret."""
        numbers = self.numbers(strategy)
        if numbers is None or not (self.groups and self.is_whole):
            return None
        regrets = self.regrets(opposing)

        def extreme(sign: int, box: Box) -> Fraction:
            values = [sign * regret for regret in regrets] + [Fraction(0)]  # the total comes last
            for moves, before in reversed(self.groups):
                best, _ = best_within([values[m] for m in moves], [box[m] for m in moves])
                limit_work(100 * len(values), best.numerator, best.denominator)
                values[-1 if before is None else before] += best
            return sign * values[-1]

        own = extreme(1, [(number, number) for number in numbers])
        return [extreme(sign, self.figures.box) - own for sign in (-1, 1)]

    def must_regret(self, opposing: S, margin: Fraction) -> bool:
        """Does each strategy with these digits use a move that loses more than the margin?"""
        regrets, box, nothing = self.regrets(opposing), self.figures.box, (Fraction(0),) * 2
        surely_reached: set[int | None] = {None}
        for moves, before in self.groups:
            if before in surely_reached:
                used = [move for move in moves if box[move][0]]
                surely_reached.update(used)
                usable = [box[move] if regrets[move] <= margin else nothing for move in moves]
                if any(regrets[move] > margin for move in used) or not has_room(usable):
                    return True
        return False


class Moves(Notation[S]):
    """A probability for each opening move."""

    def __init__(self, game: MoveGame[S], player: int, node: Json, where: str, size: int) -> None:
        super().__init__(player, read_figures(node, where, size), [Group(range(size))])
        self.game = game

    def numbers(self, strategy: S) -> Sequence[Fraction] | None:
        return self.game.openings(self.player, strategy)

    def gains(self, opposing: S) -> list[Fraction]:
        return move_gains(self.game, self.player, opposing, Fraction(0))
