"""Tables as integers over one denominator, which spares large ones a Fraction for each cell."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, starmap
from math import gcd, inf, lcm
from operator import methodcaller, truediv
from typing import Any

from exact.base.floats import SHORT_DIGITS
from exact.base.rationals import Rational, parse_rational

Rows = tuple[tuple[Rational, ...], ...]

PACKED_CELLS = 100_000  # a larger table stays in doubles, if they hold it
_FLOAT_RANGE = 1e-200, 1e200
_terms = methodcaller("as_integer_ratio")
_MAX_PLACES = 60  # past this, scaling would lengthen every cell for the sake of a few
_MAX_DENOMINATOR = 10**_MAX_PLACES
_FLOAT_DIGITS = 15  # a decimal this short is the shortest form of the double that it gives
_VECTOR_CELLS = 1000  # below this NumPy is not worth importing
_DECIMALS = re.compile(
    r"(?: ?+[-+]?+[0-9]{1,99}+(?:\.[0-9]{0,99}+)?+(?:[eE][-+]?+[0-9][0-9]?)?+,)*+"
)


@dataclass(frozen=True, eq=False)
class ScaledTable:
    """The entries are the rows over the denominator, and equal tables have equal fields.

    The rows are integers, over the least denominator. If that is long, they are the entries over 1.
    """

    rows: Rows
    denominator: int

    @cached_property
    def entries(self) -> Rows:
        """The rationals themselves. Whole ones are integers."""
        if (below := self.denominator) == 1:
            return self.rows
        return tuple(
            tuple([Fraction(above, below) if above % below else above // below for above in row])
            for row in self.rows
        )

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.rows), len(self.rows[0])

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> "ScaledTable":
        """These rows and columns, over any denominator."""
        lines = (map(self.rows[row].__getitem__, columns) for row in rows)
        return ScaledTable(tuple(map(tuple, lines)), self.denominator)

    @cached_property
    def _doubles(self) -> Any:
        import numpy as np

        try:
            if all(set(map(type, row)) == {int} for row in self.rows):
                return np.array(self.rows, float) / float(self.denominator)
            return np.array([list(starmap(truediv, map(_terms, row))) for row in self.rows])
        except OverflowError:
            return np.array([[inf]])

    @cached_property
    def largest_float(self) -> float:
        """About the size of the largest entry."""
        return float(max(self._doubles.max(), -self._doubles.min()))

    @property
    def floats(self) -> Any:
        """The entries as a NumPy array; None if the largest is too large or too small for that."""
        return self._doubles if _FLOAT_RANGE[0] < self.largest_float < _FLOAT_RANGE[1] else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ScaledTable):
            return NotImplemented
        return (self.rows, self.denominator) == (other.rows, other.denominator)

    def __hash__(self) -> int:
        return hash(self.part([0], range(self.shape[1])).entries)


class DoubleTable(ScaledTable):
    """A large table whose entries are the shortest decimals of an array's doubles.

    Most cells of such a table never matter, so they are spelled out only on demand.
    """

    def __init__(self, doubles: Any) -> None:
        object.__setattr__(self, "_doubles", doubles)

    @cached_property
    def _whole(self) -> ScaledTable:
        return _spelled_out(self._doubles)

    @property
    def rows(self) -> Rows:
        """The exact numerators. Reading them converts the whole table."""
        return self._whole.rows

    @property
    def denominator(self) -> int:
        """That of `rows`."""
        return self._whole.denominator

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._doubles), len(self._doubles[0])

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> ScaledTable:
        return _spelled_out(self._doubles[list(rows)][:, list(columns)])

    def packed(self) -> list[str]:
        """The rows as a certificate holds them."""
        return [b64encode(row).decode() for row in self._doubles.astype("<f8", copy=False)]


def _spelled_out(doubles: Any) -> ScaledTable:
    if short := from_array(doubles, _FLOAT_DIGITS):
        return short
    cells = [list(map(repr, row)) for row in doubles.tolist()]
    return _from_text(cells) or from_rationals(tuple(tuple(map(parse_rational, r)) for r in cells))


def as_doubles(array: Any) -> DoubleTable | None:
    """A large NumPy table, each entry standing for its shortest decimal; None for any other."""
    if array.size <= PACKED_CELLS or not (array.dtype.kind in "iu" or array.dtype == "float64"):
        return None
    doubles = array.astype(float, order="C")  # a copy, which the caller cannot change
    doubles += 0  # which turns -0.0 into 0.0
    table = DoubleTable(doubles)
    if not table.largest_float < 10**_FLOAT_DIGITS:
        return None
    # Short numbers are quick to spell out, so packing them pays only later.
    return None if array.size <= 3 * PACKED_CELLS and short_decimals(doubles)[0].all() else table


def from_rationals(rows: Rows) -> ScaledTable:
    """Over the least common denominator, unless that is too long to be of use."""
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

        array = np.array(rows, dtype=float)
        if short := as_doubles(array) or from_array(array, _FLOAT_DIGITS):
            return short
    is_large = len(rows) * len(rows[0]) > PACKED_CELLS and kinds == {str}
    if is_large and (packed := _from_shortest(rows)):
        return packed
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
    if not np.abs(array).max() < 10**digits:
        return None
    are_short, whole, unit = short_decimals(array, digits)
    if not are_short.all():
        return None
    integers = whole.astype(np.int64)
    common = gcd(unit, int(np.gcd.reduce(integers, axis=None)))
    return ScaledTable(tuple(map(tuple, (integers // common).tolist())), unit // common)


def short_decimals(array: Any, digits: int = SHORT_DIGITS) -> tuple[Any, Any, int]:
    """Which doubles are decimals of so many digits; their numerators, and the denominator."""
    unit = 10 ** max(0, digits - len(str(int(abs(array).max()))))
    whole = (array * unit).round()
    return whole / unit == array, whole, unit  # both are exact, so this rounds as `float` does


def _from_shortest(rows: Sequence[Sequence[str]]) -> DoubleTable | None:
    """A table of decimals that are each the shortest to give their double, as programs print."""
    import numpy as np

    doubles = []
    for cells in rows:
        if not _plain_line(cells):
            return None
        row = list(map(float, cells))
        doubles.append(np.array(row))
        for cell, shortest in zip(cells, map(repr, row), strict=True):
            if cell != shortest and Decimal(cell) != Decimal(shortest):
                return None
    return as_doubles(np.array(doubles))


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
