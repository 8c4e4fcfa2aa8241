"""The exact optimum of any integer matrix: cheap proposals first, a guaranteed method last."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil

import numpy as np

from exact.base.mixes import spread
from exact.base.progress import report
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Basis, Integers, Optimum, solve_basis
from exact.engine.dense.interior import rough_basis
from exact.engine.dense.scaling import scale
from exact.engine.dense.simplex import exact_basis, float_basis, precise_basis

_INTERIOR_SIZE = 25  # below this the simplex method is faster from a cold start
_ROUGH, _FINE = 1e-5, 1e-10  # the interior-point method's tolerances
_LOPSIDED = 4


def minimax(matrix: Integers, hint: Basis | None = None) -> Optimum:
    """The value and a vertex of each optimal set; rows maximise. `hint` is a basis to try first."""
    shift = int(matrix.min()) - 1
    positive = matrix - shift
    optimum = (hint and solve_basis(positive, hint)) or _solve_distinct(positive)
    return optimum._replace(value=optimum.value + shift)


def _solve_distinct(matrix: Integers) -> Optimum:
    """Copies of a strategy only make work, so the first of each is kept."""
    rows, columns = _distinct(matrix), _distinct(matrix.T)
    optimum = _solve(matrix[np.ix_(rows, columns)])
    return Optimum(
        optimum.value,
        spread(optimum.row, rows, matrix.shape[0]),
        spread(optimum.column, columns, matrix.shape[1]),
    )


def _distinct(matrix: Integers) -> list[int]:
    key = tuple if matrix.dtype == object else np.ndarray.tobytes
    first: dict[object, int] = {}
    for index, row in enumerate(np.ascontiguousarray(matrix)):
        first.setdefault(key(row), index)
    return list(first.values())


def _solve(matrix: Integers) -> Optimum:
    lower_bounds, ceilings = matrix.min(axis=1), matrix.max(axis=0)
    if lower_bounds.max() == ceilings.min():
        saddle = Basis([int(lower_bounds.argmax())], [int(ceilings.argmin())])
        return _first_optimal(matrix, [saddle])[0]
    tried = []
    for basis in _float_proposals(matrix):
        if basis not in tried and (optimum := _try(matrix, basis)):
            return optimum
        tried.append(basis)
    start, (m, n) = tried[0], matrix.shape
    if n > _LOPSIDED * m:
        return _solve_wide(matrix, start)
    if m > _LOPSIDED * n:
        ceiling = int(matrix.max()) + 1
        value, column, row = _solve_wide(ceiling - matrix.T, Basis(start.columns, start.rows))
        return Optimum(ceiling - value, row, column)
    return _first_optimal(matrix, _precise_proposals(matrix, start))[0]


def _try(matrix: Integers, basis: Basis) -> Optimum | None:
    report(f"solving a {len(basis.rows)}×{len(basis.rows)} system exactly")
    return solve_basis(matrix, basis)


def _first_optimal(matrix: Integers, bases: Iterable[Basis]) -> tuple[Optimum, Basis]:
    for basis, _ in groupby(bases):
        if optimum := _try(matrix, basis):
            return optimum, basis
    raise AssertionError("the last proposal is always optimal")


def _float_proposals(matrix: Integers) -> Iterator[Basis]:
    game = scale(matrix)
    is_large = min(matrix.shape) >= _INTERIOR_SIZE
    basis = float_basis(game, rough_basis(game.payoffs, _ROUGH) if is_large else Basis([], []))
    yield basis
    yield float_basis(game, basis)  # a fresh tableau sheds the rounding errors of a long run
    yield rough_basis(game.payoffs, _FINE)  # finds supports too ill-conditioned to pivot on


def _precise_proposals(matrix: Integers, basis: Basis) -> Iterator[Basis]:
    bits = 256
    while bits <= 2048 + 16 * int(matrix.max()).bit_length():
        basis = precise_basis(matrix, basis, bits)
        yield basis
        bits *= 2
    yield exact_basis(matrix)


def _solve_wide(matrix: Integers, basis: Basis) -> Optimum:
    """Long pivots are dear, so keep to a few columns, and add better replies until none is left."""
    m, n = matrix.shape
    kept, whole = [*basis.columns] or [0], matrix.astype(object)
    basis = Basis(basis.rows, range(len(basis.columns)))
    while True:
        part = matrix[:, kept]
        optimum, basis = _first_optimal(part, _precise_proposals(part, basis))
        weights, total = as_integers(optimum.row)
        payoffs = np.array(weights, dtype=object) @ whole
        better = np.flatnonzero(payoffs < ceil(optimum.value * total))
        if not len(better):
            return optimum._replace(column=spread(optimum.column, kept, n))
        kept += better[np.argsort(payoffs[better], kind="stable")[:m]].tolist()
