"""The second readings of a block of payoffs.

One rule: where another reading is plausible, say so, and name the flag or change that settles it.
Each function here recognises one such reading. None of them changes what is read.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from exact.base.errors import quote
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import PairCell, Quoted
from exact.formats.sheets.grid import Row

HEADER_FLAGS = "add --header if it holds labels, or --no-header if it holds payoffs"
LABEL_FLAGS = "add --row-labels if it holds labels, or --no-row-labels if it holds payoffs"
PIVOT = "pivot them into a row for each first name and a column for each second"
AS_PAIRS = "write each cell as a pair, such as (3, 1)"
_ONE_TABLE = "or add --format table if this is one table"
_SHORT_NUMBER = re.compile(r"\s*-?[0-9]{1,9}([.,][0-9]{1,9})?\s*")
_WHOLE = re.compile("-?[0-9]{1,9}")
_SAMPLE = 25

Line = Sequence[str]


def second_readings(
    body: list[Row], row_labels: Line | None, has_header: bool, options: ReadOptions
) -> Iterator[str]:
    """A message for each. `body` is rectangular, and holds only what is read as payoffs."""
    rows = [row.cells for row in body]
    columns = [[row[j] for row in rows] for j in range(min(len(rows[0]), _SAMPLE))]
    if options.format != "table":
        names = [row_labels, *columns] if row_labels else columns
        if lists_pairings(columns, has_header) or lists_pairings(names, has_header):
            yield f"each row may list one pairing of two strategies; if so, {PIVOT}, {_ONE_TABLE}"
            return
        if start := _second_table(body, row_labels):
            yield (
                f"these may be two players' tables, the second from row {start}, and were read "
                f"as one; for two, {AS_PAIRS}, {_ONE_TABLE}"
            )
        if _are_split_pairs(rows) or _are_spaced_in_twos(rows):
            yield f"each two columns may be both players' payoffs; if so, {AS_PAIRS}, {_ONE_TABLE}"
    below, beside = len(rows) - 1, len(rows[0]) - 1
    if options.header is None and not has_header and _may_be_labels(rows, below, bool(row_labels)):
        yield f"row {body[0].number} was read as payoffs; {HEADER_FLAGS}"
    if row_labels and options.format != "table" and _ends_labels(row_labels, columns):
        label = quote(f"{row_labels[0]} {columns[0][0]}")
        yield (
            f"the number after each label was read as a payoff; if {label} is one label, put it "
            f"in double quotes, {_ONE_TABLE}"
        )
    if (
        options.row_labels is None
        and not row_labels
        and _may_be_labels(columns, beside, has_header)
    ):
        yield f"column 1 was read as payoffs; {LABEL_FLAGS}"


def counts(cells: Line, starts: tuple[int, ...] = (0, 1)) -> bool:
    """Do the cells read 0, 1, 2, ... or 1, 2, 3, ...?"""
    return len(cells) > 1 and any(
        all(cell.strip() == str(number) for number, cell in enumerate(cells, start))
        for start in starts
    )


def rises(cells: Line) -> bool:
    values = _values(cells)
    return len(values) > 1 and all(low < high for low, high in pairwise(values))


def is_numbering(cells: Line, across: int) -> bool:
    """So like labels that reading on would be a guess. Short runs such as 0, 1 are common
    payoffs, unless the table is square without them."""
    square = across == len(cells) + 1
    return (counts(cells, (0,)) and (len(cells) > 2 or square)) or (
        counts(cells, (1,)) and (len(cells) > 3 or (len(cells) == 3 and square))
    )


def _ends_labels(labels: Line, columns: Sequence[Line]) -> bool:
    """As in `Plan 1` and `Plan 2`, where a space ends a cell."""
    return len(set(labels)) == 1 < len(columns) and counts(columns[0])


def _may_be_labels(lines: Sequence[Line], others: int, is_headed: bool) -> bool:
    """May the first line's numbers be names? They must differ, and something must set them apart.

    `is_headed`: a word stands before them, which may name a player and not a strategy.
    """
    line, rest = lines[0], [cell for line in lines[1:_SAMPLE] for cell in line[:_SAMPLE]]
    if isinstance(line[0], PairCell):  # which may be ways to divide one stock, such as (2, 0)
        totals = [{sum(map(int, _WHOLE.findall(c))) for c in cells} for cells in (line, rest)]
        styles = [{("(" in c, " " in c.strip()) for c in cells} for cells in (line, rest)]
        is_stock = len(line) > 2 and len(totals[0]) == 1 < len(totals[1])
        is_apart = min(len(line), others) > 1 and styles[0].isdisjoint(styles[1])
        return len(set(line)) == len(line) and (is_stock or is_apart)
    if not rest or not (values := _values(line)) or len(set(values)) < len(values):
        return False
    if isinstance(line[-1], Quoted) and not any(isinstance(cell, Quoted) for cell in rest):
        return True
    if min(len(line), others) < 2:  # too little of a game would be left
        return False
    steps = {round(high - low, 9) for low, high in pairwise(values)}
    is_even = len(steps) == 1 and len(line) > 2
    if min(values) < 0:
        return is_headed and is_even
    if is_headed and (rises(line) or (max(steps) < 0 and len(line) > 2) or others == len(line)):
        return True
    if all(cell.strip().isdigit() for cell in line) and all("." in cell for cell in rest):
        return True
    is_larger = values[0] > max(map(abs, _values(rest)), default=values[0])
    return rises(line) and (counts(line) or is_even or len(line) > 3 or is_larger)


def _values(cells: Line) -> list[float]:
    """Nothing, unless every cell is a short number."""
    are_short = all(map(_SHORT_NUMBER.fullmatch, cells))
    return [float(cell.replace(",", ".")) for cell in cells] if are_short else []


def lists_pairings(columns: Sequence[Line], has_header: bool) -> bool:
    """Do the first two columns name most pairs of two short lists, each pair once?"""
    if len(columns) < 3 or len(columns[0]) < 4:
        return False
    first, second = ([cell.strip() for cell in column] for column in columns[:2])
    pairs, m, n = list(zip(first, second, strict=True)), len(set(first)), len(set(second))
    if min(m, n) < 2 or 2 * len(pairs) <= m * n or len(set(pairs)) < len(pairs):
        return False
    mirrors = m if set(first) == set(second) and all(a != b for a, b in pairs) else 0
    if has_header and (len(pairs) == m * n - mirrors or len(pairs) > 12):
        return True
    keys = [[(len(name), name) for name in pair] for pair in pairs]
    return keys in (sorted(keys), sorted(keys, key=lambda key: key[::-1]))


def _second_table(body: list[Row], row_labels: Line | None) -> int | None:
    """Where a second table of the same height starts: after a gap, or with the same labels."""
    half, is_odd = divmod(len(body), 2)
    if half < 2 or is_odd:
        return None
    gaps = [below.number - above.number for above, below in pairwise(body)]
    is_apart = gaps.pop(half - 1) > max(gaps)
    repeats = (
        row_labels and row_labels[:half] == row_labels[half:] and row_labels[0] != row_labels[1]
    )
    return body[half].number if is_apart or repeats else None


def _are_split_pairs(rows: list[list[str]]) -> bool:
    """Would neighbouring columns, as pairs, make a constant-sum or a symmetric game?"""
    if len(rows) < 2 or len(rows[0]) < 4 or len(rows[0]) % 2:
        return False
    corner = [_values(row[: 2 * _SAMPLE]) for row in rows[:_SAMPLE]]
    if not all(corner):
        return False
    first, second = ([tuple(row[k::2]) for row in corner] for k in (0, 1))
    sums = {round(a + b, 9) for row in corner for a, b in zip(row[::2], row[1::2], strict=True)}
    return first != second and (len(sums) == 1 or first == list(zip(*second, strict=True)))


def _are_spaced_in_twos(rows: list[list[str]]) -> bool:
    """Does a space follow every second comma, as in `3,1, 0,2`, and not the others?"""
    if len(rows[0]) < 4 or len(rows[0]) % 2:
        return False
    spacings = {tuple(cell[:1] == " " for cell in row[1:_SAMPLE]) for row in rows[:_SAMPLE]}
    return len(spacings) == 1 and all(a != b for a, b in pairwise(*spacings))
