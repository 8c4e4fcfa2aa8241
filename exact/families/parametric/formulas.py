"""Quotients of polynomials in the symbol: from users' entries, and into certificates."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from flint import fmpq_poly

from exact.base.errors import Undecided
from exact.base.game import Raw
from exact.base.rationals import text
from exact.check.core.shapes import Json
from exact.check.numbers.multivariate import Poly as Multivariate
from exact.check.numbers.polynomials import MAX_DEGREE
from exact.numbers.algebraic import Number, to_fmpq, to_fraction
from exact.numbers.encoding import encode_function
from exact.numbers.formulas import Symbols
from exact.numbers.rational_functions import Function, Strip

Poly = Any  # FLINT's

SYMBOL = Strip(Number.of(0), Number.of(1)).unknown  # only its arithmetic is used, never the strip


def constant(number: Fraction | int) -> Function:
    """A number as a formula."""
    return Function(SYMBOL.strip, fmpq_poly([to_fmpq(number)]), fmpq_poly([1]))


def rational(formula: Function) -> Fraction | None:
    """Its value, if it does not depend on the symbol."""
    is_constant = formula.top.degree() <= 0 and formula.bottom.degree() == 0
    return to_fraction(formula.top[0] / formula.bottom[0]) if is_constant else None


def json_form(formula: Function) -> Json:
    """As a certificate spells it: a rational, or two polynomials."""
    number = rational(formula)
    return encode_function(formula.top, formula.bottom) if number is None else text(number)


def common_denominator(formulas: Iterable[Function]) -> Poly:
    """The least common multiple of their denominators."""
    common = fmpq_poly([1])
    for formula in formulas:
        if formula.bottom.degree():
            common *= formula.bottom // formula.bottom.gcd(common)
            limit_degree(common.degree())
    return common


def limit_degree(degree: int) -> None:
    """Refuse too high a degree."""
    if degree > MAX_DEGREE:
        raise Undecided(f"the formulas need a degree above the limit of {MAX_DEGREE}")


def symbols_of(meanings: Mapping[str, Function]) -> Symbols:
    """The reader of formulas in which these names are numbers, or the one symbol."""
    numbers = {name: x for name, each in meanings.items() if (x := rational(each)) is not None}
    return Symbols(meanings.keys() - numbers.keys(), numbers)


def read_formula(entry: Raw, meanings: Mapping[str, Function], divisors: list[Poly]) -> Function:
    """Adds to `divisors` all that the entry divides by as it is written, cancelled or not."""
    formula, found = symbols_of(meanings).read_written(entry)
    divisors += map(_in_one_symbol, found)
    return Function(SYMBOL.strip, _in_one_symbol(formula.top), _in_one_symbol(formula.bottom))


def _in_one_symbol(poly: Multivariate) -> Poly:
    terms = {sum(power for _, power in monomial): c for monomial, c in poly.terms.items()}
    return fmpq_poly([to_fmpq(terms.get(k, 0)) for k in range(1 + max(terms, default=0))])
