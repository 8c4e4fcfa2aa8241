"""From proposed supports to an exact optimum.

The engine works on a matrix P of positive integers whose rows maximise, through the LP "maximise
the sum of y, with P y ≤ 1 and y ≥ 0". A basis of that LP is a nonsingular square submatrix, and an
optimal one gives a vertex of each player's optimal set.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

Integers = NDArray[Any]  # int64 where the entries fit, else Python's integers
Floats = NDArray[np.float64]


class Basis(NamedTuple):
    rows: Sequence[int]
    columns: Sequence[int]


class Optimum(NamedTuple):
    value: Fraction
    row: list[Fraction]
    column: list[Fraction]


def integer_array(rows: Sequence[Sequence[int]]) -> Integers:
    """An array in which the difference of two entries cannot overflow."""
    try:
        array = np.array(rows, dtype=np.int64)
    except OverflowError:
        return np.array(rows, dtype=object)
    return array if array.min() > -(2**61) and array.max() < 2**61 else array.astype(object)


def unit_floats(matrix: Integers) -> Floats:
    """The positive matrix scaled into [0, 1]. The division comes first, so nothing overflows."""
    return np.asarray(matrix / matrix.max(), dtype=np.float64)


def solve_basis(matrix: Integers, basis: Basis) -> Optimum | None:
    """The exact optimum at this basis, or None if the basis is singular or not optimal."""
    if len(basis.rows) != len(basis.columns) or len(basis.rows) == 0:
        return None
    square = fmpz_mat(matrix[np.ix_(basis.rows, basis.columns)].tolist())
    column = _equaliser(square, np.delete(matrix[:, basis.columns], basis.rows, axis=0), 1)
    if column is None:
        return None
    others = np.delete(matrix[basis.rows, :], basis.columns, axis=1).T
    row = _equaliser(square.transpose(), others, -1)
    if row is None:
        return None
    return Optimum(
        column[0],
        spread(row[1], basis.rows, matrix.shape[0]),
        spread(column[1], basis.columns, matrix.shape[1]),
    )


def _equaliser(
    square: fmpz_mat, others: Integers, sign: int
) -> tuple[Fraction, list[Fraction]] | None:
    """The mix that levels the square's rows, if no other row is above (1) or below (-1) them."""
    size = square.nrows()
    try:
        weights, level = square.solve(fmpz_mat(size, 1, [1] * size)).numer_denom()
    except ZeroDivisionError:
        return None
    entries = weights.entries()
    if min(entries) < 0:
        return None
    if len(others):
        payoffs = (fmpz_mat(others.tolist()) * weights).entries()
        if any(sign * (payoff - level) > 0 for payoff in payoffs):
            return None
    total = int(sum(entries))
    return Fraction(int(level), total), [Fraction(int(weight), total) for weight in entries]


def spread(probabilities: Sequence[Fraction], places: Sequence[int], size: int) -> list[Fraction]:
    strategy = [Fraction(0)] * size
    for place, probability in zip(places, probabilities, strict=True):
        strategy[place] = probability
    return strategy
