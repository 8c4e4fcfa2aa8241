"""Equilibria of two integer matrices, by following Lemke-Howson paths.

Path lengths vary widely with the label that is dropped, so many short tries come before long ones.
Floats walk the path and an exact solve confirms its end. Where that fails, integers walk it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np
from flint import fmpq, fmpz_mat

from exact.base.errors import Undecided
from exact.base.mixes import spread
from exact.base.progress import report
from exact.engine.dense.basis import Basis, Floats, Integers, equaliser
from exact.engine.dense.tableau import ExactTableau, FloatTableau, Line, Tableau

Profile = tuple[list[Fraction], list[Fraction]]

MAX_WORK = 10**11  # updates of a floating-point tableau's entries
PIVOT_OVERHEAD = 25_000  # what a pivot costs besides, in the same unit
_FAILURES_ALLOWED = 3


class _Lost(ArithmeticError):
    """Rounding errors have led off the path."""


class _Polytope(ABC):
    """{x ≥ 0 : M x ≤ 1} at one vertex, with the right sides last. Variables go by label."""

    def __init__(self, tableau: Tableau, variables: range, slacks: range) -> None:
        self.tableau, self.slacks = tableau, slacks
        self.basic, self.nonbasic = list(slacks), list(variables)
        self.size = len(slacks) * (len(variables) + 1)

    def enter(self, label: int) -> int:
        """Pivot a variable into the basis, and return the one that leaves."""
        c = self.nonbasic.index(label)
        column = self.tableau.column(c)
        r = self.leaving_row(column)
        self.tableau.pivot(r, c, self.tableau.row(r), column)
        self.basic[r], self.nonbasic[c] = label, self.basic[r]
        return self.nonbasic[c]

    @abstractmethod
    def leaving_row(self, column: Line) -> int:
        """The ratio test."""

    @abstractmethod
    def work(self) -> int:
        """What the latest pivot cost."""


class _FloatPolytope(_Polytope):
    def __init__(self, entries: Floats, variables: range, slacks: range) -> None:
        super().__init__(FloatTableau(entries.copy()), variables, slacks)

    @staticmethod
    def start(matrix: Integers) -> Floats:
        """Shifting or scaling a column changes no support. Uneven right sides break the ties."""
        shifted = matrix - matrix.min(axis=0)
        scaled = np.asarray(shifted / np.maximum(shifted.max(axis=0), 1), dtype=np.float64)
        return np.column_stack(
            [scaled + 1, 1 + 1e-8 * np.random.default_rng(0).random(len(matrix))]
        )

    def leaving_row(self, column: Line) -> int:
        (rows,) = (column > 1e-9).nonzero()
        if not len(rows):
            raise _Lost
        return int(rows[(self.tableau.column(-1)[rows] / column[rows]).argmin()])

    def work(self) -> int:
        return self.size + PIVOT_OVERHEAD


class _IntegerPolytope(_Polytope):
    tableau: ExactTableau

    def __init__(self, entries: Any, variables: range, slacks: range) -> None:
        super().__init__(ExactTableau(entries), variables, slacks)

    @staticmethod
    def start(matrix: Integers) -> Any:
        return fmpz_mat([[*row, 1] for row in matrix.tolist()])

    def leaving_row(self, column: Line) -> int:
        """The lexicographic rule: ties go by the columns of the basis's inverse."""
        rows = np.flatnonzero(column > 0).tolist()
        for label in (None, *self.slacks):
            if label in self.basic:
                rows = [r for r in rows if self.basic[r] != label]
            else:
                k = len(self.nonbasic) if label is None else self.nonbasic.index(label)
                ratios = {r: fmpq(self.tableau.entries[r, k], column[r]) for r in rows}
                least = min(ratios.values())
                rows = [r for r in rows if ratios[r] == least]
            if len(rows) == 1:
                break
        return int(rows[0])

    def work(self) -> int:
        words: int = 1 + self.tableau.divisor.bit_length() // 256
        return 150 * self.size * words**2 + PIVOT_OVERHEAD


def positive(first: Integers, second: Integers) -> list[Integers]:
    """For each player, what the opponent's moves earn, which is all that shapes its own mix."""
    return [matrix - (int(matrix.min()) - 1) for matrix in (second.T, first)]


def path_ends(first: Integers, second: Integers, work: int = MAX_WORK) -> Iterator[Profile]:
    """Extreme equilibria, with repeats, until each path is walked. Raises Undecided past `work`.

    The matrices are the row player's payoffs and the column player's.
    """
    m, n = first.shape
    matrices = positive(first, second)
    rows, columns = range(m), range(m, m + n)
    labels, failures = list(range(m + n)), 0
    kind: Any = _FloatPolytope
    starts = list(map(kind.start, matrices))
    for level in count():
        if not labels:
            return
        report(f"following paths of up to {16 << 2 * level:,} pivots")
        for label in labels[: max(1, (m + n) >> level)]:
            polytopes = kind(starts[0], rows, columns), kind(starts[1], columns, rows)
            try:
                for pivots, (cost, arrived) in enumerate(_walk(polytopes, label)):
                    work -= cost
                    if work < 0:
                        raise Undecided("no equilibrium was reached within the limit on pivots")
                    if arrived:
                        yield _confirm(matrices, polytopes[0], m)
                        labels.remove(label)
                    if arrived or pivots == 16 << 2 * level:
                        break
            except _Lost:
                failures += 1
                if failures == _FAILURES_ALLOWED:
                    kind = _IntegerPolytope
                    starts = list(map(kind.start, matrices))


def _walk(polytopes: tuple[_Polytope, _Polytope], dropped: int) -> Iterator[tuple[int, bool]]:
    """For each pivot, its cost and whether it ends the path."""
    side, label, landmark = int(dropped in polytopes[1].nonbasic), dropped, None
    for step in count(1):
        with np.errstate(all="ignore"):
            label = polytopes[side].enter(label)
        yield polytopes[side].work(), label == dropped
        side = 1 - side
        # A true path never comes back to a basis.
        if step % 64 == 0:
            state = sorted(polytopes[0].basic), sorted(polytopes[1].basic), label
            if state == landmark:
                raise _Lost
            if step & step - 1 == 0:
                landmark = state


def _confirm(matrices: list[Integers], polytope: _Polytope, m: int) -> Profile:
    basis = Basis(
        sorted(label for label in polytope.basic if label < m),
        sorted(label - m for label in polytope.nonbasic if label >= m),
    )
    if not (profile := equilibrium_at(matrices, basis)):
        raise _Lost
    return profile


def equilibrium_at(matrices: list[Integers], basis: Basis) -> Profile | None:
    """The exact equilibrium on these supports, if they have one, given the `positive` matrices."""
    if not 0 < len(basis.rows) == len(basis.columns):
        return None
    row = _level(matrices[0], *basis)
    column = row and _level(matrices[1], basis.columns, basis.rows)
    return (row, column) if row and column else None


def _level(matrix: Integers, moves: Any, replies: Any) -> list[Fraction] | None:
    """The mix of these moves to which all these replies are best."""
    square = fmpz_mat(matrix[np.ix_(replies, moves)].tolist())
    found = equaliser(square, np.delete(matrix[:, moves], replies, axis=0), 1)
    return found and spread(found[1], moves, matrix.shape[1])
