"""Numbers as an article prints them: a value, and the precision that its digits show."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Protocol

from exact.base.errors import InputError, quote
from exact.base.game import Raw
from exact.base.rationals import brief, parse_rational, plain_signs, to_rational
from exact.base.rationals import text as rational_text

_DOTS = re.compile(r"(?<=[0-9]) *(\.{2,}|…)(?= *%?$)")
_DECIMAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_DIGITS = re.compile(r"[-+]? *[0-9]*(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))? *(%?)")


class Comparable(Protocol):
    """A real number that compares exactly with fractions."""

    def __lt__(self, other: Fraction, /) -> bool: ...

    def __gt__(self, other: Fraction, /) -> bool: ...


@dataclass(frozen=True)
class Printed:
    text: str
    value: Fraction
    unit: Fraction  # of the last digit; 0 for an integer or a fraction, which is meant exactly

    def __str__(self) -> str:
        return self.text if len(self.text) <= 60 else f"{self.text[:40]}...{self.text[-10:]}"

    @cached_property
    def spelled(self) -> str:
        """As an audit's certificate holds it: the same digits, in plain characters."""
        if not self.unit:
            return rational_text(self.value)
        digits = _DOTS.sub("", plain := plain_signs(self.text))
        match = re.fullmatch(r"([-+]?) *([0-9]*)(\.[0-9]*)?(?:[eE]([-+]?[0-9]+))? *(%?)", digits)
        sign, whole, places, exponent, percent = match.groups("") if match else [""] * 5
        dots, power = "..." * (digits != plain), f"e{int(exponent)}" if exponent else ""
        return f"{sign.strip('+')}{whole or 0}{places}{dots}{power}{percent}"

    @cached_property
    def rounding(self) -> tuple[Fraction, Fraction]:
        """The closed range that rounds to these digits, whichever way ties go."""
        return self.value - self.unit / 2, self.value + self.unit / 2

    @cached_property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The range that rounds or truncates to these digits; open a whole unit away."""
        low, high = self.rounding
        negative = self.value < 0 or plain_signs(self.text).startswith("-")
        below = self.value - self.unit if self.value <= 0 else low
        return below, high if negative else self.value + self.unit

    @cached_property
    def ranges(self) -> tuple[tuple[Fraction, Fraction], ...]:
        """For a number that is not negative: `rounding`, and then `reach`."""
        return tuple((max(low, Fraction(0)), high) for low, high in (self.rounding, self.reach))

    def fit(self, number: Comparable) -> str | None:
        """One of "exact", "rounded" and "truncated", or None if these are not its digits."""
        if number == self.value:
            return "exact"
        if not (number < self.rounding[0] or number > self.rounding[1]):
            return "rounded"
        return "truncated" if number > self.reach[0] and number < self.reach[1] else None


def read_printed(raw: Raw) -> Printed:
    """Read `0.404762`, `50.4%`, `0.666...` or `17/42`. Python's floats show their shortest form."""
    if isinstance(raw, Printed):
        return raw
    if isinstance(raw, bool | list | dict):
        raise InputError(f"{quote(raw)} is not a number")
    if not isinstance(raw, str):
        number = Fraction(to_rational(raw))
        if hasattr(raw, "denominator"):
            return Printed(brief(number), number, Fraction(0))
    text = str(raw).strip()
    return (_read_decimal if _DECIMAL.fullmatch(text) else _read_text)(text)


def _read_text(text: str) -> Printed:
    digits = _DOTS.sub("", plain_signs(text))
    value = Fraction(parse_rational(digits))
    match = _DIGITS.fullmatch(digits)
    if match is None or (digits == plain_signs(text) and not any(match.groups())):
        return Printed(text, value, Fraction(0))
    places = len(match[1] or "") + 2 * len(match[3]) - int(match[2] or 0)
    return Printed(text, value, Fraction(10) ** -places)


# Strategies repeat their numbers. Other text is not kept, since it may hold a symbol.
_read_decimal = lru_cache(maxsize=256)(_read_text)
