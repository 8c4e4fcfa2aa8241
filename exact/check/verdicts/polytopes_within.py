"""A polytope's point, taken at face value. No rule repairs one that misses its constraints.

Lemma. Such a point stands for every strategy within a radius of it. Any of those proves a claim.
Against one reply, two of them differ by at most twice the radius times the sizes of what the
variables yield, so a reply that holds one short by more than that refutes it.
"""

from fractions import Fraction

from ..core.numerals import Vector
from ..core.shapes import Json
from ..games.polytope import Polytope, times, transposed
from ..numbers.words import with_size
from .rulings import Steps
from .within import NOISE, Strategies, face_values, rules

CONDITION = 1000  # a point's radius, over its miss


class Points(Strategies):
    """The first strategy that is matched with a printed point is used in every step."""

    game: Polytope

    def __init__(self, game: Polytope, node: Json) -> None:
        super().__init__(game, node)
        self.points: dict[int, Vector] = {}
        self.radii: dict[int, Fraction] = {}

    def __str__(self) -> str:
        if not self.points:
            return super().__str__()
        radius = with_size(max(self.radii.values()))
        return f"the proof's strategies, each number within {radius} of the printed one,"

    def match(self, player: int, strategy: Vector) -> bool:
        printed = tuple(face_values(self.nodes[player]))
        if len(printed) != len(strategy):
            return False
        if not (radius := _radius(self.game, player, printed)):
            return printed == strategy
        self.failure, self.radii[player] = "undecided", radius  # another point might not fail
        is_near = all(abs(a - b) <= radius for a, b in zip(printed, strategy, strict=True))
        return is_near and self.points.setdefault(player, strategy) == strategy

    def guarantee(self, player: int, steps: Steps) -> Fraction:
        facts = self.guarantee_step(player, steps)
        slopes = self.game.against(1 - player, facts.strategies[1 - player])
        self.doubts[player] = 2 * self.radii.get(player, Fraction(0)) * sum(map(abs, slopes))
        return facts.payoff


def _radius(game: Polytope, player: int, printed: Vector) -> Fraction:
    """Each equation's miss is measured against its largest coefficient."""
    totals = game.totals[player]
    sums = times(printed, transposed(game.constraints[player]), len(totals))
    largest = [Fraction(0)] * len(totals)
    for (i, _), entry in game.constraints[player].items():
        largest[i] = max(largest[i], abs(entry))
    misses = (abs(a - b) / (scale or 1) for a, b, scale in zip(sums, totals, largest, strict=True))
    return min(NOISE, CONDITION * max(Fraction(0), -min(printed), *misses))


RULES = rules(Points)
