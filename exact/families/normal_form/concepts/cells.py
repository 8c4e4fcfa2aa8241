"""Any table as an array for each player, and the linear conditions of obedience."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, permutations
from math import prod

import numpy as np

from exact.base.errors import InputError, Undecided
from exact.base.game import Game, Raw
from exact.base.rationals import Rational, text
from exact.base.tables import Labels
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.dominated import sparse
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.strategic.game import StrategicGame, SymmetricGame

MAX_CELLS = 250_000
MAX_STRATEGIES = 2000  # each is compared with every other
MAX_PLAYERS = 31  # NumPy iterates over 32 axes

Tabular = MatrixGame | BimatrixGame | StrategicGame | SymmetricGame
Swap = tuple[int, int, int]  # a player, the move that they are told, and one to play instead
Terms = dict[int, Rational]  # by cell


@dataclass(frozen=True)
class Cells:
    """A game in normal form, as integers over one denominator."""

    payoffs: Integers  # [player][s1]...[sn], as Python's integers
    denominator: int
    labels: Sequence[Labels]

    @property
    def shape(self) -> tuple[int, ...]:
        """Each player's number of pure strategies."""
        return tuple(self.payoffs.shape[1:])

    @property
    def flat(self) -> Integers:
        """By player, then by cell."""
        return self.payoffs.reshape(len(self.shape), -1)

    def lines(self, player: int, of: Integers | None = None) -> Integers:
        """A row for each of the player's moves: of their payoffs, or of another table."""
        table = self.payoffs[player] if of is None else of
        return np.moveaxis(table, player, 0).reshape(self.shape[player], -1)

    def losses(self, player: int, told: int | None = None) -> Iterator[tuple[Swap, Terms]]:
        """What each of the player's swaps loses, times the denominator."""
        own = self.lines(player)
        places = self.lines(player, np.arange(own.size).reshape(self.shape)).tolist()
        moves = range(len(own))
        pairs = permutations(moves, 2) if told is None else ((told, b) for b in moves if b != told)
        for a, b in pairs:
            yield (player, a, b), dict(zip(places[a], (own[a] - own[b]).tolist(), strict=True))

    def paid(self, chances: Iterable[tuple[int, Fraction]]) -> list[str]:
        """Each player's expected payoff from a distribution, as a certificate spells it."""
        used = [(cell, chance) for cell, chance in chances if chance]
        sums = (sum(table[cell] * chance for cell, chance in used) for table in self.flat)
        return [text(Fraction(total, self.denominator)) for total in sums]


def _as_table(game: Game, purpose: str) -> Tabular:
    if not isinstance(game, Tabular):
        has_table = game.family in ("tree", "search") and game.player_count == 2
        advice = "; `exact export GAME --to csv` writes its table" if has_table else ""
        raise InputError(f"{purpose} is for payoff tables, and this game is not one{advice}")
    return game


def cells_of(game: Game, purpose: str, most: int = MAX_CELLS) -> Cells:
    """For work that compares every two strategies, and so needs a table of modest size."""
    game = _as_table(game, purpose)
    if (size := prod(game.shape)) > most:
        raise Undecided(f"{purpose} is limited to {most:,} cells, and this table has {size:,}")
    if max(game.shape) > MAX_STRATEGIES:
        raise Undecided(f"{purpose} is limited to players of {MAX_STRATEGIES:,} strategies each")
    return all_cells(game, purpose)


def all_cells(game: Game, purpose: str) -> Cells:
    """A table of any size."""
    game = _as_table(game, purpose)
    if game.player_count > MAX_PLAYERS:
        raise Undecided(f"{purpose} is limited to {MAX_PLAYERS} players")
    tables: Iterable[Iterable[Rational]]
    if isinstance(game, MatrixGame):
        entries, total = list(chain(*game.payoffs)), getattr(game, "constant_sum", 0)
        tables = [entries, [total - entry for entry in entries]]
        tables = tables if game.payoffs_for == "row" else tables[::-1]
    elif isinstance(game, BimatrixGame):
        tables = [chain(*table) for table in game.tables]
    else:
        tables = (game.in_full() if isinstance(game, SymmetricGame) else game).tables
    numerators, denominator = as_integers(list(chain(*tables)))
    payoffs = np.array(numerators, dtype=object).reshape(game.player_count, *game.shape)
    return Cells(payoffs, denominator, game.labels)


def swaps_document(multipliers: Iterable[tuple[Swap, Rational]]) -> list[Raw]:
    """Multipliers of the conditions of obedience, by player and recommendation."""
    grouped: dict[tuple[int, int], list[tuple[int, Rational]]] = {}
    for (player, told, other), multiplier in multipliers:
        if multiplier:
            grouped.setdefault((player, told), []).append((other, multiplier))
    return [[*key, sparse(others)] for key, others in grouped.items()]
