"""The exact optimum of any integer matrix: cheap proposals first, a guaranteed method last."""

from collections.abc import Iterator

import numpy as np

from exact.engine.basis import Basis, Integers, Optimum, solve_basis, spread, unit_floats
from exact.engine.interior import propose_bases
from exact.engine.simplex import exact_basis, precise_basis
from exact.progress import report


def minimax(matrix: Integers, hint: Basis | None = None) -> Optimum:
    """The value and a vertex of each optimal set; rows maximise. `hint` is a basis to try first."""
    shift = int(matrix.min()) - 1
    positive = matrix - shift
    optimum = (hint and solve_basis(positive, hint)) or _solve_distinct(positive)
    return optimum._replace(value=optimum.value + shift)


def _solve_distinct(matrix: Integers) -> Optimum:
    """Copies of a strategy make a game degenerate, so only the first of each is kept."""
    rows, columns = _distinct(matrix), _distinct(matrix.T)
    distinct = matrix[np.ix_(rows, columns)]
    for basis in _proposals(distinct):
        report(f"solving a {len(basis.rows)}×{len(basis.rows)} system exactly")
        if optimum := solve_basis(distinct, basis):
            return Optimum(
                optimum.value,
                spread(optimum.row, rows, matrix.shape[0]),
                spread(optimum.column, columns, matrix.shape[1]),
            )
    raise AssertionError("the exact simplex method ends at an optimal basis")


def _distinct(matrix: Integers) -> list[int]:
    key = tuple if matrix.dtype == object else np.ndarray.tobytes
    first: dict[object, int] = {}
    for index, row in enumerate(matrix):
        first.setdefault(key(row), index)
    return list(first.values())


def _proposals(matrix: Integers) -> Iterator[Basis]:
    floors, ceilings = matrix.min(axis=1), matrix.max(axis=0)
    if floors.max() == ceilings.min():
        yield Basis([int(floors.argmax())], [int(ceilings.argmin())])

    report("proposing supports in floating point")
    floats = unit_floats(matrix)
    yield from propose_bases(floats)

    from exact.engine.highs import propose_basis

    report("proposing a basis in floating point")
    basis = propose_basis(floats)
    yield basis

    bits = 256 + 2 * int(matrix.max()).bit_length()
    for doubling in range(4):
        basis = precise_basis(matrix, basis, bits << doubling)
        yield basis
    yield exact_basis(matrix)
