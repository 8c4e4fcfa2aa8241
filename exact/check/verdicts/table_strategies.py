"""A printed strategy of a zero-sum table. The lemmas are in notations.py."""

from fractions import Fraction

from ..core.numerals import Vector
from ..core.shapes import Json
from ..games.normal_form.matrix import Matrix
from .notations import Moves
from .rulings import Steps


class Lines(Moves[Vector]):
    """A printed probability for each row, or for each column."""

    game: Matrix

    def spread(self, steps: Steps) -> Fraction:
        return self.game.table.spread()


def read(game: Matrix, player: int, node: Json, where: str) -> Lines:
    """The notation of a table's strategy."""
    return Lines(game, player, node, where, game.table.shape[player])
