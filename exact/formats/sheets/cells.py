"""What a cell holds: a number in some locale's spelling, a date that was a fraction, or a word."""

import re
from collections.abc import Collection
from fractions import Fraction

from exact.base.errors import InputError, Undecided, quote
from exact.base.rationals import Rational, parse_rational, plain_signs
from exact.formats.options import ReadOptions

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)}|mär|mrz|mai|okt|dez)[a-z]*\.?"
_GERMAN_MONTHS = {"mär": "mar", "mrz": "mar", "mai": "may", "okt": "oct", "dez": "dec"}
_DATES = [
    re.compile(pattern + r"(?:[ T]0?0:00(?::00)?)?", re.IGNORECASE | re.ASCII)
    for pattern in (
        r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)",
        rf"(?P<day>\d\d?)\.?[- ]{_MONTH}(?:[- ]\d{{2,4}})?",
        rf"{_MONTH}[- ]\d{{1,4}}",
        r"(?P<first>\d\d?)[/.](?P<second>\d\d?)[/.]\d{4}",
    )
]
_NOT_A_WORD = re.compile(
    r"[-+]?(nan|inf|infinity|∞|n/?a|null|none|true|false)|#[a-z/0]+[!?]?|[-+.,?]+"
    r"|[-+.,$€£=']*\d[-+\d.,/%eolix^*'’\s$€£]*|[-+][oli]"
    r"|\([\d.]+\)|[-+]?[\d.]+d[-+]\d+"  # an accountant's negative, and Fortran's exponent
    r"|[-+]?[\d.*]*(√|\\?sqrt[({]|\\[dt]?frac\b|\\[dt]?frac\d).*|err:\d+|\d+:\d\d:\d\d",
    re.IGNORECASE,
)
_PLAIN = re.compile(r" *[-+]?[0-9]+([.,][0-9]*)?([eE][-+]?[0-9]+)? *")
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"  # as pasted from the web
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}%?")
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}([{other}'’\s][0-9]{{3}})+(\{mark}[0-9]*)?%?")
    for mark, other in (".,", ",.")
}


class PairCell(str):
    """A cell that stands for both players' payoffs, in a table of pairs."""

    __slots__ = ()


class Quoted(str):
    """A cell that the file marks as text: by its type, or by quotation marks at a line's end."""

    __slots__ = ()


def marking_quotes(line: str, cells: list[str]) -> list[str]:
    """The cells, with the first and the last marked if they stood in quotation marks."""
    for end in (0, -1):
        if line.strip()[end] == '"':
            cells[end] = Quoted(cells[end])
    return cells


def are_words(cells: Collection[str]) -> bool:
    """Are there some cells, and is each a word?"""
    return bool(cells) and all(map(is_word, cells))


def is_word(cell: str) -> bool:
    """Could this be a label? Not if it is a number, a missing value, or a slip such as `1O`."""
    if isinstance(cell, PairCell):
        return False
    cell = plain_signs(cell).strip().strip(_INVISIBLE)
    if re.fullmatch(r"[0-9]+(-[0-9]+)+", cell):  # a range or a deployment, such as 2-1-0
        return _find_date(cell) is None
    return bool(cell) and not (_NOT_A_WORD.fullmatch(cell) or is_number(cell) or _find_date(cell))


def is_number(cell: str) -> bool:
    """Could it be a number, with either decimal mark?"""
    if _PLAIN.fullmatch(cell):  # without working out 1e99999
        return True
    try:
        parse_rational(cell.replace(",", "."))
    except InputError:
        return False
    except Undecided:  # too long, which is reported when the cell is read
        return True
    return True


def is_grouped(cell: str) -> bool:
    """Could this be one number with thousands separators?"""
    return any(pattern.fullmatch(plain_signs(cell).strip()) for pattern in _GROUPED.values())


def decimal_mark(cells: Collection[str], delimiter: str, options: ReadOptions) -> str | None:
    """The table's decimal mark, or None if no cell settles it."""
    if options.decimal:
        return "," if options.decimal == "comma" else "."
    commas = False
    for cell in cells:
        if "," in cell or "." in cell:
            cell = plain_signs(cell).strip()
            last = max(".,", key=cell.rfind)
            if cell.count(last) == 1 and not _THOUSANDS.fullmatch(cell) and not _find_date(cell):
                # A spreadsheet's stored 1.234 is not 1234, whatever its text cells use.
                return "." if not delimiter and any("." in other for other in cells) else last
            commas = commas or "," in cell
    if delimiter == ";":
        return "," if commas else None
    return None if commas else "."


def read_number(cell: str, mark: str | None, dates: str | None) -> Rational:
    """The number in a cell. One that may mean two things is refused."""
    plain = plain_signs(cell).strip()
    if not plain:
        raise InputError("the cell is empty")
    if mark is None and _THOUSANDS.fullmatch(plain):
        raise InputError(
            f"{quote(cell)} may have a decimal mark or a thousands separator; "
            "say which mark the file uses with --decimal point or --decimal comma"
        )
    if mark is None:
        mark = "," if "." in plain else "."
    if len(plain) > 4 and _GROUPED[mark].fullmatch(plain):
        plain = re.sub(rf"[^-+0-9%{mark}]", "", plain)
    elif date := _find_date(plain):
        return _undo_date(cell, date, dates)
    elif ("," if mark == "." else ".") in plain and is_number(plain):
        name = "point" if mark == "." else "comma"
        raise InputError(f"{quote(cell)} does not use the table's decimal {name} (see --decimal)")
    try:
        return parse_rational(plain.replace(mark, "."))
    except InputError:
        return parse_rational(cell)  # fails too, and quotes the cell as it was written


def is_date(cell: str) -> bool:
    """Does it look like a date, which a spreadsheet may have made of a fraction?"""
    return _find_date(plain_signs(cell).strip()) is not None


def _find_date(cell: str) -> dict[str, str] | None:
    if len(cell) < 5:
        return None
    return next((match.groupdict() for date in _DATES if (match := date.fullmatch(cell))), None)


def _undo_date(cell: str, date: dict[str, str], order: str | None) -> Rational:
    cause = f"{quote(cell)} is a date, probably a fraction that a spreadsheet converted"
    if "day" not in date and "first" not in date:
        raise InputError(f"{cause}; format the cell as text and type the fraction again")
    if order is None:
        raise InputError(f"{cause}; to undo that, add --dates month/day or --dates day/month")
    if "first" in date:  # shown in the order in which it was typed
        return parse_rational(f"{date['first']}/{date['second']}")
    name = date["month"].lower()
    month = int(name) if name.isdigit() else _MONTHS.index(_GERMAN_MONTHS.get(name, name)) + 1
    day = int(date["day"])
    if not (1 <= month <= 12 and 1 <= day <= 31):
        raise InputError(f"{quote(cell)} is neither a number nor a date")
    return Fraction(month, day) if order == "month/day" else Fraction(day, month)
