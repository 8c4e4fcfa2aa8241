"""A dense game that gains columns, kept solved in floating point by the primal simplex method.

The LP is "maximise the sum of y, with P y ≤ 1 and y ≥ 0". Pivots are applied to the tableau a
block at a time, as one matrix product: on such columns that is ten times as fast as a sparse code.
"""

import numpy as np

from exact.engine.dense.basis import Basis, Floats, Integers

_BLOCK = 48  # pivots
_TOLERANCE = 1e-10


class GrowingGame:
    """Rows maximise. `floor` is a little below the value."""

    def __init__(self, height: int, floor: float) -> None:
        self.height, self.floor = height, floor
        self.variables = np.eye(height)  # the rows' slacks, then the game's columns
        self.basic = np.arange(height)

    def add(self, columns: Floats) -> None:
        self.variables = np.vstack((self.variables, columns - self.floor))

    def basis(self) -> Basis:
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
            self._pivot(self.variables[free] @ inverse, free, inverse.sum(axis=0), profits)
        return self.floor + 1 / duals.sum(), duals / duals.sum()

    def _pivot(self, tableau: Floats, free: Integers, levels: Floats, profits: Floats) -> None:
        """Pivot to the optimum. The tableau has a line for each free variable."""
        lines, columns = np.empty((_BLOCK, self.height)), np.empty((_BLOCK, len(free)))
        for _ in range(10 + self.height // 2):
            norms = 1 + np.einsum("ij,ij->i", tableau, tableau)
            for done in range(_BLOCK):
                enters = int((np.where(profits > _TOLERANCE / 2, profits, 0) ** 2 / norms).argmax())
                if profits[enters] <= _TOLERANCE / 2:
                    return
                line = tableau[enters] - columns[:done, enters] @ lines[:done]
                leaves = _ratio_test(np.maximum(levels, 0, out=levels), line)
                pivot = line[leaves]
                column = (tableau[:, leaves] - lines[:done, leaves] @ columns[:done]) / pivot
                # Devex estimates of the edges' lengths, until the block's end makes them exact.
                norm = 1 + line @ line
                norms = np.maximum(norms, column**2 * norm)
                norms[enters] = norm / pivot**2
                column[enters] = 1 + 1 / pivot
                line[leaves] -= 1
                lines[done], columns[done] = line, column
                levels -= levels[leaves] / pivot * line
                profits -= profits[enters] * column
                self.basic[leaves], free[enters] = free[enters], self.basic[leaves]
            tableau -= columns.T @ lines


def _ratio_test(levels: Floats, line: Floats) -> int:
    """Harris's rule: the largest pivot among those that nearly tie."""
    falling = np.flatnonzero(line > min(1e-9, line.max() / 2))
    reach = ((levels[falling] + 1e-13) / line[falling]).min()
    return int(
        falling[np.where(levels[falling] <= reach * line[falling], line[falling], 0).argmax()]
    )
