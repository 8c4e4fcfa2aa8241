"""Rational functions of an unknown in an interval, which compute like `algebraic.Number`s.

A sign is read at a sample point and noted. `Strip.cut` then says where a noted sign may change.
"""

from collections.abc import Sequence
from functools import total_ordering
from itertools import accumulate, pairwise
from math import comb
from typing import Any

from flint import fmpq_mpoly_ctx, fmpq_poly

from exact.numbers.algebraic import Number, real_roots, to_fmpq, to_fraction


def bernstein(polynomial: Sequence[Any], low: Any, high: Any) -> list[Any]:
    """The Bernstein coefficients on an interval, by Taylor's shift and repeated sums."""
    terms, width = list(polynomial), high - low
    n = len(terms) - 1
    for start in range(n):
        for k in reversed(range(start, n)):
            terms[k] += terms[k + 1] * low
    scale = width * 0 + 1
    for k in range(1, n + 1):
        scale *= width
        terms[k] = terms[k] * scale / comb(n, k)
    coefficients = []
    while terms:
        coefficients.append(terms[0])
        terms = [a + b for a, b in pairwise(terms)]
    return coefficients


def changes_sign(coefficients: Sequence[Any]) -> bool:
    """Is one of them positive, and another negative?"""
    return {-1, 1} <= {coefficient.sign() for coefficient in coefficients}


class Strip:
    """An open interval."""

    def __init__(self, low: Number, high: Number) -> None:
        self.low, self.high = low, high
        self.sample = low.middle(high).polynomial[0]
        self.noted: dict[str, Any] = {}
        self.unknown = Function(self, fmpq_poly([0, 1]), fmpq_poly([1]))

    def note(self, polynomial: Any) -> None:
        """Remember a polynomial whose sign is relied on throughout the strip."""
        if polynomial.degree() > 0:
            monic = polynomial / polynomial.leading_coefficient()
            self.noted.setdefault(str(monic), monic)

    def cut(self) -> Number | None:
        """Where to divide the strip, unless Bernstein coefficients settle every noted sign."""
        for polynomial in self.noted.values():
            for root in real_roots(polynomial):
                if self.low < root < self.high:
                    return root
        for polynomial in self.noted.values():
            terms = [Number.of(to_fraction(c)) for c in polynomial.coeffs()]
            if changes_sign(bernstein(terms, self.low, self.high)):
                return self.low.middle(self.high)
        return None


@total_ordering
class Function:
    """A quotient in lowest terms. Comparing two notes the signs that were used."""

    def __init__(self, strip: Strip, top: Any, bottom: Any) -> None:
        shared = top.gcd(bottom) * bottom.leading_coefficient()
        self.strip, self.top, self.bottom = strip, top // shared, bottom // shared

    def _parts(self, other: Any) -> tuple[Any, Any]:
        if isinstance(other, Function):
            return other.top, other.bottom
        return fmpq_poly([to_fmpq(other)]), fmpq_poly([1])

    def __add__(self, other: Any) -> "Function":
        top, bottom = self._parts(other)
        return Function(self.strip, self.top * bottom + top * self.bottom, self.bottom * bottom)

    def __sub__(self, other: Any) -> "Function":
        top, bottom = self._parts(other)
        return Function(self.strip, self.top * bottom - top * self.bottom, self.bottom * bottom)

    def __mul__(self, other: Any) -> "Function":
        top, bottom = self._parts(other)
        return Function(self.strip, self.top * top, self.bottom * bottom)

    def __truediv__(self, other: Any) -> "Function":
        top, bottom = self._parts(other)
        return Function(self.strip, self.top * bottom, self.bottom * top)

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    def __eq__(self, other: Any) -> bool:
        return not self - other

    def __lt__(self, other: Any) -> bool:
        return bool((self - other).sign() < 0)

    def near(self, bits: int = 0) -> Any:
        """The value at the sample point, unnoted; zero at a pole, which `sign` notes."""
        below = self.bottom(self.strip.sample)
        return to_fraction(self.top(self.strip.sample) / below if below else below)

    def sign(self) -> int:
        """Its sign at the strip's sample point, which the strip must later confirm."""
        self.strip.note(self.bottom)
        self.strip.note(self.top)
        value = self.near()
        return int(value > 0) - int(value < 0)

    def middle(self, other: "Function") -> "Function":
        """Halfway to the other."""
        return (self + other) / 2

    def roots(self, polynomial: Sequence["Function"]) -> list["Function"]:
        """Those roots of a polynomial that are rational functions too."""
        *_, common = accumulate((c.bottom for c in polynomial), lambda p, q: p * q, initial=1)
        terms = {
            (i, j): coefficient
            for j, entry in enumerate(polynomial)
            for i, coefficient in enumerate((entry.top * common // entry.bottom).coeffs())
        }
        found = []
        for factor, _ in fmpq_mpoly_ctx.get(("s", "t")).from_dict(terms).factor()[1]:
            size, degree = factor.degrees()
            if degree == 1:
                top, bottom = (fmpq_poly([factor[i, j] for i in range(size + 1)]) for j in (0, 1))
                found.append(Function(self.strip, -top, bottom))
        return found
