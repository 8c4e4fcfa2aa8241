"""Arithmetic on quotients of polynomials, with the one sign that each keeps in a cell.

Lemma. A quotient whose numerator and whose denominator's factors each keep a sign has the product
of those signs. Factors are kept apart and never cancelled, so a sum needs no greatest common
divisor, and its denominator holds no factor more often than one of its terms does.
"""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import prod

from ...core.shapes import Json
from ...numbers.polynomials import Polynomial, add, evaluate
from ...numbers.scalars import Scalar, Symbolic, rational
from ...numbers.signs import OpenInterval, combine
from ..parametric.game import Quotient, read_quotient


def _times(polynomial: Polynomial, factors: Counter[Polynomial]) -> Polynomial:
    for factor in factors.elements():
        polynomial = combine([(polynomial, factor)])
    return polynomial


class Steady(Symbolic):
    """A rational function on a cell. Asking for its sign shows that it has only one."""

    def __init__(self, cell: OpenInterval, top: Polynomial, factors: Counter[Polynomial]) -> None:
        """No factor of the denominator vanishes in the cell."""
        self.cell, self.top, self.factors = cell, top, factors if top else Counter()

    def _like(self, other: Scalar) -> "Steady":
        if isinstance(other, Steady):
            return other
        top, bottom = rational(other).as_integer_ratio()
        return Steady(self.cell, (top,) if top else (), Counter([(bottom,)] if bottom > 1 else []))

    def __add__(self, other: Scalar) -> "Steady":
        other = self._like(other)
        factors = self.factors | other.factors
        tops = (_times(term.top, factors - term.factors) for term in (self, other))
        return Steady(self.cell, add(*tops), factors)

    def __mul__(self, other: Scalar) -> "Steady":
        other = self._like(other)
        return Steady(self.cell, combine([(self.top, other.top)]), self.factors + other.factors)

    def __bool__(self) -> bool:
        return bool(self.top)

    @cached_property
    def sample(self) -> Fraction:
        """Its value at the cell's sample point."""
        top, *bottoms = (
            rational(evaluate(p, self.cell.inside)) for p in (self.top, *self.factors.elements())
        )
        return Fraction(top, prod(bottoms))

    def sign(self) -> int:
        self.cell.sign(self.top, "a formula")
        return (self.sample > 0) - (self.sample < 0)

    def quotient(self) -> Quotient:
        """With its denominator multiplied out."""
        return Quotient(self.top, _times((1,), self.factors))


def read_steady(cell: OpenInterval, node: Json, where: str) -> Scalar:
    """A formula whose denominator keeps its sign in the cell."""
    top, bottom = read_quotient(node, where)
    if bottom == (1,) and len(top) < 2:  # most chances, which are much faster as integers
        return int(sum(top))
    cell.sign(bottom, f"a denominator of {where}")
    return Steady(cell, top, Counter([bottom]))


def as_quotient(number: Scalar) -> Quotient:
    """A rational or a `Steady`, as two integer polynomials."""
    if isinstance(number, Steady):
        return number.quotient()
    top, bottom = rational(number).as_integer_ratio()
    return Quotient((top,) if top else (), (bottom,))
