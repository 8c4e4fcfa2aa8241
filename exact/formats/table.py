"""A grid of cells as a game."""

import warnings
from itertools import chain

from exact.errors import InputError, InputWarning, Undecided, quote
from exact.formats.cells import decimal_mark, read_number
from exact.formats.grid import Grid
from exact.formats.layout import Layout, find_layout
from exact.formats.options import ReadOptions
from exact.games.base import Game
from exact.games.matrix import MatrixGame
from exact.games.table import Memo, require_size


def read_table(grid: Grid, options: ReadOptions) -> Game:
    layout = find_layout(grid, options)
    require_size(len(layout.body), len(layout.body[0].cells))
    spellings = dict.fromkeys(chain.from_iterable(row.cells for row in layout.body))
    mark = decimal_mark(spellings, grid.delimiter, options)
    numbers = Memo(lambda cell: read_number(cell, mark, options.dates))
    payoffs = []
    for i, row in enumerate(layout.body):
        try:
            payoffs.append(list(map(numbers.__getitem__, row.cells)))
        except (InputError, Undecided) as error:
            j = next(j for j, cell in enumerate(row.cells) if cell not in numbers)
            raise type(error)(_place(layout, i, j, error)) from None
    for labels in (layout.row_labels, layout.column_labels):
        if labels and labels[-1].lower() in ("total", "totals", "sum"):
            message = f"{quote(labels[-1])} was read as a strategy; remove it if it is a total"
            warnings.warn(message, InputWarning, stacklevel=1)
    return MatrixGame(payoffs, layout.row_labels, layout.column_labels)


def _place(layout: Layout, i: int, j: int, error: Exception) -> str:
    row, column = layout.body[i].number, layout.first_column + j
    message = f"row {row}, column {column}: {error}"
    if (row, column) != (i + 1, j + 1):
        message += f" (it is payoff {j + 1} in the table's row {i + 1})"
    if isinstance(error, InputError) and "--" not in str(error):
        if i == 0 and layout.column_labels is None:
            message += "; if this row holds labels, add --header"
        if j == 0 and layout.row_labels is None:
            message += "; if this column holds labels, add --row-labels"
    return message
