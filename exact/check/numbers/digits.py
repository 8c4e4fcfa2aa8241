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
from importlib import import_module
from typing import TYPE_CHECKING

from ..core.numerals import FREE, Box, parse_integer, read_rational
from ..core.outcomes import Undecided
from ..core.shapes import Json, read_list, read_text
from ..core.work import MAX_DIGITS, spend
from .enclosures import Enclosure
from .words import Known, listing

if TYPE_CHECKING:
    from .algebraic import Real


DECIMAL = re.compile(r"(-?)([0-9]+)(?:\.([0-9]*))?(\.\.\.)?(?:e(-?[0-9]{1,6}))?(%?)")
_ORDER = ("proved", "rounded", "undecided", "refuted")
_ZERO = Fraction(0)


def compare(number: "Real", level: Fraction) -> int:
    """The sign of the number less the level."""
    if isinstance(number, int | Fraction):
        return (number > level) - (number < level)
    return number.compare(level)


def worst(verdicts: Iterable[str]) -> str:
    """The verdict on a claim made of these parts."""
    return max(verdicts, key=_ORDER.index, default="proved")


@dataclass(frozen=True)
class Digits:
    """A printed number: its text, its face value, and its precision."""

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

    def verdict(self, number: Known) -> str:
        """On the claim that `number` is printed so. Rounding never reverses order."""
        if not isinstance(number, Enclosure):
            return self._verdict(number)
        ends = self._verdict(number.low), self._verdict(number.high)
        if "refuted" not in ends:
            return worst(ends)
        return "undecided" if self.meets(number.low, number.high) else "refuted"

    def _verdict(self, number: "Real") -> str:
        if number == self.value or not compare(number, self.value):
            return "proved"
        for end, inwards in zip(self.reach, (1, -1), strict=True):
            side = compare(number, end) * inwards
            if side < 0 or (side == 0 and abs(end - self.value) == self.unit):
                return "refuted"
        return "rounded"

    @property
    def is_zero(self) -> bool:
        """Is its face value 0?"""
        return not self.value

    def meets(self, low: Fraction, high: Fraction) -> bool:
        """Does some number of this closed range fit? If any does, the nearest does."""
        return self.verdict(min(max(self.value, low), high)) != "refuted"


def read_digits(node: Json, where: str) -> Digits:
    """A decimal, a rational, or a root."""
    if type(node) is not dict:
        return read_decimal(node, where)
    radicals = import_module(".radicals", __package__)  # few proofs need algebraic numbers
    root: Digits = radicals.read_irrational(node, where)
    return root


def read_decimal(node: Json, where: str) -> Digits:
    """A decimal, or a rational."""
    text = read_text(node, where)
    match = DECIMAL.fullmatch(text)
    if not match or match[0] == match[1] + match[2]:
        return Digits(text, read_rational(text, where), Fraction(0))
    if len(text) > MAX_DIGITS:
        raise Undecided(f"{where} has more than {MAX_DIGITS:,} digits")
    places = match[3] or ""
    exponent = int(match[5] or 0)
    spend(exponent**2)  # a few characters can spell a very long number
    power = exponent - len(places) - 2 * len(match[6])
    above, below = 10 ** max(power, 0), 10 ** max(-power, 0)
    value = Fraction(parse_integer(match[1] + match[2] + places) * above, below)
    return Digits(text, value, Fraction(above, below))


@dataclass(frozen=True)
class Figures:
    """Several printed numbers, such as a strategy's. An entry is None where it is left free."""

    entries: Sequence[Digits | None]

    @cached_property
    def box(self) -> Box:
        """Ranges that hold every probability with these digits."""
        return [entry.ends if entry else FREE for entry in self.entries]

    @property
    def has_negative(self) -> bool:
        """Is any entry printed below 0?"""
        return any(entry.value.numerator < 0 for entry in self.entries if entry)

    def verdict(self, numbers: Iterable[Known]) -> str:
        """On the claim that these numbers are printed so."""
        pairs = zip(self.entries, numbers, strict=True)
        return worst({e.verdict(number) for e, number in pairs if e and (number or not e.is_zero)})

    def __str__(self) -> str:
        return listing(["free" if entry is None else str(entry) for entry in self.entries])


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
