"""Numbers as an article prints them.

An integer or a fraction is meant exactly. A decimal stands for each number that rounds to it, with
ties going either way, or that gives it when truncated towards 0.

Lemma. A probability with given digits is at most half a unit of the last digit below them, and
less than a whole unit above. Those ranges are the digits' box. One that is left free is in [0, 2).
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..core.numerals import parse_integer, read_rational, with_size
from ..core.outcomes import Undecided
from ..core.shapes import Json, read_list, read_text
from ..core.work import MAX_DIGITS, spend
from .algebraic import Real, Root, compare, read_root, same
from .boxes import Box

DECIMAL = re.compile(r"(-?)([0-9]+)(?:\.([0-9]*))?(\.\.\.)?(?:e(-?[0-9]{1,6}))?(%?)")
_ORDER = ("proved", "rounded", "undecided", "refuted")
_ZERO = Fraction(0)
_ROOT_UNIT = Fraction(1, 10**40)
FREE = _ZERO, Fraction(2)


def worst(verdicts: Iterable[str]) -> str:
    return max(verdicts, key=_ORDER.index, default="proved")


@dataclass(frozen=True)
class Digits:
    text: str
    value: Fraction
    unit: Fraction  # of the last digit; 0 for a number that is meant exactly

    @cached_property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The ends of what fits. An end that is a whole unit from the value is left out."""
        below = self.unit if self.value <= 0 else self.unit / 2
        above = self.unit / 2 if self.text.startswith("-") else self.unit
        return self.value - below, self.value + above

    @cached_property
    def ends(self) -> tuple[Fraction, Fraction]:
        """A range of a box, which holds whatever fits and is not negative."""
        return max(self.reach[0], _ZERO), max(self.value + self.unit, _ZERO)

    def __str__(self) -> str:
        return self.text if len(self.text) <= 60 else f"{self.text[:30]}[...]{self.text[-20:]}"

    def verdict(self, number: Real) -> str:
        """On the claim that `number` is printed so."""
        if number == self.value or not compare(number, self.value):
            return "proved"
        for end, inwards in zip(self.reach, (1, -1), strict=True):
            side = compare(number, end) * inwards
            if side < 0 or (side == 0 and abs(end - self.value) == self.unit):
                return "refuted"
        return "rounded"

    @property
    def is_zero(self) -> bool:
        return not self.value

    def meets(self, low: Fraction, high: Fraction) -> bool:
        """Does some number of this closed range fit? If any does, the nearest does."""
        return self.verdict(min(max(self.value, low), high)) != "refuted"


@dataclass(frozen=True)
class Irrational(Digits):
    """A number that is meant exactly, such as a square root. `value` is less than a unit away."""

    root: Root

    @cached_property
    def reach(self) -> tuple[Fraction, Fraction]:
        return self.value - self.unit, self.value + self.unit

    @property
    def is_zero(self) -> bool:
        return False

    def verdict(self, number: Real) -> str:
        return "proved" if same(number, self.root) else "refuted"

    def meets(self, low: Fraction, high: Fraction) -> bool:
        return compare(self.root, low) >= 0 >= compare(self.root, high)

    def __str__(self) -> str:
        return str(self.root)


def read_digits(node: Json, where: str) -> Digits:
    if type(node) is not dict:
        return read_decimal(node, where)
    root = narrow = read_root(node, where)
    while narrow.high - narrow.low > _ROOT_UNIT / 4:
        narrow = narrow.narrowed(16)
    return Irrational("", round(narrow.low / _ROOT_UNIT) * _ROOT_UNIT, _ROOT_UNIT, root)


def read_decimal(node: Json, where: str) -> Digits:
    """A decimal, or a rational."""
    text = read_text(node, where)
    if not (match := DECIMAL.fullmatch(text)) or match[0] == match[1] + match[2]:
        return Digits(text, read_rational(text, where), Fraction(0))
    if len(text) > MAX_DIGITS:
        raise Undecided(f"{where} has more than {MAX_DIGITS:,} digits")
    places = match[3] or ""
    exponent = int(match[5] or 0)
    spend(exponent**2)  # a few characters can spell a very long number
    unit = Fraction(10) ** (exponent - len(places) - 2 * len(match[6]))
    return Digits(text, parse_integer(match[1] + match[2] + places) * unit, unit)


@dataclass(frozen=True)
class Figures:
    """Several printed numbers, such as a strategy's. An entry is None where it is left free."""

    entries: Sequence[Digits | None]

    @cached_property
    def box(self) -> Box:
        return [entry.ends if entry else FREE for entry in self.entries]

    @property
    def has_negative(self) -> bool:
        return any(entry.value.numerator < 0 for entry in self.entries if entry)

    def verdict(self, numbers: Iterable[Real]) -> str:
        """On the claim that these numbers are printed so."""
        pairs = zip(self.entries, numbers, strict=True)
        return worst({e.verdict(number) for e, number in pairs if e and (number or not e.is_zero)})

    def __str__(self) -> str:
        return listing(["free" if entry is None else str(entry) for entry in self.entries])


def listing(numbers: Sequence[str]) -> str:
    """In full if there are few; otherwise by position, without the commonest of 0 and "free"."""
    if len(numbers) <= 12:
        return f"({', '.join(numbers)})"
    usual = max(("0", "free"), key=numbers.count)
    others = [f"#{k}={number}" for k, number in enumerate(numbers, 1) if number != usual]
    rest = f"{len(others) - 12:,} more as stated" if len(others) > 12 else f"the rest {usual}"
    return f"({', '.join([*others[:12], rest])})"


def numbers_words(numbers: Iterable[Fraction]) -> str:
    return listing([with_size(number) if number else "0" for number in numbers])


def read_figures(node: Json, where: str, size: int) -> Figures:
    """A list of digits, with null for each that is left free."""
    entries, where = read_list(node, where, size), f"each of {where}"
    texts = dict.fromkeys(entry for entry in entries if type(entry) is str)
    known = {text: read_decimal(text, where) for text in texts}  # most entries are alike

    def read(entry: Json) -> Digits | None:
        if type(entry) is str:
            return known[entry]
        return None if entry is None else read_digits(entry, where)

    return Figures(list(map(read, entries)))
