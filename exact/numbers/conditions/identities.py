"""Identities among products of what is known, found by linear programming (Handelman, 1988)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import Any

from exact.base.rationals import Rational
from exact.numbers.algebraic import to_fmpq, to_fraction
from exact.numbers.conditions.cases import ZERO, Atom, Case, Closed, Product
from exact.numbers.conditions.samples import Values

_MAX_PRODUCTS = 500


def solve_linear(case: Case, products: Sequence[Product]) -> Values:
    """Close the case if some sum of the products shows it to be impossible.

    Otherwise the dual gives each monomial a value, and those of the variables are returned. They
    are a point of the case if all its conditions are linear and none is `!=`.
    """
    from exact.engine.sparse.lp import Constraint, maximise

    rows: dict[Any, dict[int, Rational]] = defaultdict(dict)
    terms, bounds, strict = list[tuple[int, Product]](), [], dict[int, Rational]()
    one = next(iter(case.active)).poly.context().constant(1)
    for product in [(), *products]:
        signs = case.product_signs(1, product)
        if {-1, 1} <= signs:
            continue
        sign, column = -1 if -1 in signs else 1, len(terms)
        terms.append((sign, product))
        bounds.append((None if signs == ZERO else 0, None))
        strict |= {} if 0 in signs else {column: 1}
        for powers, c in prod((atom.poly**k for atom, k in product), start=one * sign).terms():
            rows[powers][column] = to_fraction(c)
    constraints = [*(Constraint(row, 0, 0) for row in rows.values()), Constraint(strict, None, 1)]
    value, weights, prices = maximise(strict, constraints, bounds, vertex=False)
    if value:
        pairs = zip(weights, terms, strict=True)
        raise Closed([(to_fmpq(w) * sign, product) for w, (sign, product) in pairs if w])
    moments = zip(rows, prices, strict=False)
    return {m.index(1): to_fmpq(price / prices[0]) for m, price in moments if sum(m) == 1}


def products_of(case: Case, degree: int) -> list[Product]:
    """Of signed polynomials, of squares, and of equations with anything; the shortest first."""
    signed = [atom for atom in case.active if not {-1, 1} <= case.signs(atom)]
    ring = next(iter(case.active)).poly.context()
    used = [k for k in range(ring.nvars()) if any(atom.degrees[k] for atom in case.active)]
    variables = [Atom(ring.gen(k)) for k in used]
    slopes = (Atom(a.poly.derivative(k)) for a in case.active if a.degree > 1 for k in used)
    squares = dict.fromkeys(a for a in (*variables, *case.active, *slopes) if a.degree)
    parts = [(atom, 1) for atom in signed] + [(atom, 2) for atom in squares if atom not in signed]
    found = list(islice(_products(parts, degree), _MAX_PRODUCTS))
    for atom in (atom for atom in signed if case.signs(atom) == ZERO):
        monomials = _products([(x, 1) for x in variables], degree - atom.degree)
        found += ([(atom, 1), *monomial] for monomial in islice(monomials, _MAX_PRODUCTS // 5))
    return found


def _products(parts: Product, degree: int) -> Iterator[Product]:
    level: list[tuple[Product, int, int]] = [([], 0, degree)]
    while level:
        shorter, level = level, []
        for product, start, room in shorter:
            for index, (atom, power) in enumerate(parts[start:], start):
                if atom.degree * power <= room:
                    longer = [*product, (atom, power)]
                    yield longer
                    level.append((longer, index, room - atom.degree * power))
