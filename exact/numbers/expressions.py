"""Users' algebraic numbers and rational functions, as certificates spell them."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import floor, prod
from typing import Any

from exact.base.errors import InputError, Rejected, Undecided, quote
from exact.base.rationals import as_fraction, text, to_rational
from exact.check.numbers.algebraic import read_root
from exact.check.numbers.polynomials import MAX_DEGREE
from exact.numbers.syntax import Node, parse

_MAX_SIZE = 20_000  # roughly, bits in the expanded formula
_MAX_RADICAL_DEGREE = 16
_MAX_HALVINGS = 1000


def number_document(value: Any) -> Any:
    """`"1/2"` for a rational; a minimal polynomial and an isolating interval for `sqrt(5) - 2`."""
    with suppress(InputError):
        return text(to_rational(value))
    tree = parse(value)
    if _radical_degree(tree) > _MAX_RADICAL_DEGREE:
        raise Undecided(f"{quote(value)}: radicals are limited to degree {_MAX_RADICAL_DEGREE}")
    return algebraic_document(_to_sympy(tree))


def algebraic_document(number: Any) -> Any:
    """The same, for a real algebraic SymPy number that needs no vetting."""
    from sympy import Rational, minimal_polynomial

    coefficients = [int(c) for c in minimal_polynomial(number, polys=True).all_coeffs()]
    if len(coefficients) == 2:
        return text(Fraction(-coefficients[1], coefficients[0]))
    digits = min(30 + max(map(abs, coefficients)).bit_length(), _MAX_HALVINGS // 3)
    near = Rational(number.evalf(digits, maxn=10 * digits))
    return root_document(coefficients, as_fraction(near))


def root_document(coefficients: list[int], near: Fraction) -> dict[str, Any]:
    """The root very close to `near`, in the widest dyadic interval that the format accepts."""
    node: dict[str, Any] = {"polynomial": list(map(text, coefficients))}
    widest = Fraction(2) ** max(-2, floor(abs(near)).bit_length() - 20)
    for halvings in range(_MAX_HALVINGS):
        width = widest / 2**halvings
        node["interval"] = [text((near // width + step) * width) for step in (0, 1)]
        with suppress(Rejected):
            read_root(node, "a number")
            return node
    raise Undecided("a number is too close to another root of its polynomial")


def formula_document(source: Any, variable: str) -> dict[str, list[str]]:
    """A quotient of polynomials in one variable, in lowest terms but for the poles as written."""
    from sympy import Poly, Symbol, cancel

    tree = parse(source, [variable])
    if _radical_degree(tree) > 1:
        raise Undecided("a formula must be a quotient of polynomials, without roots")
    top, bottom = cancel(_to_sympy(tree)).as_numer_denom()
    for divisor in _divisors(tree):
        zeros = Poly(cancel(_to_sympy(divisor)).as_numer_denom()[0], Symbol(variable)).sqf_part()
        lost = zeros.quo(zeros.gcd(Poly(bottom, Symbol(variable)))).primitive()[1].as_expr()
        top, bottom = top * lost, bottom * lost
    document = {}
    for key, part in (("numerator", top), ("denominator", bottom)):
        coefficients = Poly(part, Symbol(variable)).all_coeffs() if part != 0 else []
        document[key] = [text(to_rational(coefficient)) for coefficient in coefficients]
    return document


def _divisors(node: Node) -> Iterator[Node]:
    operator, operands, _ = node
    if operator == "inverse" or (operator == "^" and _exponent(node) < 0):
        yield operands[0]
    if operator not in ("number", "variable", "root"):
        for operand in operands:
            yield from _divisors(operand)


def _radical_degree(node: Node) -> int:
    """A bound on the degree of the field that a formula's roots generate."""
    operator, operands, _ = node
    if operator in ("number", "variable", "root"):
        return 2 if operator == "root" else 1
    index = {"sqrt": 2, "cbrt": 3}.get(operator, 1)
    if operator == "^":
        index = _exponent(node).denominator
    return index * prod(map(_radical_degree, operands))


def _exponent(node: Node) -> Fraction:
    exponent = _to_sympy(node.operands[1])
    if not exponent.is_Rational:
        raise node.error("an exponent must be a rational number")
    return as_fraction(exponent)


def _size(node: Node) -> int:
    operator, operands, _ = node
    if operator == "number":
        return int(operands[0].numerator.bit_length() + operands[0].denominator.bit_length())
    if operator in ("variable", "root"):
        return _MAX_SIZE // MAX_DEGREE
    if operator == "^":
        return _size(operands[0]) * max(1, abs(_exponent(node).numerator))
    return sum(map(_size, operands))


def _to_sympy(node: Node) -> Any:
    if _size(node) > _MAX_SIZE:
        raise Undecided(f"{node.place}: the formula is too large")
    return _build(node)


def _build(node: Node) -> Any:
    import sympy

    operator, operands, _ = node
    if operator == "number":
        return sympy.Rational(operands[0].numerator, operands[0].denominator)
    if operator == "variable":
        return sympy.Symbol(operands[0])
    if operator == "root":
        if not operands[0].is_real:
            raise node.error("this number is not real")
        return operands[0]
    if operator not in ("+", "*", "-", "^", "inverse", "sqrt", "cbrt"):
        raise node.error("only arithmetic and roots are allowed here")
    parts = list(map(_build, operands))
    if operator in ("+", "*"):
        return (sympy.Add if operator == "+" else sympy.Mul)(*parts)
    if operator == "-":
        return -parts[0]
    fixed = {"inverse": -sympy.S.One, "sqrt": sympy.S.Half, "cbrt": sympy.Rational(1, 3)}
    base, exponent = parts[0], fixed.get(operator, parts[-1])
    if (sympy.cancel(base) == 0) if base.free_symbols else (algebraic_document(base) == "0"):
        if exponent < 0:
            raise node.error("division by zero")
        return sympy.S.Zero**exponent
    if exponent.q > 1 and not base.free_symbols and base < 0:
        if exponent.q % 2 == 0:
            raise node.error("this number is not real")
        return (-1) ** (exponent.p % 2) * (-base) ** exponent
    return base**exponent
