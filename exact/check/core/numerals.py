"""Rationals as text, of any length, whatever limit the host program sets on `int` and `str`."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

from .outcomes import Rejected, Undecided
from .work import MAX_BITS, MAX_DIGITS, MAX_SCALED_BITS

Rational = int | Fraction
Vector = tuple[Fraction, ...]
# For each move, low <= probability < high; or exactly that probability, when the two are equal.
Box = list[tuple[Fraction, ...]]

SAFE_DIGITS = 640  # the lowest conversion limit that Python lets a program set
_ZERO = Fraction(0)
FREE = _ZERO, Fraction(2)  # the range of a probability that may be anything
CANONICAL = re.compile(r"(0|-?[1-9][0-9]*)(?:/([1-9][0-9]*))?")
_SHORT_INTEGERS = re.compile(r"(?:0,|-?[1-9][0-9]{0,599}+,)*+")


def are_short_integers(nodes: Collection[Any]) -> bool:
    """Whether each is an integer, spelled as a rational must be, that `int` can always read."""
    try:
        line = ",".join(nodes) + ","
    except TypeError:  # not all are strings
        return False
    return line.count(",") == len(nodes) and bool(_SHORT_INTEGERS.fullmatch(line))


@lru_cache(maxsize=64)  # a strategy repeats its long denominator
def parse_integer(digits: str) -> int:
    """As `int`, in halves where it is long."""
    if len(digits) <= SAFE_DIGITS:
        return int(digits)
    if digits[0] == "-":
        return -parse_integer(digits[1:])
    half = len(digits) // 2
    shift: int = 10**half
    return parse_integer(digits[:-half]) * shift + parse_integer(digits[-half:])


def integer_text(number: int) -> str:
    """As `str`, in halves where it is long."""
    if number.bit_length() <= 3 * SAFE_DIGITS:
        return str(number)
    if number < 0:
        return "-" + integer_text(-number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return integer_text(high) + integer_text(low).zfill(half)


def text(number: Rational) -> str:
    """The one spelling that certificates allow."""
    numerator = integer_text(number.numerator)
    return numerator + ("" if number.denominator == 1 else "/" + integer_text(number.denominator))


def brief(number: Rational) -> str:
    """The number for a reader, with the middle of very long digit strings left out."""
    parts = text(number).split("/")
    room = 40 if max(map(len, parts)) <= 40 else 25  # so that both halves are shortened alike
    return "/".join(
        part if len(part) <= room else f"{part[:5]}...{part[-4:]}({len(part.lstrip('-'))} digits)"
        for part in parts
    )


def read_rational(node: object, where: str) -> Fraction:
    """A rational in lowest terms, in a string."""
    if node == "0":  # most of a strategy
        return _ZERO
    if type(node) is not str or not (match := CANONICAL.fullmatch(node)):
        raise Rejected(f'{where} must be a rational in a string, such as "-3/4"')
    if len(node) > MAX_DIGITS:
        raise Undecided(f"{where} has more than {MAX_DIGITS:,} digits")
    denominator = parse_integer(match[2] or "1")
    number = Fraction(parse_integer(match[1]), denominator)
    if number.denominator != denominator or match[2] == "1":
        raise Rejected(f"{where} is not in lowest terms")
    return number


def as_integers(numbers: Collection[Rational]) -> tuple[list[int], int]:
    """Numerators over a common denominator: far faster to add and compare than Fractions."""
    common = 1
    for denominator in {number.denominator for number in numbers}:
        common = lcm(common, denominator)
        if common.bit_length() > min(MAX_BITS, MAX_SCALED_BITS // len(numbers)):
            raise Undecided("the numbers' common denominator is too long to work with")
    return [number.numerator * (common // number.denominator) for number in numbers], common
