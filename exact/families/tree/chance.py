"""Chance's probabilities, which files often hold as rounded decimals."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from exact.base.errors import InputError
from exact.base.floats import SHORT_DIGITS, as_double
from exact.base.game import Raw
from exact.base.rationals import brief, decimal_spelling, simplest, to_rational, with_decimal
from exact.base.symbols import HoldsSymbol, or_unread
from exact.base.tables import without_floats

Chances = tuple[Fraction, ...]

_DECIMAL = re.compile(r"\+?([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?")
_FLOAT_NOISE = Fraction(1, 2**50)  # relative: a float's last digits may be several units out
_NOISY_MISS = Fraction(1, 10**12)
_SLIGHT_MISS = Fraction(1, 10_000)
_MANY_DIGITS = 6


def read_chances(given: Sequence[Raw], floats: bool | None = None) -> Chances:
    """A distribution. Rounded decimals count as the fractions that they evidently stand for."""
    chances = face_values(given)
    miss = abs(sum(chances, Fraction(-1)))
    if not miss and not any(chance.denominator > 10**SHORT_DIGITS for chance in chances):
        return chances
    errors = rounding_errors(given)
    if (miss or floats is not False) and (fractions := evident_fractions(chances, errors)):
        return fractions
    is_rounding = miss <= sum(errors)
    are_floats = floats or any(as_double(entry) is not None for entry in given)
    if (miss <= _NOISY_MISS and any(errors)) or not miss or (are_floats and miss <= _SLIGHT_MISS):
        # Scaling them all would give each node a long denominator of its own.
        largest = chances.index(max(chances))
        return (*chances[:largest], chances[largest] + 1 - sum(chances), *chances[largest + 1 :])
    advice = "write them as fractions, such as 1/3"
    if is_rounding and miss <= _SLIGHT_MISS:
        advice += ", or add --floats to give the difference to the largest"
    cause = "that may be rounding or a slip" if is_rounding else "rounding does not explain it"
    raise InputError(
        f"the probabilities sum to {with_decimal(sum(chances))}, not 1, and {cause}; {advice}"
    )


def face_values(given: Sequence[Raw]) -> Chances:
    """The probabilities exactly as given, none negative, whatever their sum."""
    chances = tuple(Fraction(to_rational(entry)) for entry in without_floats([list(given)])[0])
    if negative := [chance for chance in chances if chance < 0]:
        raise InputError(f"the probability {brief(negative[0])} is negative")
    return chances


def chances_or_formulas(given: Sequence[Raw], floats: bool | None = None) -> tuple[Raw, ...]:
    """As `read_chances`; but formulas are kept, to be checked once their range is known."""
    try:
        return read_chances(given, floats)
    except HoldsSymbol:
        return tuple(or_unread(to_rational, entry) for entry in given)


def evident_fractions(chances: Chances, errors: Sequence[Fraction]) -> Chances | None:
    """Fractions that round to these and sum to 1: all alike, or too simple to fit by chance."""
    shares = [(chance, error) for chance, error in zip(chances, errors, strict=True) if chance]
    if len(set(shares)) == 1 and abs(Fraction(1, len(shares)) - shares[0][0]) <= shares[0][1]:
        return tuple(Fraction(bool(chance), len(shares)) for chance in chances)
    fractions = tuple(simplest(p - e, p + e) for p, e in zip(chances, errors, strict=True))
    common = lcm(*(p.denominator for p, error in zip(fractions, errors, strict=True) if error))
    return fractions if sum(fractions) == 1 and 4 * max(errors) * common**2 <= 1 else None


def rounding_errors(given: Sequence[Raw]) -> list[Fraction]:
    """How far each may be from what it stands for. Beside longer decimals, 0.35 is exact."""
    digits, places = [], []
    for entry in given:
        double = as_double(entry)
        spelling = entry if double is None else decimal_spelling(double)
        is_decimal = isinstance(spelling, str) and re.search("[.eE]", spelling)
        match = _DECIMAL.fullmatch(spelling.strip()) if is_decimal else None
        digits.append(len((match[1] + match[2]).lstrip("0")) if match else 0)
        places.append(len(match[2]) - int(match[3] or 0) if match else 0)
    longest, finest, errors = max(digits), max(places), []
    for entry, count, place in zip(given, digits, places, strict=True):
        error = Fraction(0)
        if count and longest > 1 and (count >= min(longest, _MANY_DIGITS) or place == finest):
            error = max(Fraction(10) ** -place / 2, to_rational(entry) * _FLOAT_NOISE)
        errors.append(error)
    return errors
