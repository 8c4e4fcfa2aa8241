"""Which cells of a grid are titles, which are labels, and which are payoffs.

One bad cell must never turn a line of payoffs into labels, so a line counts as labels only on the
evidence of two cells, and a line that could be either needs a flag.
"""

import re
import warnings
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from exact.base.errors import InputError, InputWarning, quote
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import PairCell, is_number, is_word
from exact.formats.sheets.grid import Grid, Row

_HEADER_FLAGS = "add --header if it holds labels, or --no-header if it holds payoffs"
_LABEL_FLAGS = "add --row-labels if it holds labels, or --no-row-labels if it holds payoffs"
_BOTH_PLAYERS = re.compile(r"[^\W\d_][^\\]*\\+ *[^\W\d_][^\\]*")  # a corner such as Ann\Bob
_MAX_TITLE_ROWS = 100


@dataclass
class Layout:
    body: list[Row]
    first_column: int  # of the payoffs in the file, from 1
    row_labels: list[str] | None
    column_labels: list[str] | None


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    rows = _without_titles(_trimmed(grid.rows), grid.delimiter == " ", options)
    margin = min(next(i for i, cell in enumerate(row.cells) if cell.strip()) for row in rows)
    if margin:
        rows = [Row(row.number, row.cells[margin:]) for row in rows]
    width = _usual_width(rows)
    top, side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    of_pairs = any(isinstance(row.cells[-1], PairCell) for row in rows)
    if (
        side
        and len(top) == width - 1
        and top[0].strip()
        and _lacks_corner(top, side, of_pairs, options)
    ):
        top = ["", *top]
        rows[0] = Row(rows[0].number, top)
    for row in rows:
        may_be_header = row is rows[0] and len(top) == width - 1 and bool(top[0].strip())
        advice = "; if it labels the columns, add --header --row-labels" if may_be_header else ""
        _require_width(row, width, margin, advice)

    if of_pairs:
        header, labelled = _find_pair_labels(top, side, options)
    else:
        header, labelled = _find_labels(rows[0].number, top, side, grid.ruled, options)
        _warn_of_numbering(rows, header, labelled, options)
    body = rows[header:]
    if not body or width == labelled:
        raise InputError("the table has labels and no payoffs")
    return Layout(
        [Row(row.number, row.cells[1:]) for row in body] if labelled else body,
        1 + margin + labelled,
        [row.cells[0].strip() for row in body] if labelled else None,
        [cell.strip() for cell in top[labelled:]] if header else None,
    )


def _trimmed(rows: list[Row]) -> list[Row]:
    for row in rows:
        while row.cells and not row.cells[-1].strip():
            row.cells.pop()
    if not any(row.cells for row in rows):
        raise InputError("the file holds no table")
    return [row for row in rows if row.cells]


def _usual_width(rows: list[Row]) -> int:
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _without_titles(rows: list[Row], spaced: bool, options: ReadOptions) -> list[Row]:
    """Drop lines of prose above the table, and notes that a blank line sets apart below it."""
    end = len(rows)
    while end > 1 and _is_prose(rows[end - 1], spaced):
        end -= 1
    if end < len(rows) and rows[end].number == rows[end - 1].number + 1:
        end = len(rows)
    start = 0
    while start < min(end - 1, _MAX_TITLE_ROWS) and _is_prose(rows[start], spaced):
        row, below = rows[start], rows[start + 1 : end]
        filled, width = sum(bool(cell.strip()) for cell in row.cells), _usual_width(below)
        fits = len(row.cells) in (width, width - 1) and (filled > 1 or row.cells[0] == "")
        if fits and (filled > 1 or width == 2) and not _is_prose(below[0], spaced=False):
            break  # a header
        is_one_column = len(row.cells) == 1 and width == 1 + bool(options.row_labels)
        if options.header and is_one_column and is_number(below[0].cells[0]):
            break  # that column's label
        if (width == 1 and " " not in "".join(row.cells) and filled == 1) or (
            filled > 1 and not spaced and below[0].number == row.number + 1
        ):
            break  # a typo or a ragged header, either of which is reported
        start += 1
    for row in (*rows[:start], *rows[end:]):
        words = quote(" ".join(filter(None, row.cells)))
        warnings.warn(f"row {row.number} was skipped as text: {words}", InputWarning, stacklevel=1)
    return rows[start:end]


def _is_prose(row: Row, spaced: bool) -> bool:
    filled = [cell for cell in row.cells if cell.strip()]
    if not is_word(filled[0]):
        return False
    words = sum(map(is_word, filled))
    return words == len(filled) or (spaced and 2 * words > len(filled))


def _lacks_corner(top: list[str], side: list[str], of_pairs: bool, options: ReadOptions) -> bool:
    """Is a first row that is one cell short a header, as R and pandas print it?"""
    if options.header is False or options.row_labels is False:
        return False
    if _are_labels(top) and _are_labels(side) and of_pairs:
        return True
    if options.row_labels or _are_words(side):
        return (
            bool(options.header)
            or not (is_word(top[0]) and all(map(is_number, top[1:])))
            or (top[0] == side[0] or len(top) == 1)
        )
    return (bool(options.header) or _are_words(top)) and (_counts(side) or top == side)


def _require_width(row: Row, width: int, margin: int, advice: str) -> None:
    if len(row.cells) < width:
        cause = f"column {margin + len(row.cells) + 1}: the cell is empty or missing"
    elif len(row.cells) > width:
        cause = f"column {margin + width + 1}: the cell is beyond the table's edge"
    else:
        return
    raise InputError(
        f"row {row.number}, {cause} (this row has {len(row.cells)} cells, others have {width})"
        + advice
    )


def _are_words(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_word, cells))


def _are_labels(cells: list[str]) -> bool:
    """In a table of pairs, where single numbers are labels too."""
    if any(isinstance(cell, PairCell) for cell in cells):
        return False
    return len(cells) > 1 or _are_words(cells)


def _counts(cells: list[str], starts: tuple[int, ...] = (0, 1)) -> bool:
    """Do the cells read 0, 1, 2, ... or 1, 2, 3, ...?"""
    return len(cells) > 1 and any(
        all(cell.strip() == str(number) for number, cell in enumerate(cells, start))
        for start in starts
    )


def _may_be_numbering(cells: list[str], across: int) -> bool:
    """Short runs such as 0, 1 are common payoffs, unless the table is square without them."""
    square = across == len(cells) + 1
    return (_counts(cells, (0,)) and (len(cells) > 2 or square)) or (
        _counts(cells, (1,)) and (len(cells) > 3 or (len(cells) == 3 and square))
    )


def _find_labels(
    number: int, top: list[str], side: list[str], ruled: bool, options: ReadOptions
) -> tuple[bool, bool]:
    """Whether the first row, and whether the first column, holds labels."""
    header, labelled = options.header, options.row_labels
    corner, across = top[0].strip(), top[1:]
    if header is None and labelled is None and across and side and not is_number(corner):
        named = any(map(is_word, across)), any(map(is_word, side))
        if (
            (all(named) and (not corner or across == side))
            or (not corner and (_are_words(across) or _are_words(side)))
            or (_counts(across) and _counts(side))
            or (_BOTH_PLAYERS.fullmatch(corner) and "\\" not in "".join(across + side))
        ):
            return True, True
    if header is None:
        header = _has_header(number, top, side, ruled, labelled)
    if labelled is None:
        column = side if header else [corner, *side]
        labelled = bool(across) and (
            (header and not corner) or (_are_words(column) and len(column) > 1)
        )
        if (
            across
            and not labelled
            and _may_be_numbering(column, len(top) if len(column) > 2 else 0)
        ):
            raise InputError(f"column 1 counts upwards and may number the rows; {_LABEL_FLAGS}")
    return header, labelled


def _warn_of_numbering(rows: list[Row], header: bool, labelled: bool, options: ReadOptions) -> None:
    """Point out a first line of payoffs that looks like labels, on too little evidence to stop."""
    top = rows[0].cells[labelled:]
    side = [row.cells[0] for row in rows[header:]]
    if options.header is None and not header and _resembles_labels(top, len(side), labelled):
        doubt, flags = f"row {rows[0].number}", _HEADER_FLAGS
    elif options.row_labels is None and not labelled and _resembles_labels(side, len(top), header):
        doubt, flags = "column 1", _LABEL_FLAGS
    else:
        return
    warnings.warn(f"{doubt} was read as payoffs; {flags}", InputWarning, stacklevel=1)


def _resembles_labels(cells: list[str], across: int, has_corner: bool) -> bool:
    """`has_corner`: a word stands before the cells, and may name a player and not a strategy."""
    if len(cells) < 2 or across in (1, len(cells)):
        return False
    if not has_corner:
        return _counts(cells, (0,))
    if not all(re.fullmatch(r"\s*[0-9]{1,9}(\.[0-9]{1,6})?\s*", cell) for cell in cells):
        return False
    rises = all(low < high for low, high in pairwise(map(float, cells)))
    return _counts(cells) or (rises and (across == len(cells) + 1 or len(cells) > 2))


def _find_pair_labels(top: list[str], side: list[str], options: ReadOptions) -> tuple[bool, bool]:
    header, labelled = options.header, options.row_labels
    if header is None:
        header = bool(side) and _are_labels(top)
    if labelled is None:
        column = side if header else [top[0], *side]
        labelled = len(top) > 1 and (_are_labels(column) or (header and not top[0].strip()))
    return header, labelled


def _has_header(
    number: int, top: list[str], side: list[str], ruled: bool, labelled: bool | None
) -> bool:
    corner = top[0].strip()
    if (_are_words(top) and len(top) > 1) or (labelled and not corner):
        return True
    if ruled and all(map(is_number, top)):
        raise InputError(f"row {number} is a Markdown header made of numbers; {_HEADER_FLAGS}")
    if ruled:
        return True
    cells = top[1:] if labelled or (is_word(corner) and _are_words(side)) else top
    if side and _may_be_numbering(cells, len(side) + 1):
        raise InputError(f"row {number} counts upwards and may number the columns; {_HEADER_FLAGS}")
    return False
