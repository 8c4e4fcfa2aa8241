"""Supports proposed by cvxopt's interior-point method."""

from collections.abc import Callable
from contextlib import nullcontext
from itertools import count
from typing import Any

import numpy as np
from cvxopt import blas, lapack, solvers
from cvxopt import matrix as dense

from exact.base.progress import report
from exact.engine.dense.basis import Basis, Floats
from exact.engine.threads import one_blas_thread

_THREADED_SIZE = 1500  # from here each BLAS call is long enough for threads to pay
_OPTIONS = {"show_progress": False, "maxiters": 50, "refinement": 0}


def rough_basis(payoffs: Floats, tolerance: float) -> Basis:
    """Nearly the supports of a game with payoffs in [-1, 1]; empty on failure."""
    if payoffs.shape[1] > payoffs.shape[0]:
        # The normal equations have a row for each column, so solve from the narrower side.
        columns, rows = rough_basis(-payoffs.T, tolerance)
        return Basis(rows, columns)
    try:
        with one_blas_thread() if payoffs.shape[1] < _THREADED_SIZE else nullcontext():
            ratios = _weight_over_slack(payoffs + 2, tolerance)
    except (ArithmeticError, ValueError):
        return Basis([], [])
    size = min(sum(int((side > 1).sum()) for side in ratios) // 2, payoffs.shape[1])
    return Basis(*(sorted(np.argsort(-side)[:size].tolist()) for side in ratios))


def _weight_over_slack(payoffs: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """For each row and each column; above 1 marks a strategy in the support."""
    m, n = payoffs.shape
    table = dense(np.asfortranarray(payoffs))
    scaled, normal, steps = dense(0.0, (m, n)), dense(0.0, (n, n)), count()

    def constraints(x: Any, y: Any, alpha: float = 1, beta: float = 0, trans: str = "N") -> None:
        """y := alpha G x + beta y, or the same with G transposed, for G = [table; -I]."""
        blas.gemv(table, x, y, trans=trans, alpha=alpha, beta=beta)
        if trans == "N":
            y[m:] = beta * y[m:] - alpha * x
        else:
            blas.axpy(x[m:], y, alpha=-alpha)

    def factor(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        report(f"interior-point method, step {next(steps)}")
        inverse = view(scaling["di"])
        np.multiply(np.asarray(table), inverse[:m, None], out=np.asarray(scaled))
        blas.syrk(scaled, normal, trans="T")
        normal[:: n + 1] += dense(inverse[m:] ** 2)
        lapack.potrf(normal)

        def solve(x: Any, _: Any, z: Any) -> None:
            constraints(dense(view(z) * inverse**2), x, beta=1.0, trans="T")
            lapack.potrs(normal, x)
            constraints(x, z, beta=-1.0)
            view(z)[:] *= inverse

        return solve

    tolerances = {"abstol": tolerance, "reltol": tolerance, "feastol": 1000 * tolerance}
    with np.errstate(all="ignore"):
        # Whatever the status, the last iterate often has the right support.
        answer = solvers.conelp(
            dense(-1.0, (n, 1)),
            constraints,
            dense([1.0] * m + [0.0] * n),
            kktsolver=factor,
            options=_OPTIONS | tolerances,
        )
        if answer["s"] is None or answer["z"] is None:
            raise ArithmeticError("no iterate")
        ratios = view(answer["z"]) / view(answer["s"])
        return ratios[:m], 1 / ratios[m:]


def view(vector: Any) -> Floats:
    """One of cvxopt's vectors as a NumPy array, without a copy."""
    return np.asarray(vector).reshape(-1)
