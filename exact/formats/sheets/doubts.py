"""The second readings of a block of payoffs.

One rule: where another reading is plausible, stop, and name the flag or change that settles it.
Each function here recognises one such reading. None of them changes what is read.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from exact.base.errors import quote
from exact.base.symbols import advice, is_parameter_given, likely_symbol, symbols_in
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import PairCell, Quoted
from exact.formats.sheets.grid import Row

HEADER_FLAGS = "add --header if it holds labels, or --no-header if it holds payoffs"
LABEL_FLAGS = "add --row-labels if it holds labels, or --no-row-labels if it holds payoffs"
PIVOT = "pivot them into a row for each first name and a column for each second"
AS_PAIRS = "write each cell as a pair, such as (3, 1)"
ONE_TABLE = "or add --format table if this is one table of payoffs"
_SHORT_NUMBER = re.compile(r"\s*-?[0-9]{1,9}([.,][0-9]{1,9})?\s*")
_WHOLE = re.compile("-?[0-9]{1,9}")
_AXIS = re.compile(
    r"(bid|bet|price|offer|quantity|amount|effort|level|size|number|no\.?|#|id|index|key|row|"
    r"col(umn)?|label|name|strateg(y|ies)|action|move|choice|player|unnamed)s?\b.*",
    re.IGNORECASE,
)
_LETTER = r"[^\W\d_]"
_FORMULA = re.compile(rf"({_LETTER}(?!\w)|[-−+*/^()0-9.\s²³·×])+")
_OPERATOR = re.compile(r"[*^]\s*\S|[0-9a-z)] *[-+/] *[a-z(]|[a-z] *[-+/] *[0-9]|^-[a-z]")
_GROUP = re.compile("0[0-9][0-9]")  # what follows the separator in 1,050
_ODDS = 60  # against payoffs that count 0, 1 or 1, 2 by chance
_SAMPLE = 25

Line = Sequence[str]
Labels = Line | None


def second_readings(
    body: list[Row], row_labels: Labels, column_labels: Labels, options: ReadOptions
) -> Iterator[str]:
    """A message for each. `body` is rectangular, and holds only what is read as payoffs."""
    rows = [row.cells for row in body]
    columns = [[row[j] for row in rows] for j in range(min(len(rows[0]), _SAMPLE))]
    names = [row_labels, *columns] if row_labels else columns
    if any(lists_pairings(lines, bool(column_labels)) for lines in (columns, names)):
        yield f"each row may list one pairing of two strategies; if so, {PIVOT}, {ONE_TABLE}"
    if start := _second_table(body, row_labels):
        yield (
            f"these may be two players' tables, the second from row {start}; "
            f"if so, {AS_PAIRS}, {ONE_TABLE}"
        )
    if _are_split_pairs(rows) or _are_spaced_in_twos(rows):
        yield f"each two columns may be both players' payoffs; if so, add --pairs, {ONE_TABLE}"
    if row_labels and _ends_labels(row_labels, columns):
        yield (
            f"{quote(f'{row_labels[0]} {columns[0][0]}')} may be one label, or a label and a "
            f"payoff; put each label in double quotes, {ONE_TABLE}"
        )
    below, beside = len(rows) - 1, len(rows[0]) - 1
    if options.header is None and not column_labels and _may_be_labels(rows, below, row_labels):
        yield f"row {body[0].number} stands out from the others; {HEADER_FLAGS}"
    is_open = options.row_labels is None and not row_labels
    if is_open and _may_be_labels(columns, beside, column_labels):
        yield f"column 1 stands out from the others; {LABEL_FLAGS}"


def split_thousands(body: list[Row]) -> Iterator[str]:
    """A doubt for each pair of cells that may be one number with a thousands separator."""
    for row in body:
        if "0" in {cell[:1] for cell in row.cells if len(cell) == 3}:
            for before, cell in pairwise(row.cells):
                if _GROUP.fullmatch(cell) and _WHOLE.fullmatch(before.strip()):
                    yield (
                        f"row {row.number}: {quote(before)} and {quote(cell)} may be one number; "
                        f"if so, remove the thousands separators, {ONE_TABLE}"
                    )


def formula_labels(labels: Labels, flag: str) -> Iterator[str]:
    """A line of formulas, such as `2t, 3t`, looks like a line of words."""
    first = (labels or ())[:_SAMPLE]
    if not first or not all(_FORMULA.fullmatch(label) or likely_symbol(label) for label in first):
        return
    names = sorted({name for label in first for name in symbols_in(label)})
    has_factors = len(names) == 1 and any(re.match(f"[0-9.]+{_LETTER}", x) for x in first)
    if names and (has_factors or any(map(_OPERATOR.search, first))):
        hint = "name each symbol in --parameter" if is_parameter_given() else advice(names[0])
        shown = max(first, key=len)
        yield f"{quote(shown)} may be a label or a formula; for a label add {flag}, and else {hint}"


def counts(cells: Line, starts: tuple[int, ...] = (0, 1)) -> bool:
    """Do the cells read 0, 1, 2, ... or 1, 2, 3, ...?"""
    return len(cells) > 1 and any(
        all(cell.strip() == str(number) for number, cell in enumerate(cells, start))
        for start in starts
    )


def rises(cells: Line) -> bool:
    """Are they short numbers, each greater than the last?"""
    values = short_numbers(cells)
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


def _may_be_labels(lines: Sequence[Line], others: int, names: Labels) -> bool:
    """May the first line's numbers be labels? They must differ, and something must set them apart.

    `names` stand before the lines. The first may name a player, and not a strategy.
    """
    line, rest = lines[0], [cell for line in lines[1:_SAMPLE] for cell in line[:_SAMPLE]]
    if isinstance(line[0], PairCell):  # which may be ways to divide one stock, such as (2, 0)
        totals = [{sum(map(int, _WHOLE.findall(c))) for c in cells} for cells in (line, rest)]
        styles = [{("(" in c, " " in c.strip()) for c in cells} for cells in (line, rest)]
        is_stock = len(line) > 2 and len(totals[0]) == 1 < len(totals[1])
        is_apart = min(len(line), others) > 1 and styles[0].isdisjoint(styles[1])
        return len(set(line)) == len(line) and (is_stock or is_apart)
    if not rest or not (values := short_numbers(line)) or len(set(values)) < len(values):
        return False
    is_quoted = isinstance(line[-1], Quoted) and (names or isinstance(line[0], Quoted))
    if is_quoted and len(line) > 1 and not any(isinstance(cell, Quoted) for cell in rest):
        return True
    if min(len(line), others) < 2:  # too little of a game would be left
        return False
    if names and _is_odd_one_out(names):
        return True
    if all(cell.strip().isdigit() for cell in line) and all("." in cell for cell in rest):
        return True
    is_square = others == len(line)
    payoffs = [short_numbers(each) for each in lines[1:_SAMPLE]]
    if _is_even(values) and not any(map(_is_even, payoffs)):
        return bool(names) or (rises(line) and (len(line) > 3 or is_square) and values[0] >= 0)
    if not rises(line) or values[0] < 0:
        return False
    numbers = short_numbers(rest) or values
    spread = max(numbers) - min(numbers) + 1
    is_unlikely = counts(line) and spread ** min(len(line), 9) > _ODDS
    if values[0] > 2 * max(map(abs, numbers)):
        return True
    if is_unlikely and not all(map(rises, lines[1:_SAMPLE])):
        return True
    is_round = _are_round(values) and not any(map(_are_round, payoffs))
    is_alone = not any(map(rises, lines[1:_SAMPLE]))
    return is_round or (is_alone and (len(line) > 5 or bool(names and is_square)))


def _is_odd_one_out(names: Line) -> bool:
    """As `bid` is, or anything before `B1, B2`."""
    first, *others = (re.sub(r"[0-9]+\Z", "0", name) for name in names)
    is_axis = _AXIS.fullmatch(first) and not any(map(_AXIS.fullmatch, others))
    return bool(is_axis) or (len(set(others)) == 1 and "0" in others[0] and "0" not in first)


def _is_even(values: Sequence[float]) -> bool:
    return len(values) > 2 and len({round(b - a, 9) for a, b in pairwise(values)}) == 1


def _are_round(values: Sequence[float]) -> bool:
    if len(values) == 2:
        return values[1] == 2 * values[0] and values[0] % 10 == 0
    return all(value % 5 == 0 for value in values)


def short_numbers(cells: Line) -> list[float]:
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
    if len(pairs) < min(m * n - mirrors, 7):  # a few rows are in order by chance
        return False
    keys = [[(len(name), name) for name in pair] for pair in pairs]
    return keys in (sorted(keys), sorted(keys, key=lambda key: key[::-1]))


def _second_table(body: list[Row], row_labels: Labels) -> int | None:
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
    corner = [short_numbers(row[: 2 * _SAMPLE]) for row in rows[:_SAMPLE]]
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
