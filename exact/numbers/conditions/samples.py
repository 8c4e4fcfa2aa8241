"""Short rational points that meet conditions, one coordinate after another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from math import ceil, floor
from typing import Any

from flint import fmpq, fmpq_poly

from exact.base.rationals import simplest
from exact.check.numbers.polynomials import Signs
from exact.numbers.algebraic import real_roots, to_fmpq, to_fraction
from exact.numbers.conditions.algebra import Flint
from exact.numbers.conditions.cases import sign_of

Facts = Sequence[tuple[Flint, Signs]]
Values = dict[int, Any]  # a FLINT rational, by variable

_SHORT = [fmpq(*pair) for pair in ((1, 1), (2, 1), (1, 2), (3, 1), (0, 1), (-1, 1))]
_EXTREME = [fmpq(*pair) for pair in ((10, 1), (1, 10), (9, 10), (100, 1), (1, 100), (-10, 1))]


def univariate(poly: Flint, variable: int) -> Any:
    """Of a polynomial that has no other variable."""
    terms = {int(powers[variable]): c for powers, c in poly.terms()}
    return fmpq_poly([terms.get(k, 0) for k in range(max(terms, default=0) + 1)])


def _roots(poly: Any) -> Iterator[Fraction]:
    """An irrational root is given to some 100 bits."""
    if poly.degree() == 1:
        yield to_fraction(-poly[0] / poly[1])
    elif poly.degree() > 1:
        yield from (root.near() for root in real_roots(poly))


def candidates(polynomials: Sequence[Any]) -> Iterator[Any]:
    """Short numbers; then one between any two roots and beyond them all; then the roots."""
    yield from _SHORT
    roots = sorted({root for poly in polynomials for root in _roots(poly)})
    for low, high in pairwise(roots):
        margin = (high - low) / 8
        yield to_fmpq(simplest(low + margin, high - margin))
    yield from (fmpq(floor(roots[-1]) + 1), fmpq(ceil(roots[0]) - 1)) if roots else ()
    yield from map(to_fmpq, roots)
    yield from _EXTREME


def values_for(variable: int, facts: Facts) -> Iterator[Any]:
    """Numbers that meet facts in this variable alone."""
    own = [(univariate(poly, variable), signs) for poly, signs in facts]
    seen = set()
    for value in candidates([poly for poly, _ in own]):
        if value not in seen and all(sign_of(poly(value)) in signs for poly, signs in own):
            yield value
        seen.add(value)


def sample(facts: Facts, variables: Sequence[int], tries: int) -> Values | None:
    """Depth first, going back at most so many times."""
    failures = 0

    def extend(facts: Facts, variables: Sequence[int]) -> Values | None:
        nonlocal failures
        if not variables:
            return {}
        first, *later = variables
        own, others = list[tuple[Flint, Signs]](), list[tuple[Flint, Signs]]()
        for fact in facts:
            degrees = fact[0].degrees()
            (others if any(degrees[k] > 0 for k in later) else own).append(fact)
        for value in islice(values_for(first, own), 2 + tries // 10):
            found = extend([(poly.subs({first: value}), signs) for poly, signs in others], later)
            if found is not None:
                return found | {first: value}
            if (failures := failures + 1) > tries:
                break
        return None

    return extend(facts, variables)
