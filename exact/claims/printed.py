"""Numbers as an article prints them: a value, and the precision that its digits show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import isfinite
from typing import Protocol

from exact.base.errors import InputError, quote
from exact.base.floats import as_double, plain, shortest
from exact.base.game import Raw
from exact.base.rationals import (
    Rational,
    brief,
    decimal_spelling,
    parse_rational,
    plain_signs,
    to_rational,
)
from exact.base.rationals import text as rational_text
from exact.base.symbols import symbols_in
from exact.check.core.shapes import Json
from exact.check.numbers.algebraic import read_real
from exact.check.numbers.digits import Digits, read_digits

_PLAIN = re.compile(r"[0-9]+(\.[0-9]+)?")
_DECIMAL = re.compile(
    r"(?P<about>[≈~])? *(?P<sign>[-+]?) *(?=\.?[0-9])(?P<whole>[0-9]*)(?P<places>\.[0-9]*?)??"
    r"(?P<dots> *(\.{2,}|…))?([eE](?P<exponent>[-+]?[0-9]+))?"
    r"(?P<late> *(\.{2,}|…))? *(?P<percent>%?)"
)
_WITH_DECIMAL = re.compile(r"([^≈]+?) *(?:≈ *([^≈]+)|\(about ([^≈()]+)\))")  # as we print it
_FORMULA = re.compile(r"sqrt|cbrt|[√∛^*]|[0-9)] *[-+/] *[0-9(]|\([-0-9]")
_USUAL_LENGTH = 100  # characters of a plain decimal that is read by a shorter way
_RANGE = re.compile(r"(?<!\.)(\.{3})?\.\.(?!\.) *[\w(]")  # of hands, in poker
_LONG = 10**14  # a last digit this many times smaller than the number is a double's


class Comparable(Protocol):
    """A real number that compares exactly with fractions."""

    def __lt__(self, other: Fraction, /) -> bool: ...

    def __gt__(self, other: Fraction, /) -> bool: ...


@dataclass(frozen=True)
class Printed:
    """A number as it was given, and the unit of its last digit, which is 0 if it is exact."""

    text: str
    value: Fraction
    unit: Fraction  # of the last digit; 0 for an integer or a fraction, which is meant exactly
    json_form: Json  # as an audit's certificate holds it: the same digits, in plain characters

    def __str__(self) -> str:
        return self.text if len(self.text) <= 60 else f"{self.text[:40]}...{self.text[-10:]}"

    @cached_property
    def rounding(self) -> tuple[Fraction, Fraction]:
        """The closed range that rounds to these digits, whichever way ties go."""
        return self.value - self.unit / 2, self.value + self.unit / 2

    @cached_property
    def digits(self) -> Digits:
        """The checker's reading, so that the two cannot differ."""
        if not self.unit:
            return Digits(self.json_form, self.value, self.unit)
        return read_digits(self.json_form, "a number")

    @property
    def is_irrational(self) -> bool:
        """Is it a root, given exactly?"""
        return isinstance(self.json_form, dict)

    @property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The range that rounds or truncates to these digits; open a whole unit away."""
        return self.digits.reach

    @cached_property
    def meant(self) -> Fraction:
        """The value; or for a program's long print of a double such as 1/3, that fraction."""
        (above, below), unit = self.value.as_integer_ratio(), self.unit
        is_long = 0 < _LONG * unit.numerator * below <= abs(above) * unit.denominator
        is_long = is_long and abs(above) < 2**53 * below
        return (is_long and not self.is_irrational and plain(float(self.value))) or self.value

    def at_face_value(self) -> "Printed":
        """The same number, meant exactly."""
        return self if self.is_irrational or not self.unit else exactly(self.value, self.text)

    @cached_property
    def ranges(self) -> tuple[tuple[Fraction, Fraction], ...]:
        """For a number that is not negative: `rounding`, and then `reach`."""
        return tuple((max(low, Fraction(0)), high) for low, high in (self.rounding, self.reach))

    def fit(self, number: Comparable) -> str | None:
        """One of "exact", "rounded" and "truncated", or None if these are not its digits."""
        if self.is_irrational:
            return "exact" if _is_root(number, self.json_form) else None
        if number == self.value:
            return "exact"
        if not (number < self.rounding[0] or number > self.rounding[1]):
            return "rounded"
        return "truncated" if number > self.reach[0] and number < self.reach[1] else None


def _is_root(number: Comparable, spelling: Json) -> bool:
    from exact.numbers.encoding import to_number

    return not isinstance(number, Fraction) and number == to_number(read_real(spelling, "a number"))


def exactly(number: Rational, text: str = "") -> Printed:
    """A number that is meant exactly."""
    return Printed(text or brief(number), Fraction(number), Fraction(0), rational_text(number))


def read_printed(raw: Raw) -> Printed:
    """Read `0.404762`, `50.4%`, `0.666...`, `17/42` or `(sqrt(5) - 1)/2`, or any Python number."""
    if isinstance(raw, Printed):
        return raw
    if type(raw) is float:
        return _read_float(raw)
    if isinstance(raw, str):
        return (_read_plain if _PLAIN.fullmatch(raw) else _read_text)(raw.strip())
    if isinstance(raw, bool | list | tuple | dict) or type(raw).__name__ == "bool":
        raise InputError(f"{quote(raw)} is not a number")
    if (double := as_double(raw)) is not None:
        return _read_float(double)
    if hasattr(raw, "free_symbols") and not raw.is_Rational and not raw.free_symbols:
        return _read_formula(raw)
    return exactly(to_rational(raw))


def _read_float(number: float | Decimal) -> Printed:
    """A float shows its shortest digits. Those of 3/7 end in 55, and stand for ...57."""
    is_huge = isinstance(number, float) and isfinite(number) and abs(number) >= 1e16
    printed = _read_text(f"{shortest(float(number)):.1f}" if is_huge else decimal_spelling(number))
    is_fraction = isinstance(number, float) and printed.meant is not printed.value
    if is_fraction and not printed.fit(printed.meant):
        places = len(rational_text(printed.unit.denominator)) - 1
        return _read_text(f"{round(printed.meant / printed.unit)}e-{places}")
    return printed


def _read_text(text: str) -> Printed:
    """Each part of the spelling is accounted for: what is no decimal is never taken for exact."""
    if len(text) < _USUAL_LENGTH and (usual := _PLAIN.fullmatch(text)) and usual[1]:
        unit = _last_place(len(usual[1]) - 1)
        return Printed(text, Fraction(int(text.replace(".", "")), unit.denominator), unit, text)
    if digits := _DECIMAL.fullmatch(plain_signs(text).strip()):
        return _read_decimal(text, digits.groupdict(""))
    if both := _WITH_DECIMAL.fullmatch(text):
        number, decimal = _read_text(both[1]), _read_text(both[2] or both[3])
        if not decimal.fit(number.value):
            raise InputError(f"in {quote(text)}, the two numbers differ; give one of them")
        return number
    try:
        return exactly(parse_rational(text), text)
    except InputError:
        if not _FORMULA.search(text) or _has_symbols(text):
            raise
    return _read_formula(text)


@cache
def _last_place(places: int) -> Fraction:
    return Fraction(1, 10**places)


def _has_symbols(text: str) -> bool:
    return bool(set(symbols_in(text)) - {"sqrt", "cbrt", "e", "E"})


def _read_decimal(text: str, parts: dict[str, str]) -> Printed:
    sign, places, exponent = parts["sign"].strip("+"), parts["places"], parts["exponent"]
    dots = "..." if parts["dots"] or parts["late"] else ""
    number = f"{sign}{parts['whole'] or 0}{places or ('.' if parts['about'] else '')}"
    value = Fraction(parse_rational(f"{number}e{exponent or 0}{parts['percent']}"))
    spelling = number + dots + (f"e{int(exponent)}" if exponent else "") + parts["percent"]
    if spelling.lstrip("-").isdigit():
        return exactly(value, text)
    shown = len(places[1:]) + 2 * len(parts["percent"]) - int(exponent or 0)
    return Printed(text, value, Fraction(10) ** -shown, spelling)


def _read_formula(raw: Raw) -> Printed:
    from exact.numbers.expressions import number_document

    spelling = number_document(raw)
    digits = read_digits(spelling, "a number")
    return Printed(str(raw), digits.value, digits.unit, spelling)


_read_plain = lru_cache(maxsize=256)(_read_text)  # strategies repeat their numbers


def has_rounded_formula(raw: Raw, with_symbols: bool) -> bool:
    """Is there a decimal within a formula, such as `0.1/0.3`? No last digit bounds its error."""
    if isinstance(raw, Mapping | list | tuple):
        parts = raw.values() if isinstance(raw, Mapping) else raw
        return any(has_rounded_formula(part, with_symbols) for part in parts)
    if hasattr(raw, "free_symbols"):
        return not raw.is_Float and "." in str(raw)
    for item in raw.split(",") if isinstance(raw, str) and "." in raw else ():
        if _RANGE.search(item):  # its ends are read one by one
            continue
        number = plain_signs(item).rpartition("=")[2].partition("≈")[0].partition("(about")[0]
        number = number.strip("()[] ")
        is_formula = with_symbols or not _has_symbols(number)
        if is_formula and re.search(r"(?<!\.)\.[0-9]", number) and not _DECIMAL.fullmatch(number):
            return True
    return False
