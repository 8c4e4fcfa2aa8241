"""Binary floats, and the numbers that people meant by them.

A double is *plain* if a short decimal or fraction gives it, so short that a random double would
have one only once in some 10,000 times. Where all of a table's doubles are plain, and their
fractions have a short common denominator, it is those that were meant.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor, isfinite, isqrt, lcm, log10, ulp
from struct import pack, unpack
from typing import Any

SHORT_DIGITS = 12
_SINGLE_DIGITS = 6  # a decimal this short survives in a single float
_SINGLE_DENOMINATOR = 100  # of a fraction that a single float may stand for
_ODDS = 10_000
_MAX_COMMON_DENOMINATOR = 10**18
_NOISE = 2.0**-46  # relative: a few dozen roundings, or a print cut to 15 digits

Meaning = Callable[[float], Fraction | None]


def significant_digits(number: Decimal) -> int:
    """How many digits it has, less the zeros at the end."""
    return len(bytes(number.as_tuple().digits).rstrip(b"\0"))


def as_double(number: Any) -> float | Decimal | None:
    """Any library's float as the double that stands for it; None if this is no float.

    A decimal, or a float that is longer than a double, gives its digits.
    """
    if isinstance(number, float):
        return float(number)
    if isinstance(number, Decimal):
        return number
    if hasattr(number, "_mpf_") and type(number).__name__ in ("Float", "mpf"):
        return _from_mpmath(number)
    if getattr(getattr(number, "dtype", None), "kind", "") != "f" or number.shape:
        return None
    import numpy as np

    number = number[()]
    digits = Decimal(np.format_float_scientific(number, unique=True))
    if number.itemsize >= 8:
        return float(number) if float(number) == number else digits
    if number.itemsize == 4 and significant_digits(digits) > _SINGLE_DIGITS:
        simple = Fraction(float(number)).limit_denominator(_SINGLE_DENOMINATOR)
        if abs(simple) < 100 and type(number)(float(simple)) == number:
            return float(simple)
    return float(number) if float(number).is_integer() and abs(digits) < 2**53 else float(digits)


def singles_as_doubles(singles: Any) -> Any:
    """`as_double` of each entry of a NumPy array. Only the few that may be fractions take time."""
    import numpy as np

    distinct, which = np.unique(singles, return_inverse=True)
    with np.printoptions(legacy=False):
        doubles = np.fromiter(map(float, map(str, distinct)), float)
    widened, is_simple = distinct.astype(float), np.zeros(len(distinct), bool)
    for below in range(_SINGLE_DENOMINATOR // 2 + 1, _SINGLE_DENOMINATOR + 1):  # or a factor
        is_simple |= (np.rint(widened * below) / below).astype(np.float32) == distinct
    doubles[is_simple] = list(map(as_double, distinct[is_simple]))
    return doubles[which].reshape(singles.shape)


def _from_mpmath(number: Any) -> float | Decimal:
    from mpmath import libmp

    bits = getattr(number, "_prec", None) or number.context.prec
    if bits == 53 and float(number) == number:
        return float(number)
    spelling = libmp.to_str(number._mpf_, libmp.prec_to_dps(bits))
    return Decimal(spelling)


def shortest(double: float) -> Decimal:
    """The shortest decimal that gives the double. A whole number keeps all its digits."""
    digits = Decimal(float.__repr__(double))
    is_long = double.is_integer() and significant_digits(digits) > SHORT_DIGITS
    return Decimal(double) if is_long else digits


def _simple_fraction(double: float, error: float) -> Fraction | None:
    """The fraction within the error, if its denominator is too small to come so close by chance.

    By Legendre's theorem it is the last convergent of the continued fraction with one so small.
    """
    if not (most := isqrt(int(min(1 / (_ODDS * error), 1e30)))):
        return None
    above, below = double.as_integer_ratio()
    earlier, denominator = 0, 1
    while (rest := above % below) and (later := below // rest * denominator + earlier) <= most:
        above, below, earlier, denominator = below, rest, denominator, later
    if abs(double - round(double * denominator) / denominator) > 4 * error:
        return None
    return Fraction(round(Fraction(double) * denominator), denominator)


@lru_cache(100)  # a tree repeats its chances
def plain(double: float) -> Fraction | None:
    """The short decimal or fraction that gives this very double, if there is one."""
    if not isfinite(double):
        return None
    if double.is_integer() or float(f"{double:.{SHORT_DIGITS}g}") == double:
        return Fraction(shortest(double))
    fraction = _simple_fraction(double, ulp(double))
    return fraction if fraction and float(fraction) == double else None


def denoised(double: float, scale: float) -> Fraction | None:
    """As `plain`, allowing for arithmetic on numbers as large as `scale`, or for a single float."""
    number = plain(double)
    if number is not None or not isfinite(double):
        return number
    if 1e-30 < abs(double) < 1e30 and unpack("f", pack("f", double))[0] == double:
        single = Decimal(f"{double:.{_SINGLE_DIGITS}g}")
        if pack("f", float(single)) == pack("f", double):
            return Fraction(single)
    for size in (abs(double), scale):
        if not (error := size * _NOISE):
            continue
        places = -floor(log10(error * _ODDS)) - 1
        for near in (round(Fraction(double), places), _simple_fraction(double, error)):
            if near is not None and abs(near - Fraction(double)) <= error:
                return near
    return None


def meanings(
    doubles: Iterable[float], meaning: Meaning = plain, *, must_be_short: bool = True
) -> dict[float, Fraction] | None:
    """What each double stood for, if all have a meaning and share a short denominator."""
    found: dict[float, Fraction] = {}
    common = 1
    for double in doubles:
        if double not in found:
            if (number := meaning(double)) is None:
                return None
            found[double] = number
            common = lcm(common, _without_tens(number.denominator)) if must_be_short else 1
            if common > _MAX_COMMON_DENOMINATOR:
                return None
    return found


def _without_tens(denominator: int) -> int:
    """Decimals share a power of ten, whichever way the doubles are read."""
    for prime in (2, 5):
        while not denominator % prime:
            denominator //= prime
    return denominator
