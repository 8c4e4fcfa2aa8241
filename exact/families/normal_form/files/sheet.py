"""A grid of cells as a game."""

from functools import partial
from itertools import chain
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.game import Game
from exact.base.rationals import Rational
from exact.base.scaled import ScaledTable, from_decimals
from exact.base.symbols import is_parameter_given, or_unread
from exact.base.tables import Memo, require_size
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.normal_form.matrix.game import MatrixGame
from exact.formats.notices import note_skipped
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import decimal_mark, is_date, is_number, read_number
from exact.formats.sheets.grid import Grid
from exact.formats.sheets.layout import Layout, find_layout
from exact.formats.sheets.pairs import mark_pairs, split_pair


def read_table(grid: Grid, options: ReadOptions) -> Game:
    """One table or a table of pairs, without its titles and labels."""
    of_pairs = mark_pairs(grid, options)
    layout = find_layout(grid, options)
    require_size(len(layout.body), len(layout.body[0].cells))
    game = (_read_pairs if of_pairs else _read_single)(layout, grid, options)
    note_skipped([" ".join(row.cells) for row in layout.titles])
    return game


def _read_single(layout: Layout, grid: Grid, options: ReadOptions) -> Game:
    cells = [row.cells for row in layout.body]
    payoffs = _read_plain(cells, grid, options) or _read_numbers([cells], layout, grid, options)[0]
    return MatrixGame(payoffs, layout.row_labels, layout.column_labels)


def _read_pairs(layout: Layout, grid: Grid, options: ReadOptions) -> Game:
    pairs = _convert([row.cells for row in layout.body], Memo(split_pair), layout)
    halves = [[[pair[player] for pair in row] for row in pairs] for player in (0, 1)]
    first, second = _read_numbers(halves, layout, grid, options)
    return two_player_game(first, second, layout.row_labels, layout.column_labels)


def _read_plain(cells: list[list[str]], grid: Grid, options: ReadOptions) -> ScaledTable | None:
    """A table of only plain decimals, a row at a time; None if a cell needs a closer look."""
    mark = decimal_mark(cells[0], grid.delimiter, options)
    # Whole numbers repeat, so they are read faster by their spellings.
    if mark is None or mark not in "".join(cells[0]):
        return None
    if mark == ",":
        if any("." in "".join(row) for row in cells):
            return None
        cells = [[cell.replace(",", ".") for cell in row] for row in cells]
    return from_decimals(cells)


def _read_numbers(
    tables: list[list[list[str]]], layout: Layout, grid: Grid, options: ReadOptions
) -> list[list[list[Rational]]]:
    spellings = dict.fromkeys(chain.from_iterable(chain.from_iterable(tables)), True)
    mark = decimal_mark(spellings, grid.delimiter, options)
    read = partial(or_unread, read_number) if is_parameter_given() else read_number
    numbers = Memo(lambda cell: read(cell, mark, options.dates))
    return [_convert(table, numbers, layout) for table in tables]


def _convert(table: list[list[str]], memo: Memo, layout: Layout) -> list[list[Any]]:
    rows = []
    for i, row in enumerate(table):
        try:
            rows.append(list(map(memo.__getitem__, row)))
        except (InputError, Undecided) as error:
            j = next(j for j, cell in enumerate(row) if cell not in memo)
            raise type(error)(_place(layout, i, j, error)) from None
    return rows


def _place(layout: Layout, i: int, j: int, error: Exception) -> str:
    row, column = layout.body[i].number, layout.first_column + j
    message = f"row {row}, column {column}: {error}"
    if (row, column) != (i + 1, j + 1):
        message += f" (it is payoff {j + 1} in the table's row {i + 1})"
    if (
        isinstance(error, InputError)
        and not is_number(cell := layout.body[i].cells[j])
        and not is_date(cell)
    ):
        if i == 0 and layout.column_labels is None:
            message += "; if this row holds labels, add --header"
        if j == 0 and layout.row_labels is None:
            message += "; if this column holds labels, add --row-labels"
    return message
