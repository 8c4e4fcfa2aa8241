"""CSV that reads back as the same game, and whose labels no spreadsheet takes for formulas.

Most games are written as plain tables. Where the table reader would have to guess, or would miss
something, the corner cell says whose payoffs these are, and that settles the whole layout.
"""

import csv
import io
import re
import warnings
from collections.abc import Callable
from dataclasses import replace

from exact.errors import InputError, Undecided
from exact.formats.grid import Grid, Row
from exact.formats.options import ReadOptions
from exact.formats.table import read_table
from exact.games.base import Game
from exact.games.bimatrix import BimatrixGame, simplest_form
from exact.games.conversions import as_pair
from exact.games.matrix import MatrixGame
from exact.rationals import text

CORNER = re.compile(r'\s*"?payoffs for (row|column|both)"?([,;\t])')
_NEEDS_APOSTROPHE = re.compile(r"(?![-+][0-9.]+\Z)'*\s*[-=+@＝＋－＠]|'*[\t\r\n]")


def write_csv(game: MatrixGame | BimatrixGame, read: Callable[[str], Game]) -> str:
    """`read` is the reader that the text has to satisfy."""
    if isinstance(game, MatrixGame) and not getattr(game, "constant_sum", 0):
        whose, cells = game.payoffs_for, [list(map(text, row)) for row in game.payoffs]
    elif pair := as_pair(game):
        tables = zip(pair.row_payoffs, pair.column_payoffs, strict=True)
        whose = "both"
        cells = [[f"({text(a)}, {text(b)})" for a, b in zip(*rows, strict=True)] for rows in tables]
    side, top = (
        list(map(_protect, labels or [""] * size))
        for labels, size in zip((game.row_labels, game.column_labels), game.shape, strict=True)
    )
    labelled = [[label, *row] for label, row in zip(side, cells, strict=True)]
    plain = _join([["", *top], *labelled] if game.row_labels or game.column_labels else cells)
    try:
        with warnings.catch_warnings(action="error"):
            if _contents(read(plain)) == _contents(game):
                return plain
    except (InputError, Undecided, Warning):
        pass
    return _join([[f"payoffs for {whose}", *top], *labelled])


def _contents(game: Game) -> list[object]:
    """Unlike equality, this does not tell a built-in from its table."""
    parts = "payoffs payoffs_for row_payoffs column_payoffs row_labels column_labels"
    return [getattr(game, part, None) for part in parts.split()] + [
        getattr(game, "constant_sum", 0)
    ]


def _protect(label: str) -> str:
    return "'" + label if _NEEDS_APOSTROPHE.match(label) else label


def _unprotect(label: str) -> str:
    return label.removeprefix("'") if _NEEDS_APOSTROPHE.match(label) else label


def _join(rows: list[list[str]]) -> str:
    """Cells with a semicolon or a tab are quoted too, as some spreadsheets split there."""

    def quoted(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"' if re.search('[",;\t\r\n]', cell) else cell

    return "".join(",".join(map(quoted, row)) + "\n" for row in rows)


def read_marked_csv(source: str, corner: re.Match[str], options: ReadOptions) -> Game:
    whose, delimiter = corner.groups()
    top, *body = _split(source, delimiter)
    width = len(top.cells)
    if not body:
        raise InputError("the table has labels and no payoffs")
    # Labels may hold anything, so the table reader sees stand-ins.
    rows = [Row(top.number, ["", *["label"] * (width - 1)])]
    rows += [Row(row.number, ["label", *row.cells[1:]]) for row in body]
    game = read_table(Grid(rows, delimiter), replace(options, header=True, row_labels=True))
    labels = [
        list(map(_unprotect, names)) if any(names) else None
        for names in ([row.cells[0] for row in body], top.cells[1:])
    ]
    if whose == "both" and (pair := as_pair(game)):
        return simplest_form(BimatrixGame(pair.row_payoffs, pair.column_payoffs, *labels))
    if type(game) is not MatrixGame:
        raise InputError(f"the corner says 'payoffs for {whose}', and the cells hold pairs")
    return MatrixGame(game.payoffs, *labels, payoffs_for=whose)


def _split(source: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(source), delimiter=delimiter, strict=True)
    try:
        return [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise InputError(f"row {reader.line_num}: {error}") from None
