"""Numbers for a reader, in theorems and verdicts."""

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from ..core.numerals import Rational, brief
from .enclosures import Enclosure

if TYPE_CHECKING:
    from .algebraic import Real
    from .enclosures import Enclosure

Known: TypeAlias = "Real | Enclosure"


_READABLE = 12  # characters


def with_size(number: Rational) -> str:
    """As `brief`, with a decimal beside a fraction that is too long to size up."""
    spelling = brief(number)
    if number.denominator == 1 or len(spelling) <= _READABLE:
        return spelling
    top, bottom = number.numerator, number.denominator
    places = 30 + (bottom.bit_length() - top.bit_length()) * 30103 // 100000
    digits = top * 10 ** max(places, 0) // (bottom * 10 ** max(-places, 0))
    context = Context(prec=10, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return f"{spelling} (about {context.scaleb(digits, -places).normalize(context):g})"


def sized(number: Known) -> str:
    """Any number for a reader, with a decimal beside a long fraction."""
    return with_size(number) if isinstance(number, int | Fraction) else str(number)


def listing(numbers: Sequence[str]) -> str:
    """In full if there are few; otherwise by position, without the commonest of 0 and "free"."""
    if len(numbers) <= 12:
        return f"({', '.join(numbers)})"
    usual = max(("0", "free"), key=numbers.count)
    others = [f"#{k}={number}" for k, number in enumerate(numbers, 1) if number != usual]
    rest = f"{len(others) - 12:,} more as stated" if len(others) > 12 else f"the rest {usual}"
    return f"({', '.join([*others[:12], rest])})"


def numbers_words(numbers: Iterable[Known]) -> str:
    """Several numbers, for a reader."""
    return listing([sized(number) if number else "0" for number in numbers])
