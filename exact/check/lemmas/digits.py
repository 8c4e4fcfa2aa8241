"""Numbers as an article prints them.

An integer or a fraction is meant exactly. A decimal stands for each number that rounds to it, with
ties going either way, or that gives it when truncated towards 0.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

from ..core.numerals import parse_integer, read_rational
from ..core.outcomes import Undecided
from ..core.shapes import Json, read_text
from ..core.work import MAX_DIGITS
from .algebraic import Real, compare

DECIMAL = re.compile(r"(-?)([0-9]+)(?:\.([0-9]*))?(\.\.\.)?(?:e(-?[0-9]{1,6}))?(%?)")


@dataclass(frozen=True)
class Digits:
    text: str
    value: Fraction
    unit: Fraction  # of the last digit; 0 for a number that is meant exactly

    @property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The ends of what fits. An end that is a whole unit from the value is left out."""
        below = self.unit if self.value <= 0 else self.unit / 2
        above = self.unit / 2 if self.text.startswith("-") else self.unit
        return self.value - below, self.value + above

    def verdict(self, number: Real) -> str:
        """On the claim that `number` is printed so."""
        if not compare(number, self.value):
            return "proved"
        for end, inwards in zip(self.reach, (1, -1), strict=True):
            side = compare(number, end) * inwards
            if side < 0 or (side == 0 and abs(end - self.value) == self.unit):
                return "refuted"
        return "rounded"


def read_digits(node: Json, where: str) -> Digits:
    text = read_text(node, where)
    if not (match := DECIMAL.fullmatch(text)) or match[0] == match[1] + match[2]:
        return Digits(text, read_rational(text, where), Fraction(0))
    if len(text) > MAX_DIGITS:
        raise Undecided(f"{where} has more than {MAX_DIGITS:,} digits")
    places = match[3] or ""
    unit = Fraction(10) ** (int(match[5] or 0) - len(places) - 2 * len(match[6]))
    return Digits(text, parse_integer(match[1] + match[2] + places) * unit, unit)
