"""The LP of one player's plans, where some actions are unused and some opposing ones are best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from highspy import HighsModelStatus

from exact.engine import highs
from exact.engine.dense.basis import Floats, Integers
from exact.engine.vertices import single_bits

Choices = Sequence[tuple[int, range]]  # the action before each, and its own; early ones first


class Point(NamedTuple):
    plan: Floats
    regrets: Floats  # of the opponent's actions


class Plans:
    """The variables are a plan, and the worth of each opposing choice. Each solve starts warm."""

    def __init__(self, own: Choices, other: Choices, earnings: Integers) -> None:
        """`earnings` are those of each opposing action, against each of the player's."""
        self.own, self.other = own, other
        self.replies, self.size = earnings.shape
        self.earnings = (earnings / max(1, abs(earnings).max())).astype(float)
        flows, worths = _flows(own, self.size), _flows(other, self.replies).T
        regrets = np.hstack([-self.earnings, worths])
        matrix = np.vstack([regrets, np.pad(flows, ((0, 0), (0, worths.shape[1])))])
        self.model = model = highs.new_model()
        model.setOptionValue("simplex_scale_strategy", 0)
        model.setOptionValue("simplex_iteration_limit", 100 * len(matrix))
        lows, tops = np.zeros((2, len(matrix)))
        lows[0], tops[: self.replies] = -highs.INFINITY, highs.INFINITY
        model.addRows(len(matrix), lows, tops, 0, np.zeros(len(matrix), np.int32), [], [])
        highs.add_columns(model, -regrets[0], matrix.T.copy())  # least pay for the opponent
        model.changeColBounds(0, 1, 1)
        for worth in range(self.size, matrix.shape[1]):
            model.changeColBounds(worth, -highs.INFINITY, highs.INFINITY)
        self.unused = self.best = 0
        self.unknown = Point(np.ones(self.size), np.ones(self.replies))  # clashes everywhere

    def solve(self, unused: int, best: int) -> tuple[Point, list[int] | None]:
        """A point of the case; or weights on the opponent's actions that rule the case out."""
        model = self.model
        for bit in single_bits(unused ^ self.unused):
            model.changeColBounds(bit.bit_length() - 1, 0, 0 if unused & bit else highs.INFINITY)
        for bit in single_bits(best ^ self.best):
            model.changeRowBounds(bit.bit_length() - 1, 0, 0 if best & bit else highs.INFINITY)
        self.unused, self.best = unused, best
        for _ in range(2):
            model.run()
            status = model.getModelStatus()
            if status == HighsModelStatus.kOptimal:
                found = model.getSolution()
                regrets = np.array([0, *found.row_value[1 : self.replies]])
                return Point(np.array(found.col_value[: self.size]), regrets), None
            is_empty = status == HighsModelStatus.kInfeasible
            if is_empty and (weights := self._whole(model.getDualRay()[2][: self.replies])):
                return self.unknown, weights
            model.clearSolver()  # HiGHS takes a basis that it met in an earlier case for a cycle
        return self.unknown, None

    def reached(self, plan: Floats) -> list[bool]:
        """For each opposing action: is anything at stake at its choice, against this plan?"""
        stakes = (abs(self.earnings) @ plan).tolist()
        for before, actions in reversed(self.other):
            total = sum(stakes[actions.start : actions.stop])
            stakes[actions.start : actions.stop] = [total] * len(actions)
            stakes[before] += total
        return [stake > 1e-12 for stake in stakes]

    def _whole(self, ray: Floats) -> list[int] | None:
        """The ray in short integers, if it rules the case out by far more than rounding errors."""
        ray = ray / (abs(ray).max() or 1)
        for scale in 1e3, 1e6, 1e12:
            weights = self._balanced(np.rint(ray * scale).astype(int).tolist())
            if weights and self._least(weights) > scale * 1e-14 * self.earnings.size:
                return weights[1:]
        return None

    def _balanced(self, weights: list[int]) -> list[int] | None:
        """Each choice's rounding error goes to a best action, or else to the heaviest."""
        best = self.best
        weights = [w if w > 0 or best >> a & 1 else 0 for a, w in enumerate(weights)]
        weights[0] = 0
        for before, actions in self.other:
            if error := weights[before] - sum(weights[actions.start : actions.stop]):
                free = (a for a in actions if best >> a & 1)
                action = next(free, 0) or max(actions, key=weights.__getitem__)
                weights[action] += error
                if weights[action] < 0 and not best >> action & 1:
                    return None
        return weights

    def _least(self, weights: list[int]) -> float:
        """Of the weighted earnings, over the plans that the case allows."""
        least: list[float] = np.dot(weights, self.earnings).tolist()
        for bit in single_bits(self.unused):
            least[bit.bit_length() - 1] = np.inf
        for before, actions in reversed(self.own):
            least[before] += min(least[actions.start : actions.stop])
        return least[0]


def _flows(choices: Choices, size: int) -> Floats:
    """A row for each choice: its actions, less the one before."""
    flows = np.zeros((len(choices), size))
    for row, (before, actions) in zip(flows, choices, strict=True):
        row[before], row[actions.start : actions.stop] = -1, 1
    return flows
