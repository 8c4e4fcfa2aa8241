"""Users' numbers in, exactly; and exact numbers out, for people."""

import numbers
import re
import sys
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Any

from exact.base.detail import is_full
from exact.base.errors import InputError, Undecided, quote
from exact.base.floats import as_double, plain
from exact.base.symbols import read_symbolic, require_one_reading
from exact.check.core import numerals
from exact.check.core.numerals import Rational, parse_integer

__all__ = [
    "MAX_DIGITS",
    "Rational",
    "brief",
    "decimal_spelling",
    "decimal_text",
    "parse_rational",
    "plain_signs",
    "simplest",
    "text",
    "to_rational",
    "with_decimal",
    "with_size",
]

MAX_DIGITS = 100_000
_MAX_BITS = 332_193  # the length of 10**MAX_DIGITS
_LONG_BITS = 2000
_READABLE = 12  # characters

_SPACES = "\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "‐": "-", "‑": "-", "＋": "+", "⁄": "/", "∕": "/", "％": "%"}
    | dict.fromkeys(_SPACES, " ")
)
_DECIMAL = re.compile(r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))?")
_MIXED = re.compile(r"([0-9]+) +([0-9]+ */ *[0-9]+)")
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅛": "1/8", "⅜": "3/8"}


def plain_signs(spelling: str) -> str:
    """Typographic minus signs, slashes and spaces, as ASCII."""
    return spelling if spelling.isascii() else spelling.translate(_SIGNS)


def parse_rational(spelling: str) -> Rational:
    """Read `+1`, `-0.25`, `3/4`, `1 1/2`, `1e-3` or `40%`. Whole numbers come back as `int`."""
    if "e" in spelling or "E" in spelling:
        require_one_reading(spelling)
    try:
        return _parse_plain(spelling)
    except InputError as error:
        cause = str(error)
    return read_symbolic(spelling, cause)


def _parse_plain(spelling: str) -> Rational:
    body = plain_signs(spelling).strip()
    sign = -1 if body.startswith("-") else 1
    if body.startswith(("+", "-")):
        body = body[1:].lstrip()
    if body.isascii() and body.isdigit() and len(body) < 100:
        return sign * int(body)
    divisor = 100 if body.endswith("%") else 1
    body = body.removesuffix("%").rstrip()
    whole = 0
    if "/" in body and (mixed := _MIXED.fullmatch(body)):
        whole, body = _parse_decimal(mixed[1], spelling)[0], mixed[2]
    above, slash, below = _VULGAR.get(body, body).partition("/")
    numerator, denominator = _parse_decimal(above.strip(), spelling)
    if slash:
        top, bottom = _parse_decimal(below.strip(), spelling)
        if top == 0:
            raise InputError(f"{quote(spelling)} divides by zero")
        numerator, denominator = numerator * bottom, denominator * top
    return _within_limit(sign * (numerator + whole * denominator), denominator * divisor)


def _parse_decimal(body: str, spelling: str) -> tuple[int, int]:
    match = _DECIMAL.fullmatch(body)
    if match is None:
        raise InputError(f"{quote(spelling)} is not a number")
    whole, places, exponent = match[1], match[2] or "", match[3] or "0"
    if len(whole + places) > MAX_DIGITS + 1 or len(exponent) > 20:
        raise _too_long(quote(spelling))
    shift = int(exponent) - len(places)
    if abs(shift) > MAX_DIGITS:
        raise _too_long(quote(spelling))
    return parse_integer(whole + places) * 10 ** max(shift, 0), 10 ** max(-shift, 0)


def _too_long(number: str) -> Undecided:
    return Undecided(f"{number} is past the limit of {MAX_DIGITS:,} digits")


def _within_limit(numerator: int, denominator: int) -> Rational:
    if max(numerator.bit_length(), denominator.bit_length()) > _MAX_BITS:
        raise _too_long("a number")
    if denominator == 1:
        return numerator
    number = Fraction(numerator, denominator)
    return number.numerator if number.denominator == 1 else number


def to_rational(number: Any) -> Rational:
    """Any number that Python users have to hand. A float counts as a table of its own."""
    if type(number) is Fraction and 1 < number.denominator < 2**64 - abs(number.numerator):
        return number  # short, and already in lowest terms
    if isinstance(number, str):
        return parse_rational(number)
    if isinstance(number, numbers.Rational):  # with NumPy's integers and SymPy's rationals
        return _within_limit(int(number.numerator), int(number.denominator))
    if (double := as_double(number)) is not None:
        meant = plain(double) if isinstance(double, float) else None
        return parse_rational(decimal_spelling(double)) if meant is None else to_rational(meant)
    name = type(number).__name__
    if name in ("fmpz", "fmpq"):
        return _within_limit(int(number.numerator), int(number.denominator))
    if name == "bool":  # NumPy's
        return int(number)
    return read_symbolic(number, f"{quote(number)} is not a rational number")


def decimal_spelling(number: float | Decimal) -> str:
    """The digits of a decimal, or a double's shortest, whatever a subclass would print."""
    return float.__repr__(number) if isinstance(number, float) else Decimal.__str__(number)


def text(number: Rational) -> str:
    """As certificates spell it. Once a solver has loaded FLINT, that writes long numbers faster."""
    if number.denominator.bit_length() < _LONG_BITS or "flint" not in sys.modules:
        return numerals.text(number)
    from flint import fmpz

    return f"{fmpz(number.numerator)}/{fmpz(number.denominator)}"


def decimal_text(number: Rational, digits: int = 10) -> str:
    """The number rounded to significant digits. Floats would overflow on our inputs."""
    if number == 0:
        return "0"
    size = abs(Fraction(number))
    exponent = (size.numerator.bit_length() - size.denominator.bit_length() - 1) * 30103 // 100000
    exponent -= 1
    while size >= Fraction(10) ** (exponent + 1):
        exponent += 1
    mantissa = text(round(size / Fraction(10) ** (exponent + 1 - digits)))
    if len(mantissa) > digits:
        exponent += 1
    mantissa = mantissa.rstrip("0")
    sign = "-" if number < 0 else ""
    if not -6 <= exponent < digits:
        return f"{sign}{mantissa[0]}.{mantissa[1:]}".rstrip(".") + f"e{exponent}"
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{mantissa}"
    whole, places = mantissa[: exponent + 1].ljust(exponent + 1, "0"), mantissa[exponent + 1 :]
    return f"{sign}{whole}.{places}".rstrip(".")


def brief(number: Rational) -> str:
    """The number for a reader: very long digit strings lose their middle, except in full."""
    return text(number) if is_full() else numerals.brief(number)


def with_size(number: Rational) -> str:
    """As `brief`, with a decimal beside a fraction that is too long to size up."""
    spelling = brief(number)
    return with_decimal(number) if len(spelling) > _READABLE and "/" in spelling else spelling


def with_decimal(number: Rational) -> str:
    """`296/51 ≈ 5.803921569`, `9/5 = 1.8`, or just `2`."""
    exactly, decimal = brief(number), decimal_text(number)
    if number.denominator == 1 and exactly == text(number):
        return exactly
    return f"{exactly} {'=' if Fraction(Decimal(decimal)) == number else '≈'} {decimal}"


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator in a closed range, by continued fractions."""
    terms = []
    while ceil(low) > high:
        whole = floor(low)
        terms.append(whole)
        low, high = 1 / (high - whole), 1 / (low - whole)
    result = Fraction(ceil(low))
    for whole in reversed(terms):
        result = whole + 1 / result
    return result


def as_fraction(number: Any) -> Fraction:
    """From an exact rational of FLINT's or SymPy's, or an integer."""
    return Fraction(int(number.numerator), int(number.denominator))
