"""Tables as integers over one denominator, which spares large ones a Fraction for each cell."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import gcd, lcm
from typing import Any

from exact.base.floats import SHORT_DIGITS
from exact.base.rationals import Rational

Rows = tuple[tuple[Rational, ...], ...]

_MAX_PLACES = 60  # past this, scaling would lengthen every cell for the sake of a few
_MAX_DENOMINATOR = 10**_MAX_PLACES
_FLOAT_DIGITS = 15  # a decimal this short is the shortest form of the double that it gives
_VECTOR_CELLS = 1000  # below this NumPy is not worth importing
_DECIMALS = re.compile(
    r"(?: ?+[-+]?+[0-9]{1,99}+(?:\.[0-9]{0,99}+)?+(?:[eE][-+]?+[0-9][0-9]?)?+,)*+"
)


@dataclass(frozen=True)
class ScaledTable:
    """The entries are the rows over the denominator, and equal tables have equal fields.

    The rows are integers, over the least denominator. If that is long, they are the entries over 1.
    """

    rows: Rows
    denominator: int

    @cached_property
    def entries(self) -> Rows:
        if (below := self.denominator) == 1:
            return self.rows
        return tuple(
            tuple([Fraction(above, below) if above % below else above // below for above in row])
            for row in self.rows
        )


def from_rationals(rows: Rows) -> ScaledTable:
    if all(set(map(type, row)) == {int} for row in rows):
        return ScaledTable(rows, 1)
    common = 1
    for denominator in {entry.denominator for row in rows for entry in row}:
        if (common := lcm(common, denominator)) > _MAX_DENOMINATOR:
            return ScaledTable(rows, 1)
    scaled = ([entry.numerator * (common // entry.denominator) for entry in row] for row in rows)
    return ScaledTable(tuple(map(tuple, scaled)), common)


def from_decimals(rows: Sequence[Sequence[Any]]) -> ScaledTable | None:
    """A table of plain decimals such as `-0.25` and `1e-3`; None for any other."""
    kinds = set(map(type, chain.from_iterable(rows)))
    if kinds == {int} or not all(k is int or issubclass(k, str) for k in kinds):
        return None
    if len(rows) * len(rows[0]) >= _VECTOR_CELLS and kinds == {str} and all(map(_are_short, rows)):
        import numpy as np

        if short := from_array(np.array(rows, dtype=float), _FLOAT_DIGITS):
            return short
    try:
        return _from_text(rows if kinds == {str} else (list(map(str, row)) for row in rows))
    except ValueError:  # an integer too long for `str`
        return None


def from_array(array: Any, digits: int = SHORT_DIGITS) -> ScaledTable | None:
    """A NumPy table of integers, or of doubles whose decimals are short; None for any other."""
    import numpy as np

    if array.dtype.kind in "iu":
        return ScaledTable(tuple(map(tuple, array.tolist())), 1)
    if array.dtype != np.float64:
        return None
    if not (largest := np.abs(array).max()) < 10**digits:
        return None
    unit = 10 ** (digits - len(str(int(largest))))
    whole = np.rint(array * unit)
    if (whole / unit != array).any():  # both operands are exact, so this rounds as `float` does
        return None
    integers = whole.astype(np.int64)
    common = gcd(unit, int(np.gcd.reduce(integers, axis=None)))
    return ScaledTable(tuple(map(tuple, (integers // common).tolist())), unit // common)


def _plain_line(cells: Sequence[str]) -> str | None:
    """The cells, each followed by a comma, if all are plain decimals."""
    line = ",".join(cells) + ","
    return line if line.count(",") == len(cells) and _DECIMALS.fullmatch(line) else None


def _are_short(cells: Sequence[str]) -> bool:
    """Whether these are decimals that lose nothing on their way through a double."""
    return max(map(len, cells)) <= _FLOAT_DIGITS and bool(_plain_line(cells))


def _from_text(rows: Iterable[Sequence[str]]) -> ScaledTable | None:
    read = []
    for cells in rows:
        if not (line := _plain_line(cells)):
            return None
        if "e" in line or "E" in line:
            cells = [f"{Decimal(cell):f}" if "e" in cell or "E" in cell else cell for cell in cells]
            line = ",".join(cells) + ","
        places = bytes([len(cell.partition(".")[2]) for cell in cells])
        read.append((list(map(int, line[:-1].replace(".", "").split(","))), places))
    if (most := max(max(places) for _, places in read)) > _MAX_PLACES:
        return None
    factors = [10 ** (most - count) for count in range(most + 1)]
    common = 10**most
    for digits, places in read:
        if min(places) < most:
            digits[:] = [d * factors[count] for d, count in zip(digits, places, strict=True)]
        common = gcd(common, *digits)
    reduced = (digits if common == 1 else [d // common for d in digits] for digits, _ in read)
    return ScaledTable(tuple(map(tuple, reduced)), 10**most // common)
