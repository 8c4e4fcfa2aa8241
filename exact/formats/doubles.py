"""Decimals that a program printed from binary floats, and the fractions that they stood for."""

import re
from fractions import Fraction
from itertools import islice
from math import nextafter

from exact.base.errors import Undecided, quote
from exact.base.rationals import Rational, simplest, text
from exact.formats.notices import warn

MAX_TABLE_DIGITS = 100_000_000

_LONG = 15  # significant digits; R and spreadsheets cut a double to this many
_SHORT_DENOMINATOR = 10**5  # so short that a long decimal does not meet it by chance
_PLACES = re.compile(r"[.,][0-9]{13,40}(?![0-9])(?:[eE][-+]?[0-9]{1,2}(?![0-9]))?")
_EXPONENT = re.compile(r"[eE](?<=[0-9.][eE])[-+]?0*([0-9]{3,5}|100000)(?![0-9])")
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_SAMPLE = 300


def as_meant(number: Rational) -> Rational:
    """A long decimal as the simplest fraction that gives the same double; else the number."""
    digits, size = _significant_digits(number), abs(Fraction(number))
    if digits < _LONG or not Fraction(1, 10**300) < size < 2**53:
        return number
    double = float(size)
    # The ends, halfway to the neighbours, have longer denominators than the double itself.
    low, high = ((Fraction(double) + Fraction(nextafter(double, to))) / 2 for to in (0, 2.0**54))
    meant = simplest(low, high)
    if digits == _LONG and meant.denominator > _SHORT_DENOMINATOR:
        short = size.limit_denominator(_SHORT_DENOMINATOR)
        meant = short if f"{float(short):.{_LONG}g}" == f"{double:.{_LONG}g}" else meant
    return meant if number > 0 else -meant


def _significant_digits(number: Rational) -> int:
    """Zero for a whole number, and for a fraction that is no decimal."""
    places = min(number.denominator.bit_length(), 400)
    scaled, rest = divmod(abs(number.numerator) * 10**places, number.denominator)
    return 0 if rest or places == 1 else len(text(scaled).rstrip("0"))


def warn_of_noise(source: str) -> None:
    """Point out a long decimal that is a short fraction in disguise."""
    if "0" * 13 not in source.translate(_AS_ZEROS):  # several times faster than the search below
        return
    for places in islice(_PLACES.finditer(source), _SAMPLE):
        before = source[max(0, places.start() - 20) : places.start()]
        spelling = before[len(before.rstrip("0123456789")) :] + places[0]
        number = Fraction(spelling.replace(",", "."))
        if (meant := as_meant(number)) != number and _is_short(meant):
            warn(
                f"{quote(spelling)} looks like {text(meant)} with a float's rounding noise, "
                "and was read digit for digit; add --floats to read such decimals as fractions"
            )
            return


def _is_short(number: Rational) -> bool:
    return abs(number.numerator) * number.denominator < _SHORT_DENOMINATOR**2


def limit_exponents(source: str) -> None:
    """A few characters such as 1e99999 stand for a great many digits."""
    if "e" in source or "E" in source:
        digits = sum(map(int, _EXPONENT.findall(source)))
        if digits > MAX_TABLE_DIGITS:
            raise Undecided(
                f"written out, the numbers have {digits:,} digits in all, "
                f"which is past the limit of {MAX_TABLE_DIGITS:,}"
            )
