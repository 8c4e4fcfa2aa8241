"""Where polynomials vanish in an interval, and how to cover a range with such intervals."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import floor
from typing import Any, NamedTuple, TypeVar

from flint import fmpq_poly, fmpz_poly

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.base.rationals import simplest, text
from exact.check.core.shapes import Json
from exact.families.parametric.formulas import Poly, limit_degree
from exact.numbers.algebraic import Number, real_roots, to_fmpq

T = TypeVar("T")

MAX_PIECES = 2000
_TRIES = 40
_NEXT = fmpz_poly([1, 1])


class Interval(NamedTuple):
    """Open. An end that is None is infinite."""

    low: Number | None
    high: Number | None

    def holds(self, point: Number) -> bool:
        """Is the point strictly inside?"""
        return (self.low is None or self.low < point) and (self.high is None or point < self.high)

    def reaches(self, point: Number) -> bool:
        """Is the point inside, or at an end?"""
        return self.holds(point) or any(end is not None and point == end for end in self)

    def json_form(self) -> list[Json]:
        """Its two ends, as a certificate spells them."""
        ends = zip(self, ("-inf", "inf"), strict=True)
        return [infinite if end is None else spell_point(end) for end, infinite in ends]

    def sample(self, attempt: int = 0) -> Fraction:
        """A short fraction inside, and a different one at each attempt."""
        low, high = self
        if low is None:
            low = Number.of(-1) if high is None else Number.of(-2 * abs(floor(high.near())) - 2)
        high = high if high is not None else Number.of(2 * abs(floor(low.near())) + 2)
        middle = low.middle(high)
        start = low.middle(middle).near()
        step = (middle.middle(high).near() - start) / 101
        start += step * ((47 + 37 * attempt) % 100)
        return simplest(start, start + step / (1 + attempt))


def changes(polynomial: Poly, low: Fraction, high: Fraction) -> int:
    """Descartes' bound on the number of roots strictly between."""
    moved = fmpq_poly(polynomial)(fmpq_poly([to_fmpq(low), to_fmpq(high - low)])).numer()
    signs = [c > 0 for c in fmpz_poly(moved.coeffs()[::-1])(_NEXT).coeffs() if c]
    return sum(a != b for a, b in pairwise(signs))


def roots_in(polynomial: Poly, interval: Interval) -> list[Number]:
    """The real roots strictly inside, in order."""
    if polynomial.degree() < 1:
        return []
    return sorted(filter(interval.holds, real_roots(polynomial)))


def between_roots(polynomial: Poly, interval: Interval) -> list[Interval]:
    """The stretches into which its roots cut the interval."""
    ends = [interval.low, *roots_in(polynomial, interval), interval.high]
    return [Interval(*pair) for pair in pairwise(ends)]


def cuts_document(cells: Sequence[tuple[Interval, *tuple[object, ...]]]) -> list[Json]:
    """Where one cell ends and the next begins, as a certificate spells it."""
    return [cell[0].json_form()[0] for cell in cells[1:]]


def around(at: Fraction, polynomials: Iterable[Poly], within: Interval) -> Interval | None:
    """The widest interval about a point in which none of them vanishes, but for those always 0."""
    point, here = to_fmpq(at), Number.of(at)
    varying = [p for p in polynomials if p.degree() > 0]
    if not all(p(point) for p in varying):
        return None
    # Newton's step tells which vanish soonest; after those, Descartes' rule dismisses the rest.
    varying.sort(key=lambda p: -abs(p.derivative()(point) / p(point)))
    outer = _outer(within)
    for polynomial in varying:
        if outer is None or changes(polynomial, *outer):
            for root in real_roots(polynomial):
                if within.holds(root):
                    within = within._replace(**{"low" if root < here else "high": root})
            outer = _outer(within)
    return within


def _outer(interval: Interval) -> tuple[Fraction, Fraction] | None:
    low, high = interval
    return None if low is None or high is None else (_bracket(low, 16)[0], _bracket(high, 16)[1])


def _bracket(point: Number, bits: int) -> tuple[Fraction, Fraction]:
    if point.rational is not None:
        return point.rational, point.rational
    near = point.near(bits + 28)
    unit = Fraction(2) ** (near.numerator.bit_length() - near.denominator.bit_length() - bits)
    return (round(near / unit) - 1) * unit, (round(near / unit) + 1) * unit


def spell_point(point: Number) -> Json:
    """A rational, or its field's generator. A narrow bracket spares the checker its bisections."""
    if point.rational is not None:
        return text(point.rational)
    coefficients = point.field.coefficients
    limit_degree(point.field.degree)
    brackets = (_bracket(point, 24 << doubling) for doubling in count())
    ends = next(ends for ends in brackets if changes(list(coefficients), *ends) == 1)
    return {"polynomial": list(map(text, coefficients[::-1])), "interval": list(map(text, ends))}


def cover(
    whole: Interval, near: Callable[[Any], tuple[T, list[Poly]] | None]
) -> list[tuple[Interval, T]]:
    """Cells from left to right. `near` gives what holds about a point until a polynomial vanishes.

    It may fail at finitely many points.
    """
    cells: list[tuple[Interval, T]] = []
    pending: list[tuple[Interval, T | None]] = [(whole, None)]
    while pending:
        gap, known = pending.pop()
        if known is not None:
            cells.append((gap, known))
            report(f"{len(cells):,} pieces found")
            continue
        if len(cells) + len(pending) > MAX_PIECES:
            raise Undecided(f"the range falls into more than {MAX_PIECES:,} pieces")
        for at in map(gap.sample, range(_TRIES)):
            found = near(to_fmpq(at))
            if found and (cell := around(at, found[1], gap)):
                break
        else:
            raise Undecided(f"no formulas were found that hold about {text(at)}")
        pending += [(Interval(cell.high, gap.high), None)] if cell.high is not gap.high else []
        pending.append((cell, found[0]))
        pending += [(Interval(gap.low, cell.low), None)] if cell.low is not gap.low else []
    return cells
