"""Find who plays what in which cell, by moving the cuts until the duality gap closes.

With the cuts fixed, the least gap that the trapezoid rule proves is a linear programme. The gap is
bilinear in the cells' widths and the best replies' payoffs, so a step minimises its linear part
within a trust region. Between steps, cells that are alike are joined and those at fault are split.
"""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from exact.base.progress import report
from exact.engine.dense.basis import Floats
from exact.engine.highs import run
from exact.engine.sparse.forms import combined
from exact.families.poker.floats import float_model, in_floats, set_costs, solution_of
from exact.families.poker.hands import totals_at_cuts
from exact.families.poker.programme import Pattern, Programme
from exact.families.poker.tree import Tree

_FIRST_CELLS = (12, 17, 23, 31)
_MAX_CELLS = 120
_STALLS = 4
_STEPS = 6
_SPLITS = 8
_WORK = 10**9  # pivots, each times the size of its programme
_MAGNIFIED = 1e4  # costs, so that the narrowest cells stay above the tolerances
_NOISE = 1e-12


class Point(NamedTuple):
    """Strategies on common cuts, in floats."""

    cuts: Floats
    masses: list[Floats]  # by player, cell and sequence
    regrets: list[Floats]  # by player, cell and sequence: the mean of those at the cell's ends
    sums: Floats  # at each cut, what the two players' best replies yield together

    @property
    def faults(self) -> Floats:
        """Each cell's share of the gap."""
        shares = (
            masses * regrets for masses, regrets in zip(self.masses, self.regrets, strict=True)
        )
        faults: Floats = np.hstack(list(shares)).sum(axis=1)
        return faults

    @property
    def gap(self) -> float:
        """The duality gap: 0 at an equilibrium."""
        return float(self.faults.sum())

    @property
    def used(self) -> Pattern:
        """The sequences whose mass is more than noise."""
        return [
            [frozenset({0, *np.flatnonzero(row > _NOISE).tolist()}) for row in cell]
            for cell in zip(*self.masses, strict=True)
        ]


def _weights(cuts: Floats) -> Floats:
    """Those of the trapezoid rule."""
    return np.convolve(np.diff(cuts), [0.5, 0.5])


class Grid:
    """The programme for a number of cells in which any move may be used."""

    def __init__(self, tree: Tree, cells: int, allowance: int) -> None:
        everything = [frozenset(range(own.size)) for own in tree.players]
        self.tree, self.programme = tree, Programme(tree, [everything] * cells)
        self.model = float_model(self.programme.size, self.programme.constraints(tight=False))
        self.sums = [
            combined((1, row.best), (1, column.best))
            for row, column in zip(*self.programme.action_values, strict=True)
        ]
        self.below = [
            np.array([[next(iter(terms)) for terms in row] for row in rows[1:]])
            for rows in self.programme.below
        ]
        self.model.setOptionValue("dual_feasibility_tolerance", 1e-8)
        self.work, self.allowance = 0, allowance

    def _least(self, cuts: Floats, low: Floats, high: Floats, slopes: Floats) -> Floats | None:
        costs = combined(*zip(_weights(cuts), self.sums, strict=True), (1, dict(enumerate(slopes))))
        set_costs(self.model, combined((_MAGNIFIED, costs)))
        self.model.changeColsBounds(len(low), np.arange(len(low), dtype=np.int32), low, high)
        size = self.programme.size
        for _ in range(2):  # a warm start sometimes stalls, where a fresh one does not
            pivots = min(max(self.allowance - self.work, 0) // size, 2 * size)
            self.model.setOptionValue("simplex_iteration_limit", pivots)
            self.model.run()
            self.work += (50 + self.model.getInfo().simplex_iteration_count) * size
            if (solution := solution_of(self.model)) is not None:
                return solution
            self.model.clearSolver()
        return None

    def best_on(self, cuts: Floats) -> Point | None:
        """The strategies with the least gap on these cuts."""
        solution = self._least(cuts, cuts[1:], cuts[1:], np.zeros(0))
        if solution is None:
            return None
        masses = [np.diff(solution[own], axis=0, prepend=0).clip(0) for own in self.below]
        regrets, sums = [], np.zeros(len(cuts))
        for k, own in enumerate(self.tree.players):
            totals = totals_at_cuts(self.tree, k, masses[1 - k].tolist())
            action_values = np.array([own.continuation_values(row) for row in totals])
            sums += action_values[:, 0]
            lost = np.zeros_like(action_values)
            for actions in own.actions:
                lost[:, actions] = (
                    action_values[:, actions].max(1, keepdims=True) - action_values[:, actions]
                )
            regrets.append((lost[1:] + lost[:-1]) / 2)
        return Point(cuts, masses, regrets, sums)

    def stepped(self, point: Point, reach: float) -> Point | None:
        """Each cut moves by at most `reach` times the width of the cell that it moves into."""
        cuts, widths = point.cuts, np.diff(point.cuts)
        low, high = cuts[1:] - reach * widths, cuts[1:] + reach * np.append(widths[1:], 0)
        slopes = np.append(point.sums[:-2] - point.sums[2:], 0) / 2
        solution = self._least(cuts, low, high, slopes)
        if solution is None:
            return None
        return self.best_on(np.maximum.accumulate([0, *solution[: len(low) - 1].clip(0, 1), 1]))


def _descend(grid: Grid, point: Point) -> Point:
    reach = 1.0
    for _ in range(_STEPS):
        if point.gap < _NOISE / 10**4 or grid.work > grid.allowance:
            break
        trial = grid.stepped(point, reach)
        if trial is None or trial.gap > point.gap:
            reach /= 4
        elif trial.gap > point.gap * 0.99:
            return trial
        else:
            point = trial
    return point


def _next_cuts(point: Point, is_stalled: bool) -> Floats:
    """A stall means that a new range of hands must open, most likely beside a threshold."""
    faults, used, cuts = point.faults, point.used, [0.0]
    worst = {k for k in np.argsort(-faults)[:_SPLITS].tolist() if faults[k] > faults.max() / 100}
    cells = [k for k, width in enumerate(np.diff(point.cuts)) if width > 10 * _NOISE]
    for cell, following in zip_longest(cells, cells[1:]):
        low, high = point.cuts[cell : cell + 2]
        if cell in worst and not is_stalled:
            cuts += [(2 * low + high) / 3, (low + 2 * high) / 3]
        if following is not None and (used[cell] != used[following] or {cell, following} & worst):
            cuts.append(high)
    shares = (0, 1 / 20, 19 / 20) if is_stalled else (0,)
    finer = (low + share * (high - low) for low, high in pairwise([*cuts, 1.0]) for share in shares)
    return np.array([*finer, 1.0])


def approximations(tree: Tree) -> Iterator[Point]:
    """Strategies with small gaps, from one even grid after another until the limit on work."""
    tree, work = in_floats(tree), 0
    for first_cells in _FIRST_CELLS:
        cuts, gap, stalls = np.linspace(0, 1, first_cells + 1), np.inf, 0
        while stalls < _STALLS and len(cuts) <= _MAX_CELLS:
            grid = Grid(tree, len(cuts) - 1, _WORK - work)
            if (point := grid.best_on(cuts)) is not None:
                point = _descend(grid, point)
                report(f"{len(cuts) - 1} cells leave a gap of {point.gap:.1e}")
                yield point
            if (work := work + grid.work) > _WORK:
                return
            if point is None:
                break
            stalls += (is_stalled := point.gap >= gap / 2)
            cuts, gap = _next_cuts(point, is_stalled), min(gap, point.gap)


def likely_pattern(tree: Tree, point: Point) -> Pattern | None:
    """The moves that the point uses, if floats find an equilibrium among them."""
    cells = [
        used for used, width in zip(point.used, np.diff(point.cuts), strict=True) if width > _NOISE
    ]
    programme = Programme(in_floats(tree), cells)
    return cells if run(float_model(programme.size, programme.constraints())) else None
