"""Rows of formulas in brackets, as Python and SymPy print them: `Matrix([[t, 0], [0, 1 - t]])`."""

import re

from exact.base.symbols import is_parameter_given

_ROW = r"\[[^][\"';]*+\]"
_MATRIX = re.compile(rf"\s*+(Matrix\(\s*+)?\[\s*+((?:{_ROW}\s*+,?\s*+)++)\](?(1)\s*+\))\s*+")


def formula_rows(text: str) -> list[list[str]] | None:
    """None for any other text, such as a table of pairs, or one of numbers alone."""
    if not is_parameter_given() or not (match := _MATRIX.fullmatch(text)):
        return None
    rows = [[cell.strip() for cell in row[1:-1].split(",")] for row in re.findall(_ROW, match[2])]
    is_split_well = all(cell.count("(") == cell.count(")") for row in rows for cell in row)
    return rows if is_split_well and "," in text and re.search(r"[^\W\d]", match[2]) else None
