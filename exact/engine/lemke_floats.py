"""Lemke's path in floating point, and the exact solution of the basis at which it ends.

The input is that of `Lemke`. The powers of ε stay separate columns, so no number is tiny.
"""

from typing import Any

import numpy as np
from flint import fmpq

from exact.base.progress import report
from exact.base.rationals import as_fraction
from exact.engine.dense.tableau import FloatTableau
from exact.engine.lemke import Cover, Rows, Series, power
from exact.engine.sparse.systems import SparseSystem, dot

_ZERO = 1e-9


def propose_basis(rows: Rows, cover: Cover, most_pivots: int) -> set[int] | None:
    """None if the path is longer, or is lost."""
    size, powers = len(rows), _powers(rows)
    # Columns: the variables, the artificial one, each power of ε, and a last breaker of ties.
    whole = np.zeros((size, 2 * size + powers + 2))
    for line, (variable, row) in zip(whole, rows.items(), strict=True):
        line[variable], line[2 * size] = -1, cover.get(variable, 0)
        for j, coefficient in row.items():
            line[j if j >= 0 else 2 * size - j] = coefficient
    whole[:, -1] = np.random.default_rng(0).uniform(1, 2, size)
    basic = list(rows)
    others = [j for j in range(whole.shape[1]) if j not in rows]
    tableau, entering = FloatTableau(-whole[:, others]), 2 * size
    for pivots in range(most_pivots):
        report("following Lemke's path in floating point")
        if pivots and not pivots % size:  # rounding errors have built up
            try:
                tableau = FloatTableau(
                    np.linalg.solve(whole[:, basic], whole[:, others]).astype(float)
                )
            except np.linalg.LinAlgError:
                return None
        j = others.index(entering)
        column = tableau.column(j)
        constants = -tableau.column(slice(size + 1, None))
        i = _leaving(column if pivots else -column, constants)
        if i is None or (not pivots and _is_feasible(constants[i])):
            return None if pivots else set(basic)
        tableau.pivot(i, j, tableau.row(i), column)
        basic[i], others[j] = entering, basic[i]
        if others[j] == 2 * size:
            return set(basic)
        entering = (others[j] + size) % (2 * size)
    return None


def _powers(rows: Rows) -> int:
    return 1 + max([0, *(power(j) for row in rows.values() for j in row)])


def _is_feasible(constants: Any) -> bool:
    return bool(constants[np.abs(constants) > _ZERO][0] > 0)


def _leaving(rates: Any, constants: Any) -> int | None:
    tied = np.flatnonzero(rates > _ZERO * min(1, np.abs(rates).max()))
    for column in constants.T:
        if len(tied) > 1:
            least = ((column[tied] + _ZERO) / rates[tied]).min()
            tied = tied[column[tied] / rates[tied] <= least]
    return int(tied[rates[tied].argmax()]) if len(tied) else None


def solve_basis(rows: Rows, basic: set[int]) -> dict[int, Series] | None:
    """The basic variables' exact values, if none is negative for a small ε."""
    report("solving the basis exactly")
    exactly = {
        i: {j: fmpq(c.numerator, c.denominator) for j, c in row.items() if j < 0 or j in basic}
        for i, row in rows.items()
    }
    tight = [i for i in rows if i not in basic]
    system = SparseSystem({i: {j: c for j, c in exactly[i].items() if j >= 0} for i in tight})
    if len(system.rows) < len(tight):
        return None
    values: dict[int, Series] = {variable: {} for variable in basic}
    for k in range(_powers(rows)):
        known = system.solve({i: -exactly[i].get(power(k), fmpq()) for i in tight})
        known[power(k)] = fmpq(1)
        for variable, series in values.items():
            if c := dot(exactly[variable], known) if variable in rows else known.get(variable):
                if c < 0 and not series:
                    return None
                series[k] = as_fraction(c)
    return values
