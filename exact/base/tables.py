"""Payoff tables and their labels, from whatever Python users have to hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from fractions import Fraction
from itertools import chain
from typing import Any

from exact.base.errors import InputError, Undecided, at_place, quote
from exact.base.floats import as_double, meanings, shortest, singles_as_doubles
from exact.base.rationals import Rational, decimal_spelling, text, to_rational
from exact.base.scaled import (
    DoubleTable,
    ScaledTable,
    as_doubles,
    from_array,
    from_decimals,
    from_rationals,
    short_decimals,
)
from exact.check.core.work import MAX_CELLS

Table = tuple[tuple[Rational, ...], ...]
Labels = tuple[str, ...] | None

_SMALL_CELLS = 10_000
_SAMPLE = 20  # cells, which show at once that most tables of doubles hold no fractions


class Memo(dict[Any, Any]):
    """A function's results by argument. Tables repeat their entries, and lookups run at C speed."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __missing__(self, key: Any) -> Any:
        result = self[key] = self.function(key)
        return result


def require_size(rows: int, columns: int) -> None:
    """Refuse a table with too many cells, before it is built."""
    if rows * columns > MAX_CELLS:
        raise Undecided(
            f"a table of {rows:,}×{columns:,} is past the limit of {MAX_CELLS:,} cells "
            "(5,000×5,000)"
        )


def listed_strategies(rows: Iterable[Any], columns: Iterable[Any]) -> tuple[list[Any], list[Any]]:
    """Two players' strategies, if their table is within the limit."""
    if isinstance(rows, Sized) and isinstance(columns, Sized):
        require_size(len(rows), len(columns))  # before a huge range becomes a list
    rows, columns = list(rows), list(columns)
    require_size(len(rows), len(columns))
    return rows, columns


def _listed(items: Any, what: str) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping | Set):
        raise InputError(f"{what} must be a list, not {quote(items)}")
    return items if type(items) is list else list(items)


def to_table(payoffs: Any) -> Table:
    """Exact rows from nested lists, a NumPy array, a DataFrame, or a SymPy or FLINT matrix."""
    if isinstance(payoffs, ScaledTable):
        return payoffs.entries
    return _exact_rows(without_floats(to_rows(payoffs)))


def _exact_rows(rows: list[list[Any]]) -> Table:
    return tuple(_to_row(row, number) for number, row in enumerate(rows, 1))


def without_floats(rows: list[list[Any]]) -> list[list[Any]]:
    """One table's entries, each float as the number meant, or else as its shortest digits."""
    kinds = set(map(type, chain.from_iterable(rows)))
    if all(issubclass(kind, int | str | Fraction) for kind in kinds):
        return rows
    if not kinds <= {int, float}:
        rows = [[e if (d := as_double(e)) is None else d for e in row] for row in rows]
    meant = meanings(entry for entry in chain.from_iterable(rows) if type(entry) is float)
    spell = shortest_digits if meant is None else Memo(lambda x: text(meant[x])).__getitem__
    return [[spell(entry) if type(entry) is float else entry for entry in row] for row in rows]


def shortest_digits(double: float) -> str:
    """The shortest decimal that rounds to the double."""
    return repr(double) if abs(double) < 1e16 else decimal_spelling(shortest(double))


def to_scaled(payoffs: Any) -> ScaledTable:
    """The same table as `to_table` gives, without a Fraction for each decimal."""
    if isinstance(payoffs, ScaledTable):
        return payoffs
    if hasattr(payoffs, "iloc") and payoffs.ndim == 2 and payoffs.size > _SMALL_CELLS:
        require_size(*payoffs.shape)
        if set(map(str, payoffs.dtypes)) in ({"float64"}, {"float32"}, {"int64"}):
            payoffs = payoffs.to_numpy()
    if type(payoffs).__name__ == "ndarray" and payoffs.ndim == 2 and payoffs.size:
        require_size(*payoffs.shape)
        if payoffs.dtype == "float32" and payoffs.size > _SMALL_CELLS:
            payoffs = singles_as_doubles(payoffs)
        if scaled := _from_numbers(payoffs):
            return scaled
    rows = to_rows(payoffs)
    if len(rows) * len(rows[0]) > _SMALL_CELLS and set(map(type, chain(*rows))) <= {int, float}:
        import numpy as np

        if scaled := _from_numbers(np.array(rows)):
            return scaled
    rows = without_floats(rows)
    return from_decimals(rows) or from_rationals(_exact_rows(rows))


def _from_numbers(array: Any) -> ScaledTable | None:
    """A NumPy table, unless its cells need a closer look."""
    if (packed := as_doubles(array)) is None:
        return from_array(array)
    if array.dtype.kind in "iu" or meanings(map(float, array.flat[:_SAMPLE])) is None:
        return packed
    # Short decimals mean themselves, so only the other doubles may stand for fractions.
    others = array[~short_decimals(array)[0]]
    return packed if not others.size or meanings(map(float, others)) is None else None


def to_rows(payoffs: Any) -> list[list[Any]]:
    """Lists of one length, from nested lists, an array or a DataFrame."""
    shape = getattr(payoffs, "shape", ())
    if len(shape) == 2:
        require_size(*shape)
    if hasattr(payoffs, "toarray"):  # a SciPy sparse matrix
        payoffs = payoffs.toarray()
    if hasattr(payoffs, "iloc") and len(shape) == 2:
        # By column, because one array for the whole frame would turn long integers into floats.
        columns = (_from_array(column.to_numpy()) for _, column in payoffs.items())
        payoffs = list(zip(*columns, strict=True))
    elif hasattr(payoffs, "tolist"):
        payoffs = _from_array(payoffs)
    rows = [_listed(row, f"row {i}") for i, row in enumerate(_listed(payoffs, "a table"), 1)]
    if not rows or not rows[0]:
        raise InputError("the table is empty")
    require_size(len(rows), len(rows[0]))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} entries and row 1 has {len(rows[0])}")
    return rows


def _from_array(array: Any) -> Any:
    kind = getattr(getattr(array, "dtype", None), "kind", None)
    # `tolist` would turn times into counts of nanoseconds, and hide how short a float32 is.
    if kind in ("m", "M") or (kind == "f" and array.dtype.itemsize != 8):
        return list(array.__array__())
    return array.tolist()


def _to_row(row: list[Any], number: int) -> tuple[Rational, ...]:
    if set(map(type, row)) == {int} and max(map(int.bit_length, row)) < 100_000:
        return tuple(row)
    entries = []
    for column, entry in enumerate(row, 1):
        try:
            entries.append(to_rational(entry))
        except (InputError, Undecided) as error:
            raise at_place(error, f"row {number}, column {column}") from None
    return tuple(entries)


def to_labels(labels: Any, count: int, side: str) -> Labels:
    """One text for each strategy, or None if there are no labels."""
    if labels is None:
        return None
    names = tuple(map(str, _listed(labels, f"the {side} labels")))
    if len(names) != count:
        raise InputError(f"there are {len(names)} {side} labels for {count} {side}s")
    return names


def frame_labels(payoffs: Any, attribute: str) -> Any:
    """A DataFrame's `index` or `columns`, unless it is the default numbering."""
    labels = getattr(payoffs, attribute, None) if hasattr(payoffs, "iloc") else None
    return None if labels is None or list(labels) == list(range(len(labels))) else labels


def table_document(table: Table) -> list[list[str]]:
    """The entries as a certificate spells them."""
    spell = Memo(text).__getitem__
    # Hashing a Fraction costs more than spelling it.
    return [list(map(spell if set(map(type, row)) == {int} else text, row)) for row in table]


def payoffs_document(table: ScaledTable) -> dict[str, Any]:
    """A small table spells out its fractions, as every version of the checker can read them."""
    if isinstance(table, DoubleTable):
        return {"doubles": table.packed()}
    if table.denominator == 1 or len(table.rows) * len(table.rows[0]) <= _SMALL_CELLS:
        return {"payoffs": table_document(table.entries)}
    rows = [list(map(repr, row)) for row in table.rows]
    return {"denominator": text(table.denominator), "payoffs": rows}


def label_document(row_labels: Labels, column_labels: Labels) -> dict[str, list[str]]:
    """The keys for whichever labels there are."""
    named = {"row_labels": row_labels, "column_labels": column_labels}
    return {key: list(labels) for key, labels in named.items() if labels is not None}


def move_names(labels: Labels, size: int) -> Sequence[str]:
    """What claims call a player's strategies."""
    return labels or [str(number) for number in range(1, size + 1)]
