"""The text of `--parameter`: `t=0..1`, `t=1/2`, a sweep's `t=0,1/2,1`, or several, with commas."""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from exact.base.errors import InputError, located, quote
from exact.base.game import Raw
from exact.base.rationals import parse_rational, plain_signs, text
from exact.base.symbols import NAME
from exact.numbers.spelling import without_latex
from exact.numbers.syntax import KEYWORDS

_USAGE = "write a symbol with its range, as t=0..1 or t=0..inf, or with a number, as t=1/2"
_RESERVED = (*KEYWORDS, "inf")
_INFINITE = (("-inf", "-oo", "-∞"), ("inf", "+inf", "oo", "∞"))


class Range(NamedTuple):
    """Closed, but for an end that is None: there it is unbounded."""

    low: Fraction | None
    high: Fraction | None


class Parameters(NamedTuple):
    """The symbols that range, and those that have numbers."""

    ranges: dict[str, Range]
    numbers: dict[str, list[Fraction]]  # more than one only in a sweep


def read_parameters(raw: Raw) -> Parameters:
    """The settings in the text, each of another symbol."""
    if not isinstance(raw, str):
        raise InputError(f"parameter must be text, not {quote(raw)}; {_USAGE}")
    found = Parameters({}, {})
    with located(f"--parameter {quote(raw)}"):
        for setting in re.split(r",(?=[^,=]*=)", raw):
            name, equals, given = (part.strip() for part in setting.partition("="))
            name = without_latex(name)
            if not equals or not re.fullmatch(NAME, name) or not name.isidentifier():
                raise InputError(_USAGE)
            if name in _RESERVED or len(name) > 40:
                raise InputError(f"{quote(name)} cannot name a symbol; choose another letter")
            if name in found.ranges or name in found.numbers:
                raise InputError(f"{name} is given twice")
            if ".." not in given:
                found.numbers[name] = [Fraction(parse_rational(n)) for n in given.split(",")]
            elif (ends := _read_range(given)).low is not None and ends.low == ends.high:
                found.numbers[name] = [ends.low]
            else:
                found.ranges[name] = ends
    return found


def _read_range(given: str) -> Range:
    ends = [end.strip() for end in plain_signs(given).split("..")]
    if len(ends) != 2 or not all(ends) or "..." in given:
        raise InputError(_USAGE)
    low, high = (
        None if end in infinite else Fraction(parse_rational(end))
        for end, infinite in zip(ends, _INFINITE, strict=True)
    )
    if low is not None and high is not None and low > high:
        raise InputError("the range is empty; put the smaller number first")
    return Range(low, high)


def each_setting(raw: str, limit: Callable[[int], None]) -> list[str]:
    """A sweep's settings, each with one number for each symbol."""
    ranges, numbers = read_parameters(raw)
    if ranges:
        raise InputError("a sweep takes a list of numbers, as t=0,1/2,1; `solve` takes a range")
    limit(prod(map(len, numbers.values())))
    choices = ([f"{name}={text(n)}" for n in dict.fromkeys(own)] for name, own in numbers.items())
    return list(map(",".join, product(*choices)))
