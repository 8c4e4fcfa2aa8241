"""Quotients of polynomials in one variable, whose sign is steady on an interval.

The lemma of polynomials.py shows each sign.
"""

from ..core.outcomes import Rejected
from ..core.shapes import Json, read_object
from .polynomials import (
    Polynomial,
    add,
    common_factor,
    divide,
    multiply,
    read_polynomial,
    steady_sign,
)
from .scalars import Scalar, Symbolic


class Varying(Symbolic):
    """A rational function of s, without a pole in the open interval `cell` that s ranges over."""

    def __init__(self, cell: tuple[Scalar, Scalar], top: Polynomial, bottom: Polynomial) -> None:
        shared = common_factor(top, bottom)
        self.cell, self.top, self.bottom = cell, divide(top, shared)[0], divide(bottom, shared)[0]

    def __add__(self, other: Scalar) -> "Varying":
        top, bottom = _parts(other)
        total = add(multiply(self.top, bottom), multiply(top, self.bottom))
        return Varying(self.cell, total, multiply(self.bottom, bottom))

    def __mul__(self, other: Scalar) -> "Varying":
        top, bottom = _parts(other)
        return Varying(self.cell, multiply(self.top, top), multiply(self.bottom, bottom))

    def __bool__(self) -> bool:
        return bool(self.top)

    def sign(self) -> int:
        above, below = (steady_sign(p, *self.cell, "a formula") for p in (self.top, self.bottom))
        return above * below

    def read(self, node: Json, where: str) -> "Varying":
        """Another quotient on the same cell. Its denominator must keep a sign there."""
        top, bottom = read_formula(node, where)
        if not steady_sign(bottom, *self.cell, f"{where}.denominator"):
            raise Rejected(f"{where}.denominator is zero")
        return Varying(self.cell, top, bottom)


def _parts(number: Scalar) -> tuple[Polynomial, Polynomial]:
    return (number.top, number.bottom) if isinstance(number, Varying) else ((number,), (1,))


def read_formula(node: Json, where: str) -> tuple[Polynomial, Polynomial]:
    """A numerator and a denominator."""
    keys = read_object(node, where, "numerator denominator")
    top, bottom = (read_polynomial(keys[k], f"{where}.{k}") for k in ("numerator", "denominator"))
    return top, bottom
