"""Exact arithmetic on real algebraic numbers. Numbers of different fields meet in a larger one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, total_ordering
from itertools import count
from typing import Any, NamedTuple

from flint import arb, arb_poly, ctx, fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpq_poly, fmpz_poly

from exact.errors import Undecided

MAX_DEGREE = 48


class Field(NamedTuple):
    """Q(α), where α is the real root number `rank`, from the left, of an irreducible polynomial."""

    coefficients: tuple[int, ...]  # from the constant term up
    rank: int

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    @property
    def generator(self) -> "Number":
        return Number(self, fmpq_poly([0, 1]))


RATIONALS = Field((0, 1), 0)


@lru_cache(maxsize=1024)
def _modulus(coefficients: tuple[int, ...]) -> Any:
    return fmpq_poly(list(coefficients))


@lru_cache(maxsize=1024)
def _real_balls(coefficients: tuple[int, ...], bits: int) -> list[Any]:
    with ctx.workprec(bits):
        roots = fmpz_poly(list(coefficients)).complex_roots()
        return sorted((root.real for root, _ in roots if root.imag.is_zero()), key=arb.mid)


def _precisions(start: int = 64) -> Iterator[int]:
    return (start << doubling for doubling in count())


def to_fraction(number: Any) -> Fraction:
    """Of a FLINT rational, or the midpoint of a ball."""
    if isinstance(number, arb):
        mantissa, exponent = number.mid().man_exp()
        return int(mantissa) * Fraction(2) ** int(exponent)
    return Fraction(int(number.p), int(number.q))


def to_fmpq(number: Fraction | int) -> Any:
    return fmpq(number.numerator, number.denominator)


@total_ordering
class Number:
    """A polynomial with rational coefficients in the generator of a field."""

    def __init__(self, field: Field, polynomial: Any) -> None:
        if polynomial.degree() >= field.degree:
            polynomial %= _modulus(field.coefficients)
        self.field = field if polynomial.degree() > 0 else RATIONALS
        self.polynomial = polynomial

    @staticmethod
    def of(value: Any) -> "Number":
        if isinstance(value, Number):
            return value
        return Number(RATIONALS, fmpq_poly([to_fmpq(value)]))

    @property
    def rational(self) -> Fraction | None:
        return to_fraction(self.polynomial[0]) if self.field is RATIONALS else None

    def _with(self, other: Any) -> tuple[Field, Any, Any]:
        other = Number.of(other)
        if other.field is RATIONALS or self.field == other.field:
            return self.field, self.polynomial, other.polynomial
        if self.field is RATIONALS:
            return other.field, self.polynomial, other.polynomial
        field, mine, theirs = join(self.field, other.field)
        return field, self._at(mine).polynomial, other._at(theirs).polynomial

    def _at(self, generator: "Number") -> "Number":
        value: Number = evaluate(list(map(to_fraction, self.polynomial.coeffs())), generator)
        return value

    def within(self, field: Field) -> Any:
        """This number as a polynomial in the generator of a field that contains it."""
        return field.generator._with(self)[2]

    def __add__(self, other: Any) -> "Number":
        field, p, q = self._with(other)
        return Number(field, p + q)

    def __sub__(self, other: Any) -> "Number":
        field, p, q = self._with(other)
        return Number(field, p - q)

    def __mul__(self, other: Any) -> "Number":
        field, p, q = self._with(other)
        return Number(field, p * q)

    def __truediv__(self, other: Any) -> "Number":
        field, p, q = self._with(other)
        return Number(field, p * q.xgcd(_modulus(field.coefficients))[1])

    def __bool__(self) -> bool:
        return not self.polynomial.is_zero()

    def ball(self, bits: int) -> Any:
        """An enclosure with at least this many correct bits."""
        for precision in _precisions(1 << bits.bit_length()):
            with ctx.workprec(precision):
                alpha = _real_balls(self.field.coefficients, precision)[self.field.rank]
                ball = arb_poly(self.polynomial.coeffs())(alpha)
            if ball.rel_accuracy_bits() >= bits:
                break
        return ball

    def near(self, bits: int = 100) -> Fraction:
        return to_fraction(self.ball(bits)) if self.rational is None else self.rational

    def sign(self) -> int:
        value = self.polynomial[0] if self.field is RATIONALS else self.ball(40)
        return int(value > 0) - int(value < 0)

    @cached_property
    def identity(self) -> Field:
        """The field of its minimal polynomial, which is the same however the number arose."""
        size = self.field.degree
        powers = [self * Number(self.field, fmpq_poly([0] * k + [1])) for k in range(size)]
        matrix = fmpq_mat([[power.polynomial[k] for k in range(size)] for power in powers])
        return root_near(matrix.charpoly(), self.ball)

    def __eq__(self, other: Any) -> bool:
        other = Number.of(other)
        if self.field == other.field or RATIONALS in (self.field, other.field):
            return bool(self.polynomial == other.polynomial)
        return bool(self.ball(100).overlaps(other.ball(100)) and self.identity == other.identity)

    def __lt__(self, other: Any) -> bool:
        other = Number.of(other)
        if self.field == other.field or RATIONALS in (self.field, other.field):
            return bool((self - other).sign() < 0)
        if self == other:
            return False
        pairs = ((self.ball(bits), other.ball(bits)) for bits in _precisions(100))
        return next(bool(a < b) for a, b in pairs if not a.overlaps(b))

    def middle(self, other: "Number") -> "Number":
        """A short dyadic rational about halfway to a larger number."""
        for bits in _precisions():
            low, high = self.near(bits), other.near(bits)
            if (high - low) * 2 ** (bits - 8) > max(-low, high):
                break
        width = high - low
        unit = Fraction(2) ** (width.numerator.bit_length() - width.denominator.bit_length() - 2)
        return Number.of(round((low + high) / 2 / unit) * unit)

    @staticmethod
    def roots(polynomial: Sequence["Number"]) -> list["Number"]:
        """The real roots of a polynomial whose last, leading coefficient is not zero."""
        if len(polynomial) <= 2:
            return [polynomial[0] * -1 / polynomial[1]] if len(polynomial) == 2 else []
        field = common_field(polynomial)
        ring = fmpq_mpoly_ctx.get(("alpha", "t"))
        terms = {
            (i, j): coefficient
            for j, entry in enumerate(polynomial)
            for i, coefficient in enumerate(entry.within(field).coeffs())
        }
        modulus = ring.from_dict({(i, 0): c for i, c in enumerate(field.coefficients)})
        norm = modulus.resultant(ring.from_dict(terms), "alpha")
        found = real_roots(fmpq_poly([norm[0, j] for j in range(norm.degrees()[1] + 1)]))
        with ctx.workprec(1024):  # the norm also has the roots of the polynomial's conjugates
            approximate = arb_poly([entry.ball(1000) for entry in polynomial])
            return [root for root in found if approximate(root.ball(1000)).contains(0)]


def evaluate(polynomial: Sequence[Any], at: Any) -> Any:
    value = at * 0
    for coefficient in reversed(polynomial):
        value = value * at + coefficient
    return value


def _real_fields(polynomial: Any) -> list[Field]:
    factors = (factor for factor, _ in fmpq_poly(polynomial).numer().factor()[1])
    keys = (tuple(map(int, factor.coeffs())) for factor in factors)
    return [Field(key, rank) for key in keys for rank in range(len(_real_balls(key, 64)))]


def real_roots(polynomial: Any) -> list[Number]:
    """Of a FLINT polynomial over the rationals."""
    return [field.generator for field in _real_fields(polynomial)]


def root_near(polynomial: Any, ball: Any) -> Field:
    """The field of the root that lies in `ball(bits)` at every precision."""
    fields = _real_fields(polynomial)
    for bits in _precisions():
        target = ball(bits)
        fields = [f for f in fields if _real_balls(f.coefficients, bits)[f.rank].overlaps(target)]
        if len(fields) <= 1:
            break
    return fields[0]


def common_field(numbers: Sequence[Number]) -> Field:
    field = RATIONALS
    for number in sorted(numbers, key=lambda number: -number.field.degree):
        field = field.generator._with(number)[0]
    return field


@lru_cache(maxsize=256)
def join(first: Field, second: Field) -> tuple[Field, Number, Number]:
    """A field that contains both, with their generators in it: one of the two, if possible."""
    too_large = Undecided(f"the proof needs algebraic numbers of degree above {MAX_DEGREE}")
    m, n = first.degree, second.degree
    if m * n > 4 * MAX_DEGREE:
        raise too_large
    ring = fmpq_mpoly_ctx.get(("a", "b"))
    a, b = ring.gens()
    moduli = [
        sum(fmpq(c, field.coefficients[-1]) * name**k for k, c in enumerate(field.coefficients))
        for field, name in ((first, a), (second, b))
    ]

    def vector(element: Any) -> list[Any]:
        return [element[i, j] for i in range(m) for j in range(n)]

    # In the algebra of polynomials in both generators, some a + k·b has independent powers.
    for k in count(1):
        powers = [a**0]
        for _ in range(m * n):
            powers.append(powers[-1] * (a + k * b) % moduli[0] % moduli[1])
        basis = fmpq_mat(list(map(vector, powers[:-1]))).transpose()
        try:
            solved = basis.solve(fmpq_mat([vector(powers[-1]), vector(a)]).transpose())
        except ZeroDivisionError:
            continue
        break
    top, alpha = map(fmpq_poly, solved.transpose().tolist())

    def ball(bits: int) -> Any:
        with ctx.workprec(bits):
            return first.generator.ball(bits) + k * second.generator.ball(bits)

    field = root_near(fmpq_poly([0] * (m * n) + [1]) - top, ball)
    if field.degree > MAX_DEGREE:
        raise too_large
    mine = Number(field, alpha)
    theirs = (Number(field, fmpq_poly([0, 1])) - mine) / k
    if field.degree == m:
        return first, first.generator, Number(first, _in_powers(theirs, mine))
    if field.degree == n:
        return second, Number(second, _in_powers(mine, theirs)), second.generator
    return field, mine, theirs


def _in_powers(number: Number, generator: Number) -> Any:
    size = generator.field.degree
    powers = [Number.of(1)]
    for _ in range(size - 1):
        powers.append(powers[-1] * generator)
    basis = fmpq_mat([[power.polynomial[k] for power in powers] for k in range(size)])
    return fmpq_poly(basis.solve(fmpq_mat([[number.polynomial[k]] for k in range(size)])).entries())
