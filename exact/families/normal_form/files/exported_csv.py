"""CSV that reads back as the same game, and whose labels no spreadsheet takes for formulas.

Most games are written as plain tables. Where the table reader would have to guess, or would miss
something, the corner cell says whose payoffs these are, and that settles the whole layout.
"""

import csv
import io
import re
from dataclasses import replace
from itertools import dropwhile
from operator import not_
from typing import cast

from exact.base.errors import InputError, Undecided
from exact.base.game import Game
from exact.base.rationals import text
from exact.families.normal_form.bimatrix.game import BimatrixGame, both_tables, simplest_form
from exact.families.normal_form.files.sheet import read_table
from exact.families.normal_form.matrix.game import MatrixGame
from exact.formats.notices import note_skipped
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import are_words
from exact.formats.sheets.grid import Grid, Row
from exact.formats.sheets.layout import find_layout
from exact.formats.sheets.pairs import mark_pairs

_CORNER = re.compile("payoffs for (row|column|both)", re.IGNORECASE)
_START = re.compile(f"{_CORNER.pattern}([,;\t])")
_TITLE_ROWS = 20
_PLAIN_LABEL = re.compile(r"\w+([- .:/]\w+)*")
_NEEDS_APOSTROPHE = re.compile(r"(?![-+][0-9.]+\Z)'*\s*[-=+@＝＋－＠]|'*[\t\r\n]")


def write_csv(game: MatrixGame | BimatrixGame) -> str:
    """One table if the game is zero-sum, and else pairs. Labels come with a heading."""
    if isinstance(game, MatrixGame) and not getattr(game, "constant_sum", 0):
        whose, cells = game.payoffs_for, [list(map(text, row)) for row in game.payoffs]
    else:
        pair = both_tables(game)
        tables = zip(pair.row_payoffs, pair.column_payoffs, strict=True)
        whose = "both"
        cells = [[f"({text(a)}, {text(b)})" for a, b in zip(*rows, strict=True)] for rows in tables]
    side, top = (
        list(map(_protect, labels or [""] * size))
        for labels, size in zip((game.row_labels, game.column_labels), game.shape, strict=True)
    )
    if "\0" in "".join(side + top):
        raise Undecided("CSV cannot hold a label with a null character; export the game to nfg")
    labelled = [[label, *row] for label, row in zip(side, cells, strict=True)]
    plain = [["", *top], *labelled] if game.row_labels else cells
    if whose != "column" and _needs_no_mark(game, plain):
        return _join(plain)
    return _join([[f"payoffs for {whose}", *top], *labelled])


def _needs_no_mark(game: MatrixGame | BimatrixGame, plain: list[list[str]]) -> bool:
    """Both players' labels are plain words, or there are none; and the reader has no doubt."""
    labels = [*(game.row_labels or ()), *(game.column_labels or ())]
    if bool(game.row_labels) != bool(game.column_labels):
        return False
    if labels and not (all(map(_PLAIN_LABEL.fullmatch, labels)) and are_words(labels)):
        return False
    grid = Grid([Row(number, list(row)) for number, row in enumerate(plain, 1)], ",")
    try:
        mark_pairs(grid, ReadOptions())
        return not find_layout(grid, ReadOptions()).titles
    except InputError:
        return False


def _protect(label: str) -> str:
    return "'" + label if _NEEDS_APOSTROPHE.match(label) else label


def _unprotect(label: str) -> str:
    return label.removeprefix("'") if _NEEDS_APOSTROPHE.match(label) else label


def _join(rows: list[list[str]]) -> str:
    """Cells with a semicolon or a tab are quoted too, as some spreadsheets split there."""

    def quoted(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"' if re.search('^ |[",;\t\r\n]', cell) else cell

    return "".join(",".join(map(quoted, row)) + "\n" for row in rows)


def is_exported(source: str) -> bool:
    """Does it open with the heading that `write_csv` gives?"""
    return _START.match(source) is not None


def read_exported(source: str, options: ReadOptions) -> Game:
    """A marked table as it was written, with every space and line break in its labels."""
    start = next(_START.finditer(source))
    reader = csv.reader(io.StringIO(source), delimiter=start[2], skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise InputError(f"row {reader.line_num}: {error}") from None
    return _read_marked(Grid(rows, start[2]), 0, start[1], options)


def read_grid(grid: Grid, options: ReadOptions) -> Game:
    """A table. A marked one may have been edited since, or saved in another format."""
    for index, row in enumerate(grid.rows[:_TITLE_ROWS]):
        if corner := len(row.cells) > 1 and _CORNER.fullmatch(row.cells[0].strip()):
            rows = [Row(number, list(map(str.strip, cells))) for number, cells in grid.rows]
            return _read_marked(Grid(rows, grid.delimiter), index, corner[1].lower(), options)
    return read_table(grid, options)


def _read_marked(grid: Grid, start: int, whose: str, options: ReadOptions) -> Game:
    top, *body = (row for row in grid.rows[start:] if "".join(row.cells).strip())
    if not body:
        raise InputError("the table has labels and no payoffs")
    titles = (" ".join(row.cells).strip() for row in grid.rows[:start])
    note_skipped(list(filter(None, titles)))
    width = max(len(list(dropwhile(not_, reversed(row.cells)))) for row in (top, *body))
    across, down = (top.cells + [""] * width)[1:width], [row.cells[0] for row in body]
    rows = [Row(top.number, ["", *map(_stand_in, across)])]
    rows += [Row(row.number, [_stand_in(row.cells[0]), *row.cells[1:]]) for row in body]
    settled = replace(options, header=True, row_labels=True, format="table")
    game = read_table(Grid(rows, grid.delimiter), settled)
    labels = [list(map(_unprotect, names)) if any(names) else None for names in (down, across)]
    if (whose == "both") == (type(game) is MatrixGame):
        held = "single payoffs" if whose == "both" else "pairs"
        raise InputError(f"the corner says 'payoffs for {whose}', and the cells hold {held}")
    if type(game) is MatrixGame:
        return MatrixGame(game.payoffs, *labels, payoffs_for=whose)
    pair = both_tables(cast(BimatrixGame, game))
    return simplest_form(BimatrixGame(pair.row_payoffs, pair.column_payoffs, *labels))


def _stand_in(label: str) -> str:
    """Labels may hold anything, and the table reader should see only words."""
    return label if label.isalpha() else "label"
