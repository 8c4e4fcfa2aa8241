"""From proposed supports to an exact optimum.

The engine works on a matrix P of positive integers whose rows maximise, through the LP "maximise
the sum of y, with P y ≤ 1 and y ≥ 0". A basis of that LP is a nonsingular square submatrix, and an
optimal one gives a vertex of each player's optimal set.
"""

import numbers
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, cast

import numpy as np
from flint import arb_mat, ctx, fmpz, fmpz_mat
from numpy.typing import NDArray

from exact.base.mixes import spread
from exact.engine.dense.lifting import Solved, solve_both_ways

Integers = NDArray[Any]  # int64 where the entries fit, else Python's integers
Floats = NDArray[np.float64]
Levelled = tuple[Fraction, list[Fraction]]  # a payoff, and the mix that yields it

_LIFTING_SIZE = 40  # FLINT is faster below this
_FLOAT_BITS = 900  # sums of entries this long do not overflow
_SCREENING_BITS = 512  # with longer entries than this, a wrong basis is worth spotting early


class Basis(NamedTuple):
    """The rows and columns of a square subgame."""

    rows: Sequence[int]
    columns: Sequence[int]

    def within(self, rows: Sequence[int], columns: Sequence[int]) -> "Basis":
        """By its places in a part of the matrix, given in order, that includes it."""
        return Basis(
            np.searchsorted(rows, self.rows).tolist(),
            np.searchsorted(columns, self.columns).tolist(),
        )


class Optimum(NamedTuple):
    """The value, and an optimal strategy for each player."""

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


def solve_basis(matrix: Integers, basis: Basis) -> Optimum | None:
    """The exact optimum at this basis, or None if the basis is singular or not optimal."""
    if len(basis.rows) != len(basis.columns) or len(basis.rows) == 0:
        return None
    square = matrix[np.ix_(basis.rows, basis.columns)]
    sides = (
        (np.delete(matrix[:, basis.columns], basis.rows, axis=0), 1),
        (np.delete(matrix[basis.rows, :], basis.columns, axis=1).T, -1),
    )
    if len(square) >= _LIFTING_SIZE and (lifted := solve_both_ways(square)):
        column = _mix(lifted[0], *sides[0])
        row = column and _mix(lifted[1], *sides[1])
    elif int(square.max()).bit_length() > _SCREENING_BITS and _is_plainly_wrong(square, sides):
        return None
    else:
        exact = fmpz_mat(square.tolist())
        column = equaliser(exact, *sides[0])
        row = column and equaliser(exact.transpose(), *sides[1])
    if row is None or column is None:
        return None
    return Optimum(
        column[0],
        spread(row[1], basis.rows, matrix.shape[0]),
        spread(column[1], basis.columns, matrix.shape[1]),
    )


def equaliser(square: fmpz_mat, others: Integers, sign: int) -> Levelled | None:
    """The mix that levels the square's rows, if no other row is above (1) or below (-1) them.

    Every entry must be positive.
    """
    size = square.nrows()
    try:
        weights, level = square.solve(fmpz_mat(size, 1, [1] * size)).numer_denom()
    except ZeroDivisionError:
        return None
    return _mix((weights.entries(), level), others, sign)


def _mix(solved: Solved, others: Integers, sign: int) -> Levelled | None:
    weights, level = solved
    if min(weights) < 0 or _is_beaten(weights, level, others, sign):
        return None
    total = sum(weights)
    payoff, *chances = _fractions([level, *weights], total)
    return payoff, chances


def _is_plainly_wrong(square: Integers, sides: Iterable[tuple[Integers, int]]) -> bool:
    """Whether ball arithmetic proves the basis wrong, for far less than an exact solve costs."""
    size = len(square)
    with ctx.workprec(_SCREENING_BITS):
        for side, (others, sign) in zip((square, square.T), sides, strict=True):
            weights = arb_mat(side.tolist()).solve(arb_mat(size, 1, [1] * size), nonstop=True)
            payoffs = arb_mat(len(others), size, others.ravel().tolist()) * weights
            if any(weight < 0 for weight in weights.entries()):
                return True
            if any(sign * (payoff - 1) > 0 for payoff in payoffs.entries()):
                return True
    return False


def _is_beaten(weights: list[fmpz], level: fmpz, others: Integers, sign: int) -> bool:
    """Whether the weights give one of the other rows more (1) or less (-1) than the level."""
    if others.size and int(others.max()).bit_length() < _FLOAT_BITS:
        # No term is negative, so rounding errors are far below this margin.
        cut = max(0, level.bit_length() - _FLOAT_BITS - 128)
        below = int(level >> cut)
        shares = np.array([int(weight >> cut) / below for weight in weights])
        others = others[sign * (others.astype(float) @ shares - 1) > -1e-9]
    if not len(others):
        return False
    payoffs = fmpz_mat(others.tolist()) * fmpz_mat(len(weights), 1, weights)
    return any(sign * (payoff - level) > 0 for payoff in payoffs.entries())


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """Fraction copies a Rational's terms without reducing them again."""

    numerator: int
    denominator: int


def _fractions(numerators: list[fmpz], denominator: fmpz) -> list[Fraction]:
    """One long gcd serves all: whatever cancels in any of them divides their product."""
    product = fmpz(1)
    for numerator in filter(None, numerators):
        product = product * numerator % denominator
    shared, below = product.gcd(denominator), int(denominator)
    commons = (int(shared.gcd(numerator)) if numerator else below for numerator in numerators)
    return [
        Fraction(cast(numbers.Rational, _LowestTerms(int(numerator) // common, below // common)))
        for numerator, common in zip(numerators, commons, strict=True)
    ]
