"""Which cells of a grid are labels, and which are payoffs.

One bad cell must never turn a line of payoffs into labels, so a line counts as labels only on the
evidence of two cells. Any other line is payoffs, and `doubts` stops where that may be wrong.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from exact.base.errors import InputError
from exact.base.rationals import Rational
from exact.base.symbols import hint
from exact.formats.doubles import respelling
from exact.formats.options import ReadOptions
from exact.formats.sheets import doubts
from exact.formats.sheets.cells import (
    PairCell,
    Quoted,
    are_words,
    decimal_mark,
    is_number,
    is_word,
    read_number,
)
from exact.formats.sheets.diagonal import fill_diagonal, is_mark
from exact.formats.sheets.grid import Grid, Row
from exact.formats.sheets.margins import skipped_payoffs, usual_width, without_margins
from exact.formats.sheets.summaries import computed_summaries, named_summaries

_LONG_DECIMAL_COMMA = re.compile(r",(?<=[0-9],)(?=[0-9]{13})")
_BOTH_PLAYERS = re.compile(r"[^\W\d_][^\\]*\\+ *[^\W\d_][^\\]*")  # a corner such as Ann\Bob


@dataclass
class Layout:
    """The block of payoffs, its labels, and the titles that were passed over."""

    body: list[Row]
    first_column: int  # of the payoffs in the file, from 1
    row_labels: list[str] | None
    column_labels: list[str] | None
    titles: list[Row]


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    """The one reading of the grid. Where there is a second, this stops and names the flag."""
    if options.header is None and options.row_labels is None:
        options = replace(options, header=grid.header, row_labels=grid.row_labels)
    rows, margin, titles = without_margins(grid, options)
    if options.format != "table":  # first, since a summary's own corner is often empty
        _stop_at(named_summaries([*rows[0].cells[1:], *(row.cells[0] for row in rows[1:])]))
    of_pairs = any(isinstance(row.cells[-1], PairCell) for row in rows)
    _restore_blanks(rows, grid, of_pairs, options)
    _require_rectangle(rows, margin)
    top, side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    if of_pairs:
        header, labelled = _find_pair_labels(top, side, options)
    elif options.header is options.row_labels is None and _are_numbers_labels(rows):
        header = labelled = True
    else:
        header, labelled = _find_labels(rows[0].number, top, side, grid.ruled, options)
    body = rows[header:]
    if not body or len(top) == labelled:
        hint = "; lines that start with `# ` are comments" if grid.comments else ""
        raise InputError(f"the table has labels and no payoffs{hint}")
    _refuse_named_pairings(body, header)
    layout = Layout(
        [Row(row.number, row.cells[1:]) for row in body] if labelled else body,
        1 + margin + labelled,
        [row.cells[0].strip() for row in body] if labelled else None,
        [cell.strip() for cell in top[labelled:]] if header else None,
        titles,
    )
    _respell([row.cells for row in layout.body], options)
    _fill_diagonal([row.cells for row in layout.body], grid, of_pairs, options)
    has_corner = not top[0].strip() or bool(_BOTH_PLAYERS.fullmatch(top[0].strip()))
    _stop_at(_doubts(layout, grid, has_corner, options))
    return layout


def _stop_at(messages: Iterator[str]) -> None:
    for message in messages:
        raise InputError(message)


def _doubts(layout: Layout, grid: Grid, has_corner: bool, options: ReadOptions) -> Iterator[str]:
    body, down, across = layout.body, layout.row_labels, layout.column_labels
    yield from skipped_payoffs([*layout.titles, *grid.comments], len(body[0].cells), bool(down))
    if options.header is None and not has_corner:
        yield from doubts.formula_labels(across, "--header")
    if options.row_labels is None and not has_corner:
        yield from doubts.formula_labels(down, "--row-labels")
    if options.format == "table":
        return
    if grid.delimiter in (",", " "):
        yield from doubts.split_thousands(body)
    yield from doubts.second_readings(body, down, across, options)
    yield from computed_summaries([row.cells for row in body], down, across)


def _restore_blanks(rows: list[Row], grid: Grid, of_pairs: bool, options: ReadOptions) -> None:
    """Put back the empty cells that leave no trace: the corner, and a chart's diagonal."""
    top, body = rows[0].cells, [row.cells for row in rows[1:]]
    if not body:
        return
    side, width = [cells[0] for cells in body], usual_width(rows)
    is_chart = grid.delimiter == " " and top[-len(side) :] == side and are_words(side)
    if is_chart and all(len(cells) == len(side) for cells in body):
        for i, cells in enumerate(body, 1):
            cells.insert(i, "")
        width = len(side) + 1
    above = rows[-2].cells
    if len(body[-1]) == len(above) - 1 and (options.diagonal is not None or is_mark(above[-2])):
        body[-1].append("")
    is_short = len(top) == width - 1 and top[0].strip()
    if is_short and (_are_quoted(rows) or _lacks_corner(top, side, of_pairs, options)):
        top.insert(0, "")


def _lacks_corner(top: list[str], side: list[str], of_pairs: bool, options: ReadOptions) -> bool:
    """Is a first row that is one cell short a header, as R and pandas print it?"""
    if options.header is False or options.row_labels is False:
        return False
    if _are_labels(top) and _are_labels(side) and of_pairs:
        return True
    if options.row_labels or are_words(side):
        return (
            bool(options.header)
            or not (is_word(top[0]) and all(map(is_number, top[1:])))
            or (top[0] == side[0] or len(top) == 1)
        )
    return (bool(options.header) or are_words(top)) and (doubts.counts(side) or top == side)


def _require_rectangle(rows: list[Row], margin: int) -> None:
    width = usual_width(rows)
    for row in rows:
        size = len(row.cells)
        if size < width:
            cause = f"column {margin + size + 1}: the cell is empty or missing"
        elif size > width:
            cause = f"column {margin + width + 1}: the cell is beyond the table's edge"
        else:
            continue
        may_be_header = row is rows[0] and size == width - 1 and row.cells[0].strip()
        raise InputError(
            f"row {row.number}, {cause} (this row has {size} cells, others have {width})"
            + ("; if it labels the columns, add --header --row-labels" if may_be_header else "")
            + _symbol_hint(rows)
        )


def _symbol_hint(rows: list[Row]) -> str:
    """The advice for the first of the opening cells that looks like a formula, if one does."""
    cells = (cell for row in rows[:3] for cell in row.cells[1:9] if not cell.isalpha())
    return next(filter(None, map(hint, cells)), "")


def _are_labels(cells: list[str]) -> bool:
    """In a table of pairs, where single numbers are labels too."""
    if any(isinstance(cell, PairCell) for cell in cells):
        return False
    return len(cells) > 1 or are_words(cells)


def _are_quoted(rows: list[Row]) -> bool:
    """As R writes names, and not payoffs."""
    names = [rows[0].cells[-1], *(row.cells[0] for row in rows[1:])]
    return all(isinstance(cell, Quoted) for cell in names) and type(rows[-1].cells[-1]) is str


def _are_numbers_labels(rows: list[Row]) -> bool:
    """Do the numbers beside an empty corner stand out as labels, on both sides?"""
    (corner, *across), side = rows[0].cells, [row.cells[0] for row in rows[1:]]
    if corner.strip() or not side or (doubts.counts(across) and doubts.counts(side)):
        return False
    if _are_quoted(rows):
        return True
    if is_mark(rows[-1].cells[-1]) and across != side:  # a chart, which may have no labels
        return False
    return doubts.rises(across) and doubts.rises(side)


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
            or (not corner and (are_words(across) or are_words(side)))
            or (doubts.counts(across) and doubts.counts(side))
            or (_BOTH_PLAYERS.fullmatch(corner) and "\\" not in "".join(across + side))
        ):
            return True, True
    if header is None:
        header = _has_header(number, top, side, ruled, labelled)
    if labelled is None:
        column = side if header else [corner, *side]
        labelled = bool(across) and (
            (header and not corner) or (are_words(column) and len(column) > 1)
        )
        width = len(top) if len(column) > 2 else 0
        if across and not labelled and doubts.is_numbering(column, width):
            cause = "column 1 counts upwards and may number the rows"
            raise InputError(f"{cause}; {doubts.LABEL_FLAGS}")
    return header, labelled


def _find_pair_labels(top: list[str], side: list[str], options: ReadOptions) -> tuple[bool, bool]:
    header, labelled = options.header, options.row_labels
    if header is None:
        is_corner = not top[0].strip() or bool(_BOTH_PLAYERS.fullmatch(top[0].strip()))
        header = bool(side) and (_are_labels(top) or (is_corner and _are_labels(side)))
    if labelled is None:
        column = side if header else [top[0], *side]
        labelled = len(top) > 1 and (_are_labels(column) or (header and not top[0].strip()))
    return header, labelled


def _has_header(
    number: int, top: list[str], side: list[str], ruled: bool, labelled: bool | None
) -> bool:
    corner = top[0].strip()
    if (are_words(top) and len(top) > 1) or (labelled and not corner):
        return True
    if ruled and all(map(is_number, top)):
        cause = f"row {number} is a Markdown header made of numbers"
    elif ruled:
        return True
    else:
        cells = top[1:] if labelled or (is_word(corner) and are_words(side)) else top
        if not side or not doubts.is_numbering(cells, len(side) + 1):
            return False
        cause = f"row {number} counts upwards and may number the columns"
    raise InputError(f"{cause}; {doubts.HEADER_FLAGS}")


def _refuse_named_pairings(body: list[Row], header: bool) -> None:
    """Names in the second column cannot be payoffs, so there is no reading to keep."""
    columns = list(zip(*(row.cells[:3] for row in body), strict=True))
    if doubts.lists_pairings(columns, header) and are_words(columns[1]):
        raise InputError(f"this lists one pairing in each row, and is no table; {doubts.PIVOT}")


def _respell(cells: list[list[str]], options: ReadOptions) -> None:
    """Write each long decimal as the number that its double stood for."""
    payoffs = " ".join(map(" ".join, cells))
    has_commas = "." not in payoffs and options.decimal != "point" and not options.pairs
    if has_commas:
        payoffs = _LONG_DECIMAL_COMMA.sub(".", payoffs)
    if respell := respelling(payoffs, options.floats):
        for row in cells:
            for j, cell in enumerate(row):
                new = respell(_LONG_DECIMAL_COMMA.sub(".", cell) if has_commas else cell)
                row[j] = type(cell)(new.replace(".", ",") if has_commas else new)


def _fill_diagonal(
    cells: list[list[str]], grid: Grid, of_pairs: bool, options: ReadOptions
) -> None:
    @cache
    def mark() -> str | None:
        return decimal_mark(dict.fromkeys(chain(*cells)), grid.delimiter, options)

    @cache
    def read(cell: str) -> Rational:
        if of_pairs:
            raise InputError("pairs do not settle it")
        return read_number(cell, mark(), options.dates)

    for i in fill_diagonal(cells, options, read):
        if of_pairs:
            cells[i][i] = PairCell(f"({cells[i][i]}, {cells[i][i]})")
