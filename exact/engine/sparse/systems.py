"""Exact sparse linear systems: peel off the cheap pivots, and leave the dense core to FLINT."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mat, nmod_mat

Vector = dict[int, Any]  # of fmpq; a missing entry is zero

_PRIME = 2**61 - 1


class _Pivot(NamedTuple):
    row: int
    column: int
    entry: Any
    rest: Vector  # the other entries of the pivot's row
    multipliers: Vector  # how often that row was taken from each other row


class SparseSystem:
    """A largest nonsingular submatrix, `rows` by `columns`, of a matrix given by its rows.

    Solve only if that is the whole matrix. The rows are used up, and must hold no zero.
    """

    def __init__(self, matrix: dict[int, Vector]) -> None:
        self._pivots = _peel(matrix)
        self._core_rows = sorted(i for i, row in matrix.items() if row)
        self._core_columns = sorted({j for row in matrix.values() for j in row})
        self._core = fmpq_mat(
            len(self._core_rows),
            len(self._core_columns),
            [matrix[i].get(j, 0) for i in self._core_rows for j in self._core_columns],
        )
        rows, columns = _independent(self._core)
        self.rows = [p.row for p in self._pivots] + [self._core_rows[i] for i in rows]
        self.columns = [p.column for p in self._pivots] + [self._core_columns[j] for j in columns]

    def solve(self, side: Mapping[int, Any]) -> Vector:
        """The x, by column, with M x = side."""
        rest = dict(side)
        for pivot in self._pivots:
            if amount := rest.get(pivot.row):
                subtract(rest, amount, pivot.multipliers)
        x = _solve_dense(self._core, rest, self._core_rows, self._core_columns)
        for pivot in reversed(self._pivots):
            if amount := rest.get(pivot.row, 0) - dot(pivot.rest, x):
                x[pivot.column] = amount / pivot.entry
        return x

    def solve_transposed(self, side: Mapping[int, Any]) -> Vector:
        """The y, by row, with y M = side."""
        rest, y = dict(side), {}
        for pivot in self._pivots:
            if amount := rest.get(pivot.column):
                y[pivot.row] = amount / pivot.entry
                subtract(rest, y[pivot.row], pivot.rest)
        y |= _solve_dense(self._core.transpose(), rest, self._core_columns, self._core_rows)
        for pivot in reversed(self._pivots):
            if amount := dot(pivot.multipliers, y):
                y[pivot.row] = y.get(pivot.row, 0) - amount
        return y


def dot(first: Vector, second: Vector) -> Any:
    """The inner product."""
    return sum(entry * second[index] for index, entry in first.items() if index in second)


def subtract(vector: Vector, times: Any, other: Vector) -> None:
    """Take a multiple of the other from the vector, in place."""
    for index, entry in other.items():
        vector[index] = vector.get(index, 0) - times * entry


def _peel(matrix: dict[int, Vector]) -> list[_Pivot]:
    """Eliminate in the shortest rows and columns first, until a pivot would fill in too much.

    The triangular part goes first, and costs no arithmetic on the matrix.
    """
    holders: defaultdict[int, set[int]] = defaultdict(set)
    for i, row in matrix.items():
        for j in row:
            holders[j].add(i)
    queue = [(len(row), False, i) for i, row in matrix.items()]
    queue += [(len(rows), True, j) for j, rows in holders.items()]
    heapify(queue)
    pivots = []
    while queue:
        length, is_column, index = heappop(queue)
        line = holders[index] if is_column else matrix.get(index, ())
        if not line or len(line) != length:
            continue  # the line has changed, and was queued again
        if is_column:
            r, c = min(line, key=lambda i: (len(matrix[i]), i)), index
        else:
            r, c = index, min(line, key=lambda j: (len(holders[j]), j))
        if (len(matrix[r]) - 1) * (len(holders[c]) - 1) > 2 * len(matrix):
            break
        pivot = _eliminate(matrix, holders, r, c)
        pivots.append(pivot)
        for i in pivot.multipliers:
            heappush(queue, (len(matrix[i]), False, i))
        for j in pivot.rest:
            heappush(queue, (len(holders[j]), True, j))
    return pivots


def _eliminate(matrix: dict[int, Vector], holders: dict[int, set[int]], r: int, c: int) -> _Pivot:
    rest = matrix.pop(r)
    entry = rest.pop(c)
    multipliers = {i: matrix[i].pop(c) / entry for i in holders.pop(c) if i != r}
    for j, coefficient in rest.items():
        holders[j].remove(r)
        for i, multiplier in multipliers.items():
            if remainder := matrix[i].get(j, 0) - multiplier * coefficient:
                matrix[i][j] = remainder
                holders[j].add(i)
            else:
                del matrix[i][j]
                holders[j].remove(i)
    return _Pivot(r, c, entry, rest, multipliers)


def _independent(core: fmpq_mat) -> tuple[list[int], list[int]]:
    """The rows and the columns of a largest nonsingular submatrix."""
    size, integers = core.nrows(), core.numer_denom()[0]
    if size == core.ncols() and nmod_mat(integers, _PRIME).rank() == size:
        return list(range(size)), list(range(size))
    return _leading_columns(integers.transpose()), _leading_columns(integers)


def _leading_columns(integers: Any) -> list[int]:
    echelon, _, rank = integers.rref()
    return [next(j for j, entry in enumerate(row) if entry) for row in echelon.tolist()[:rank]]


def _solve_dense(core: fmpq_mat, side: Vector, rows: list[int], columns: list[int]) -> Vector:
    if not rows:
        return {}
    solution = core.solve(fmpq_mat(len(rows), 1, [side.get(i, fmpq()) for i in rows]))
    return dict(zip(columns, solution.entries(), strict=True))
