"""Quotients of polynomials in the symbol: from users' entries, and into certificates."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

from flint import fmpq_poly

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Raw
from exact.base.rationals import text
from exact.base.symbols import symbols_in, terms_of
from exact.check.core.shapes import Json
from exact.check.numbers.polynomials import MAX_DEGREE
from exact.numbers.algebraic import Number, to_fmpq, to_fraction
from exact.numbers.encoding import encode_function
from exact.numbers.rational_functions import Function, Strip
from exact.numbers.syntax import Node, parse

Poly = Any  # FLINT's

SYMBOL = Strip(Number.of(0), Number.of(1)).unknown  # only its arithmetic is used, never the strip
_MAX_BITS = 100_000


class Pole(Undecided):
    """Bad input, which `load` reports as such. Here it must not pass for "this is a label"."""


def constant(number: Fraction | int) -> Function:
    return Function(SYMBOL.strip, fmpq_poly([to_fmpq(number)]), fmpq_poly([1]))


def rational(formula: Function) -> Fraction | None:
    is_constant = formula.top.degree() <= 0 and formula.bottom.degree() == 0
    return to_fraction(formula.top[0] / formula.bottom[0]) if is_constant else None


def spelled(formula: Function) -> Json:
    number = rational(formula)
    return encode_function(formula.top, formula.bottom) if number is None else text(number)


def common_denominator(formulas: Iterable[Function]) -> Poly:
    common = fmpq_poly([1])
    for formula in formulas:
        if formula.bottom.degree():
            common *= formula.bottom // formula.bottom.gcd(common)
            limit_degree(common.degree())
    return common


def limit_degree(degree: int) -> None:
    if degree > MAX_DEGREE:
        raise Undecided(f"the formulas need a degree above the limit of {MAX_DEGREE}")


def read_formula(entry: Raw, meanings: Mapping[str, Function], divisors: list[Poly]) -> Function:
    """Adds to `divisors` all that the entry divides by as it is written, cancelled or not."""
    if unknown := [name for name in symbols_in(entry) if name not in meanings]:
        givens = [given for _, given in terms_of(entry)]
        if unknown[0] in {str(s) for given in givens for s in getattr(given, "free_symbols", ())}:
            raise free_symbols(unknown[0], meanings)
    parts = []
    for sign, given in terms_of(entry):
        tree = parse(given, meanings)
        # The grammar would read tt as a product.
        if isinstance(given, str) and _has_run(given, meanings):
            raise InputError(f"{quote(given)} has a name that is not {' or '.join(meanings)}")
        part = _evaluate(tree, meanings, divisors)
        parts.append(part if sign > 0 else part * -1)
    return reduce(add, parts)


def _has_run(given: str, meanings: Mapping[str, Function]) -> bool:
    return any(name not in meanings and set(name) <= set(meanings) for name in symbols_in(given))


def free_symbols(name: str, meanings: Mapping[str, Function]) -> Undecided:
    return Undecided(
        f"the symbol {name} is free, and --parameter speaks only of {' and '.join(meanings)}; "
        f"one symbol may range, and each other needs a number, as in {name}=1/2"
    )


def _evaluate(node: Node, meanings: Mapping[str, Function], divisors: list[Poly]) -> Function:
    if node.operator == "number":
        return constant(node.operands[0])
    if node.operator == "variable":
        return meanings[node.operands[0]]
    if node.operator not in ("+", "-", "*", "inverse", "^"):
        raise node.error("a formula here is a polynomial, or a quotient of two")
    parts = [_evaluate(operand, meanings, divisors) for operand in node.operands]
    if node.operator == "-":
        return parts[0] * -1
    if node.operator in "+*":
        operation = add if node.operator == "+" else mul
        return reduce(lambda a, b: _bounded(operation(a, b)), parts)
    power = Fraction(-1) if node.operator == "inverse" else rational(parts[1])
    if power is None or power.denominator != 1:
        raise node.error("a power must be a whole number")
    top, bottom = parts[0].top, parts[0].bottom
    if power < 0:
        if top.is_zero():
            raise Pole(f"{node.place}: this divides by zero")
        divisors.append(top)
        top, bottom = bottom, top
    _bounded(parts[0], abs(int(power)))
    return Function(SYMBOL.strip, top ** abs(int(power)), bottom ** abs(int(power)))


def _bounded(formula: Function, power: int = 1) -> Function:
    for part in (formula.top, formula.bottom):
        limit_degree(part.degree() * power)
        if (part.numer().height_bits() + part.denom().bit_length()) * power > _MAX_BITS:
            raise Undecided(f"a formula's numbers are limited to {_MAX_BITS:,} bits")
    return formula
