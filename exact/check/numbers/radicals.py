"""An irrational number that is printed exactly, among digits.

Lemma. What holds for every number within a unit of a nearby decimal holds for the root.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ..core.shapes import Json
from .algebraic import Real, Root, read_root, same
from .digits import Digits, compare

_UNIT = Fraction(1, 10**40)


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

    def _verdict(self, number: Real) -> str:
        return "proved" if same(number, self.root) else "refuted"

    def meets(self, low: Fraction, high: Fraction) -> bool:
        return compare(self.root, low) >= 0 >= compare(self.root, high)

    def __str__(self) -> str:
        return str(self.root)


def read_irrational(node: Json, where: str) -> Irrational:
    """A root, with a close decimal to place it among digits."""
    root = narrow = read_root(node, where)
    while narrow.high - narrow.low > _UNIT / 4:
        narrow = narrow.narrowed(16)
    return Irrational("", round(narrow.low / _UNIT) * _UNIT, _UNIT, root)
