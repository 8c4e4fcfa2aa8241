"""Chance's probabilities, which files often hold as rounded decimals."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, InputWarning
from exact.base.rationals import brief, parse_rational, simplest, text, to_rational, with_decimal
from exact.base.symbols import HoldsSymbol, or_unread

_DECIMAL = re.compile(r"\+?([0-9]*)\.([0-9]*)(?:[eE]([-+]?[0-9]+))?")
_FLOAT_NOISE = Fraction(1, 2**50)  # relative: a float's last digits may be several units out
_SLIGHT_MISS = Fraction(1, 10_000)
_MANY_DIGITS = 6


def read_chances(given: Sequence[Any]) -> tuple[tuple[Fraction, ...], str]:
    """A distribution; and how it was read, if it sums to 1 only once rounding is undone."""
    chances = tuple(Fraction(to_rational(entry)) for entry in given)
    if negative := [chance for chance in chances if chance < 0]:
        raise InputError(f"the probability {brief(negative[0])} is negative")
    if (total := sum(chances, Fraction(0))) == 1:
        return chances, ""
    spellings = [
        text(chance) if hasattr(entry, "denominator") else str(entry).strip()
        for entry, chance in zip(given, chances, strict=True)
    ]
    fitted = _fit(Counter(spellings), abs(total - 1))
    if fitted is None:
        raise InputError(
            f"the probabilities sum to {with_decimal(total)}, not 1, and rounding does not "
            "explain it; write them as fractions, such as 1/3"
        )
    changed = [entry for entry, chance in fitted.items() if chance != parse_rational(entry)]
    note = ", ".join(f"{entry[:40]} as {brief(fitted[entry])}" for entry in changed[:3])
    return tuple(fitted[entry] for entry in spellings), note + ", ..." * (len(changed) > 3)


def chances_or_formulas(given: Sequence[Any]) -> tuple[tuple[Any, ...], str]:
    """As `read_chances`; but formulas are kept, to be checked once their range is known."""
    try:
        return read_chances(given)
    except HoldsSymbol:
        return tuple(or_unread(to_rational, entry) for entry in given), ""


def warn_of_rounding(notes: Sequence[str]) -> None:
    """One warning for a whole tree, from the notes that `read_chances` gave."""
    if notes:
        others = f"; likewise at {len(notes) - 1:,} more" if len(notes) > 1 else ""
        warnings.warn(
            "chance probabilities miss 1 by rounding, and were read as the simplest fractions "
            f"that fit ({notes[0]}{others})",
            InputWarning,
            stacklevel=1,
        )


def _fit(counts: Counter[str], miss: Fraction) -> dict[str, Fraction] | None:
    """For each spelling, the simplest fraction that rounds to it and lets the rest make up 1."""
    ranges = _ranges(list(counts))
    least, most = (sum(counts[entry] * ranges[entry][end] for entry in counts) for end in (0, 1))
    if not least <= 1 <= most:
        return None
    fitted, left = {}, Fraction(1)
    for entry, count in counts.items():
        low, high = ranges[entry]
        least, most = least - count * low, most - count * high
        fitted[entry] = simplest(max(low, (left - most) / count), min(high, (left - least) / count))
        left -= count * fitted[entry]
    # Short decimals can nearly always be bent to fit, which would hide a slip of the pen.
    is_bent = len(counts) > 1 and any(fitted[entry] != simplest(*ranges[entry]) for entry in counts)
    return None if is_bent and miss > _SLIGHT_MISS else fitted


def _ranges(spellings: list[str]) -> dict[str, tuple[Fraction, Fraction]]:
    """What each may stand for. Beside longer decimals, a short one such as 0.35 is exact."""
    digits, places = {}, {}
    for entry in spellings:
        if match := _DECIMAL.fullmatch(entry):
            digits[entry] = len((match[1] + match[2]).lstrip("0"))
            places[entry] = len(match[2]) - int(match[3] or 0)
    longest, finest = max(digits.values(), default=0), max(places.values(), default=0)
    ranges = {}
    for entry in spellings:
        number, error = Fraction(parse_rational(entry)), Fraction(0)
        is_long = digits.get(entry, 0) >= min(longest, _MANY_DIGITS) or places.get(entry) == finest
        if number and longest > 1 and is_long:
            error = max(Fraction(10) ** -places[entry] / 2, number * _FLOAT_NOISE)
        ranges[entry] = number - error, number + error
    return ranges
