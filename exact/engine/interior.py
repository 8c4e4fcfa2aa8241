"""Supports proposed by cvxopt's interior-point method."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from cvxopt import blas, lapack, solvers
from cvxopt import matrix as dense

from exact.engine.basis import Basis, Floats

_OPTIONS = {
    "show_progress": False,
    "abstol": 1e-11,
    "reltol": 1e-11,
    "feastol": 1e-9,
    "maxiters": 50,
    "refinement": 0,
}


def propose_bases(payoffs: Floats) -> Iterator[Basis]:
    """Likely bases of a game with payoffs in [0, 1]; none if it looks degenerate."""
    if payoffs.shape[1] > payoffs.shape[0]:
        # The normal equations have a row for each column, so solve from the narrower side.
        for columns, rows in propose_bases(1 - payoffs.T):
            yield Basis(rows, columns)
        return
    try:
        ratios = _weight_over_slack(payoffs + 1)
    except (ArithmeticError, ValueError):
        return
    counts = [int((side > 1).sum()) for side in ratios]
    if abs(counts[0] - counts[1]) <= 2:
        for size in range(min(counts), max(counts) + 1):
            yield Basis(*(sorted(np.argsort(-side)[:size].tolist()) for side in ratios))


def _weight_over_slack(payoffs: Floats) -> tuple[Floats, Floats]:
    """For each row and each column; above 1 marks a strategy in the support."""
    m, n = payoffs.shape
    table = dense(np.asfortranarray(payoffs))
    scaled, normal = dense(0.0, (m, n)), dense(0.0, (n, n))

    def constraints(x: Any, y: Any, alpha: float = 1, beta: float = 0, trans: str = "N") -> None:
        """y := alpha G x + beta y, or the same with G transposed, for G = [table; -I]."""
        blas.gemv(table, x, y, trans=trans, alpha=alpha, beta=beta)
        if trans == "N":
            y[m:] = beta * y[m:] - alpha * x
        else:
            blas.axpy(x[m:], y, alpha=-alpha)

    def factor(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        inverse = _view(scaling["di"])
        np.multiply(np.asarray(table), inverse[:m, None], out=np.asarray(scaled))
        blas.syrk(scaled, normal, trans="T")
        normal[:: n + 1] += dense(inverse[m:] ** 2)
        lapack.potrf(normal)

        def solve(x: Any, _: Any, z: Any) -> None:
            constraints(dense(_view(z) * inverse**2), x, beta=1.0, trans="T")
            lapack.potrs(normal, x)
            constraints(x, z, beta=-1.0)
            _view(z)[:] *= inverse

        return solve

    with np.errstate(all="ignore"):
        # Whatever the status, the last iterate often has the right support.
        answer = solvers.conelp(
            dense(-1.0, (n, 1)),
            constraints,
            dense([1.0] * m + [0.0] * n),
            kktsolver=factor,
            options=_OPTIONS,
        )
        if answer["s"] is None or answer["z"] is None:
            raise ArithmeticError("no iterate")
        ratios = _view(answer["z"]) / _view(answer["s"])
        return ratios[:m], 1 / ratios[m:]


def _view(vector: Any) -> Floats:
    return np.asarray(vector).reshape(-1)
