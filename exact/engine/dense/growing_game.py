"""A dense game that gains columns, kept solved in floating point by the primal simplex method.

The LP is "maximise the sum of y, with P y ≤ 1 and y ≥ 0". Pivots are applied to the tableau a
block at a time, as one matrix product: on such columns that is ten times as fast as a sparse code.
"""

import numpy as np

from exact.engine.dense.basis import Basis, Floats, Integers
from exact.engine.dense.tableau import FloatTableau

_MAX_PIVOTS = 24  # for each row, from one fresh tableau
_TOLERANCE = 1e-10


class GrowingGame:
    """Rows maximise. `floor` is a little below the value."""

    def __init__(self, height: int, floor: float) -> None:
        self.height, self.floor = height, floor
        self.variables = np.eye(height)  # the rows' slacks, then the game's columns
        self.basic = np.arange(height)

    def add(self, columns: Floats) -> None:
        """More columns, one in each line. The basis stays feasible."""
        self.variables = np.vstack((self.variables, columns - self.floor))

    def basis(self) -> Basis:
        """The rows that are tight and the columns that are used."""
        return Basis(
            np.setdiff1d(np.arange(self.height), self.basic).tolist(),
            sorted((self.basic[self.basic >= self.height] - self.height).tolist()),
        )

    def solve(self) -> tuple[float, Floats]:
        """The value and the row player's strategy."""
        gains = (np.arange(len(self.variables)) >= self.height).astype(float)
        for _ in range(5):  # each pass starts from a fresh tableau, free of rounding drift
            inverse = np.linalg.inv(self.variables[self.basic])
            duals = inverse @ gains[self.basic]
            duals += inverse @ (gains[self.basic] - self.variables[self.basic] @ duals)
            free = np.setdiff1d(np.arange(len(gains)), self.basic)
            profits = gains[free] - self.variables[free] @ duals
            if profits.max() < _TOLERANCE:
                break
            self._pivot((self.variables[free] @ inverse).T, free, inverse.sum(axis=0), profits)
        return self.floor + 1 / duals.sum(), duals / duals.sum()

    def _pivot(self, entries: Floats, free: Integers, levels: Floats, profits: Floats) -> None:
        """Pivot to the optimum. The entries have a column for each free variable."""
        tableau = FloatTableau(entries)
        for _ in range(_MAX_PIVOTS * (20 + self.height)):
            if not tableau.delayed:  # until the entries are next up to date, Devex estimates serve
                norms = 1 + np.einsum("ij,ij->j", entries, entries)
            enters = int((np.where(profits > _TOLERANCE / 2, profits, 0) ** 2 / norms).argmax())
            if profits[enters] <= _TOLERANCE / 2:
                return
            column = tableau.column(enters)
            leaves = _ratio_test(np.maximum(levels, 0, out=levels), column)
            row, pivot, norm = tableau.row(leaves), column[leaves], 1 + column @ column
            stretch = norm / pivot**2
            np.maximum(norms, row**2 * stretch, out=norms)
            norms[enters] = stretch
            level, rate = levels[leaves] / pivot, profits[enters] / pivot
            levels -= level * column
            profits -= rate * row
            levels[leaves], profits[enters] = level, -rate
            tableau.pivot(leaves, enters, row, column)
            self.basic[leaves], free[enters] = free[enters], self.basic[leaves]


def _ratio_test(levels: Floats, line: Floats) -> int:
    """Harris's rule: the largest pivot among those that nearly tie."""
    (falling,) = (line > min(1e-9, line.max() / 2)).nonzero()
    reach = ((levels[falling] + 1e-13) / line[falling]).min()
    return int(
        falling[np.where(levels[falling] <= reach * line[falling], line[falling], 0).argmax()]
    )
