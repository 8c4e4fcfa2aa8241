"""A starting basis for a sparse LP, from HiGHS."""

from itertools import accumulate
from math import ldexp
from typing import Any

import highspy
import numpy as np
from flint import fmpq

from exact.engine.highs import INFINITY, new_model, run, run_interior
from exact.engine.sparse.interior import interior_point
from exact.engine.sparse.simplex import Programme
from exact.engine.sparse.systems import Vector

_ORDINARY_BITS = 24
_COST_BITS = 10
_PRESOLVED_PIVOTS = 20_000
_STATUS = highspy.HighsBasisStatus


def propose_vertex(programme: Programme, interior: bool = False) -> Vector:
    """The variables outside HiGHS's last basis, at their bounds; or else all the columns.

    With `interior`, the first try is the interior-point method and a crossover to a basis.
    """
    model = float_model(programme, _units(programme))
    # Presolve pays on sparse programmes, but such a run cannot be resumed, so it gets one try.
    model.setOptionValue("presolve", "on")
    model.setOptionValue("simplex_iteration_limit", _PRESOLVED_PIVOTS)
    if not interior:
        model.run()
    elif not _cross_over(model):
        run_interior(model)
    if model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        model.setOptionValue("presolve", "off")
        run(model)
    basis = model.getBasis()
    if not basis.valid:
        return {j: programme.resting_place(j) for j in range(programme.width)}
    return _held(programme, [*basis.col_status, *basis.row_status])


def _cross_over(model: Any) -> bool:
    """Move from an optimum that is not a vertex to a basis, if one is found."""
    if (point := interior_point(model.getLp())) is None:
        return False
    model.ensureColwise()  # the crossover assumes it
    start, width = highspy.HighsSolution(), model.getNumCol()
    start.col_value, start.row_value = np.split(point.values, [width])
    start.col_dual, start.row_dual = np.split(point.prices, [width])
    start.value_valid = start.dual_valid = True
    return bool(model.crossover(start) != highspy.HighsStatus.kError and model.getBasis().valid)


def rough_optimum(programme: Programme) -> tuple[list[float], list[float]] | None:
    """The columns' values and the rows' prices, in floats; None if the method fails."""
    units, width = _units(programme), programme.width
    if (point := interior_point(float_model(programme, units).getLp())) is None:
        return None
    values = np.ldexp(point.values, units)
    prices = np.ldexp(-point.prices, _objective_unit(programme, units) - np.array(units))
    is_finite = np.isfinite(values).all() and np.isfinite(prices).all()
    return (values[:width].tolist(), prices[width:].tolist()) if is_finite else None


def refine_vertex(programme: Programme, held: Vector, values: Vector, prices: Vector) -> Vector:
    """A better basis, from HiGHS on the LP as seen from this one with its faults magnified.

    This is the iterative refinement of Gleixner, Steffy and Wolter. Each row's sum becomes a
    column, so that it can carry its reduced cost.
    """
    units, size = _units(programme), len(programme.lower)
    lower, upper = (
        [None if end is None else end - values.get(j, 0) for j, end in enumerate(ends)]
        for ends in (programme.lower, programme.upper)
    )
    misses = [
        _bits(gap) - units[j]
        for gaps, way in ((lower, 1), (upper, -1))
        for j, gap in enumerate(gaps)
        if gap and way * gap > 0
    ]
    sizes = {j: _bits(price) + units[j] for j, price in prices.items()}
    gains = [sizes[j] for j in sizes if programme.can_move(j, held[j], prices[j])]
    if misses:  # feasibility comes first: HiGHS fails if both sides are magnified far at once
        gains.append(max(sizes.values(), default=0) - _COST_BITS)
    zoom = max(misses, default=0)
    rows = {size + k: {**row, i: fmpq(-1)} for k, (i, row) in enumerate(programme.rows.items())}
    zeros = [fmpq()] * len(rows)
    model = float_model(
        Programme(prices, rows, lower + zeros, upper + zeros),
        [unit + zoom for unit in units + units[programme.width :]],
        max(gains) + zoom,
    )
    basis = highspy.HighsBasis()
    basis.col_status = [
        _STATUS.kBasic if j not in held else _status(lower[j], upper[j]) for j in range(size)
    ]
    basis.row_status = [_STATUS.kLower] * len(rows)
    model.setBasis(basis)
    run(model)
    basis = model.getBasis()
    if not basis.valid:
        return held
    places = list(basis.col_status)
    for i, place in zip(programme.rows, basis.row_status, strict=True):
        places[i] = place if place == _STATUS.kBasic else places[i]
    return _held(programme, places)


def _status(below: Any, above: Any) -> Any:
    return _STATUS.kLower if below == 0 else _STATUS.kUpper if above == 0 else _STATUS.kZero


def _held(programme: Programme, places: list[Any]) -> Vector:
    return {
        j: programme.resting_place(j, place == _STATUS.kUpper)
        for j, place in enumerate(places)
        if place != _STATUS.kBasic
    }


def float_model(programme: Programme, units: list[int], objective_unit: int | None = None) -> Any:
    """The LP in floats, with variable j in units of 2**units[j] and the objective in
    2**objective_unit.
    """
    width, rows = programme.width, programme.rows
    lower, upper = (
        np.array(
            [open_end if end is None else _float(end, -units[j]) for j, end in enumerate(ends)]
        )
        for ends, open_end in ((programme.lower, -INFINITY), (programme.upper, INFINITY))
    )
    if objective_unit is None:
        objective_unit = _objective_unit(programme, units)
    costs = np.zeros(width)
    for j, cost in programme.objective.items():
        costs[j] = -_float(cost, units[j] - objective_unit)
    entries = [_float(row[j], units[j] - units[i]) for i, row in rows.items() for j in row]

    model = new_model()
    nothing = np.zeros(0, dtype=np.int32)
    model.addCols(width, costs, lower[:width], upper[:width], 0, nothing, nothing, [])
    model.addRows(
        len(rows),
        lower[width:],
        upper[width:],
        len(entries),
        np.array([0, *accumulate(map(len, rows.values()))], dtype=np.int32),
        np.array([j for row in rows.values() for j in row], dtype=np.int32),
        np.array(entries),
    )
    return model


def _objective_unit(programme: Programme, units: list[int]) -> int:
    return max((_bits(cost) + units[j] for j, cost in programme.objective.items()), default=0)


def _units(programme: Programme) -> list[int]:
    """HiGHS refuses huge numbers, so bring the largest of each row, column and bounds near 1."""
    units, rows = [0] * len(programme.lower), programme.rows
    ends = [(j, end) for side in programme[2:] for j, end in enumerate(side) if end]
    numbers = [end for _, end in ends] + [x for row in rows.values() for x in row.values()]
    if all(number.height_bits() <= _ORDINARY_BITS for number in numbers):
        return units
    wanted: dict[int, list[int]] = {}
    for i, row in rows.items():
        units[i] = max(map(_bits, row.values()), default=0)
        for j, entry in row.items():
            wanted.setdefault(j, []).append(units[i] - _bits(entry))
    for j, sizes in wanted.items():
        units[j] = min(sizes)
    shift = max((_bits(end) - units[j] for j, end in ends), default=0)
    return [unit + shift for unit in units]


def _bits(number: Any) -> int:
    return int(number.numerator.bit_length() - number.denominator.bit_length())


def _float(number: Any, shift: int) -> float:
    """number × 2**shift, cut off at a size that HiGHS accepts."""
    if not shift and number.height_bits() <= _ORDINARY_BITS:
        return float(number)
    above, below = int(number.numerator), int(number.denominator)
    bits = above.bit_length() - below.bit_length()
    mantissa = above / (below << bits) if bits > 0 else (above << -bits) / below
    return ldexp(mantissa, min(bits + shift, _ORDINARY_BITS))
