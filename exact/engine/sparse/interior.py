"""A sparse LP's optimum in floats, by cvxopt's interior-point method.

Each step factors the whole Newton system, made quasi-definite so that any order of elimination
serves (Vanderbei). On sequence forms that is several times faster than HiGHS's iterative method.
"""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from cvxopt import cholmod, matrix, solvers, sparse, spmatrix

from exact.base.progress import report
from exact.engine.dense.basis import Floats
from exact.engine.dense.interior import view
from exact.engine.threads import one_blas_thread

_REGULARISATION = 1e-8
_OPTIONS = {
    "show_progress": False,
    "maxiters": 80,
    "refinement": 1,
    "abstol": 1e-12,
    "reltol": 1e-12,
    "feastol": 1e-10,
}
_USABLE = 1e-7  # a gap, where the method stalls short of its tolerances


class Point(NamedTuple):
    """For the columns and then the rows, with HiGHS's signs. The two are complementary."""

    values: Floats
    prices: Floats


@one_blas_thread()
def interior_point(lp: Any) -> Point | None:
    """For HiGHS's form of a minimisation; None if the method fails."""
    width, terms = lp.num_col_, _terms(lp)
    lower, upper = np.append(lp.col_lower_, lp.row_lower_), np.append(lp.col_upper_, lp.row_upper_)
    fixed = np.flatnonzero(lower == upper)
    lower_bounds, ceilings = (
        np.flatnonzero(np.isfinite(e) & (lower < upper)) for e in (lower, upper)
    )
    limited, signs = (
        np.append(lower_bounds, ceilings),
        np.repeat([-1.0, 1], [len(lower_bounds), len(ceilings)]),
    )
    ends = np.append(lower[lower_bounds], upper[ceilings])
    equations = _picking(fixed, np.ones(len(fixed)), len(lower)) * terms
    limits = _picking(limited, signs, len(lower)) * terms
    try:
        answer = solvers.conelp(
            matrix(np.asarray(lp.col_cost_, float)),
            limits,
            matrix(signs * ends),
            A=equations,
            b=matrix(lower[fixed]),
            kktsolver=_newton(sparse([equations, limits]), width, len(fixed)),
            options=_OPTIONS,
        )
    except (ArithmeticError, ValueError):
        return None
    errors = (answer[key] for key in ("gap", "primal infeasibility", "dual infeasibility"))
    if not all(error is not None and error < _USABLE for error in errors):
        return None
    values, prices = view(terms * answer["x"]).clip(lower, upper), np.zeros(len(lower))
    is_tight = view(answer["z"]) > view(answer["s"])
    values[limited[is_tight]] = ends[is_tight]
    prices[limited[is_tight]] = (-signs * view(answer["z"]))[is_tight]
    prices[fixed] = -view(answer["y"])
    return Point(values, prices)


def _terms(lp: Any) -> Any:
    """Each column and then each row, as a sum of columns."""
    stored, width = lp.a_matrix_, lp.num_col_
    starts = np.asarray(stored.start_)
    places = np.repeat(np.arange(len(starts) - 1), np.diff(starts)), np.asarray(stored.index_, int)
    rows, columns = places if stored.format_.name == "kRowwise" else places[::-1]
    return spmatrix(
        matrix(np.append(np.ones(width), stored.value_)),
        matrix(np.append(np.arange(width), rows + width)),
        matrix(np.append(np.arange(width), columns)),
        (width + lp.num_row_, width),
    )


def _picking(places: Any, factors: Floats, size: int) -> Any:
    """The matrix that takes these rows of another, times the factors."""
    return spmatrix(factors.tolist(), range(len(places)), places.tolist(), (len(places), size))


def _newton(rows: Any, width: int, equations: int) -> Callable[[Any], Callable[..., None]]:
    """cvxopt's `kktsolver`, for the equations and then the limits in `rows`."""
    size, steps = width + rows.size[0], count()
    diagonal = matrix(range(size))
    system = spmatrix(
        matrix([matrix(1.0, (size, 1)), rows.V]),
        matrix([diagonal, rows.I + width]),
        matrix([diagonal, rows.J]),
    )
    entries, pivots = system.V, view(system.CCS[0])[:-1].astype(int)  # each heads its column
    view(entries)[pivots] = np.where(np.arange(size) < width, _REGULARISATION, -_REGULARISATION)
    usual = cholmod.options
    try:
        cholmod.options = {**usual, "supernodal": 0}  # only this kind takes negative pivots
        factors = cholmod.symbolic(system)
    finally:
        cholmod.options = usual

    def factor(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        report(f"interior-point method, step {next(steps)}")
        scales = view(scaling["d"]).copy()
        view(entries)[pivots[width + equations :]] = -(scales**2) - _REGULARISATION
        system.V = entries
        cholmod.numeric(system, factors)

        def solve(x: Any, y: Any, z: Any) -> None:
            sides = matrix([x, y, z])
            cholmod.solve(factors, sides)
            parts = np.split(view(sides), [width, width + equations])
            view(x)[:], view(y)[:], view(z)[:] = parts[0], parts[1], parts[2] * scales

        return solve

    return factor
