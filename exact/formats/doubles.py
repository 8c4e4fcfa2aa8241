"""Long decimals in a file, which a program may have printed from doubles."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice

from exact.base.errors import InputError, Undecided, quote
from exact.base.floats import SHORT_DIGITS, denoised, meanings, significant_digits
from exact.base.game import Raw
from exact.base.rationals import decimal_text, text
from exact.base.tables import shortest_digits

MAX_TABLE_DIGITS = 100_000_000
_NUMBER = re.compile(r"(?<![\w.])[0-9]*+\.[0-9]++(?:[eE][-+]?[0-9]{1,3})?+(?![0-9])")
_WHOLE = re.compile(r"(?<![\w.])[0-9]{1,15}(?![\w.])")
_EXPONENT = re.compile(r"[eE](?<=[0-9.][eE])[-+]?0*([0-9]{3,5}|100000)(?![0-9])")
_AS_ZEROS = str.maketrans("123456789", "0" * 9, ".")
# Keys of labels, and of chances, which have a rule of their own.
_NO_PAYOFFS = ("row_labels", "column_labels", "rows", "columns", "index", "start", "next")
_SAMPLE = 100
_MAX_LENGTH = 100  # of any program's print of a double

Respell = Callable[[str], str]


class NoisyDigits(InputError):
    """Long decimals may be short numbers with a float's noise."""


def respelling(payoffs: str, floats: bool | None) -> Respell | None:
    """What rewrites a cell's long decimals as the numbers meant; None if all count as they stand.

    `payoffs` is all of a game's, with decimal points. Noise stops the reading, unless `floats`
    says what to do with it.
    """
    if floats is False or "0" * (SHORT_DIGITS + 1) not in payoffs.translate(_AS_ZEROS):
        return None
    if not floats and _are_shortest_prints(payoffs):
        return None
    spellings = dict.fromkeys(_NUMBER.findall(payoffs))
    doubles = {each: float(each) for each in spellings if len(each) > SHORT_DIGITS + 1}
    odd = [each for each, double in doubles.items() if each != repr(double)]
    if floats:
        doubles = {each: x for each, x in doubles.items() if 1e-300 < x < 1e300}
    elif not all(_is_print(each, doubles[each]) for each in odd):
        return None
    meant = meanings(doubles.values(), must_be_short=not floats)
    if meant is None:
        meant = _without_noise(doubles, payoffs, floats)
    new = {each: shortest_digits(doubles[each]) for each in odd if each in doubles}
    new |= {each: _shortest_text(meant[x]) for each, x in doubles.items() if x in meant}
    if not new:
        return None
    return lambda cell: new.get(cell) or _NUMBER.sub(lambda n: new.get(n[0], n[0]), cell)


def _are_shortest_prints(payoffs: str) -> bool:
    """Does a large table start with doubles that mean only themselves, each in its own digits?"""
    sample = [number[0] for number in islice(_NUMBER.finditer(payoffs), 10 * _SAMPLE)]
    if len(sample) < 10 * _SAMPLE or any(each != repr(float(each)) for each in sample):
        return False
    return 2 * sum(denoised(float(each), 0) is None for each in sample[:_SAMPLE]) > _SAMPLE


def respelled(node: Raw, floats: bool | None) -> Raw:
    """Nested lists and objects of spellings, with their payoffs as `respelling` rewrites them."""
    respell = respelling(" ".join(_payoffs_in(node)), floats)
    return _mapped(node, respell) if respell else node


def _payoffs_in(node: Raw) -> Iterator[str]:
    if isinstance(node, list | tuple) and set(map(type, node)) <= {str, int}:
        yield " ".join(map(str, node))
    elif isinstance(node, list | tuple):
        for item in node:
            yield from _payoffs_in(item)
    elif isinstance(node, dict):
        yield from _payoffs_in([item for key, item in node.items() if key not in _NO_PAYOFFS])
    elif isinstance(node, str):
        yield node


def _mapped(node: Raw, respell: Respell) -> Raw:
    if isinstance(node, list | tuple):
        return type(node)(_mapped(item, respell) for item in node)
    if isinstance(node, dict):
        return {k: item if k in _NO_PAYOFFS else _mapped(item, respell) for k, item in node.items()}
    return respell(node) if isinstance(node, str) else node


def with_digits(node: Raw) -> Raw:
    """Lists, an array or a DataFrame, with each float as its shortest decimal."""
    if hasattr(node, "iloc"):
        return node.map(with_digits)
    if isinstance(node, list | tuple):
        return type(node)(map(with_digits, node))
    if getattr(node, "ndim", 0) and node.dtype.kind == "f":
        import numpy as np

        return np.array(with_digits(list(node.__array__())))
    return shortest_digits(node) if isinstance(node, float) else node


def _is_print(spelling: str, double: float) -> bool:
    """Are these the double's own digits? Others were typed, or computed in higher precision."""
    if len(spelling) > _MAX_LENGTH or double == float("inf"):
        return False
    if spelling == f"{double:.18e}":  # as numpy.savetxt has it
        return True
    digits = Decimal(spelling)
    places = max(significant_digits(digits) - 1, 0)
    return digits in (Decimal(f"{double:.{places}e}"), Decimal(repr(double)))


def _without_noise(
    doubles: dict[str, float], payoffs: str, floats: bool | None
) -> dict[float, Fraction]:
    is_small = len(doubles) <= _SAMPLE
    if not (floats or is_small or any(denoised(x, 0) for x in islice(doubles.values(), _SAMPLE))):
        return {}  # finding the scale would take another pass over a large table
    sizes = (float(each) for pattern in (_NUMBER, _WHOLE) for each in pattern.findall(payoffs))
    meaning = partial(denoised, scale=min(max(sizes), 1e300))
    meant = meanings(doubles.values(), meaning, must_be_short=not floats)
    if floats:
        return meant or {x: n for x in doubles.values() if (n := meaning(x)) is not None}
    for spelling, double in doubles.items():
        if meant and float(meant[double]) != double:
            raise NoisyDigits(
                f"{quote(spelling)} may be {_shortest_text(meant[double])} with a float's rounding "
                "noise, or be meant digit for digit; add --floats to remove such noise, "
                "or --no-floats to keep the digits"
            )
    return {}


def _shortest_text(number: Fraction) -> str:
    decimal = decimal_text(number, SHORT_DIGITS + 3)
    return decimal if Fraction(decimal) == number else text(number)


def limit_exponents(source: str) -> None:
    """A few characters such as 1e99999 stand for a great many digits."""
    if "e" in source or "E" in source:
        digits = sum(map(int, _EXPONENT.findall(source)))
        if digits > MAX_TABLE_DIGITS:
            raise Undecided(
                f"written out, the numbers have {digits:,} digits in all, "
                f"which is past the limit of {MAX_TABLE_DIGITS:,}"
            )
