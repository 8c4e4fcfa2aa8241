"""Any sparse rational linear programme, solved exactly.

HiGHS proposes a basis. The exact simplex method starts there, and usually has only to confirm it.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from flint import fmpq

from exact.base.progress import report
from exact.base.rationals import Rational, as_fraction
from exact.engine.sparse.proposal import propose_vertex, refine_vertex, rough_optimum
from exact.engine.sparse.simplex import Infeasible, Programme, Simplex, Unbounded
from exact.engine.sparse.systems import Vector

__all__ = [
    "Bounds",
    "Constraint",
    "Infeasible",
    "LpSolution",
    "Unbounded",
    "maximise",
    "maximise_roughly",
]

Bounds = tuple[Rational | None, Rational | None]  # None leaves a side open


class Constraint(NamedTuple):
    """lower ≤ the sum of coefficient × variable ≤ upper."""

    terms: dict[int, Rational]
    lower: Rational | None
    upper: Rational | None


class LpSolution(NamedTuple):
    """The optimal value, an optimal point, and the constraints' multipliers."""

    value: Fraction
    primal: list[Fraction]  # a vertex, if the feasible set has any
    dual: list[Fraction]  # the rate at which the optimum grows with each constraint's bound


def maximise(
    objective: dict[int, Rational],
    constraints: Sequence[Constraint],
    bounds: Sequence[Bounds],
    *,
    interior: bool = False,
    vertex: bool = True,
    max_pivots: int | None = None,
) -> LpSolution:
    """The optimum over variables 0..len(bounds)-1. Raises `Infeasible` or `Unbounded`.

    `interior` suits a large programme whose optimum uses most of its variables. Without `vertex`
    any optimum will do, which saves an exact pivot for each free variable that HiGHS left at zero.
    Past `max_pivots` exact pivots it raises `Undecided`.
    """
    programme = _programme(objective, constraints, bounds)
    report("proposing a basis in floating point")
    start = propose_vertex(programme, interior)
    report("solving the basis exactly")
    values, prices = Simplex(programme, start).optimum(refine_vertex, vertex, max_pivots)
    primal = [as_fraction(values.get(j, 0)) for j in range(len(bounds))]
    value = sum((cost * primal[j] for j, cost in objective.items()), Fraction(0))
    return LpSolution(value, primal, [as_fraction(prices.get(i, 0)) for i in programme.rows])


def maximise_roughly(
    objective: dict[int, Rational], constraints: Sequence[Constraint], bounds: Sequence[Bounds]
) -> tuple[list[float], list[float]] | None:
    """A primal and a dual optimum in floats, which nothing has checked; None if none is found."""
    return rough_optimum(_programme(objective, constraints, bounds))


def _programme(
    objective: dict[int, Rational], constraints: Sequence[Constraint], bounds: Sequence[Bounds]
) -> Programme:
    ranges = [*bounds, *((constraint.lower, constraint.upper) for constraint in constraints)]
    if any(lower is not None and upper is not None and lower > upper for lower, upper in ranges):
        raise Infeasible
    return Programme(
        _vector(objective),
        {len(bounds) + i: _vector(row.terms) for i, row in enumerate(constraints)},
        [_flint(lower) for lower, _ in ranges],
        [_flint(upper) for _, upper in ranges],
    )


def _vector(terms: dict[int, Rational]) -> Vector:
    return {j: fmpq(entry.numerator, entry.denominator) for j, entry in terms.items() if entry}


def _flint(number: Rational | None) -> Any:
    return None if number is None else fmpq(number.numerator, number.denominator)
