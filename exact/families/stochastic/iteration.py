"""What states are worth, one strongly connected component at a time, by policy iteration.

Newton's method, which changes both players' moves at once, is tried first. It can cycle, so Hoffman
and Karp's follows: the row player's moves change only once the column player's are best replies.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, repeat
from operator import mul

import numpy as np
from cvxopt import matrix, spmatrix, umfpack
from flint import fmpq

from exact.base.errors import Undecided
from exact.engine.sparse.systems import SparseSystem
from exact.families.stochastic.stages import Choice, Mix, Stage, StateValues

_NEWTON_STEPS = 25
_MAX_STEPS = 2000
_GUESSED = 12  # states; below that, NumPy costs more than it saves

# From the players' choices and each state's residual: the change that makes the residuals 0.
Correction = Callable[[Sequence[Choice], Sequence[StateValues]], Sequence[StateValues]]


class Component:
    def __init__(
        self, members: list[int], stages: Sequence[Stage], targets: Sequence[Sequence[int]]
    ) -> None:
        self.members = members
        self.stages = [stages[state] for state in members]
        self.targets = [targets[state] for state in members]
        self.has_cycle = len(members) > 1 or members[0] in self.targets[0]
        self._places = {state: k for k, state in enumerate(members)}

    def choose(
        self, worth: Sequence[StateValues], scale: int, rows: Sequence[Mix] | None = None
    ) -> list[Choice]:
        of, given = worth.__getitem__, repeat(None) if rows is None else rows
        return [
            stage.choose(stage.table(scale, list(map(of, targets))), row)
            for stage, targets, row in zip(self.stages, self.targets, given, strict=False)
        ]

    def approximate(self, worth: list[int], scale: int, bias: int) -> list[Choice]:
        """Set `worth` to what it is if each step pays `bias` more, give or take half of that."""

        def residuals(choices: Sequence[Choice]) -> list[int]:
            lines = zip(choices, self.stages, self.members, strict=True)
            return [_floor(c.value, stage.denominator) + bias - worth[k] for c, stage, k in lines]

        if not self.has_cycle:
            choices = self.choose(worth, scale)
            worth[self.members[0]] += residuals(choices)[0]
            return choices
        steps = _NEWTON_STEPS + scale.bit_length() // 20  # floats add only so many digits a step
        return self._iterate(worth, scale, residuals, self._in_floats, abs(bias) // 2, steps)

    def solve(self, worth: list[StateValues], start: Sequence[Choice] | None) -> list[Choice]:
        """Set `worth` exactly. In a cycle the players take turns, and `start` is a good guess."""

        def residuals(choices: Sequence[Choice]) -> list[StateValues]:
            lines = zip(choices, self.stages, self.members, strict=True)
            return [fmpq(c.value) / stage.denominator - worth[k] for c, stage, k in lines]

        if start is None:
            choices = self.choose(worth, 1)
            worth[self.members[0]] += residuals(choices)[0]
            return choices
        paid = []
        for stage, targets, choice in zip(self.stages, self.targets, start, strict=True):
            payoff, weights, at = stage.cells[stage.weights(choice).index(1)]
            later = sum(map(mul, weights, map(worth.__getitem__, targets[at])), fmpq(payoff))
            paid.append(later / stage.denominator)
        self._move(worth, self._exactly(start, paid))
        return self._iterate(worth, 1, residuals, self._exactly, 0, 3)

    def _iterate(
        self,
        worth: list[StateValues],
        scale: int,
        residuals: Callable[[Sequence[Choice]], list[StateValues]],
        correction: Correction,
        tolerance: int,
        newton_steps: int,
    ) -> list[Choice]:
        rows = None
        for step in range(_MAX_STEPS):
            errors = residuals(choices := self.choose(worth, scale, rows))
            if max(max(errors), -min(errors)) > (tolerance if rows is None else tolerance // 4):
                self._move(worth, correction(choices, errors))
                if rows is None and step >= newton_steps:
                    rows = [choice.row for choice in choices]
            elif rows is None:
                return choices
            else:
                rows = None
        raise Undecided(f"the states' values did not settle within {_MAX_STEPS:,} steps")

    def _move(self, worth: list[StateValues], changes: Sequence[StateValues]) -> None:
        for state, change in zip(self.members, changes, strict=True):
            worth[state] += change

    def guess(self, worth: list[int], scale: int, bias: int) -> None:
        """Start from Newton's method in floats, which NumPy runs fast if the players take turns."""
        if len(self.members) < _GUESSED or any(min(s.height, s.width) > 1 for s in self.stages):
            return
        _, places, cells, chances = self._edges
        sizes = [len(stage.cells) for stage in self.stages]
        firsts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
        signs = np.array([1 if stage.width == 1 else -1 for stage in self.stages])[owners]
        with suppress(OverflowError):
            paid = np.array(
                [
                    entry / stage.denominator + bias
                    for stage, targets in zip(self.stages, self.targets, strict=True)
                    for entry in stage.table(scale, list(map(worth.__getitem__, targets)))
                ]
            )
            order, values = np.arange(len(paid)), np.zeros(len(sizes))
            for _ in range(_NEWTON_STEPS):
                gains = signs * (paid + np.bincount(cells, chances * values[places], len(paid)))
                is_best = gains == np.maximum.reduceat(gains, firsts)[owners]
                picks = np.maximum.reduceat(order * is_best, firsts)
                earlier, values = (
                    values,
                    self._linear(np.bincount(picks, None, len(paid)), paid[picks]),
                )
                if np.abs(values - earlier).max() <= 1e-14 * np.abs(values).max():
                    break
            self._move(worth, list(map(int, values.tolist())))

    def _in_floats(self, choices: Sequence[Choice], errors: Sequence[int]) -> list[int]:
        weights = chain.from_iterable(map(Stage.weights, self.stages, choices))
        shift = max(0, max(max(errors), -min(errors)).bit_length() - 200)  # to fit in a float
        side = np.array([float(error >> shift) for error in errors])
        changes = self._linear(np.fromiter(map(float, weights), float), side)
        return [round(change) << shift for change in changes.tolist()]

    def _linear(self, weights: np.ndarray, side: np.ndarray) -> np.ndarray:
        """The x that is `side` plus the expected x of what follows, given each cell's weight."""
        sources, places, cells, chances = self._edges
        entries, diagonal = weights[cells] * chances, np.arange(len(side))
        used, x = entries != 0, matrix(side)
        system = spmatrix(
            matrix(np.concatenate([-entries[used], np.ones(len(side))])),
            matrix(np.concatenate([sources[used], diagonal])),
            matrix(np.concatenate([places[used], diagonal])),
        )
        with suppress(ArithmeticError):
            umfpack.linsolve(system, x)
            if np.isfinite(solution := np.asarray(x).ravel()).all():
                return solution
        raise Undecided("the chance that play ends is too small to work with")

    @cached_property
    def _edges(self) -> tuple[np.ndarray, ...]:
        """Those within the component: each one's two ends, its cell among all, and its chance."""
        counts = list(map(len, self.targets))
        sources = np.repeat(np.arange(len(counts)), counts)
        places = np.fromiter(map(self._places.get, chain(*self.targets), repeat(-1)), int)
        firsts = np.cumsum([0, *(len(stage.cells) for stage in self.stages)])
        cells = firsts[sources] + np.fromiter(chain(*(s.places for s in self.stages)), int)
        chances = np.fromiter(chain(*(stage.chances for stage in self.stages)), float)
        return tuple(array[places >= 0] for array in (sources, places, cells, chances))

    def _exactly(
        self, choices: Sequence[Choice], errors: Sequence[StateValues]
    ) -> list[StateValues]:
        rows = {}
        for k, (stage, targets, choice) in enumerate(
            zip(self.stages, self.targets, choices, strict=True)
        ):
            _, weights, at = stage.cells[stage.weights(choice).index(1)]
            row = {k: stage.denominator}
            for target, weight in zip(targets[at], weights, strict=True):
                if (place := self._places.get(target)) is not None:
                    row[place] = row.get(place, 0) - weight
            rows[k] = {j: fmpq(entry, stage.denominator) for j, entry in row.items() if entry}
        changes = SparseSystem(rows).solve(dict(enumerate(errors)))
        return [changes.get(k, 0) for k in range(len(errors))]


def _floor(value: StateValues, denominator: int) -> int:
    return (value if type(value) is int else int(value.floor())) // denominator
