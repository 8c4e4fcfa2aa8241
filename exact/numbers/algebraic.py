"""Exact arithmetic on real algebraic numbers. Numbers of different fields meet in a larger one."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, total_ordering
from itertools import count
from math import lcm
from typing import Any, NamedTuple

from flint import arb, arb_poly, ctx, fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpq_poly, fmpz_mat, fmpz_poly

from exact.base.errors import Undecided
from exact.base.rationals import as_fraction

MAX_DEGREE = 48
_MAX_EFFORT = 3 * 10**7  # a few seconds of elimination
SPARE_BITS = 128  # a relation must also hold for these digits, which its search did not see


class Field(NamedTuple):
    """Q(α), where α is the real root number `rank`, from the left, of an irreducible polynomial."""

    coefficients: tuple[int, ...]  # from the constant term up
    rank: int

    @property
    def degree(self) -> int:
        """Its dimension over the rationals."""
        return len(self.coefficients) - 1

    @property
    def generator(self) -> "Number":
        """The root whose powers span the field."""
        return Number(self, fmpq_poly([0, 1]))


RATIONALS = Field((0, 1), 0)
_LEAST_BITS = 128  # roots are isolated once at this precision, which serves most comparisons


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
    return as_fraction(number)


def to_fmpq(number: Fraction | int) -> Any:
    """FLINT's rational of the same value."""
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
        """A `Number` as it is, or a rational as one."""
        if isinstance(value, Number):
            return value
        return Number(RATIONALS, fmpq_poly([to_fmpq(value)]))

    @property
    def rational(self) -> Fraction | None:
        """Its value, if it is rational."""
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
        for precision in _precisions(max(_LEAST_BITS, 1 << bits.bit_length())):
            with ctx.workprec(precision):
                alpha = _real_balls(self.field.coefficients, precision)[self.field.rank]
                ball = arb_poly(self.polynomial.coeffs())(alpha)
            if ball.rel_accuracy_bits() >= bits:
                break
        return ball

    def near(self, bits: int = 100) -> Fraction:
        """A close rational; or the number itself, if it is one."""
        return to_fraction(self.ball(bits)) if self.rational is None else self.rational

    def bounds(self) -> tuple[Fraction, Fraction]:
        """Rationals that surely enclose the number; a rational is its own."""
        if self.rational is not None:
            return self.rational, self.rational
        ball = self.ball(100)
        middle, radius = to_fraction(ball), to_fraction(ball.rad())
        return middle - radius, middle + radius

    def sign(self) -> int:
        """-1, 0 or 1, exactly."""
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
        found = real_roots(_norm(polynomial))
        with ctx.workprec(1024):  # the norm also has the roots of the polynomial's conjugates
            approximate = arb_poly([entry.ball(1000) for entry in polynomial])
            return [root for root in found if approximate(root.ball(1000)).contains(0)]


def _too_large() -> Undecided:
    return Undecided(
        f"the proof needs algebraic numbers of degree above {MAX_DEGREE}, or with too many digits"
    )


def _norm(polynomial: Sequence[Number]) -> Any:
    """The product of a polynomial's conjugates, interpolated from its values at 0, 1, 2, ..."""
    field = common_field(polynomial)
    entries = [entry.within(field) for entry in polynomial]
    degree = field.degree * (len(entries) - 1)
    height = max(entry.numer().height_bits() + entry.denom().bit_length() for entry in entries)
    if degree > 2 * MAX_DEGREE or degree * field.degree * height > _MAX_EFFORT // 4:
        raise _too_large()
    modulus = _modulus(field.coefficients) / field.coefficients[-1]
    sums = (sum(entry * point**k for k, entry in enumerate(entries)) for point in range(degree + 1))
    return interpolated(map(modulus.resultant, sums))


def interpolated(values: Iterable[Any]) -> Any:
    """FLINT's polynomial of least degree with these values at 0, 1, 2, ..., in Newton's way."""
    found, vanishing = fmpq_poly([]), fmpq_poly([1])
    for point, value in enumerate(values):
        found += vanishing * (value - found(point)) / vanishing(point)
        vanishing *= fmpq_poly([-point, 1])
    return found


def evaluate(polynomial: Sequence[Any], at: Any) -> Any:
    """By Horner's rule, in whatever numbers it is given."""
    value = at * 0
    for coefficient in reversed(polynomial):
        value = value * at + coefficient
    return value


def _real_fields(polynomial: Any) -> list[Field]:
    factors = (factor for factor, _ in fmpq_poly(polynomial).numer().factor()[1])
    keys = (tuple(map(int, factor.coeffs())) for factor in factors)
    return [Field(key, rank) for key in keys for rank in range(len(_real_balls(key, _LEAST_BITS)))]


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
    """A field that holds them all."""
    field = RATIONALS
    for number in sorted(numbers, key=lambda number: -number.field.degree):
        field = field.generator._with(number)[0]
    return field


def integer_relation(values: Sequence[Any], bits: int) -> list[Any] | None:
    """Small integers that combine the values to zero."""
    scale = arb(2) ** bits / max(abs(value).mid() for value in values)
    rows = [
        [int(i == j) for j in range(len(values))] + [(value * scale).mid().floor().unique_fmpz()]
        for i, value in enumerate(values)
    ]
    relation = fmpz_mat(rows).lll(delta=0.75).tolist()[0][:-1]
    error = sum(c * value for c, value in zip(relation, values, strict=True)) * scale
    return relation if abs(error) < arb(2) ** -(SPARE_BITS // 2) else None


def express(value: Any, generator: Number, bits: int) -> Number | None:
    """The value as g(α)/f'(α), where g has far smaller coefficients than the value's own."""
    field, alpha = generator.field, generator.ball(bits + 2 * SPARE_BITS)
    slope = Number(field, fmpq_poly(list(field.coefficients)).derivative())
    powers = [alpha**k for k in range(field.degree)]
    relation = integer_relation([*powers, -value * slope.ball(bits + 2 * SPARE_BITS)], bits)
    if not relation or not relation[-1]:
        return None
    return Number(field, fmpq_poly(relation[:-1], relation[-1])) / slope


def _embedded(small: Field, large: Field) -> Number | None:
    """The generator of one field within another, if lattice reduction finds it there."""
    if large.degree % small.degree:
        return None
    for bits in (1000, 7000, 14000):
        with ctx.workprec(bits + 2 * SPARE_BITS):
            number = express(small.generator.ball(bits + 2 * SPARE_BITS), large.generator, bits)
        if number is not None and number.identity == small:
            return number
    return None


@lru_cache(maxsize=256)
def join(first: Field, second: Field) -> tuple[Field, Number, Number]:
    """A field that contains both, with their generators in it: one of the two, if possible."""
    m, n = first.degree, second.degree
    height = max(map(abs, first.coefficients + second.coefficients)).bit_length()
    effort = (m * n) ** 3 * height
    if effort > _MAX_EFFORT // 100:  # elimination would be slow, and one field may hold the other
        if inside := _embedded(second, first):
            return first, first.generator, inside
        if m < n and (inside := _embedded(first, second)):
            return second, inside, second.generator
        if effort > _MAX_EFFORT or lcm(m, n) > MAX_DEGREE:
            raise _too_large()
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
        raise _too_large()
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
