"""The LP of one player's plans, where some actions are unused and some opposing ones are best.

Its variables are the plan's weights and the opposing actions' regrets, all at least 0, and a case
fixes some at 0. A case takes two or three dual pivots from its parent's tableau, far less work than
a call to an LP library. So many cases are pivoted at once, along the first axis of each array.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from exact.engine.dense.basis import Floats, Integers
from exact.engine.vertices import Flags

Choices = Sequence[tuple[int, range]]  # the action before each, and its own; early ones first

_NOISE = 1e-10
_LEAST_PIVOT = 1e-9


class Tableaux(NamedTuple):
    """Each basic variable, and lastly the cost, is its row times the nonbasic ones and then 1."""

    rows: Floats
    basic: Integers
    nonbasic: Integers

    def only(self, cases: Any) -> "Tableaux":
        """The tableaux of some of the cases."""
        return Tableaux(*(part[cases] for part in self))

    def pivot(self, cases: Integers, row: Integers, column: Integers) -> None:
        """In each of these cases, exchange the variables of its own row and column."""
        rows, each = self.rows[cases], np.arange(len(cases))
        pivots, entering = rows[each, row, column, None], rows[each, :, column]
        line = -rows[each, row] / pivots
        line[each, column] = 1 / pivots[:, 0]
        rows[each, :, column] = 0
        rows += entering[:, :, None] * line[:, None]
        rows[each, row] = line
        self.rows[cases] = rows
        leaving = self.basic[cases, row]
        self.basic[cases, row], self.nonbasic[cases, column] = self.nonbasic[cases, column], leaving

    def settle(self, fixed: Flags) -> tuple[Floats, Floats]:
        """By the dual simplex method: each variable's value, or NaN if no point was found; and for
        an empty case, multipliers that add the variables up to a negative constant.
        """
        values, rays = np.full(fixed.shape, np.nan), np.zeros(fixed.shape)
        cases = np.arange(len(fixed))
        for _ in range(10 + 3 * fixed.shape[1]):
            basic, levels = self.basic[cases], self.rows[cases, :-1, -1]
            faults = np.where(fixed[cases[:, None], basic], abs(levels), -levels)
            is_done = faults.max(axis=1) < _NOISE
            values[cases[is_done]] = 0
            values[cases[is_done, None], basic[is_done]] = levels[is_done]
            cases = cases[~is_done]
            if not len(cases):
                break
            row = faults[~is_done].argmax(axis=1)
            signs = -np.sign(self.rows[cases, row, -1])
            slopes = signs[:, None] * self.rows[cases, row, :-1]
            helps = (slopes > _LEAST_PIVOT) & ~fixed[cases[:, None], self.nonbasic[cases]]
            goes_on = helps.any(axis=1)
            empty = cases[~goes_on]
            rays[empty[:, None], self.nonbasic[empty]] = -slopes[~goes_on]
            rays[empty, self.basic[empty, row[~goes_on]]] = signs[~goes_on]
            costs = np.maximum(self.rows[cases, -1, :-1], 0) + _NOISE  # ties go to large pivots
            ratios = np.divide(costs, slopes, out=np.full(costs.shape, np.inf), where=helps)
            cases = cases[goes_on]
            self.pivot(cases, row[goes_on], ratios[goes_on].argmin(axis=1))
        return values, rays


class Plans:
    """`action_payoffs` are those of each opposing action, against each of the player's."""

    def __init__(self, own: Choices, other: Choices, action_payoffs: Integers) -> None:
        self.own, self.other = own, other
        self.replies, self.size = action_payoffs.shape
        self.action_payoffs = (action_payoffs / max(1, abs(action_payoffs).max())).astype(float)

    def start(self) -> Tableaux:
        """The one case with nothing fixed, at the plan that leaves the opponent least to regret.

        Such plans are the nearest to equilibria, so splits from them are the most telling.
        """
        size, count = self.size, self.size + self.replies
        # Columns: the plan, the regrets, and the value of each opposing choice. Neither player's
        # action 0 varies: its weight is 1, and its regret stands for the opponent's payoff.
        action_values, flows = _flows(self.other, self.replies).T, _flows(self.own, size)
        regrets = np.hstack([self.action_payoffs, np.eye(self.replies), -action_values])[1:]
        matrix = np.vstack([regrets, np.pad(flows, ((0, 0), (0, regrets.shape[1] - size)))])
        basic = [actions[0] for _, actions in self.own]
        basic += [size + action for _, actions in self.other for action in actions[1:]]
        nonbasic = sorted(set(range(1, count)) - {size, *basic})
        square = matrix[:, [*basic, *range(count, matrix.shape[1])]]
        rows = -np.linalg.solve(square, matrix[:, [*nonbasic, 0]])[: len(basic)]
        rows = np.vstack([rows, np.ones(rows.shape[1])])
        found = Tableaux(rows[None], np.array([basic]), np.array([nonbasic]))
        found.settle(np.zeros((1, count), bool))
        costs, rows = np.append(np.zeros(size), _even_plan(self.other, self.replies)), found.rows[0]
        rows[-1] = costs[found.basic[0]] @ rows[:-1] + np.append(costs[found.nonbasic[0]], 0)
        for _ in range(3 * count):  # by the primal method; stopping early only costs time
            column = rows[-1, :-1].argmin()
            slopes = rows[:-1, column]
            blocking = np.flatnonzero(slopes < -_LEAST_PIVOT)
            if rows[-1, column] > -_NOISE or not len(blocking):
                break
            row = blocking[((rows[blocking, -1] + _NOISE) / -slopes[blocking]).argmin()]
            found.pivot(*np.array([[0], [row], [column]]))
        return found

    def solve(
        self, tableaux: Tableaux, unused: Flags, best: Flags
    ) -> tuple[Floats, Floats, dict[int, list[int]]]:
        """For each case a plan and the opponent's regrets; or else weights on the opponent's
        actions that rule it out by far more than rounding errors. What is unknown is all 1.
        """
        values, rays = tableaux.settle(np.hstack([unused, best]))
        cases, weights = np.flatnonzero(rays.any(axis=1)), dict[int, list[int]]()
        rays = rays[:, self.size :]
        sizes = abs(rays).max(axis=1) + _NOISE  # all are 0 if the case leaves no plan at all
        for scale in 1e4, 1e12:
            whole = np.rint(rays[cases] * (scale / sizes[cases, None])).astype(np.int64)
            holds = self._balance(whole, best[cases])
            holds &= self._least(whole, unused[cases]) > scale * 1e-14 * self.action_payoffs.size
            weights.update(zip(cases[holds].tolist(), whole[holds, 1:].tolist(), strict=True))
            cases = cases[~holds]
        values[~np.isfinite(values)] = 1
        values[:, 0] = 1
        return values[:, : self.size], values[:, self.size :], weights

    def reached(self, plans: Floats) -> Flags:
        """For each opposing action: is anything at stake at its choice, against the plan?"""
        weighted_payoffs = plans @ abs(self.action_payoffs).T
        for before, actions in reversed(self.other):
            total = weighted_payoffs[:, actions].sum(axis=1)
            weighted_payoffs[:, actions] = total[:, None]
            weighted_payoffs[:, before] += total
        return weighted_payoffs > 1e-12

    def _balance(self, weights: Integers, best: Flags) -> Flags:
        """Give each choice's rounding error to a best action, or else to the heaviest. Where does
        that leave only best actions negative?
        """
        weights[(weights < 0) & ~best] = 0
        for before, actions in self.other:
            own = weights[:, actions]
            chosen = actions.start + np.where(best[:, actions], np.inf, own).argmax(axis=1)
            weights[np.arange(len(own)), chosen] += weights[:, before] - own.sum(axis=1)
        return np.asarray(((weights >= 0) | best).all(axis=1))

    def _least(self, weights: Integers, unused: Flags) -> Floats:
        """Of the weighted payoffs, over the plans that each case allows."""
        least = np.where(unused, np.inf, weights @ self.action_payoffs)
        for before, actions in reversed(self.own):
            least[:, before] += least[:, actions].min(axis=1)
        return least[:, 0]


def _even_plan(choices: Choices, size: int) -> Floats:
    plan = np.ones(size)
    for before, actions in choices:
        plan[actions] = plan[before] / len(actions)
    return plan


def _flows(choices: Choices, size: int) -> Floats:
    """A row for each choice: its actions, less the one before."""
    flows = np.zeros((len(choices), size))
    for row, (before, actions) in zip(flows, choices, strict=True):
        row[before], row[actions] = -1, 1
    return flows
