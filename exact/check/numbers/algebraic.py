"""Real algebraic numbers. A certificate names each as a `Root` and places all in one field Q(α).

Lemma. If f(α) = 0, a polynomial in α equals its remainder by f, so a zero remainder proves it zero.
Otherwise its sign is the sign at one end of an interval around α, once the size there exceeds the
interval's width times a bound on the slope. Neither step needs f to be irreducible.
"""

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from itertools import pairwise
from math import gcd, lcm

from ..core.numerals import as_integers, brief, read_rational
from ..core.outcomes import Rejected, Undecided
from ..core.shapes import Json, read_list, read_object, read_rationals
from .polynomials import (
    Polynomial,
    add,
    bernstein,
    common_factor,
    divide,
    evaluate,
    multiply,
    polynomial_text,
    read_polynomial,
)
from .scalars import Scalar, Symbolic, rational, sign

MAX_HALVINGS = 4096


@dataclass(frozen=True)
class Root:
    """The only root of `polynomial` between `low` and `high`, where it changes sign."""

    polynomial: Polynomial
    low: Fraction
    high: Fraction

    def narrowed(self, halvings: int) -> "Root":
        """The same number, in an interval that is halved so many times."""
        low, high = self.low, self.high
        start = sign(evaluate(self.polynomial, low))
        for _ in range(halvings):
            middle = (low + high) / 2
            before = sign(evaluate(self.polynomial, middle)) == start
            low, high = (middle, high) if before else (low, middle)
        return Root(self.polynomial, low, high)

    def compare(self, level: Fraction) -> int:
        """The sign of the root less the level."""
        if not self.low < level < self.high:
            return 1 if level <= self.low else -1
        return sign(evaluate(self.polynomial, level) * evaluate(self.polynomial, self.low))

    def decimal(self, digits: int = 15) -> str:
        """Rounded to so many significant digits, for a reader."""
        root = self
        while (root.high - root.low) * 10 ** (digits + 10) > abs(root.low):
            root = root.narrowed(16)
        return str(Context(digits).divide(root.low.numerator, root.low.denominator))

    def __str__(self) -> str:
        formula = polynomial_text(self.polynomial, "t")
        if len(formula) > 100:
            formula = f"a polynomial of degree {len(self.polynomial) - 1}"
        between = f"between {brief(self.low)} and {brief(self.high)}"
        return f"{self.decimal()} (rounded; the root of {formula} {between})"


Real = Fraction | Root


def words(number: Real) -> str:
    """A rational or an algebraic number, for a reader."""
    return str(number) if isinstance(number, Root) else brief(number)


def read_root(node: Json, where: str) -> Root:
    """An integer polynomial, and an interval shown to hold just one of its roots."""
    read_object(node, where, "polynomial interval")
    polynomial = read_polynomial(node["polynomial"], f"{where}.polynomial")
    low, high = read_rationals(node["interval"], f"{where}.interval", 2)
    if not polynomial or not polynomial[0] or any(c.denominator != 1 for c in polynomial):
        raise Rejected(f"{where}.polynomial must have integer coefficients, the last not zero")
    signs = list(map(sign, bernstein(polynomial, low, high)))
    changes = sum(a != b for a, b in pairwise(filter(None, signs)))
    if low >= high or signs[0] * signs[-1] >= 0 or changes > 1:
        raise Rejected(f"{where}.interval is not shown to hold exactly one root")
    return Root(tuple(map(int, polynomial)), low, high)


def read_real(node: Json, where: str) -> Real:
    """A rational, or an algebraic number."""
    return read_root(node, where) if type(node) is dict else read_rational(node, where)


def same(a: Real, b: Real) -> bool:
    """Are they exactly equal?"""
    if not isinstance(a, Root):
        return same(b, a) if isinstance(b, Root) else a == b
    if not isinstance(b, Root):
        return a.low < b < a.high and not evaluate(a.polynomial, b)
    shared = common_factor(a.polynomial, b.polynomial)
    low, high = max(a.low, b.low), min(a.high, b.high)
    return low < high and sign(evaluate(shared, low) * evaluate(shared, high)) < 0


class Element(Symbolic):
    """A polynomial in α with integer coefficients, over a positive integer."""

    name: Root  # of the numbers that a certificate spells out

    def __init__(self, field: "Field", numerator: Polynomial, denominator: int) -> None:
        numerator = divide(numerator, field.generator.polynomial)[1]
        shared = gcd(denominator, *numerator)
        self.field = field
        self.numerator = tuple(coefficient // shared for coefficient in numerator)
        self.denominator = denominator // shared

    def __add__(self, other: Scalar) -> "Element":
        top, bottom = _parts(other)
        if not any(top):
            return self
        common = lcm(self.denominator, bottom)
        own = multiply(self.numerator, (common // self.denominator,))
        return Element(self.field, add(own, multiply(top, (common // bottom,))), common)

    def __mul__(self, other: Scalar) -> "Element":
        top, bottom = _parts(other)
        return Element(self.field, multiply(self.numerator, top), self.denominator * bottom)

    def __bool__(self) -> bool:
        return bool(self.numerator)

    def sign(self) -> int:
        slope = tuple(abs(power * c) for power, c in enumerate(self.numerator))[1:]
        for _ in range(MAX_HALVINGS // 32):
            alpha = self.field.generator
            value = rational(evaluate(self.numerator, alpha.low))
            steepest = rational(evaluate(slope, max(-alpha.low, alpha.high)))
            error = (alpha.high - alpha.low) * steepest
            if max(value, -value) > error or not error:
                return sign(value)
            self.field.generator = alpha.narrowed(32)
        raise Undecided(f"a sign is still unknown after {MAX_HALVINGS:,} bisections")


def _parts(number: Scalar) -> tuple[Polynomial, int]:
    if isinstance(number, Element):
        return number.numerator, number.denominator
    return (rational(number).numerator,), rational(number).denominator


def named(number: Scalar) -> Real:
    """A number that was read from a certificate, as it was spelled there."""
    return number.name if isinstance(number, Element) else Fraction(rational(number))


class Field:
    """The optional `field` of a proof, which gives each irrational as a polynomial in one α."""

    def __init__(self, proof: Json, where: str) -> None:
        self.elements: dict[Root, Element] = {}
        if "field" not in proof:
            return
        where += ".field"
        node = read_object(proof["field"], where, "generator numbers")
        self.generator = read_root(node["generator"], f"{where}.generator")
        if self.generator.polynomial[-1] != 1:
            raise Rejected(f"{where}.generator.polynomial must start with 1")
        for index, entry in enumerate(read_list(node["numbers"], f"{where}.numbers")):
            self._place(entry, f"{where}.numbers[{index}]")

    def _place(self, node: Json, where: str) -> None:
        read_object(node, where, "number equals")
        numerator, denominator = as_integers(read_polynomial(node["equals"], f"{where}.equals"))
        element = Element(self, tuple(numerator), denominator)
        root = element.name = read_root(node["number"], f"{where}.number")
        if evaluate(root.polynomial, element):
            raise Rejected(f"{where}.equals is not a root of the number's polynomial")
        if sign(element - root.low) < 0 or sign(element - root.high) > 0:
            raise Rejected(f"{where}.equals is a root outside the number's interval")
        self.elements[root] = element

    def read(self, node: Json, where: str) -> Scalar:
        """A number, as a Fraction or an Element."""
        number = read_real(node, where)
        if not isinstance(number, Root):
            return number
        if number not in self.elements:
            raise Rejected(f"{where} is not among the numbers of the proof's field")
        return self.elements[number]
