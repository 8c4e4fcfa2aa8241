"""What surrounds a table: titles, captions, and headings that span a player's strategies."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from exact.base.errors import InputError, quote
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import PairCell, are_words, is_number, is_word
from exact.formats.sheets.doubts import AS_PAIRS
from exact.formats.sheets.grid import Grid, Row
from exact.formats.sheets.pairs import is_pair

_MAX_TITLE_ROWS = 100
_CAPTION = re.compile(r"(table|tab|figure|fig|notes?|source|payoffs?)\b|.*(: |[.)]\Z)|[*(]", re.I)


class Trimmed(NamedTuple):
    """The table's rows, how many columns were cut from their left, and the titles."""

    rows: list[Row]
    margin: int  # how many columns were cut from the left
    titles: list[Row]  # all that was skipped as text


def without_margins(grid: Grid, options: ReadOptions) -> Trimmed:
    """The table alone, without the text around it."""
    spaced = grid.delimiter == " "
    lengths = {row.number: len(row.cells) for row in grid.rows[-_MAX_TITLE_ROWS:]}
    rows = _trimmed(grid.rows)
    end = _end(rows, spaced)
    if end < len(rows) and not spaced:
        # A spreadsheet pads a caption as it does a row, and a workbook pads neither.
        is_padded = not grid.delimiter or lengths.get(rows[end].number, 0) > 1
        _refuse_unfinished_row(rows[end - 1], rows[end], is_padded)
    start = _start(rows[:end], spaced, options)
    titles = [Row(row.number, _filled(row)) for row in (*rows[:start], *rows[end:])]
    rows = rows[start:end]
    _refuse_second_table(rows)
    margin = min(next(i for i, cell in enumerate(row.cells) if cell.strip()) for row in rows)
    if heading := _side_heading(rows, margin):
        titles.append(Row(rows[0].number, [heading]))
        margin += 1
    rows = [Row(number, cells[margin:]) for number, cells in rows] if margin else rows
    return Trimmed(rows, margin, titles)


def _refuse_unfinished_row(above: Row, row: Row, is_padded: bool) -> None:
    text = " ".join(_filled(row)).strip()
    is_under_labels = row.number == above.number + 1 and is_word(_filled(above)[0])
    if is_under_labels and not _CAPTION.match(text) and (is_padded or text[0].islower()):
        raise InputError(
            f"row {row.number}: {quote(text)} may be a strategy whose payoffs are missing, or a "
            "caption; fill in the payoffs, or leave an empty row above it"
        )


def skipped_payoffs(skipped: list[Row], width: int, is_labelled: bool) -> Iterator[str]:
    """Titles and comments that would also fit as rows of a table with `width` payoffs in each."""
    for row in skipped:
        cells = _filled(row)
        count = len(list(takewhile(_is_payoff, reversed(cells))))
        is_comment = cells[0].lstrip().startswith("#")
        if is_labelled or not is_comment:
            fits = count >= max(width, 2) or (count == width and is_comment and len(cells) == 2)
        else:  # the table's labels may be numbers, and this its header
            fits = 2 <= count == width - 1 == len(cells) - 1 and is_word(cells[0].strip("# "))
        if fits:
            kind = "comment" if is_comment else "title"
            yield (
                f"row {row.number} may be a {kind}, or a row of the table; "
                f"for a row put its label in double quotes, and for a {kind} remove it"
            )


def _is_payoff(cell: str) -> bool:
    return isinstance(cell, PairCell) or is_number(cell) or is_pair(cell)


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells in a row; of those that tie, the greatest."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _trimmed(rows: list[Row]) -> list[Row]:
    for row in rows:
        while row.cells and not row.cells[-1].strip():
            row.cells.pop()
    if not any(row.cells for row in rows):
        raise InputError("the file holds no table")
    return [row for row in rows if row.cells]


def _end(rows: list[Row], spaced: bool) -> int:
    """Where the notes below begin. One that touches the table must not pass for a damaged row."""
    end = len(rows)
    while end > 1 and _is_prose(rows[end - 1], spaced):
        end -= 1
    if end == len(rows) or rows[end].number > rows[end - 1].number + 1:
        return end
    note = _filled(rows[end])
    is_sentence = " " in " ".join(note).strip() and (spaced or len(note) < usual_width(rows[:end]))
    is_label = any(note[0] in row.cells[1:] for row in rows[: min(end, 3)] if len(row.cells) > 1)
    return end if is_sentence and not is_label and not is_number(note[-1]) else len(rows)


def _start(rows: list[Row], spaced: bool, options: ReadOptions) -> int:
    """Where the titles above end."""
    start = 0
    while start < min(len(rows) - 1, _MAX_TITLE_ROWS) and _is_prose(rows[start], spaced):
        row, below = rows[start], rows[start + 1 :]
        filled, width = len(_filled(row)), usual_width(below)
        over_header = not below[0].cells[0].strip() and len(below) > 1
        if over_header and not row.cells[0].strip() and len(set(_filled(row))) == 1 < filled:
            filled = 1  # a merged heading, repeated over each column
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
    return start


def _refuse_second_table(rows: list[Row]) -> None:
    for above, row in pairwise(rows[:-1]):
        is_apart = row.number > above.number + 1
        if is_apart and are_words(_filled(row)) and is_number(above.cells[-1]) and above != rows[0]:
            cause = f"a second table may start here; if each player has one, {AS_PAIRS}"
            raise InputError(f"row {row.number}: {cause}")


def _side_heading(rows: list[Row], margin: int) -> str | None:
    """One name beside all the row labels, which have a column of their own."""
    if len(rows) < 2 or any(len(row.cells) < margin + 2 for row in rows):
        return None
    names, labels = ([row.cells[margin + j] for row in rows] for j in (0, 1))
    name, *others = set(filter(str.strip, names))
    are_labels = not labels[0].strip() or are_words(labels)
    return name if not others and is_word(name) and are_labels else None


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _is_prose(row: Row, spaced: bool) -> bool:
    filled = _filled(row)
    if not is_word(filled[0]):
        return False
    if not spaced:
        return all(map(is_word, filled))
    return 2 * sum(map(is_word, filled)) > len(filled)
