"""A real number that is proved only to lie in an interval.

Lemma. Rounding never reverses order, so digits that both ends round to are the number's own.
"""

from dataclasses import dataclass
from fractions import Fraction

from ..core.numerals import brief, text


@dataclass(frozen=True)
class Enclosure:
    """The number is at least `low` and at most `high`."""

    low: Fraction
    high: Fraction

    def decimal(self, digits: int = 40) -> str:
        """The number to as many places as are proved, up to `digits`; empty if no digit is."""
        for places in range(digits, -1, -1):
            whole = round(self.low * 10**places)
            if whole == round(self.high * 10**places):
                if not whole:  # it would read as a proof that the number is 0
                    return "" if self.low or self.high else "0"
                spelling = text(abs(whole)).zfill(places + 1)
                point = len(spelling) - places
                return f"{'-' if whole < 0 else ''}{spelling[:point]}.{spelling[point:]}".rstrip(
                    "."
                )
        return ""

    def __str__(self) -> str:
        if decimal := self.decimal():
            return f"{decimal} (rounded; every digit is proved)"
        return f"between {brief(self.low)} and {brief(self.high)}"
