"""Zero-sum games whose strategies are the points of two polytopes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from numbers import Integral
from operator import itemgetter

from exact.base.errors import InputError, Undecided, at_place, located, quote
from exact.base.game import Document, Game, Raw
from exact.base.rationals import Rational, text, to_rational
from exact.base.symbols import NeedsParameter
from exact.base.tables import Labels, label_document, to_labels, to_table

Sparse = dict[tuple[int, int], Rational]  # the entries that are not zero, by row and column
Shape = tuple[int, int] | None

MAX_VARIABLES = 2_000_000


@dataclass(frozen=True, init=False, repr=False)
class PolytopeGame(Game):
    """min over y, max over x of xᵀAy, where Bx = b, Cy = c and x, y ≥ 0. The row player picks x.

    A matrix is a table, a SciPy sparse matrix, or a dict from (row, column), counted from 0.
    """

    family = "polytope"
    A: Sparse
    B: Sparse
    b: tuple[Rational, ...]
    C: Sparse
    c: tuple[Rational, ...]
    shape: tuple[int, int]
    row_labels: Labels
    column_labels: Labels

    def __init__(
        self,
        A: Raw,
        B: Raw,
        b: Iterable[Raw],
        C: Raw,
        c: Iterable[Raw],
        row_labels: Iterable[object] | None = None,
        column_labels: Iterable[object] | None = None,
    ) -> None:
        try:
            first, second = _to_vector(b, "b"), _to_vector(c, "c")
            payoffs, left, right = _Given(A, "A"), _Given(B, "B"), _Given(C, "C")
        except NeedsParameter as error:  # whose advice is for games that can wait for a number
            cause = f"{quote(error.given)} holds a symbol"
            raise InputError(
                f"{cause}; a PolytopeGame takes numbers, so substitute first"
            ) from None
        left.require(0, len(first), "the length of b")
        right.require(0, len(second), "the length of c")
        rows, columns = _shared_size(payoffs, 0, left), _shared_size(payoffs, 1, right)
        self._set(
            A=payoffs.entries,
            B=left.entries,
            b=first,
            C=right.entries,
            c=second,
            shape=(rows, columns),
            row_labels=to_labels(row_labels, rows, "row"),
            column_labels=to_labels(column_labels, columns, "column"),
        )

    def strategy_set(self, player: int) -> tuple[Sparse, tuple[Rational, ...], int]:
        """A player's equations, their right sides, and the number of variables."""
        return (self.C, self.c, self.shape[1]) if player else (self.B, self.b, self.shape[0])

    def document(self) -> Document:
        return {
            "kind": "polytope",
            "rows": self.shape[0],
            "columns": self.shape[1],
            **label_document(self.row_labels, self.column_labels),
            "A": _sparse_document(self.A),
            "B": _sparse_document(self.B),
            "b": list(map(text, self.b)),
            "C": _sparse_document(self.C),
            "c": list(map(text, self.c)),
        }

    def __hash__(self) -> int:
        return hash((self.shape, self.b, self.c))

    def __repr__(self) -> str:
        return f"<PolytopeGame {self.shape[0]}×{self.shape[1]}>"


def _sparse_document(matrix: Sparse) -> list[list[Raw]]:
    return [[i, j, text(entry)] for (i, j), entry in matrix.items()]


class _Given:
    """A matrix as the user gave it. A dict states no shape, and only has to fit."""

    def __init__(self, matrix: Raw, name: str) -> None:
        self.name = name
        with located(name):
            entries, self.shape = _to_entries(matrix)
        self.extent = [1 + max(map(itemgetter(axis), entries), default=-1) for axis in (0, 1)]
        self.entries = {key: entries[key] for key in sorted(entries) if entries[key]}

    def require(self, axis: int, size: int, source: str) -> None:
        line = ("row", "column")[axis]
        if self.shape and self.shape[axis] != size:
            raise InputError(f"{self.name} has {self.shape[axis]} {line}s, and {source} is {size}")
        if self.extent[axis] > size:
            raise InputError(
                f"{self.name} has an entry in {line} {self.extent[axis] - 1}, counting from 0, "
                f"and {source} is {size}"
            )


def _shared_size(payoffs: _Given, axis: int, equations: _Given) -> int:
    """How many variables a player has."""
    if equations.shape:
        size = equations.shape[1]
        payoffs.require(axis, size, f"the width of {equations.name}")
    else:
        extent = max(payoffs.extent[axis], equations.extent[1])
        size = payoffs.shape[axis] if payoffs.shape else extent
        equations.require(1, size, f"the {('height', 'width')[axis]} of A")
    if size == 0:
        raise InputError(f"{equations.name} is empty: each player needs a variable")
    if size > MAX_VARIABLES:
        raise Undecided(f"a polytope game is limited to {MAX_VARIABLES:,} variables a player")
    return size


def _to_entries(matrix: Raw) -> tuple[Sparse, Shape]:
    if hasattr(matrix, "tocoo"):
        triples, entries = matrix.tocoo(), Sparse()
        for i, j, entry in zip(triples.row, triples.col, triples.data, strict=True):
            key = int(i), int(j)
            entries[key] = entries.get(key, 0) + _to_entry(entry, key)  # SciPy adds repeats
        return entries, matrix.shape
    if isinstance(matrix, Mapping) and _is_plain(matrix):
        return dict(matrix), None
    if isinstance(matrix, Mapping):
        return {_to_place(key): _to_entry(entry, key) for key, entry in matrix.items()}, None
    table = to_table(matrix)
    entries = {(i, j): entry for i, row in enumerate(table) for j, entry in enumerate(row) if entry}
    return entries, (len(table), len(table[0]))


def _is_plain(matrix: Mapping[Raw, Raw]) -> bool:
    """Whether the places and entries need no reading, as those of a sequence form do not."""
    if set(map(type, matrix)) != {tuple} or set(map(len, matrix)) != {2}:
        return False
    indices = list(chain.from_iterable(matrix))
    if set(map(type, indices)) != {int} or min(indices) < 0:
        return False
    distinct = {id(entry): entry for entry in matrix.values()}.values()
    return all(type(e) in (int, Fraction) and _to_entry(e, "an entry") == e for e in distinct)


def _to_place(key: Raw) -> tuple[int, int]:
    i, j = key if isinstance(key, tuple) and len(key) == 2 else (None, None)
    if isinstance(i, int | Integral) and isinstance(j, int | Integral) and min(int(i), int(j)) >= 0:
        return int(i), int(j)
    raise InputError(f"{quote(key)} is not a row and a column, counted from 0")


def _to_entry(entry: Raw, place: object) -> Rational:
    try:
        return to_rational(entry)
    except (InputError, Undecided) as error:
        raise at_place(error, f"at {place}") from None


def _to_vector(vector: Raw, name: str) -> tuple[Rational, ...]:
    if not isinstance(vector, Iterable) or isinstance(vector, str | bytes | Mapping | set):
        raise InputError(f"{name} must be a list of numbers, not {quote(vector)}")
    return tuple(_to_entry(entry, f"{name}[{index}]") for index, entry in enumerate(vector))
