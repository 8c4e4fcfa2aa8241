"""The equations that an equilibrium near a floating-point one must satisfy.

Each atom earns the value. Every other relation that nearly holds there is taken to hold exactly: an
atom at an end of its range or on the border of a piece, a one-sided limit that equals the value, or
a slope of zero. The unknowns are the atoms, their probabilities, and last the value.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from flint import fmpq_mpoly_ctx
from numpy.polynomial import polynomial as poly

from exact.base.game import PLAYERS
from exact.engine.dense.basis import Floats
from exact.families.continuous.grids import FloatMix, Outlook, tabulate
from exact.families.continuous.pieces import Terms
from exact.numbers.algebraic import to_fmpq
from exact.numbers.recognition import System


def with_unused_replies(view: Outlook, own: FloatMix, other: FloatMix, radius: float) -> FloatMix:
    """The mix, followed by the best replies that it leaves out, with probability zero."""
    points, payoffs = view.replies(other)
    for point in points[payoffs > payoffs.max() - radius**2]:
        if np.abs(own.points - point).min() > radius:
            own = FloatMix(np.append(own.points, point), np.append(own.chances, 0))
    return own


def to_mixes(unknowns: Any, mixes: dict[int, FloatMix]) -> dict[int, tuple[Any, Any]]:
    """Each player's atoms and probabilities among the unknowns."""
    m, n = (len(mixes[player].points) for player in PLAYERS)
    return {
        0: (unknowns[:m], unknowns[m + n : 2 * m + n]),
        1: (unknowns[m : m + n], unknowns[2 * m + n : -1]),
    }


def conditions(
    views: dict[int, Outlook], mixes: dict[int, FloatMix], value: float, radius: float
) -> tuple[System, Floats]:
    """The equations in the atoms, their probabilities and the value; and a start for them."""
    row, column = (mixes[player] for player in PLAYERS)
    start = np.concatenate([row.points, column.points, row.chances, column.chances, [value]])
    unknowns = fmpq_mpoly_ctx.get(("z", len(start))).gens()
    names = to_mixes(unknowns, mixes)
    equations = []
    for player, direction in zip(PLAYERS, (1, -1), strict=True):
        atoms, chances = names[player]
        equations.append(sum(chances) - 1)
        equations += [p for p, near in zip(chances, mixes[player].chances, strict=True) if not near]
        for atom, near in zip(atoms, mixes[player].points, strict=True):
            level = direction * unknowns[-1], direction * value
            opponent = names[1 - player], mixes[1 - player]
            equations += _at_atom(views[player], (atom, near), opponent, level, radius)
    return System(list({str(equation): equation for equation in equations}.values())), start


def _at_atom(
    view: Outlook,
    atom: tuple[Any, float],
    opponent: tuple[tuple[Any, Any], FloatMix],
    value: tuple[Any, float],
    radius: float,
) -> Iterator[Any]:
    """Each argument pairs unknowns with their approximate values."""
    (x, near), ((ys, qs), mix), (v, level) = atom, opponent, value
    used = np.flatnonzero(mix.chances)
    place = np.array([near]), mix.points

    def heights_and_slopes(arrays: Floats) -> tuple[Floats, Floats]:
        slopes = poly.polyder(arrays, axis=1).astype(np.float64)
        return tabulate(arrays, *place)[:, 0], tabulate(slopes, *place)[:, 0]

    heights, slopes = heights_and_slopes(view.condition_arrays)
    on_border = np.abs(heights) < radius
    for condition, j in zip(*np.nonzero(on_border), strict=True):
        if j in used:
            yield _substitute(view.conditions[condition], x, ys[j])
    ends = [end for end in (-1, 1) if abs(near - end) < radius]
    yield from (x - end for end in ends)

    payoffs, rises = heights_and_slopes(view.value_arrays)
    for step in (0, -1, 1):  # at the atom, and just to either side
        if step in ends:
            continue
        pieces = view.choose(np.sign(np.where(on_border, step * slopes, heights)))
        if abs(payoffs[pieces[used], used] @ mix.chances[used] - level) < 4 * radius:
            terms = (qs[j] * _substitute(view.values[pieces[j]], x, ys[j]) for j in used)
            expected = sum(terms, x * 0)
            yield expected - v
            rise = rises[pieces[used], used] @ mix.chances[used]
            if step and (abs(rise) < 4 * radius or not (ends or on_border[:, used].any())):
                yield expected.derivative(str(x))


def _substitute(terms: Terms, x: Any, y: Any) -> Any:
    return sum((to_fmpq(c) * x**i * y**j for c, i, j in terms), x * 0)
