"""Exact real numbers: rationals, and others that can be added, multiplied and signed."""

from abc import ABC, abstractmethod
from fractions import Fraction


class Symbolic(ABC):
    """A real number that is not held as a rational. It is false when it is plainly zero."""

    @abstractmethod
    def __add__(self, other: "Scalar") -> "Symbolic": ...

    @abstractmethod
    def __mul__(self, other: "Scalar") -> "Symbolic": ...

    @abstractmethod
    def sign(self) -> int:
        """-1, 0 or 1, exactly."""

    def __radd__(self, other: "Scalar") -> "Symbolic":
        return self + other

    def __rmul__(self, other: "Scalar") -> "Symbolic":
        return self * other

    def __sub__(self, other: "Scalar") -> "Symbolic":
        return self + other * -1

    def __rsub__(self, other: "Scalar") -> "Symbolic":
        return self * -1 + other


Scalar = int | Fraction | Symbolic


def sign(number: Scalar) -> int:
    """-1, 0 or 1, exactly."""
    return (number > 0) - (number < 0) if isinstance(number, int | Fraction) else number.sign()


def rational(number: Scalar) -> int | Fraction:
    """The number, which must not be `Symbolic`."""
    if isinstance(number, Symbolic):
        raise TypeError("symbolic numbers of different kinds do not mix")
    return number
