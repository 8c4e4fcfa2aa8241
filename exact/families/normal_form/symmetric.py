"""Symmetric games of two players, in which one square table gives the payoffs of both."""

from dataclasses import replace
from typing import Any, cast

from exact.base.errors import InputError, quote
from exact.base.game import Game
from exact.base.rationals import brief
from exact.base.tables import Labels
from exact.claims.fields import wrong_concept
from exact.families.normal_form.bimatrix.game import BimatrixGame, both_tables, simplest_form
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.strategic.game import StrategicGame, SymmetricGame, simplest_table
from exact.families.normal_form.unread import UnreadTable
from exact.formats.options import ReadOptions

_ASKED = "--symmetric, or the concept 'ess',"


def as_symmetric(game: Game, options: ReadOptions) -> Game:
    """The symmetric game of one square table. A game with a table for each is only confirmed."""
    if "column" in (options.payoffs_for, getattr(game, "payoffs_for", None)):
        raise InputError(f"{_ASKED} reads a table as the row player's payoffs, not the column's")
    if isinstance(game, UnreadTable):
        if len(game.tables) > 1:
            return game
        (table,) = game.tables
        labels = _shared_labels((len(table), len(table[0])), *game.labels, _ASKED)
        return replace(
            game, tables=[table, list(map(list, zip(*table, strict=True)))], labels=labels
        )
    if type(game) is MatrixGame:
        labels = _shared_labels(game.shape, game.row_labels, game.column_labels, _ASKED)
        mirrored = list(map(list, zip(*game.payoffs, strict=True)))
        return simplest_form(BimatrixGame(game.payoffs, mirrored, *labels))
    if isinstance(game, MatrixGame | BimatrixGame):
        symmetric_pair(game, _ASKED)
    elif game.family in ("tree", "strategic") or not hasattr(game, "labels"):
        raise InputError(f"{_ASKED} is for tables of two players, and this is not one")
    return game


def pair_of(game: Game, concept: str) -> BimatrixGame:
    """Any table of two players, with a table for each."""
    if isinstance(game, SymmetricGame) and game.player_count == 2:
        game = game.in_full()
    if isinstance(game, StrategicGame):
        game = simplest_table(game)
    if not isinstance(game, MatrixGame | BimatrixGame):
        raise wrong_concept(concept)
    return both_tables(game)


def symmetric_pair(game: Game, asker: str) -> BimatrixGame:
    """The two tables, each of which must be the other's transpose."""
    pair = pair_of(game, "ess")
    _shared_labels(pair.shape, pair.row_labels, pair.column_labels, asker)
    if (cell := pair.asymmetry()) is not None:
        i, j = cell
        raise InputError(
            f"{asker} needs a symmetric game, but the row player gets "
            f"{brief(pair.row_payoffs[i][j])} in row {i + 1}, column {j + 1}, and the column "
            f"player gets {brief(pair.column_payoffs[j][i])} in row {j + 1}, column {i + 1}"
        )
    return pair


def _shared_labels(
    shape: tuple[int, int], rows: Labels, columns: Labels, asker: str
) -> tuple[Labels, Labels]:
    """Row k and column k must be one strategy. Labels on one side serve for both."""
    if shape[0] != shape[1]:
        raise InputError(f"{asker} needs a square table, and this one is {shape[0]}×{shape[1]}")
    for k, (row, column) in enumerate(zip(rows or (), columns or (), strict=False), 1):
        if row != column and row in cast(Any, columns):
            raise InputError(
                f"{asker} needs the rows and the columns in one order, but row {k} is {quote(row)} "
                f"and column {k} is {quote(column)}"
            )
    return rows or columns, columns or rows
