"""The decimal that an IEEE 754 double stands for, found from its 64 bits in whole numbers.

Lemma. The numbers that round to a double lie between the midpoints to its two neighbours, which
count only if its significand is even. The shortest decimals among them are the multiples of the
greatest power of ten that has any there.
"""

from functools import cache

FRACTION_BITS = 52
LEADING_ONE = 2**FRACTION_BITS
SIGN = 2**63
NOT_FINITE = 2047  # as an exponent
BIAS = 1075  # a double is its significand, times 2 to its exponent less this


def shortest_decimal(bits: int) -> tuple[int, int]:
    """Its digits, and their power of ten. Of several as short, the nearest; a tie goes to even."""
    exponent, fraction = divmod(bits % SIGN, LEADING_ONE)
    significand = fraction + LEADING_ONE if exponent else fraction
    if not significand:
        return 0, 0
    above, below, power = _quarter(max(exponent, 1))
    centre, is_open = 4 * significand * above, significand % 2
    gap_below = above if fraction == 0 and exponent > 1 else 2 * above
    low, high = -((gap_below - centre - is_open) // below), (centre + 2 * above - is_open) // below
    while high // 10 * 10 >= low:
        low, high, below, power = -(-low // 10), high // 10, below * 10, power + 1
    nearest, rest = divmod(centre, below)
    if 2 * rest + nearest % 2 > below:
        nearest += 1
    digits = min(max(nearest, low), high)
    return -digits if bits >= SIGN else digits, power


@cache
def _quarter(exponent: int) -> tuple[int, int, int]:
    """A quarter of the gap between such doubles, as a ratio to a smaller power of ten."""
    twos = exponent - BIAS - 2
    power = twos * 30103 // 100000 - 1
    return 2 ** max(twos, 0) * 10 ** max(-power, 0), 2 ** max(-twos, 0) * 10 ** max(power, 0), power
