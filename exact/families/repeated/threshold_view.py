"""Conditions on one symbol, as intervals whose ends may be algebraic: `d ≥ (√5 - 1)/2`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from flint import fmpq_poly

from exact.check.lemmas.conditions import Condition
from exact.check.numbers.polynomials import SIGNS
from exact.numbers.algebraic import Number, real_roots, to_fmpq
from exact.numbers.encoding import to_real
from exact.render.algebraic import show_briefly, show_fully
from exact.render.formulas import Region, region_text


def _polynomial(condition: Condition, name: str) -> fmpq_poly:
    return fmpq_poly([to_fmpq(part.constant or 0) for part in condition.poly.coefficients(name)])


def _holds(conditions: Sequence[Condition], name: str, point: Number) -> bool:
    for condition in conditions:
        value = Number.of(0)
        for part in reversed(condition.poly.coefficients(name)):
            value = value * point + Fraction(part.constant or 0)
        if value.sign() not in SIGNS[condition.relation]:
            return False
    return True


def _end(number: Number) -> str:
    real = to_real(number)
    brief = show_briefly(real)
    return show_fully(real).replace("≈ ", "", 1) if brief.startswith("≈") else brief


def solved_region(region: Region, order: Sequence[str], given: Sequence[Condition]) -> str:
    """The region, within what is given. With several symbols, or only linear terms, as usual."""
    conditions = [condition for part in region for condition in part]
    if len(order) > 1 or all(len(c.poly.coefficients(order[0])) < 3 for c in conditions):
        return region_text(region, order, given)
    (name,), roots = order, list[Number]()
    for condition in (*conditions, *given):
        roots += [root for root in real_roots(_polynomial(condition, name)) if root not in roots]
    if not roots:
        return region_text(region, order, given)
    roots.sort(key=lambda root: root.near(400))
    # Gaps and roots alternate: a root has an odd position, and is between the gaps beside it.
    near = [root.near(400) for root in roots]
    gaps = [near[0] - 1, *((a + b) / 2 for a, b in pairwise(near)), near[-1] + 1]
    points = [roots[k // 2] if k % 2 else Number.of(gaps[k // 2]) for k in range(2 * len(gaps) - 1)]
    allowed = [k for k, point in enumerate(points) if _holds(given, name, point)]
    parts = []
    for is_in, run in groupby(allowed, lambda k: any(_holds(p, name, points[k]) for p in region)):
        first, *rest = run
        last = rest[-1] if rest else first
        if not is_in:
            continue
        if first == last and first % 2:
            parts.append(f"{name} = {_end(points[first])}")
            continue
        sides = []
        if first != allowed[0]:
            sides.append(f"{name} {'≥' if first % 2 else '>'} {_end(roots[(first - 1) // 2])}")
        if last != allowed[-1]:
            sides.append(f"{name} {'≤' if last % 2 else '<'} {_end(roots[last // 2])}")
        parts.append(" and ".join(sides))
    return ", or ".join(parts)
