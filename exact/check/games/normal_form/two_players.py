"""Any table of two players, zero-sum or not, as a table for each player.

The lemma for a profile's gains is in lemmas/profiles.py.
"""

from dataclasses import dataclass

from ...core.game import Conclusion, Game
from ...core.outcomes import Rejected
from ...core.shapes import Json
from ...lemmas import profiles
from .bimatrix import Bimatrix
from .cells import cells_of
from .table import Table


@dataclass(frozen=True)
class _Described(Bimatrix):
    description: str

    def describe(self) -> str:
        return self.description


def as_bimatrix(game: Game) -> Bimatrix:
    """With the same payoffs and the same name."""
    if isinstance(game, Bimatrix):
        return game
    cells = cells_of(game)
    if len(cells.shape) != 2:
        raise Rejected("this claim is for a table of two players")
    width, tables = cells.shape[1], []
    for entries in cells.tables:
        rows = [tuple(entries[start : start + width]) for start in range(0, len(cells), width)]
        tables.append(Table(rows, cells.denominator, max(map(abs, entries)), ""))
    return _Described(tuple(tables), cells.labels, game.describe())


def check_profile(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The payoffs and regrets of a profile, as in a general-sum table."""
    return profiles.check_profile(as_bimatrix(game), claim, proof)
