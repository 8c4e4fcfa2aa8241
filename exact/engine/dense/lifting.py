"""Exact solutions of well-conditioned integer systems, at the speed of floating point.

This is Wan's iterative refinement. A float inverse gives the next few dozen bits of the solution,
and the residual stays exact because it is made of small integers. Continued fractions then find
the denominator, which divides the determinant.
"""

from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpz
from numpy.typing import NDArray

from exact.engine.threads import one_blas_thread

Solved = tuple[list[fmpz], fmpz]  # numerators, and their positive denominator

_EXACT_BITS = 53  # floats add and multiply integers below this length without error
_SPARE_BITS = 128


@one_blas_thread()
def solve_both_ways(square: NDArray[Any]) -> tuple[Solved, Solved] | None:
    """The exact x and y in S x = 1 and y S = 1, or None where floats are too coarse for S."""
    if square.dtype == object:
        return None
    floats = square.astype(np.float64)
    norm = int(max(np.abs(floats).sum(axis=axis).max() for axis in (0, 1)))
    try:
        inverse = np.linalg.inv(floats)
    except np.linalg.LinAlgError:
        return None
    probe = np.random.default_rng(0).uniform(-1, 1, len(floats))
    errors = inverse @ (floats @ probe) - probe, probe @ floats @ inverse - probe
    error = np.abs(errors).max() + 2.0**-_EXACT_BITS
    if not error < 2**-14 or norm.bit_length() > _EXACT_BITS - 12:
        return None
    step = min(int(-np.log2(error)) - 3, _EXACT_BITS - 2 - norm.bit_length())
    height = int(np.linalg.slogdet(floats)[1] / np.log(2)) + 2
    right = _solve(floats, inverse, norm, step, height, fmpz(1))
    # The two denominators are nearly equal, so the second solution needs half as many bits.
    left = right and _solve(floats.T, inverse.T, norm, step, height, right[1])
    return (right, left) if right and left else None


def _solve(
    square: NDArray[Any], inverse: NDArray[Any], norm: int, step: int, height: int, known: fmpz
) -> Solved | None:
    """`known` divides the determinant, which has at most `height` bits."""
    steps = (2 * height - known.bit_length() + _SPARE_BITS) // step + 1
    digits, residual = np.empty((steps, len(square))), np.ones(len(square))
    for digit in digits:
        residual *= 2.0**step
        np.rint(inverse @ residual, out=digit)
        residual -= square @ digit
        if not (np.abs(digit).max() * norm < 2**_EXACT_BITS and np.abs(residual).max() <= 4 * norm):
            return None
    bits, scaled = steps * step, _join(digits, step)

    # Now S·scaled = 2^bits − residual. If denominator·scaled = 2^bits·numerators + e, then
    # 2^bits·(S·numerators − denominator) = −denominator·residual − S·e. The bounds on the
    # denominator and on e keep the right side below 2^bits, so the left side is zero.
    unit = fmpz(1) << bits
    slack = unit // (8 * norm)
    denominator, found = known, []
    for number in scaled:
        numerator, error = divmod(number * denominator + slack, unit)
        if abs(error - slack) > denominator << 32:  # too far from an integer to be rounding
            limit = max(1, (1 << height) // int(denominator))
            factor = Fraction(int(error - slack), int(unit)).limit_denominator(limit).denominator
            denominator *= factor
            numerator, error = divmod(number * denominator + slack, unit)
        found.append((numerator, abs(error - slack), denominator))
    if denominator > slack or any(e * (denominator // d) > slack for _, e, d in found):
        return None
    return [numerator * (denominator // d) for numerator, _, d in found], denominator


def _join(digits: NDArray[np.float64], step: int) -> list[fmpz]:
    """For each column, the number with those signed digits in base 2^step, highest first."""
    numbers: list[fmpz] = []
    for start in range(0, digits.shape[1], 64):  # a few columns at a time, to stay in the cache
        parts, width = digits[:, start : start + 64].astype(np.int64).astype(object), step
        while len(parts) > 1:
            odd = len(parts) % 2
            parts = np.concatenate((parts[:odd], (parts[odd::2] << width) + parts[odd + 1 :: 2]))
            width *= 2
        numbers += map(fmpz, parts[0])
    return numbers
