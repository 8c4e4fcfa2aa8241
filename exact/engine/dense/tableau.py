"""Condensed simplex tableaux, in double, multiple and exact precision.

Row i says that its basic variable is minus the sum of the entries times the nonbasic variables.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from flint import arb_mat, fmpz, fmpz_mat
from numpy.typing import NDArray

from exact.engine.dense.basis import Floats

Line = NDArray[Any]

_DELAYED_PIVOTS = 48


class Tableau(ABC):
    """The variables are numbered as they start: first the columns', then the rows'."""

    def __init__(self, height: int, width: int) -> None:
        self.nonbasic, self.basic = np.arange(width), np.arange(width, width + height)

    @abstractmethod
    def row(self, r: int) -> Line:
        """The present entries of one row."""

    @abstractmethod
    def column(self, c: int) -> Line:
        """The present entries of one column."""

    @abstractmethod
    def _update(self, r: int, c: int, row: Line, column: Line) -> None: ...

    def pivot(self, r: int, c: int, row: Line, column: Line) -> None:
        """Exchange two variables, given their row and column."""
        self._update(r, c, row, column)
        self.basic[r], self.nonbasic[c] = self.nonbasic[c], self.basic[r]


class FloatTableau(Tableau):
    """Updates are saved up and applied as one matrix product, which is many times faster."""

    def __init__(self, entries: Floats) -> None:
        super().__init__(*entries.shape)
        self.entries, self.delayed = entries, 0
        depth = min(_DELAYED_PIVOTS, *entries.shape)
        self.columns, self.rows = (np.zeros((depth, size)) for size in entries.shape)

    def row(self, r: int) -> Line:
        count = self.delayed
        line: Line = self.entries[r] - self.columns[:count, r].dot(self.rows[:count])
        return line

    def column(self, c: int | slice) -> Line:
        count = self.delayed
        line: Line = self.entries[:, c] - self.columns[:count].T.dot(self.rows[:count, c])
        return line

    def _update(self, r: int, c: int, row: Line, column: Line) -> None:
        inverse = 1 / row[c]
        self.entries[r] = self.rows[self.delayed] = row * inverse
        self.columns[self.delayed] = column
        self.entries[:, c] = column * -inverse
        self.entries[r, c] = inverse
        self.columns[:, r] = self.rows[:, c] = 0
        self.delayed += 1
        if self.delayed == len(self.rows):
            self.entries -= self.columns.T @ self.rows
            self.delayed = 0


class _FlintTableau(Tableau):
    def __init__(self, entries: Any) -> None:
        super().__init__(entries.nrows(), entries.ncols())
        self.entries = entries

    def row(self, r: int) -> Line:
        return np.array([self.entries[r, j] for j in range(len(self.nonbasic))], dtype=object)

    def column(self, c: int) -> Line:
        return np.array([self.entries[i, c] for i in range(len(self.basic))], dtype=object)

    def _write(self, r: int, c: int, row: Line, column: Line, corner: Any) -> None:
        for j, entry in enumerate(row):
            self.entries[r, j] = entry
        for i, entry in enumerate(column):
            self.entries[i, c] = entry
        self.entries[r, c] = corner


class PreciseTableau(_FlintTableau):
    """Only the balls' midpoints are kept, since the radii would soon swamp them."""

    def _update(self, r: int, c: int, row: Line, column: Line) -> None:
        inverse = 1 / row[c]
        row = midpoints(row * inverse)
        outer = arb_mat(len(column), 1, list(column)) * arb_mat(1, len(row), list(row))
        self.entries = (self.entries - outer).mid()
        self._write(r, c, row, midpoints(column * -inverse), inverse.mid())


class ExactTableau(_FlintTableau):
    """Integer pivoting: every entry stands over the last pivot."""

    divisor = fmpz(1)

    def _update(self, r: int, c: int, row: Line, column: Line) -> None:
        outer = fmpz_mat(len(column), 1, list(column)) * fmpz_mat(1, len(row), list(row))
        self.entries = (self.entries * row[c] - outer) / self.divisor
        self._write(r, c, row, -column, self.divisor)
        self.divisor = row[c]


def midpoints(line: Line) -> Line:
    """FLINT's balls without their radii. Doubles stay as they are."""
    return np.array([ball.mid() for ball in line]) if line.dtype == object else line
