"""One view of every kind of table. Cells are numbered with the last player's strategy fastest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import lcm, prod
from operator import mul
from typing import TYPE_CHECKING, cast

from ...core.game import Game, Labels
from ...core.numerals import Vector, as_integers, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list
from ...core.work import limit_work, spend_steps

if TYPE_CHECKING:
    from .bimatrix import Bimatrix
    from .matrix import Matrix
    from .strategic import Simultaneous

Weights = dict[int, Fraction]  # the positive ones, by position


@dataclass(frozen=True)
class Cells:
    """A game in normal form, as a flat list of integers for each player."""

    shape: tuple[int, ...]
    tables: list[list[int]]  # by player, then by cell; every player maximises
    denominator: int
    labels: Labels

    def __len__(self) -> int:
        return len(self.tables[0])

    def playing(self, player: int, move: int) -> list[int]:
        """The cells in which the player makes this move, in order."""
        run = prod(self.shape[player + 1 :])
        starts = range(move * run, len(self), self.shape[player] * run)
        return [cell for start in starts for cell in range(start, start + run)]

    def lines(self, player: int) -> list[tuple[int, ...]]:
        """Each of the player's moves against each profile of the others."""
        paid, moves = self.tables[player].__getitem__, range(self.shape[player])
        return [tuple(map(paid, self.playing(player, move))) for move in moves]

    def payoffs(self, chances: Weights) -> Vector:
        """Each player's expected payoff from a distribution over the cells."""
        weights, total = as_integers(chances.values())
        pairs = list(zip(chances, weights, strict=True))
        sums = (sum(table[cell] * weight for cell, weight in pairs) for table in self.tables)
        return tuple(Fraction(paid, total * self.denominator) for paid in sums)


def limit_cells(count: int, factor: int) -> None:
    """Refuse in advance to hold so many multiples of a long number."""
    limit_work(10_000 * count, factor)


def cells_of(game: Game) -> Cells:
    """Any kind of table. Its own module is not imported, so that a proof needs only one."""
    if game.family == "matrix":
        game = cast("Matrix", game)
        top, bottom = game.constant_sum.as_integer_ratio()
        entries, under = list(chain(*game.table.rows)), game.table.denominator
        limit_cells(len(entries), max(abs(top) * under, bottom))
        rest = [top * under - entry * bottom for entry in entries]
        scaled = [(entries, under), (rest, under * bottom)][:: game.sign(0)]
        shape: tuple[int, ...] = game.table.shape
    elif game.family == "bimatrix":
        game = cast("Bimatrix", game)
        scaled, shape = [(list(chain(*t.rows)), t.denominator) for t in game.tables], game.shape
    else:
        game = cast("Simultaneous", game).in_full
        scaled, shape = list(game.tables), game.shape
    common = lcm(*(under for _, under in scaled))
    limit_cells(len(scaled) * prod(shape), common // min(under for _, under in scaled))
    tables = [list(map((common // under).__mul__, entries)) for entries, under in scaled]
    return Cells(shape, tables, common, game.labels)


def read_weights(node: Json, where: str, size: int) -> Weights:
    """Pairs of a position and a positive rational."""
    weights: Weights = {}
    for pair in read_list(node, where):
        place, weight = read_list(pair, f"each of {where}", 2)
        place = read_integer(place, f"each position in {where}", 0, size - 1)
        if place in weights:
            raise Rejected(f"{where} lists position {place} twice")
        weights[place] = read_rational(weight, f"each weight in {where}")
        if weights[place] <= 0:
            raise Rejected(f"each weight in {where} must be positive")
    return weights


def read_chances(node: Json, where: str, size: int) -> Weights:
    """A distribution, as pairs of a position and a positive probability."""
    chances = read_weights(node, where, size)
    weights, total = as_integers(chances.values())
    if sum(weights) != total:
        raise Rejected(f"{where} does not sum to 1")
    return chances


def advantages(
    lines: Sequence[Sequence[int]], move: int, mix: Weights, faced: Collection[int]
) -> list[int]:
    """A positive multiple of what the mix pays more than the move, against each of the `faced`."""
    weights, total = as_integers(mix.values())
    spend_steps(len(weights) * len(faced), total.bit_length())
    used = [lines[other] for other in mix]
    return [
        sum(map(mul, weights, (line[k] for line in used))) - total * lines[move][k] for k in faced
    ]
