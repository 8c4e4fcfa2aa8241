"""Algebraic numbers into certificates, and out of them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq_poly

from exact.base.game import Document
from exact.base.rationals import text
from exact.check.numbers.algebraic import Real, Root, read_real
from exact.numbers.algebraic import Field, Number, common_field, real_roots, to_fraction
from exact.numbers.expressions import root_document
from exact.numbers.rational_functions import Function

Mix = Sequence[tuple[Any, Any]]  # (number, probability)


def to_number(real: Real) -> Number:
    """A number as the checker reads it."""
    if not isinstance(real, Root):
        return Number.of(real)
    roots = real_roots(fmpq_poly(list(real.polynomial)))
    return next(root for root in roots if root > real.low and root < real.high)


def to_strategy(atoms: Sequence[tuple[Real, Real]]) -> Mix:
    """From the checker's atoms, in numbers that can be computed with."""
    return [(to_number(at), to_number(chance)) for at, chance in atoms]


def to_real(number: Number) -> Real:
    """In the checker's form: a rational, or a root."""
    return read_real(encode(number), "a number")


def encode(number: Number) -> Any:
    """As a certificate spells it."""
    return _encode_root(number.identity) if number.rational is None else text(number.rational)


@lru_cache(maxsize=256)
def _encode_root(field: Field) -> Document:
    return root_document(list(field.coefficients[::-1]), field.generator.near(1000))


def encode_function(top: Any, bottom: Any) -> dict[str, list[str]]:
    """With integer coefficients, unless it is a polynomial."""
    scale = top.denom().lcm(bottom.denom()) if bottom.degree() else 1
    return {"numerator": _coefficients(top * scale), "denominator": _coefficients(bottom * scale)}


def _coefficients(polynomial: Any) -> list[str]:
    return [text(to_fraction(coefficient)) for coefficient in reversed(polynomial.coeffs())]


class Encoder:
    """Encodes the numbers of one proof, and then the field that holds them."""

    def __init__(self) -> None:
        self.irrationals: dict[Field, Number] = {}

    def number(self, number: Number | Function) -> Any:
        """As a certificate spells it. An irrational is remembered for the field."""
        if isinstance(number, Function):
            return encode_function(number.top, number.bottom)
        if number.rational is None:
            self.irrationals.setdefault(number.identity, number)
        return encode(number)

    def numbers(self, numbers: Sequence[Any]) -> list[Any]:
        """Each as `number` spells it."""
        return list(map(self.number, numbers))

    def strategy(self, strategy: Mix) -> list[Document]:
        """Atoms, as a certificate spells them."""
        return [{"at": self.number(at), "probability": self.number(p)} for at, p in strategy]

    def with_field(self, proof: Document) -> Document:
        """The proof, with a field that holds every irrational spelled so far."""
        numbers = list(self.irrationals.values())
        if not numbers:
            return proof
        field = common_field(numbers)
        leading = field.coefficients[-1]  # this multiple of the generator has a monic polynomial
        entries = [
            {
                "number": encode(number),
                "equals": _coefficients(number.within(field)(fmpq_poly([0, 1], leading))),
            }
            for number in numbers
        ]
        generator = encode(field.generator * Fraction(leading))
        return {**proof, "field": {"generator": generator, "numbers": entries}}
