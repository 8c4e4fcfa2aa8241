"""The simplex method for games that double precision cannot resolve."""

from random import Random
from typing import Any

from flint import arb, arb_mat, ctx, fmpq, fmpz, fmpz_mat

from exact.engine.basis import Basis, Integers
from exact.progress import report


class _Tableau:
    """A condensed tableau. Variables 0..n-1 are the game's columns; n + i is the slack of row i."""

    def __init__(self, m: int, n: int, entries: Any) -> None:
        self.m, self.n, self.entries = m, n, entries
        self.basic, self.nonbasic = list(range(n, n + m)), list(range(n))

    def row(self, i: int) -> list[Any]:
        return [self.entries[i, j] for j in range(self.entries.ncols())]

    def column(self, j: int) -> list[Any]:
        return [self.entries[i, j] for i in range(self.entries.nrows())]

    def exchange(self, r: int, c: int, row: list[Any], column: list[Any], corner: Any) -> None:
        """Finish a pivot by writing its row and column."""
        for j, entry in enumerate(row):
            self.entries[r, j] = entry
        for i, entry in enumerate(column):
            self.entries[i, c] = entry
        self.entries[r, c] = corner
        self.basic[r], self.nonbasic[c] = self.nonbasic[c], self.basic[r]

    def basis(self) -> Basis:
        return Basis(
            sorted(variable - self.n for variable in self.nonbasic if variable >= self.n),
            sorted(variable for variable in self.basic if variable < self.n),
        )


def exact_basis(matrix: Integers) -> Basis:
    """An optimal basis, always: integer pivoting, with Bland's rule whenever a pivot stalls."""
    m, n = matrix.shape
    rows = [[*row, 1] for row in matrix.tolist()]
    tableau = _Tableau(m, n, fmpz_mat([*rows, [-1] * n + [0]]))
    divisor, stalled, pivots = fmpz(1), False, 0
    while True:
        costs, sides = tableau.row(m), tableau.column(n)
        improving = [j for j in range(n) if costs[j] < 0]
        if not improving:
            return tableau.basis()
        c = min(improving, key=(tableau.nonbasic if stalled else costs).__getitem__)
        column = tableau.column(c)
        _, _, r = min(
            (fmpq(sides[i], column[i]), tableau.basic[i], i) for i in range(m) if column[i] > 0
        )
        row, stalled = tableau.row(r), sides[r] == 0
        outer = fmpz_mat(m + 1, 1, column) * fmpz_mat(1, n + 1, row)
        tableau.entries = (tableau.entries * row[c] - outer) / divisor
        tableau.exchange(r, c, row, [-entry for entry in column], divisor)
        divisor, pivots = row[c], pivots + 1
        report(f"exact simplex, pivot {pivots}")


def precise_basis(matrix: Integers, start: Basis, bits: int) -> Basis:
    """A likely basis, by the parametric self-dual method in floats of so many bits.

    That method starts from any basis, feasible or not, and its random perturbation avoids stalls.
    """
    m, n = matrix.shape
    with ctx.workprec(bits):
        largest = int(matrix.max())
        # Column n + 1 and row m + 1 hold the perturbation of the right sides and of the costs.
        rows = [[*row, largest, 0] for row in matrix.tolist()]
        entries = arb_mat([*rows, [-largest] * n + [0, 0], [0] * (n + 2)]) / largest
        tableau = _Tableau(m, n, entries.mid())
        tolerance = arb(2) ** -(bits // 2)
        _enter(tableau, start, tolerance)
        random = Random(0)
        for i in range(m):
            tableau.entries[i, n + 1] = 1 + random.random()
        for j in range(n):
            tableau.entries[m + 1, j] = 1 + random.random()
        for pivots in range(20 * min(m, n) + 200):
            report(f"simplex at {bits} bits, pivot {pivots}")
            pivot = _self_dual_pivot(tableau, tolerance)
            if pivot is None:
                break
            _float_pivot(tableau, *pivot)
    return tableau.basis()


def _enter(tableau: _Tableau, basis: Basis, tolerance: arb) -> None:
    """Pivot in as much of the basis as is nonsingular."""
    rows = list(basis.rows)
    for c in basis.columns:
        size, r = max(((abs(tableau.entries[i, c]), i) for i in rows), default=(0, 0))
        if size > tolerance:
            _float_pivot(tableau, r, c)
            rows.remove(r)


def _self_dual_pivot(tableau: _Tableau, tolerance: arb) -> tuple[int, int] | None:
    """Shrink the perturbation until a right side or a cost turns negative, and repair that one."""
    m, n = tableau.m, tableau.n
    sides = list(zip(tableau.column(n)[:m], tableau.column(n + 1), strict=False))
    costs = list(zip(tableau.row(m)[:n], tableau.row(m + 1), strict=False))
    thresholds = [
        ((-base / slope).mid(), is_cost, index)
        for is_cost, pairs in enumerate((sides, costs))
        for index, (base, slope) in enumerate(pairs)
        if base < -tolerance and slope > 0
    ]
    if not thresholds:
        return None
    level, is_cost, index = max(thresholds)
    line = tableau.column(index) if is_cost else [-entry for entry in tableau.row(index)]
    ratios = [
        (((base + level * slope) / line[other]).mid(), other)
        for other, (base, slope) in enumerate(sides if is_cost else costs)
        if line[other] > tolerance
    ]
    if not ratios:
        return None
    other = min(ratios)[1]
    return (other, index) if is_cost else (index, other)


def _float_pivot(tableau: _Tableau, r: int, c: int) -> None:
    # Only midpoints are kept: the balls' radii would soon swamp them, and the exact solve decides.
    inverse = 1 / tableau.entries[r, c]
    row, column = [(entry * inverse).mid() for entry in tableau.row(r)], tableau.column(c)
    outer = arb_mat(len(column), 1, column) * arb_mat(1, len(row), row)
    tableau.entries = (tableau.entries - outer).mid()
    tableau.exchange(r, c, row, [(-entry * inverse).mid() for entry in column], inverse.mid())
