"""Quotients that keep their divisors apart, so that a long sum needs each of them only once.

Lemma. Where no divisor is zero, a quotient has the sign of its top times its divisors of odd power.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ...core.outcomes import Undecided
from ...lemmas.conditions import Condition
from ...numbers.multivariate import Poly, Ratio

MAX_PRODUCT = 100_000  # pairs of terms


def _product(start: Poly, factors: Iterable[Poly]) -> Poly:
    for factor in factors:
        if len(start.terms) * len(factor.terms) > MAX_PRODUCT:
            raise Undecided(f"the formulas grow past the limit of {MAX_PRODUCT:,} terms")
        start *= factor
    return start


@dataclass(frozen=True)
class Quotient:
    """A polynomial over a product of divisors, each with its exponent."""

    top: Poly
    divisors: frozenset[tuple[Poly, int]] = frozenset()  # each with its power

    @staticmethod
    def of(ratio: Ratio) -> "Quotient":
        """Whoever uses it must require that the ratio's bottom is not zero."""
        if number := ratio.bottom.constant:
            return Quotient(ratio.top if number == 1 else ratio.top * (1 / number))
        return Quotient(ratio.top, frozenset([(ratio.bottom, 1)]))

    @property
    def powers(self) -> Counter[Poly]:
        """The exponent of each divisor."""
        return Counter(dict(self.divisors))

    @property
    def ratio(self) -> Ratio:
        """With its divisors multiplied out."""
        return Ratio(self.top, _product(Poly.of(1), self.powers.elements()))

    def __bool__(self) -> bool:
        return bool(self.top)

    def __add__(self, other: "Quotient") -> "Quotient":
        if not (self and other):
            return self or other
        common = self.powers | other.powers
        first, second = (_product(x.top, (common - x.powers).elements()) for x in (self, other))
        return Quotient(first + second, frozenset(common.items()))

    def __sub__(self, other: "Quotient") -> "Quotient":
        return self + Quotient(-other.top, other.divisors)

    def __mul__(self, other: "Quotient") -> "Quotient":
        if not (self and other):
            return ZERO
        return Quotient(
            _product(self.top, [other.top]), frozenset((self.powers + other.powers).items())
        )

    def compared(self, relation: str) -> Condition:
        """That the quotient has this relation to zero."""
        odd = (divisor for divisor, power in self.divisors if power % 2)
        return Condition(_product(self.top, () if relation in ("=", "!=") else odd), relation)


ZERO, ONE = Quotient(Poly()), Quotient(Poly.of(1))


def total(terms: Iterable[Quotient]) -> Quotient:
    """Their sum."""
    return sum(terms, ZERO)


def dot(weights: Iterable[Quotient], terms: Iterable[Quotient]) -> Quotient:
    """The weighted sum."""
    return total(weight * term for weight, term in zip(weights, terms, strict=True))


def defined(formulas: Iterable[Ratio]) -> list[Condition]:
    """That each has a value."""
    return [Condition(formula.bottom, "!=") for formula in formulas]


def distribution(chances: Iterable[Ratio]) -> list[Condition]:
    """That these are probabilities, which add up to 1."""
    listed = list(chances)
    own = list(map(Quotient.of, listed))
    return [*defined(listed), *(p.compared(">=") for p in own), (total(own) - ONE).compared("=")]


def unsettled(conditions: Iterable[Condition]) -> list[Condition]:
    """Each once, without those that hold no symbol and are true."""
    return [
        each for each in dict.fromkeys(conditions) if each.poly.symbols or not each.holds_at({})
    ]


def is_possible(conditions: Iterable[Condition]) -> bool:
    """Is none of them false without a symbol?"""
    return all(condition.poly.symbols for condition in unsettled(conditions))
