"""Delimited text and Markdown, split into cells. Nothing here reads a number."""

import csv
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from exact.base.errors import InputError
from exact.base.symbols import is_parameter_given
from exact.base.tables import require_size
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import marking_quotes
from exact.formats.sheets.spaced import close_pairs, refuse_split_numbers, split_spaced

_QUOTED = re.compile(r'"[^"]*"')
_RULE = re.compile(r"[ \t|:+]*-[-\t |:+]*")
_COMMA_NUMBER = re.compile(r"[^,]*[0-9],[0-9][^,]*")
_BARE_PAIR = re.compile(r"[^,]*[0-9][*%]?,[-+−]?[0-9][^,]*")
_SEMICOLON_PAIR = "{0}; ?{0}".format(r"[-+−]?[0-9][0-9./%*]*+")
_LABEL = r'["0-9]*+[^\W\d][^\s,;]*+(?: [^\s,;]++)*+'
# With no label before it, `3; 1,0; 0` is three numbers, of which one has a decimal comma.
_ROW_OF_SEMICOLON_PAIRS = re.compile(
    rf"{_LABEL}(?:(?:,|  ) *+{_SEMICOLON_PAIR}|, *+(?:{_LABEL})?)++"
    rf"|{_SEMICOLON_PAIR}(?:  ++{_SEMICOLON_PAIR})++"
)
_INNER = r'\([^()",;]*+\)'
_BRACKETED = re.compile(
    rf'\((?:[^()",;]|{_INNER})*+[,;](?:[^()"]|{_INNER})*+\)|\[[^][",;]*[,;][^]["]*\]'
)
_HIDDEN = "\0"  # decoded text never holds it
_EMPHASIS = re.compile(r'(\*\*|__|\*|_|`|\$|")(.+)\1')
_ENDS_IN_PAYOFFS = re.compile(r"[0-9][%)]?[\s,;]+[-+−(]*[0-9][0-9./%)]*\s*\Z")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 25, 2000


class Row(NamedTuple):
    """The cells of one line, with its number in the file."""

    number: int  # in the file, from 1
    cells: list[str]


@dataclass
class Grid:
    """Rows of cells, and what their format already says about labels."""

    rows: list[Row]
    delimiter: str  # " " for any white space, "|" for Markdown, "&" for LaTeX, "" for a spreadsheet
    ruled: bool = False  # a Markdown rule marks the first row as a header
    # What the notation itself says of the first row and column, if anything.
    header: bool | None = None
    row_labels: bool | None = None
    comments: list[Row] = field(default_factory=list)  # lines that start with `# `


def split_text(text: str, options: ReadOptions) -> Grid:
    """The cells of each line, by the delimiter that the text uses."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    comments = {number: line for number, line in lines if line.lstrip().startswith("# ")}
    lines = [(number, line) for number, line in lines if number not in comments]
    if not lines:
        raise InputError("the file holds no table" + (", only `# ` comments" if comments else ""))
    if any("|" in line and (line.lstrip()[0] == "|" or _RULE.fullmatch(line)) for _, line in lines):
        return _split_markdown(lines)
    if hint := re.fullmatch(r'"?sep=(.)"?', lines[0][1]):
        delimiter, lines = hint[1], lines[1:]
    else:
        lines = _bracket_semicolon_pairs(lines)
        delimiter = _find_delimiter([line for _, line in lines], options.decimal)
    if delimiter == " " and options.format != "table":
        refuse_split_numbers([line for _, line in lines])
    has_brackets = any("(" in line or "[" in line for _, line in (*lines, *comments.items()))
    if has_brackets:
        lines = [(number, _hide(delimiter, line)) for number, line in lines]
    grid = _split_lines(lines, delimiter)
    for row in grid.rows if has_brackets else ():
        row.cells[:] = [c.replace(_HIDDEN, delimiter) if _HIDDEN in c else c for c in row.cells]
    for number, line in comments.items():
        cells = _hide(delimiter, line).split(delimiter.strip() or None)
        grid.comments.append(Row(number, [cell.replace(_HIDDEN, delimiter) for cell in cells]))
    return grid


def _bracket_semicolon_pairs(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """`3; 1` as `(3; 1)`, where commas or wide gaps set the cells apart and semicolons do not."""
    rows = [line for _, line in lines if ";" in line]
    if rows and all(_ROW_OF_SEMICOLON_PAIRS.fullmatch(row.strip()) for row in rows):
        return [(number, re.sub(_SEMICOLON_PAIR, r"(\g<0>)", line)) for number, line in lines]
    return lines


def _hide(delimiter: str, line: str) -> str:
    """A delimiter within brackets, as in `(3, 1)`, does not end a cell."""
    return _BRACKETED.sub(lambda match: match[0].replace(delimiter, _HIDDEN), line)


def _split_lines(lines: list[tuple[int, str]], delimiter: str) -> Grid:
    if not lines:
        raise InputError("the file holds no table")
    middle = lines[len(lines) // 2][1]
    if delimiter != " ":
        require_size(len(lines) - 2, middle.count(delimiter))
        return Grid(_split_delimited(lines, delimiter), delimiter)
    require_size(len(lines) - 1, len(middle.split()) - 1)
    cells, has_corner = split_spaced([line for _, line in lines])
    rows = [Row(number, row) for (number, _), row in zip(lines, cells, strict=True)]
    return Grid(rows, " ", header=has_corner or None, row_labels=has_corner or None)


def _find_delimiter(lines: list[str], decimal: str | None) -> str:
    """The separator that most lines use. Titles may hold anything, so no one line decides."""
    sample = [
        _BRACKETED.sub("0", _QUOTED.sub("x", line))[:_SAMPLE_CHARACTERS]
        for line in lines[-_SAMPLE_LINES:]
    ]
    for delimiter in "\t;|,":
        using = [line for line in sample if delimiter in line.strip(" \t" if "," in line else " ")]
        if 2 * len(using) < len(sample) + (delimiter not in sample[-1]):
            continue
        if delimiter == "," and (decimal == "comma" or all(map(_has_decimal_commas, using))):
            continue
        return delimiter
    # Where numbers and commas meet on too few lines, the table is ragged, not space-separated.
    return "," if decimal != "comma" and any(map(_is_comma_list, sample)) else " "


def _has_decimal_commas(line: str) -> bool:
    """As in `1,5  2,25`, or the pairs `1,-1  0, 2`, where spaces separate the cells."""
    if is_parameter_given() and re.search(r"[-+*/] ", line):  # spaces within formulas
        return False
    words = close_pairs(line).split()
    numbers = [word for word in words if not word[0].isalpha()]
    pattern = _BARE_PAIR if all("," in word for word in numbers) else _COMMA_NUMBER
    return len(numbers) > 1 and all(pattern.fullmatch(word) for word in words if "," in word)


def _is_comma_list(line: str) -> bool:
    return "," in line and not line.lstrip()[0].isalpha() and not _has_decimal_commas(line)


def _split_delimited(lines: list[tuple[int, str]], delimiter: str) -> list[Row]:
    rows, pending = [], iter(lines)
    for number, line in pending:
        if '"' not in line:
            rows.append(Row(number, line.split(delimiter)))
            continue
        parts = [line]
        quotes = line.count('"')
        while quotes % 2 and re.search(f'(^|{re.escape(delimiter)}) *"', line):
            _, more = next(pending, (0, None))  # a quoted cell may hold a line break
            if more is None:
                raise InputError(f"row {number}: a quotation mark is never closed")
            parts.append(more)
            quotes += more.count('"')
        try:
            reader = csv.reader([" ".join(parts)], delimiter=delimiter, skipinitialspace=True)
            rows.append(Row(number, marking_quotes(" ".join(parts), next(reader))))
        except csv.Error as error:
            raise InputError(f"row {number}: {error}") from None
    return rows


def _split_markdown(lines: list[tuple[int, str]]) -> Grid:
    table = [(number, line.strip()) for number, line in lines if "|" in line]
    rules = [number for number, line in table if _RULE.fullmatch(line) and "--" in line]
    if len(rules) > 1:
        raise InputError(f"row {rules[1]}: a second table starts here; keep one game in a file")
    if len(table) > 1 and _RULE.fullmatch(table[1][1]):
        rules = [table[1][0]]
    for number, line in lines:
        touches = table[0][0] < number <= table[-1][0] + 1
        if touches and "|" not in line and _ENDS_IN_PAYOFFS.search(line[-100:]):
            raise InputError(
                f"row {number} may belong to the table, and has no `|`; "
                "add them, or move the line away from the table"
            )
    rows = []
    for number, line in table:
        if number not in rules:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            rows.append(Row(number, [_without_markup(cell) for cell in cells]))
    ruled = bool(rules and rows) and rows[0].number < rules[0] and any(rows[0].cells)
    return Grid(rows, "|", ruled)


def _without_markup(cell: str) -> str:
    cell = cell.strip().replace("\\|", "|")
    match = _EMPHASIS.fullmatch(cell)
    return match[2] if match else cell
