"""Polynomials in named symbols, with rational coefficients, and their quotients."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from ..core.numerals import Rational, read_rational
from ..core.outcomes import Rejected, Undecided
from ..core.shapes import Json, read_integer, read_list, read_object
from ..core.work import spend
from .polynomials import sum_text

Monomial = tuple[tuple[str, int], ...]  # symbols in order, each with a positive exponent
Point = Mapping[str, Rational]

MAX_POWER = 256
_MAX_FACTORS = 5_000_000  # in all the terms of one product, which must fit in memory
_TERM = 50_000  # word operations, to multiply two terms and add the product to a third


def _words(numbers: Iterable[Rational]) -> int:
    bits = (x.numerator.bit_length() + x.denominator.bit_length() for x in numbers)
    return 1 + max(bits, default=0) // 64


def _limit_degree(degree: int) -> None:
    if degree > MAX_POWER**2:
        raise Undecided(f"a formula has a degree above {MAX_POWER**2:,}")


class Poly:
    """Never changed once made. It is false when it is the zero polynomial."""

    def __init__(self, terms: Iterable[tuple[Monomial, Rational]] = ()) -> None:
        total: dict[Monomial, Rational] = {}
        for monomial, coefficient in terms:
            total[monomial] = total.get(monomial, 0) + coefficient
        self.terms = {monomial: c for monomial, c in total.items() if c}

    @staticmethod
    def of(value: "Poly | Rational") -> "Poly":
        """A polynomial as it is, or a rational as a constant."""
        return value if isinstance(value, Poly) else Poly([((), value)])

    @staticmethod
    def symbol(name: str) -> "Poly":
        """The polynomial that is just this symbol."""
        return Poly([(((name, 1),), 1)])

    @property
    def symbols(self) -> frozenset[str]:
        """Those that occur in it."""
        return frozenset(name for monomial in self.terms for name, _ in monomial)

    @property
    def constant(self) -> Fraction | None:
        """Its value, if it holds no symbol."""
        return None if any(self.terms) else Fraction(self.terms.get((), 0))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __add__(self, other: "Poly | Rational") -> "Poly":
        if isinstance(other, Ratio):
            return NotImplemented
        terms = [*self.terms.items(), *Poly.of(other).terms.items()]
        spend(len(terms) * (_TERM // 10 + _words(c for _, c in terms) ** 2))
        return Poly(terms)

    def __mul__(self, other: "Poly | Rational") -> "Poly":
        if isinstance(other, Ratio):
            return NotImplemented
        mine, theirs = self.terms, Poly.of(other).terms
        length = _words(mine.values()) + _words(theirs.values())
        symbols = 1 + max(map(len, mine), default=0) + max(map(len, theirs), default=0)
        if len(mine) * len(theirs) * symbols > _MAX_FACTORS:
            raise Undecided("a product of polynomials has too many terms")
        spend(len(mine) * len(theirs) * (_TERM * symbols // 4 + length**2))
        return Poly((_times(m, n), a * b) for m, a in mine.items() for n, b in theirs.items())

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Poly":
        return self * -1

    def __sub__(self, other: "Poly | Rational") -> "Poly":
        return self + -other

    def __rsub__(self, other: Rational) -> "Poly":
        return -self + other

    def __pow__(self, exponent: int) -> "Poly":
        if exponent < 0:
            raise ValueError("a polynomial has no negative powers")
        _limit_degree(exponent)
        return prod([self] * (exponent - 1), start=self) if exponent else Poly.of(1)

    def at(self, point: Point) -> Fraction:
        """Its value where each of its symbols has a number."""
        degree = max((sum(power for _, power in monomial) for monomial in self.terms), default=0)
        length = _words(self.terms.values()) + degree * _words(point.values())
        spend(len(self.terms) * (_TERM + length**2))
        values = (c * prod(point[x] ** k for x, k in m) for m, c in self.terms.items())
        return Fraction(sum(values))

    def coefficients(self, name: str) -> list["Poly"]:
        """As a polynomial in one symbol, from the constant term up; none for zero."""
        degree = max((dict(monomial).get(name, 0) for monomial in self.terms), default=-1)
        _limit_degree(degree)
        groups: list[list[tuple[Monomial, Rational]]] = [[] for _ in range(degree + 1)]
        for monomial, coefficient in self.terms.items():
            others = tuple(factor for factor in monomial if factor[0] != name)
            groups[dict(monomial).get(name, 0)].append((others, coefficient))
        return list(map(Poly, groups))

    def derivative(self, name: str) -> "Poly":
        """The partial derivative in one symbol."""
        terms = []
        for monomial, coefficient in self.terms.items():
            lowered = ((x, k - (x == name)) for x, k in monomial)
            factor = dict(monomial).get(name, 0)
            terms.append((tuple((x, k) for x, k in lowered if k), coefficient * factor))
        return Poly(terms)

    def __str__(self) -> str:
        order = sorted(self.terms, key=lambda m: (-sum(power for _, power in m), m))
        return sum_text((Fraction(self.terms[monomial]), monomial) for monomial in order)

    __repr__ = __str__


def _times(first: Monomial, second: Monomial) -> Monomial:
    if not (first and second):
        return first or second
    powers = dict(first)
    for name, power in second:
        powers[name] = powers.get(name, 0) + power
    return tuple(sorted(powers.items()))


@dataclass(frozen=True)
class Ratio:
    """A quotient. It is never cancelled, so its bottom is zero wherever a divisor in it is."""

    top: Poly
    bottom: Poly

    @staticmethod
    def of(value: "Ratio | Poly | Rational") -> "Ratio":
        """A quotient as it is, or anything else over 1."""
        return value if isinstance(value, Ratio) else Ratio(Poly.of(value), Poly.of(1))

    @property
    def symbols(self) -> frozenset[str]:
        """Those that occur above or below."""
        return self.top.symbols | self.bottom.symbols

    def __bool__(self) -> bool:
        return bool(self.top)

    def __add__(self, other: "Ratio | Poly | Rational") -> "Ratio":
        other = Ratio.of(other)
        if self.bottom == other.bottom:
            return Ratio(self.top + other.top, self.bottom)
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __mul__(self, other: "Ratio | Poly | Rational") -> "Ratio":
        other = Ratio.of(other)
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Ratio":
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: "Ratio | Poly | Rational") -> "Ratio":
        return self + -other

    def __rsub__(self, other: "Poly | Rational") -> "Ratio":
        return -self + other

    def __truediv__(self, other: "Ratio | Poly | Rational") -> "Ratio":
        other = Ratio.of(other)
        kept = Poly.of(1) if other.bottom.constant else other.bottom  # for its zeros
        return self * Ratio(other.bottom * kept, other.top * kept)

    def __pow__(self, exponent: int) -> "Ratio":
        if not exponent:
            return Ratio(self.bottom, self.bottom)
        return Ratio(self.top**exponent, self.bottom**exponent)

    def same(self, other: "Ratio | Poly | Rational") -> bool:
        """Are they equal wherever both are defined?"""
        return not self - other

    def at(self, point: Point) -> Fraction:
        """Raises ZeroDivisionError at a pole."""
        return self.top.at(point) / self.bottom.at(point)

    def derivative(self, name: str) -> "Ratio":
        """The partial derivative in one symbol, by the quotient rule."""
        if name not in self.bottom.symbols:
            return Ratio(self.top.derivative(name), self.bottom)
        top = self.top.derivative(name) * self.bottom - self.top * self.bottom.derivative(name)
        return Ratio(top, self.bottom**2)

    def substitute(self, values: Mapping[str, "Ratio | Poly | Rational"]) -> "Ratio":
        """Replace these symbols, all at once. It is right wherever the values are defined."""
        degrees: Counter[str] = Counter()
        for monomial in (*self.top.terms, *self.bottom.terms):
            degrees |= Counter({name: power for name, power in monomial if name in values})

        def cleared(poly: Poly) -> Poly:
            """Both parts are multiplied by the same powers of the values' bottoms."""
            terms: list[tuple[Monomial, Rational]] = []
            for monomial, coefficient in poly.terms.items():
                term = Poly([(tuple(f for f in monomial if f[0] not in values), coefficient)])
                for name, degree in degrees.items():
                    value, power = Ratio.of(values[name]), dict(monomial).get(name, 0)
                    term = term * value.top**power * value.bottom ** (degree - power)
                terms += term.terms.items()
            return Poly(terms)

        return Ratio(cleared(self.top), cleared(self.bottom))

    def __str__(self) -> str:
        if self.bottom.constant:
            return str(self.top * (1 / self.bottom.constant))
        return f"({self.top})/({self.bottom})"


def read_poly(node: Json, where: str) -> Poly:
    """A list of terms, each a rational and an object that gives each symbol's exponent."""
    terms = []
    for term in read_list(node, where):
        coefficient, powers = read_list(term, f"each term of {where}", 2)
        if type(powers) is not dict:
            raise Rejected(f"each term of {where} must end with an object of exponents")
        if sum(read_integer(k, f"an exponent in {where}", 1) for k in powers.values()) > MAX_POWER:
            raise Undecided(f"{where} has a degree above {MAX_POWER}")
        terms.append((tuple(sorted(powers.items())), read_rational(coefficient, where)))
    return Poly((m, c.numerator if c.denominator == 1 else c) for m, c in terms)


def read_ratio(node: Json, where: str) -> Ratio:
    """A rational, a polynomial, or an object with the polynomials `top` and `bottom`."""
    if type(node) is not dict:
        return Ratio.of(read_rational(node, where) if type(node) is str else read_poly(node, where))
    read_object(node, where, "top bottom")
    if not (bottom := read_poly(node["bottom"], f"{where}.bottom")):
        raise Rejected(f"{where} divides by zero")
    return Ratio(read_poly(node["top"], f"{where}.top"), bottom)
