"""Polynomials in one variable, as tuples of coefficients from the constant term up.

Lemma. On an open interval a polynomial is a weighted average of its Bernstein coefficients, with
positive weights, and it tends to the first and the last at the two ends. So if none is negative,
the polynomial is positive throughout unless all are zero. It has no more roots there than the
coefficients have changes of sign (Descartes' rule).

A coefficient is a rational or any `Symbolic` number.
"""

import operator
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, zip_longest
from math import comb
from typing import Any

from ..core.numerals import as_integers, brief
from ..core.outcomes import Rejected, Undecided
from ..core.shapes import Json, read_list, read_rationals
from ..core.work import spend
from .scalars import Scalar, Symbolic, sign

MAX_DEGREE = 64
_SHORT = 16  # what the shortest number costs, in words
_OVERHEAD = 50  # what a word operation costs here, beside one in a plain loop

# The signs that each relation to zero allows.
Signs = frozenset[int]
ANY = frozenset([-1, 0, 1])
SIGNS = {
    "<": frozenset([-1]),
    "<=": frozenset([-1, 0]),
    "=": frozenset([0]),
    "!=": frozenset([-1, 1]),
    ">=": frozenset([0, 1]),
    ">": frozenset([1]),
}
RELATIONS = {signs: relation for relation, signs in SIGNS.items()}
OPPOSITES = {relation: RELATIONS[ANY - signs] for relation, signs in SIGNS.items()}

# Each operation keeps the kind of coefficient that it is given, which mypy cannot express.
Polynomial = tuple[Any, ...]


def _words(numbers: Iterable[Scalar]) -> int:
    rationals = (number for number in numbers if not isinstance(number, Symbolic))
    bits = (number.numerator.bit_length() + number.denominator.bit_length() for number in rationals)
    return _SHORT + max(bits, default=0) // 64


def trim(coefficients: Iterable[Scalar]) -> Polynomial:
    """The polynomial with these coefficients, less any zeros at the top."""
    kept = list(coefficients)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


def add(p: Polynomial, q: Polynomial) -> Polynomial:
    """Their sum."""
    return trim(a + b for a, b in zip_longest(p, q, fillvalue=0))


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    """Their product."""
    spend(_OVERHEAD * len(p) * len(q) * _words(p) * _words(q))
    product = [0] * (len(p) + len(q))
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            product[i + j] += a * b
    return trim(product)


def evaluate(p: Polynomial, at: Scalar) -> Scalar:
    """Its value, by Horner's rule."""
    value: Scalar = Fraction(0)
    for coefficient in reversed(p):
        spend(_OVERHEAD * _words((value, coefficient)) * _words((at, coefficient)))
        value = coefficient + value * at
    return value


def divide(p: Polynomial, monic: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    quotient = [0] * len(p)
    while (shift := len(p) - len(monic)) >= 0:
        quotient[shift] = p[-1]
        p = add(p, (0,) * shift + multiply(monic, (-p[-1],)))
    return trim(quotient), p


def common_factor(p: Polynomial, q: Polynomial) -> Polynomial:
    """The monic greatest common divisor of rational polynomials; q is not zero."""
    while q:
        q = multiply(q, (1 / Fraction(q[-1]),))
        p, q = q, divide(p, q)[1]
    return p


def _shifted(descending: list[Any], by: Scalar) -> list[Any]:
    """From the coefficients of p(x), highest first, those of p(x + by), lowest first."""
    ascending, step = [], operator.add if by == 1 else lambda total, c: c + total * by
    while descending:
        descending = list(accumulate(descending, step))
        ascending.append(descending.pop())
    return ascending


def scaled_bernstein(p: Polynomial, low: Scalar, high: Scalar) -> list[Any]:
    """Bernstein coefficient k times comb(degree, k), for each k. Integers stay integers."""
    widths = accumulate([high - low] * (len(p) - 1), operator.mul)
    constant, *others = _shifted(list(reversed(p)), low)
    return _shifted([constant, *map(operator.mul, others, widths)], 1)[::-1]


def bernstein(p: Polynomial, low: Scalar, high: Scalar) -> list[Scalar]:
    """The coefficients between `low` and `high`; at a single point, just the value."""
    if low is high or not p:
        return [evaluate(p, low)]
    length = _words((low, high))
    # The sums take on the coefficients' common denominator, and each is put in lowest terms.
    _, common = as_integers([c for c in p if not isinstance(c, Symbolic)])
    size = _words((*p, common)) + len(p) * (length - _SHORT) // 2
    spend(len(p) ** 2 * size * (_OVERHEAD * length + common.bit_length() // 64))
    scaled = enumerate(scaled_bernstein(p, low, high))
    return [c * Fraction(1, comb(len(p) - 1, k)) for k, c in scaled]


def steady_sign(p: Polynomial, low: Scalar, high: Scalar, what: str) -> int:
    """The one sign that `p` has strictly between `low` and `high`, or at a single point."""
    signs = set(map(sign, bernstein(p, low, high)))
    if {-1, 1} <= signs:
        raise Rejected(f"{what} is not shown to keep its sign between two breakpoints")
    return sum(signs)


def read_polynomial(node: Json, where: str) -> Polynomial:
    """Rationals, highest degree first."""
    if len(read_list(node, where)) > MAX_DEGREE + 1:
        raise Undecided(f"{where} has a degree above {MAX_DEGREE}")
    coefficients = read_rationals(node, where)[::-1]
    if coefficients != trim(coefficients):
        raise Rejected(f"{where} starts with a zero")
    return coefficients


def sum_text(terms: Iterable[tuple[Fraction, Iterable[tuple[str, int]]]]) -> str:
    """Such as `2*x^2*y - 1`, from coefficients and their (variable, exponent) pairs."""
    spelling = ""
    for coefficient, powers in terms:
        if coefficient:
            factors = [name if power == 1 else f"{name}^{power}" for name, power in powers if power]
            if abs(coefficient) != 1 or not factors:
                factors.insert(0, brief(abs(coefficient)))
            spelling += f" {'-' if coefficient < 0 else '+'} {'*'.join(factors)}"
    return ("-" if spelling.startswith(" -") else "") + spelling[3:] or "0"


def polynomial_text(p: Polynomial, variable: str) -> str:
    """For a reader, from the highest power down."""
    return sum_text((p[power], [(variable, power)]) for power in reversed(range(len(p))))
