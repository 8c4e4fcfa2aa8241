"""Exact solutions of well-conditioned integer systems, at the speed of floating point.

This is Wan's iterative refinement. A float inverse gives the next few dozen bits of the solution,
and the residual stays exact because it is made of small integers: long entries are cut into limbs.
Continued fractions then find the denominator, which divides the determinant.
"""

from itertools import pairwise
from math import gcd, lcm, log, log2
from typing import Any, NamedTuple

import numpy as np
from flint import fmpz
from numpy.typing import NDArray

from exact.engine.dense.continued_fractions import nearest_denominator
from exact.engine.threads import one_blas_thread

Solved = tuple[list[fmpz], fmpz]  # numerators, and their positive denominator
_Floats = NDArray[np.float64]

_EXACT_BITS = 53  # floats add and multiply integers below this length without error
_LEAST_ACCURACY = 14  # bits
_SPARE_BITS = 128
_MAX_BITS = 4096  # of an entry; the work grows as the square of its length


class _System(NamedTuple):
    """A matrix S of positive integers. Its limbs are its digits in base 2^width, highest first."""

    limbs: _Floats
    width: int
    inverse: _Floats  # of S, in units of its highest limb
    step: int  # the bits in a digit of the solution
    height: int  # the solution's denominator has at most this many bits

    def transposed(self) -> "_System":
        return self._replace(limbs=self.limbs.transpose(0, 2, 1).copy(), inverse=self.inverse.T)


@one_blas_thread()
def solve_both_ways(square: NDArray[Any]) -> tuple[Solved, Solved] | None:
    """The exact x and y in S x = 1 and y S = 1, or None where floats are too coarse for S."""
    system = _prepare(square)
    right = system and _solve(system, fmpz(1))
    # The two denominators are nearly equal, so the second solution needs half as many bits.
    left = system and right and _solve(system.transposed(), right[1])
    return (right, left) if right and left else None


def _prepare(square: NDArray[Any]) -> _System | None:
    size, length = len(square), int(square.max()).bit_length()
    if length > _MAX_BITS:
        return None
    room = _EXACT_BITS - 1 - size.bit_length()  # for a limb and a digit together
    # A limb longer than the digit keeps the carries from piling up.
    count = -(-length // (room * 2 // 3))
    width = length if count == 1 else max(-(-length // count), room // 2 + 1)
    count = -(-length // width)
    limbs = _cut(square, width, count)
    floats = np.tensordot(_places(width, count), limbs, 1)
    try:
        inverse = np.linalg.inv(floats).astype(np.float64)
    except np.linalg.LinAlgError:
        return None
    probe = np.random.default_rng(0).uniform(-1, 1, size)
    errors = inverse @ (floats @ probe) - probe, probe @ floats @ inverse - probe
    error = np.abs(errors).max() + 2.0**-_EXACT_BITS
    if not error < 2.0**-_LEAST_ACCURACY:
        return None
    step = min((int(-log2(error)) - 3) // 2, room - width)
    height = int(np.linalg.slogdet(floats)[1] / log(2)) + size * width * (count - 1) + 2
    return _System(limbs, width, inverse, step, height - (count > 1 and _cancelled_bits(square)))


def _cancelled_bits(square: NDArray[Any]) -> int:
    """Cleared denominators leave a factor in each row's differences. Cramer's rule cancels most.

    With the first column taken from the rest, each of its determinants has two columns at most
    that lack the factors.
    """
    factors = [gcd(*(row - row[0]).tolist()) or 1 for row in square]
    return max(0, int(sum(map(log2, factors))) - 2 * lcm(*factors).bit_length())


def _cut(square: NDArray[Any], width: int, count: int) -> _Floats:
    """Long integers are slow, so each is first cut into machine words of two limbs."""
    if count == 1:
        return square.astype(np.float64)[None]
    limbs = np.empty((count + count % 2, *square.shape))
    for k in range(0, count, 2):
        word = ((square >> k * width) & (4**width - 1)).astype(np.int64)
        limbs[-1 - k], limbs[-2 - k] = word & (2**width - 1), word >> width
    return limbs[count % 2 :]


def _places(width: int, count: int) -> _Floats:
    return np.ldexp(1.0, -width * np.arange(count))


def _solve(system: _System, known: fmpz) -> Solved | None:
    """`known` is a likely factor of the denominator."""
    (count, size, _), height = system.limbs.shape, system.height
    norm = size << system.width * count
    wanted = 2 * height - known.bit_length() + norm.bit_length() + _SPARE_BITS
    steps = 2 * (wanted // (2 * system.step) + 1)
    if (digits := _refine(system, steps)) is None:
        return None

    # Now S·scaled = unit − residual, and no residual is above 4·norm. If denominator·scaled =
    # unit·numerators + e, then unit·(S·numerators − denominator) = −denominator·residual − S·e.
    # The bounds on the denominator and on e keep the right side below unit, so the left is zero.
    unit = fmpz(1) << (bits := steps * system.step)
    slack = unit // (8 * norm)
    denominator, found = known, []
    for number in _join(digits, system.step):
        product = number * denominator + slack
        error = (product & (unit - 1)) - slack
        if abs(error) > denominator << 32:  # too far from an integer to be rounding
            limit = max(1, (fmpz(1) << height) // denominator)
            denominator *= nearest_denominator(abs(error), unit, limit)
            product = number * denominator + slack
            error = (product & (unit - 1)) - slack
        found.append((product >> bits, abs(error), denominator))
    if denominator > slack or any(e * (denominator // d) > slack for _, e, d in found):
        return None
    return [numerator * (denominator // d) for numerator, _, d in found], denominator


def _refine(system: _System, steps: int) -> _Floats | None:
    """The solution's signed digits, or None if a float may have been rounded where it matters."""
    limbs, width, inverse, step, _ = system
    count, size, _ = limbs.shape
    places, base, ceiling = _places(width, count), 2.0**width, size * 2.0**width
    digits, residual = np.empty((steps, size)), np.zeros((count, size))
    residual[-1] = 1
    tops, shift, across = np.empty((steps, size)), 2.0**step, limbs.transpose(0, 2, 1)
    for done in range(0, steps, 2):
        # Reading the matrices is the cost, so each pass over them serves two digits.
        wanted, pair = inverse @ (shift * places @ residual), digits[done : done + 2]
        np.rint(wanted, out=pair[0])
        np.rint((wanted - pair[0]) * shift, out=pair[1])
        products = pair @ across
        for k in (0, 1):
            residual *= shift
            residual -= products[:, k]
            if count > 1:
                carries = np.rint(residual[1:] / base)
                residual[1:] -= carries * base
                residual[:-1] += carries
            tops[done + k] = residual[0]
    # With these bounds, no limb of a residual passes 2^53 on its way.
    is_exact = np.abs(digits).max() * ceiling <= 0.75 * 2**52 and np.abs(tops).max() <= ceiling / 2
    return digits if is_exact else None


def _join(digits: _Floats, step: int) -> list[fmpz]:
    """For each column, the number with those signed digits in base 2^step, highest first."""
    lowest_first = digits[::-1].astype(np.int64)
    for digit, higher in pairwise(lowest_first):
        higher += digit >> step
    # Only the highest digit now has a sign, and the low bits of the others stand side by side.
    numbers, length = [], step * (len(digits) - 1)
    for column in lowest_first.T:
        octets = column[:-1].astype("<i8").view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(octets, axis=1, count=step, bitorder="little")
        rest = int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")
        numbers.append(fmpz((int(column[-1]) << length) + rest))
    return numbers
