"""Cells that hold both players' payoffs, such as `(3, 1)`."""

import re

from exact.base.errors import InputError, quote
from exact.base.rationals import plain_signs
from exact.base.symbols import is_parameter_given
from exact.formats.notices import warn
from exact.formats.sheets.cells import PairCell, are_words, is_grouped, is_number
from exact.formats.sheets.diagonal import is_mark
from exact.formats.sheets.grid import Grid, Row

_USUAL = re.compile(r" ?\((-?[0-9./]+), ?(-?[0-9./]+)\)")
_BRACKETS = re.compile(r"\((.*)\)|\[(.*)\]", re.DOTALL)
_SEPARATORS = [re.compile(pattern) for pattern in (";", r",\s", ",")]
# Loose enough to take in a mistyped pair, which must be reported and not become a label.
_PAIR_LIKE = re.compile(r"\s*([(\[][\s*_]*[-+.0-9½⅓⅔¼¾⅛⅜]|[*_]*[-+.]*[0-9][^,;]*[,;])")
_BARE = re.compile(r"\s*[^(\[\s]+\s*")
_TWO_INTEGERS = re.compile(r"\s*[-+]?[0-9]+,(0|[1-9][0-9]?0*)\s*")
_SAMPLE, _HEAD_ROWS = 25, 5


def split_pair(cell: str) -> list[str]:
    """The spellings of the two payoffs, without the stars or underlining that mark best replies."""
    if usual := _USUAL.fullmatch(cell):
        return list(usual.groups())
    inside = cell.strip()
    if not inside:
        raise InputError("the cell is empty")
    if match := _BRACKETS.fullmatch(inside):
        inside = match[1] or match[2] or ""
    halves = next((parts for mark in _SEPARATORS if len(parts := mark.split(inside)) > 1), [])
    halves = [half.strip().strip("*_") for half in halves]
    if len(halves) != 2 or not all(halves) or re.search(r"[][()]", inside):
        raise InputError(f"{quote(cell)} is not a pair of payoffs, such as (3, 1)")
    return halves


def is_pair(cell: str, decimal: str | None = None) -> bool:
    """Is this two numbers, and not one that has a decimal comma or a thousands separator?"""
    try:
        halves = split_pair(cell)
    except InputError:
        return False
    is_one = is_grouped(cell) or (decimal != "point" and is_number(cell))
    return not is_one and all(is_number(half) or is_grouped(half) for half in halves)


def mark_pairs(grid: Grid, decimal: str | None) -> bool:
    """If the payoffs are pairs, turn their cells into PairCells, and say so."""
    _join_split_pairs(grid.rows)
    rows = list(filter(None, map(_last_cells, grid.rows[-_SAMPLE:])))
    # Labels such as `(2, 1)` may stand along the top and the left, but not where those meet.
    edges = int(len(rows) > 1 and not _looks_like_pair(rows[0][0]))
    sample = [cell for row in rows[edges:] for cell in row[edges:] or row]
    if all(map(is_mark, sample)):  # a chart of two strategies, with no labels
        sample = [cell for row in rows for cell in row]
    like = [cell for cell in sample if _looks_like_pair(cell)]
    numbers = sum(is_number(cell) for cell in sample if not _looks_like_pair(cell))
    if len(like) <= numbers:
        return False
    # A cell such as `-1,-1` shows what `3,3` means, wherever it stands.
    bare = [cell for row in rows for cell in row if _BARE.fullmatch(cell)]
    if not any(is_pair(cell, decimal) for cell in like + bare):
        if not (decimal or numbers):
            _warn_if_ambiguous(like, len(rows) == 1 and grid.delimiter == ";")
        return False
    for row in grid.rows:
        row.cells[:] = [PairCell(cell) if _looks_like_pair(cell) else cell for cell in row.cells]
    return True


def _last_cells(row: Row) -> list[str]:
    end = len(row.cells)
    while end and not row.cells[end - 1].strip():
        end -= 1
    return row.cells[max(0, end - _SAMPLE) : end]


def _looks_like_pair(cell: str) -> bool:
    return bool(_PAIR_LIKE.match(plain_signs(cell))) or (is_parameter_given() and is_pair(cell))


def _warn_if_ambiguous(cells: list[str], may_be_rows: bool) -> None:
    if all(_TWO_INTEGERS.fullmatch(plain_signs(cell)) for cell in cells):
        warn(
            f"cells such as {quote(cells[0].strip())} were read as numbers with a decimal comma; "
            "if each is a pair of payoffs, add --decimal point, and else --decimal comma"
            + ("; if each is a row, as in MATLAB, put the line in brackets" if may_be_rows else "")
        )


def _join_split_pairs(rows: list[Row]) -> None:
    """Where each column label is merged over two cells, those are the two players' payoffs."""
    for index, (number, top) in enumerate(rows[:_HEAD_ROWS]):
        start = next((j for j, cell in enumerate(top) if cell.strip()), 0)
        names, body = top[start::2], [row.cells for row in rows[index + 1 :]]
        if len(names) < 2 or any(top[start + 1 :: 2]) or not are_words(names) or not body:
            continue
        if all(len(cells) == start + 2 * len(names) and all(cells[start:]) for cells in body):
            warn(f"the two cells under each label of row {number} were read as a pair of payoffs")
            top[start:] = names
            for cells in body:
                cells[start:] = map("({}; {})".format, cells[start::2], cells[start + 1 :: 2])
