"""A starting basis for a sparse LP, from HiGHS."""

from itertools import accumulate
from math import ldexp
from typing import Any

import highspy
import numpy as np

from exact.engine.highs import INFINITY, new_model, run
from exact.engine.lp_simplex import Programme
from exact.engine.sparse import Vector

_ORDINARY_BITS = 24


def propose_vertex(programme: Programme) -> Vector:
    """The variables outside HiGHS's last basis, at their bounds; or else all the columns."""
    model = float_model(programme)
    run(model)
    basis, status = model.getBasis(), highspy.HighsBasisStatus
    if not basis.valid:
        return {j: programme.resting_place(j) for j in range(programme.width)}
    return {
        j: programme.resting_place(j, place == status.kUpper)
        for j, place in enumerate([*basis.col_status, *basis.row_status])
        if place != status.kBasic
    }


def float_model(programme: Programme) -> Any:
    """The LP in floats. Variable j is measured in units of 2**units[j], which moves no basis."""
    width, rows, units = programme.width, programme.rows, _units(programme)
    lower, upper = (
        np.array(
            [open_end if end is None else _float(end, -units[j]) for j, end in enumerate(ends)]
        )
        for ends, open_end in ((programme.lower, -INFINITY), (programme.upper, INFINITY))
    )
    costs = np.zeros(width)
    largest = max((_bits(cost) + units[j] for j, cost in programme.objective.items()), default=0)
    for j, cost in programme.objective.items():
        costs[j] = -_float(cost, units[j] - largest)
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


def _units(programme: Programme) -> list[int]:
    """HiGHS drops tiny numbers and refuses huge ones, so centre each row and column on 1."""
    units = [0] * len(programme.lower)
    ends = [(j, end) for side in programme[2:] for j, end in enumerate(side) if end]
    numbers = [end for _, end in ends] + [
        x for row in programme.rows.values() for x in row.values()
    ]
    if all(number.height_bits() <= _ORDINARY_BITS for number in numbers):
        return units
    sizes = {i: {j: _bits(row[j]) for j in row} for i, row in programme.rows.items() if row}
    for _ in range(8):
        columns: dict[int, list[int]] = {}
        for i, row in sizes.items():
            units[i] = _middle([bits + units[j] for j, bits in row.items()])
            for j, bits in row.items():
                columns.setdefault(j, []).append(units[i] - bits)
        for j, wanted in columns.items():
            units[j] = _middle(wanted)
    shift = _middle([_bits(end) - units[j] for j, end in ends] or [0])
    return [unit + shift for unit in units]


def _middle(sizes: list[int]) -> int:
    """Halfway between the extremes, unless that leaves the largest too large."""
    return max((min(sizes) + max(sizes)) // 2, max(sizes) - _ORDINARY_BITS // 2)


def _bits(number: Any) -> int:
    return int(number.numerator.bit_length() - number.denominator.bit_length())


def _float(number: Any, shift: int) -> float:
    """number × 2**shift, cut off at a size that HiGHS accepts."""
    above, below = int(number.numerator), int(number.denominator)
    bits = above.bit_length() - below.bit_length()
    mantissa = above / (below << bits) if bits > 0 else (above << -bits) / below
    return ldexp(mantissa, min(bits + shift, 48))
