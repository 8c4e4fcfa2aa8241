"""A printed point of a polytope.

Lemma. Moving x by d changes xAy by at most the sum of |d|, times the largest |A|, times the sum of
y. If the equations only say that runs of variables are distributions, what one variable loses
another gains, and the lemma on probabilities applies with the spread of A.
"""

from collections.abc import Sequence
from fractions import Fraction

from ..core.numerals import Vector
from ..core.outcomes import Rejected
from ..core.shapes import Json
from ..games.polytope import Polytope, Weight
from ..numbers.digits import read_figures
from . import zero_sum
from .notations import Group, Notation
from .rulings import Steps, every


def _simplices(game: Polytope, player: int) -> list[Group]:
    matrix, totals = game.constraints[player], game.totals[player]
    is_sum = {*matrix.values(), *totals} == {1} and len({i for i, _ in matrix}) == len(totals)
    if not is_sum or [j for _, j in matrix] != list(range(game.sizes[player])):
        return []
    stops = list({i: j + 1 for i, j in matrix}.values())
    return [Group(range(start, stop)) for start, stop in zip([0, *stops], stops, strict=False)]


class Point(Notation[Vector]):
    """A printed number for each coordinate."""

    def __init__(self, game: Polytope, player: int, node: Json, where: str) -> None:
        figures, self.game = read_figures(node, where, game.sizes[player]), game
        super().__init__(player, figures, _simplices(game, player))
        if not self.groups and not all(figures.entries):
            raise Rejected(f"{where} leaves a number free that is not a probability")

    def numbers(self, strategy: Vector) -> Vector:
        return strategy

    def gains(self, opposing: Vector) -> list[Fraction]:
        sign = self.game.sign(self.player)
        return [sign * payoff for payoff in self.game.against(1 - self.player, opposing)]

    def moved(self, numbers: Sequence[Fraction]) -> Fraction:
        if self.groups:
            return super().moved(numbers)
        ranges = zip(numbers, self.figures.box, strict=True)
        return sum((max(high - x, x - low) for x, (low, high) in ranges), Fraction(0))

    def spread(self, steps: Steps) -> Fraction | None:
        bounds = [facts.bound for facts in every(steps, Weight) if facts.player != self.player]
        if not bounds:
            return None
        entries, (rows, columns) = list(self.game.payoffs.values()), self.game.sizes
        if len(entries) < rows * columns or not self.groups:
            entries.append(Fraction(0))
        return (max(entries) - min(entries)) * min(bounds)


RULES = zero_sum.rules(Point)
