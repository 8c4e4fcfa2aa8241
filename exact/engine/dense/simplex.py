"""Bases by the simplex method: proposed in floats of any precision, or found for certain."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpz_mat

from exact.base.progress import report
from exact.engine.dense.basis import Basis, Integers
from exact.engine.dense.scaling import Scaled
from exact.engine.dense.tableau import (
    ExactTableau,
    FloatTableau,
    Line,
    PreciseTableau,
    Tableau,
    midpoints,
)
from exact.engine.threads import one_blas_thread


def exact_basis(matrix: Integers) -> Basis:
    """An optimal basis, always: integer pivoting, with Bland's rule whenever a pivot stalls."""
    m, n = matrix.shape
    tableau = ExactTableau(fmpz_mat([*([*row, 1] for row in matrix.tolist()), [-1] * n + [0]]))
    stalled, pivots = False, 0
    while True:
        costs, sides = tableau.row(m), tableau.column(n)
        improving = [j for j in range(n) if costs[j] < 0]
        if not improving:
            return _basis(tableau)
        c = min(improving, key=(tableau.nonbasic if stalled else costs).__getitem__)
        column = tableau.column(c)
        _, _, r = min(
            (fmpq(sides[i], column[i]), tableau.basic[i], i) for i in range(m) if column[i] > 0
        )
        tableau.pivot(r, c, tableau.row(r), column)
        stalled, pivots = sides[r] == 0, pivots + 1
        report(f"exact simplex, pivot {pivots}")


@one_blas_thread()
def float_basis(game: Scaled, start: Basis) -> Basis:
    """A likely basis, reached in double precision from any other."""
    tableau = FloatTableau(np.block([[game.payoffs, game.rows[:, None]], [game.columns, 0]]))
    with np.errstate(all="ignore"):
        corner = int(game.rows.argmax()), int(game.columns.argmax())
        return _SelfDual(tableau, corner, 1e-11).run(start, "simplex in floating point")


def precise_basis(matrix: Integers, start: Basis, bits: int) -> Basis:
    """A likely basis, reached in floats of so many bits."""
    with ctx.workprec(bits):
        largest = int(matrix.max())
        rows = [*([*row, largest] for row in matrix.tolist()), [largest] * matrix.shape[1] + [0]]
        tableau = PreciseTableau((arb_mat(rows) / largest).mid())
        method = _SelfDual(tableau, (0, 0), arb(2) ** -(bits // 2))
        return method.run(start, f"simplex at {bits} bits")


def _basis(tableau: Tableau) -> Basis:
    """The rows whose slacks are nonbasic, and the basic columns. The border is neither."""
    m, n = len(tableau.basic) - 1, len(tableau.nonbasic) - 1
    slacks = tableau.nonbasic - (n + 1)
    return Basis(
        sorted(slacks[(slacks >= 0) & (slacks < m)].tolist()),
        sorted(tableau.basic[tableau.basic < n].tolist()),
    )


class _SelfDual:
    """The parametric self-dual method: it starts anywhere, and its perturbation avoids stalls.

    The tableau is the game bordered by a column for the value and a row for the total probability.
    Two pivots through `corner` turn those into the row of costs and the column of right sides, so
    the payoffs need no shift that would drown the small ones.
    """

    def __init__(self, tableau: Tableau, corner: tuple[int, int], tolerance: Any) -> None:
        self.tableau, self.tolerance = tableau, tolerance
        self.cost_row, self.side_column = corner
        self.m, self.n = len(tableau.basic) - 1, len(tableau.nonbasic) - 1
        for r, c in ((self.cost_row, self.n), (self.m, self.side_column)):
            tableau.pivot(r, c, tableau.row(r), tableau.column(c))

    def run(self, start: Basis, activity: str) -> Basis:
        self._enter(start.rows, start.columns)
        tableau, random = self.tableau, np.random.default_rng(0)
        sides = _Perturbed(tableau.column(self.side_column), self.cost_row, self.tolerance, random)
        costs = _Perturbed(tableau.row(self.cost_row), self.side_column, self.tolerance, random)
        for pivots in range(50 * min(self.m, self.n) + 500):
            report(f"{activity}, pivot {pivots}")
            # Shrink the perturbation until a right side or a cost turns negative, and repair it.
            (side_level, r), (cost_level, c) = sides.first_to_fail(), costs.first_to_fail()
            if cost_level > side_level:
                column = tableau.column(c)
                if (r := sides.ratio_test(column, cost_level)) < 0:
                    break
                row = tableau.row(r)
            else:
                if r < 0 or (c := costs.ratio_test(-(row := tableau.row(r)), side_level)) < 0:
                    break
                column = tableau.column(c)
            sides.move(column, r, 1)
            costs.move(row, c, -1)
            tableau.pivot(r, c, row, column)
        return _basis(tableau)

    def _enter(self, rows: Sequence[int], columns: Sequence[int]) -> None:
        """Pivot in as much of a basis as is safely nonsingular."""
        if not len(rows):
            return
        tableau = self.tableau
        is_wanted = np.arange(self.m + self.n + 2) >= self.n  # as a basic variable
        is_wanted[list(columns)] = True
        is_wanted[[self.n + 1 + row for row in rows]] = False
        for c in np.flatnonzero(is_wanted[tableau.nonbasic]).tolist():
            if c != self.side_column:
                column = tableau.column(c)
                sizes = np.abs(column)
                candidates = np.where(is_wanted[tableau.basic], 0, sizes)
                r = int(candidates.argmax())
                if candidates[r] > 1000 * self.tolerance * sizes.max():
                    tableau.pivot(r, c, tableau.row(r), column)


class _Perturbed:
    """Right sides or costs, each `base + level * slope`. The place `free` has no sign to keep."""

    def __init__(self, base: Line, free: int, tolerance: Any, random: np.random.Generator) -> None:
        base[free] *= 0
        self.base, self.free, self.tolerance = base, free, tolerance
        size = np.abs(base).mean()
        self.slope = midpoints(
            random.uniform(1, 2, len(base)).astype(base.dtype) * (size + (size == 0))
        )

    def first_to_fail(self) -> tuple[Any, int]:
        """The level at which one first turns negative, and its place; (0, -1) if none does."""
        noise = self.tolerance * self.base.max()
        places = np.flatnonzero((self.base < -noise) & (self.slope > 0))
        if not len(places):
            return 0, -1
        levels = midpoints(-self.base[places] / self.slope[places])
        best = levels.argmax()
        return levels[best], int(places[best])

    def ratio_test(self, line: Line, level: Any) -> int:
        """The place that first reaches zero when the line is subtracted; -1 if none does."""
        is_falling = line > self.tolerance * np.abs(line).max()
        is_falling[self.free] = False
        places = np.flatnonzero(is_falling)
        if not len(places):
            return -1
        ratios = (self.base[places] + level * self.slope[places]) / line[places]
        return int(places[midpoints(ratios).argmin()])

    def move(self, line: Line, place: int, sign: int) -> None:
        """Follow a pivot at this place of the line."""
        for values in (self.base, self.slope):
            step = values[place] / line[place]
            values -= line * step
            values[place] = sign * step
            values[self.free] *= 0
            values[:] = midpoints(values)
