"""Ways to take one variable out of a case, each with the identities that justify it."""

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import NamedTuple

from exact.numbers.conditions.algebra import Flint
from exact.numbers.conditions.cases import ZERO, Atom, Case, Identity


class Bound(NamedTuple):
    """`sign` times `atom` is at least 0, and is slope * x + level."""

    atom: Atom
    sign: int
    slope: Flint
    level: Flint


def slope_of(atom: Atom, variable: int) -> Atom:
    """The partial derivative."""
    return Atom(atom.poly.derivative(variable))


def with_variable(case: Case, variable: int) -> list[Atom]:
    """The case's active polynomials in which the variable occurs."""
    return [atom for atom in case.active if atom.degrees[variable]]


def substitute(case: Case, equation: Atom, variable: int) -> None:
    """The equation is linear in the variable, and its slope has a known sign other than 0."""
    level, slope = equation.coefficients(variable)
    for atom in with_variable(case, variable):
        del case.active[atom]
        if atom != equation:
            degree, parts = atom.degrees[variable], enumerate(atom.coefficients(variable))
            rest = Atom(sum(c * (-level) ** k * slope ** (degree - k) for k, c in parts))
            multiple = Atom((slope**degree * atom.poly - rest.poly) / equation.poly)
            scaled = [(Atom(slope), degree), (atom, 1)]
            case.derive(
                rest, [(1, scaled), (-1, [(rest, 1)]), (-1, [(multiple, 1), (equation, 1)])]
            )


def bounds_on(case: Case, variable: int) -> tuple[list[Bound], list[Bound]]:
    """Lower and upper: the inequalities that are linear in it, with a slope of known sign."""
    found: dict[int, list[Bound]] = {1: [], -1: []}
    for atom in with_variable(case, variable):
        signs = case.signs(atom) - ZERO
        if atom.degrees[variable] == 1 and len(signs) == 1:
            slopes = case.signs(slope_of(atom, variable))
            if len(slopes) == 1 and slopes != ZERO:
                (sign,), (direction,) = signs, slopes
                level, slope = atom.coefficients(variable)
                found[sign * direction].append(Bound(atom, sign, slope * sign, level * sign))
    return found[1], found[-1]


def gap_between(first: Bound, second: Bound) -> tuple[Atom, Identity]:
    """A combination of two bounds without the variable. From a lower to an upper one it is >= 0."""
    gap = Atom(first.slope * second.level - second.slope * first.level)
    sign = first.sign * second.sign
    return gap, [
        (1, [(gap, 1)]),
        (-sign, [(Atom(first.slope * first.sign), 1), (second.atom, 1)]),
        (sign, [(Atom(second.slope * second.sign), 1), (first.atom, 1)]),
    ]


def project(case: Case, variable: int) -> None:
    """Fourier and Motzkin's elimination. Only the bounds on the variable leave a trace."""
    for pair in product(*bounds_on(case, variable)):
        case.derive(*gap_between(*pair))
    for atom in with_variable(case, variable):
        del case.active[atom]


def expansion(atom: Atom, variable: int, bounds: list[Bound]) -> Identity:
    """The polynomial, times a power of a positive one, in powers of one bound or two.

    With a lower and an upper bound these are Bernstein's coefficients, and with one Taylor's. Each
    term after the first is a coefficient, times what has one sign between the bounds.
    """
    first, degree = bounds[0], atom.degrees[variable]
    one = first.slope.context().constant(1)
    if len(bounds) == 2:
        slope, level = bounds[1].slope, bounds[1].level
        scale, sign = gap_between(*bounds)[0], 1
    else:
        slope, level = one * 0, one
        scale, sign = Atom(first.slope * first.sign), first.sign
    # In the bounds u and v, the scale is first.slope*v - slope*u,
    # and x times the scale is level*u - first.level*v.
    totals = [one * 0] * (degree + 1)
    for power, c in enumerate(atom.coefficients(variable)):
        for (i, a), (j, b) in product(
            _binomial(level, -first.level, power), _binomial(-slope, first.slope, degree - power)
        ):
            totals[i + j] += c * a * b
    terms = [(-(sign**degree), [(scale, degree), (atom, 1)])]
    for k, total in enumerate(totals):
        powers = list(zip(bounds, (k, degree - k), strict=False))
        factor = first.sign**k * (bounds[1].sign ** (degree - k) if len(bounds) == 2 else 1)
        terms.append((factor, [(Atom(total), 1), *((b.atom, power) for b, power in powers)]))
    return terms


def _binomial(first: Flint, second: Flint, power: int) -> Iterator[tuple[int, Flint]]:
    return ((k, comb(power, k) * first**k * second ** (power - k)) for k in range(power + 1))
