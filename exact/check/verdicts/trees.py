"""A printed behaviour strategy: a probability for each action, set after set.

The lemmas are in notations.py.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from ..core.shapes import Json
from ..games.tree.game import Behaviour, Tree
from ..numbers.digits import read_figures
from . import zero_sum
from .notations import Group, Notation
from .rulings import Steps


class Actions(Notation[Behaviour]):
    """A printed probability for each action of each information set."""

    def __init__(self, game: Tree, player: int, node: Json, where: str) -> None:
        _ = game.constant_sum
        own, self.game = game.players[player], game
        groups = [
            Group(range(actions.start - 1, actions.stop - 1), before - 1 if before else None)
            for actions, before in zip(own.numbers, own.before, strict=True)
        ]
        super().__init__(player, read_figures(node, where, own.size - 1), groups)

    def numbers(self, strategy: Behaviour) -> Sequence[Fraction]:
        return list(chain.from_iterable(strategy))

    def gains(self, opposing: Behaviour) -> list[Fraction]:
        totals, denominator = self.game.gains(self.player, opposing)
        return [Fraction(total, denominator) for total in totals[1:]]

    def spread(self, steps: Steps) -> Fraction:
        return self.game.spread(0)


RULES = zero_sum.rules(Actions)
