"""Cells that hold both players' payoffs, such as `(3, 1)`."""

import re
from itertools import dropwhile, takewhile
from operator import not_

from exact.base.errors import InputError, quote
from exact.base.rationals import plain_signs
from exact.base.symbols import is_parameter_given
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import PairCell, are_words, is_grouped, is_number, is_word
from exact.formats.sheets.diagonal import is_mark
from exact.formats.sheets.doubts import rises
from exact.formats.sheets.grid import Grid, Row

_USUAL = re.compile(r" ?\((-?[0-9./]+), ?(-?[0-9./]+)\)")
_BALANCED = r"[^][()]*+"
for _ in range(6):  # a formula may have brackets, this many deep
    _BALANCED = rf"(?:[^][()]|\({_BALANCED}\))*+"
_BRACKETS = re.compile(rf"\(({_BALANCED})\)|\[({_BALANCED})\]")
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
    if len(halves) != 2 or not all(halves) or not all(re.fullmatch(_BALANCED, h) for h in halves):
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


def mark_pairs(grid: Grid, options: ReadOptions) -> bool:
    """If the payoffs are pairs, turn their cells into PairCells, and say so."""
    decimal = options.decimal or ("point" if options.pairs else None)
    _join_under_merged_labels(grid.rows)
    if options.pairs or (
        options.format != "table" and grid.delimiter == "," and _has_half_the_labels(grid.rows)
    ):
        _join_neighbours(grid)
    rows = list(filter(None, map(_last_cells, grid.rows[-_SAMPLE:])))
    # Labels such as `(2, 1)` may stand along the top and the left, but not where those meet.
    edges = int(len(rows) > 1 and not _looks_like_pair(rows[0][0]))
    sample = [cell for row in rows[edges:] for cell in row[edges:] or row]
    if all(map(is_mark, sample)):  # a chart of two strategies, with no labels
        sample = [cell for row in rows for cell in row]
    like = [cell for cell in sample if _looks_like_pair(cell)]
    numbers = sum(is_number(cell) for cell in sample if not _looks_like_pair(cell))
    if len(like) <= numbers and not options.pairs:
        return False
    # A cell such as `-1,-1` shows what `3,3` means, wherever it stands.
    bare = [cell for row in rows for cell in row if _BARE.fullmatch(cell)]
    if not options.pairs and not any(is_pair(cell, decimal) for cell in like + bare):
        if not (decimal or numbers or options.pairs is False or _mixes_in_numbers(rows)):
            every = [cell for row in rows for cell in row if _looks_like_pair(cell)]
            _refuse_if_ambiguous(every, len(rows) == 1 and grid.delimiter == ";")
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


def _mixes_in_numbers(rows: list[list[str]]) -> bool:
    """Do single numbers stand beside the cells with commas, where they would not be labels?"""
    body = [row for row in rows if any(map(_looks_like_pair, row))]
    singles = [cell for row in body for cell in row if "," not in cell and is_number(cell)]
    return bool(singles) and not (singles == [row[0] for row in body] and rises(singles))


def _refuse_if_ambiguous(cells: list[str], may_be_rows: bool) -> None:
    if not all(_TWO_INTEGERS.fullmatch(plain_signs(cell)) for cell in cells):
        return
    # Nobody writes a table of pairs in which one player's payoff never changes.
    halves = zip(*(cell.strip().split(",") for cell in cells), strict=True)
    if len(cells) < 4 or all(len(set(own)) > 1 for own in halves):
        raise InputError(
            f"cells such as {quote(cells[0].strip())} may be pairs of payoffs, or numbers with a "
            "decimal comma; add --pairs or --decimal comma"
            + ("; if each is a row, as in MATLAB, put the line in brackets" if may_be_rows else "")
        )


def _numbers_at_end(row: Row) -> int:
    return len(list(takewhile(is_number, dropwhile(not_, reversed(row.cells)))))


def _has_half_the_labels(rows: list[Row]) -> bool:
    """Is there one label above each two numbers, as where commas split `3,1`?"""
    names = [cell for cell in rows[0].cells if cell.strip()] if len(rows) > 2 else []
    if len(names) < 2 or not are_words(names) or len(rows[-1].cells) < 2 * len(names) - 1:
        return False
    counts = {_numbers_at_end(row) for row in rows[1:_SAMPLE]}
    has_corner = bool(rows[0].cells[0].strip()) and is_word(rows[-1].cells[0]) and len(names) > 2
    fitting = [{2 * len(names)}, {2 * len(names) - 2}] if has_corner else [{2 * len(names)}]
    return counts in fitting


def _join_neighbours(grid: Grid) -> None:
    """Each two numbers as one cell, in a table that has no pairs yet."""
    if any(_looks_like_pair(cell) for cell in _last_cells(grid.rows[-1])):
        return
    join = ("{},{}" if grid.delimiter == "," else "({}; {})").format
    width = _numbers_at_end(grid.rows[-1]) // 2 * 2
    for row in grid.rows if width else ():
        cells = list(dropwhile(not_, reversed(row.cells)))[::-1]
        if _numbers_at_end(row) >= width:
            row.cells[:] = [*cells[:-width], *map(join, cells[-width::2], cells[1 - width :: 2])]
        elif len(cells) >= width > 2 and are_words(cells[-width:]):  # a label for each payoff
            row.cells[:] = [*cells[:-width], *cells[-width::2]]


def _join_under_merged_labels(rows: list[Row]) -> None:
    """Where each column label is merged over two cells, those are the two players' payoffs."""
    for index, (_, top) in enumerate(rows[:_HEAD_ROWS]):
        start = next((j for j, cell in enumerate(top) if cell.strip()), 0)
        names, body = top[start::2], [row.cells for row in rows[index + 1 :]]
        if len(names) < 2 or any(top[start + 1 :: 2]) or not are_words(names) or not body:
            continue
        if all(len(cells) == start + 2 * len(names) and all(cells[start:]) for cells in body):
            top[start:] = names
            for cells in body:
                cells[start:] = map("({}; {})".format, cells[start::2], cells[start + 1 :: 2])
