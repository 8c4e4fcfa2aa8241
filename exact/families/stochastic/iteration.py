"""What states are worth, one strongly connected component at a time, by policy iteration.

Newton's method, which changes both players' moves at once, is tried first. It can cycle, so Hoffman
and Karp's follows: the row player's moves change only once the column player's are best replies.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, repeat
from operator import mul

import numpy as np
from cvxopt import matrix, spmatrix, umfpack
from flint import arb_mat, ctx, fmpq

from exact.base.errors import Undecided
from exact.families.stochastic.chains import Row, next_states, solve_chain
from exact.families.stochastic.graph import is_cycle
from exact.families.stochastic.stages import Choice, Mix, Stage, StateValues

_NEWTON_STEPS = 25
_MAX_STEPS = 2000
_LONGEST = 1e10  # expected steps; past that, floats lose a correction
_MAX_DENSE = 1500  # states

# From the players' choices and each state's residual: the change that makes the residuals 0.
Correction = Callable[[Sequence[Choice], Sequence[StateValues]], Sequence[StateValues]]


class Component:
    """States that can all reach each other, solved together (Hoffman and Karp, 1966)."""

    def __init__(
        self, members: list[int], stages: Sequence[Stage], targets: Sequence[Sequence[int]]
    ) -> None:
        self.members = members
        self.stages = [stages[state] for state in members]
        self.targets = [targets[state] for state in members]
        self.has_cycle = is_cycle(members, targets)
        self._places = {state: k for k, state in enumerate(members)}

    def choose(
        self, state_values: Sequence[StateValues], scale: int, rows: Sequence[Mix] | None = None
    ) -> list[Choice]:
        """Each state's optimal mixes, given these values and perhaps the row player's mixes."""
        of, given = state_values.__getitem__, repeat(None) if rows is None else rows
        return [
            stage.choose(stage.table(scale, list(map(of, targets))), row)
            for stage, targets, row in zip(self.stages, self.targets, given, strict=False)
        ]

    def approximate(
        self, state_values: list[int], scale: int, bias: int, is_patient: bool = False
    ) -> list[Choice]:
        """Set the values as if each step paid `bias` more, give or take half of that."""

        # Long play multiplies whatever is rounded off a residual.
        divide = _exact_quotient if is_patient and self.has_cycle else _floor
        residuals = partial(self._residuals, state_values, divide, bias)
        if not self.has_cycle:
            choices = self.choose(state_values, scale)
            state_values[self.members[0]] += residuals(choices)[0]
            return choices
        steps = _NEWTON_STEPS + scale.bit_length() // 20  # floats add only so many digits a step
        if is_patient and any(len(stage.movers) > 1 for stage in self.stages):
            steps += scale.bit_length()  # near a double root, a step adds one bit
        correction = partial(self._closely if is_patient else self._nearly, scale.bit_length())
        return self._iterate(
            state_values, scale, residuals, correction, abs(bias) // 2, steps, is_patient
        )

    def solve(
        self, state_values: list[StateValues], start: Sequence[Choice] | None
    ) -> list[Choice]:
        """Set the values exactly. In a cycle the players take turns; `start` is a good guess."""
        residuals = partial(self._residuals, state_values, _exact_quotient, 0)
        if start is None:
            choices = self.choose(state_values, 1)
            state_values[self.members[0]] += residuals(choices)[0]
            return choices
        paid = []
        for stage, targets, choice in zip(self.stages, self.targets, start, strict=True):
            (payoff, _), weights, at = stage.cells[stage.weights(choice).index(1)]
            later = sum(map(mul, weights, map(state_values.__getitem__, targets[at])), fmpq(payoff))
            paid.append(later / stage.denominator)
        self._move(state_values, self._exactly(start, paid))
        return self._iterate(state_values, 1, residuals, self._exactly, 0, 3)

    def _residuals(
        self,
        state_values: Sequence[StateValues],
        divide: Callable[[StateValues, int], StateValues],
        bias: int,
        choices: Sequence[Choice],
    ) -> list[StateValues]:
        lines = zip(choices, self.stages, self.members, strict=True)
        return [
            divide(c.value, stage.denominator) + bias - state_values[k] for c, stage, k in lines
        ]

    def _iterate(
        self,
        state_values: list[StateValues],
        scale: int,
        residuals: Callable[[Sequence[Choice]], list[StateValues]],
        correction: Correction,
        tolerance: int,
        newton_steps: int,
        is_patient: bool = False,
    ) -> list[Choice]:
        rows, choices = None, list[Choice]()
        for step in range(_MAX_STEPS):
            earlier, choices = choices, self.choose(state_values, scale, rows)
            if is_patient and earlier:
                self._keep_near_ties(
                    state_values, scale, earlier, choices, tolerance // 16, rows is None
                )
            errors = residuals(choices)
            if max(max(errors), -min(errors)) > (tolerance if rows is None else tolerance // 4):
                self._move(state_values, correction(choices, errors))
                if rows is None and step >= newton_steps:
                    rows = [choice.row for choice in choices]
            elif rows is None:
                return choices
            else:
                rows = None
        raise Undecided(f"the states' values did not settle within {_MAX_STEPS:,} steps")

    def _keep_near_ties(
        self,
        state_values: Sequence[int],
        scale: int,
        earlier: Sequence[Choice],
        choices: list[Choice],
        slack: int,
        is_row_free: bool,
    ) -> None:
        """A move that only rounding favours may start a long play, which multiplies its loss."""
        for k, (stage, (_, row, column)) in enumerate(zip(self.stages, earlier, strict=True)):
            table = stage.table(scale, [state_values[target] for target in self.targets[k]])
            least, own, most = (
                pick(
                    sum(table[c] * p for c, p in cells)
                    for cells in stage.options((row, column), free)
                )
                for pick, free in ((min, 1), (min, None), (max, 0 if is_row_free else None))
            )
            if most - least <= slack * stage.denominator:
                choices[k] = Choice(own, row, column)

    def _move(self, state_values: list[StateValues], changes: Sequence[StateValues]) -> None:
        for state, change in zip(self.members, changes, strict=True):
            state_values[state] += change

    def _closely(
        self, bits: int, choices: Sequence[Choice], errors: Sequence[StateValues]
    ) -> list[int]:
        """To the last place: what a discount near 1 decides is lost in a float's error."""
        rows, total = self._rows(choices), dict.fromkeys(self.members, 0)
        left = errors
        for _ in range(_NEWTON_STEPS + bits // 10):
            for state, change in zip(self.members, self._nearly(bits, choices, left), strict=True):
                total[state] += change
            left = [
                error - total[state] + sum(p * total.get(later, 0) for later, p in row.items())
                for error, (state, row) in zip(errors, rows.items(), strict=True)
            ]
            if max(map(abs, left)) <= 4:
                break
        return list(total.values())

    def _nearly(
        self, bits: int, choices: Sequence[Choice], errors: Sequence[StateValues]
    ) -> list[int]:
        """In floats; or where play takes too long to end for those, with twice so many bits."""
        weights = chain.from_iterable(map(Stage.weights, self.stages, choices))
        shift = max(0, int(max(max(errors), -min(errors))).bit_length() - 200)  # to fit in a float
        side = np.array([float(error / (1 << shift) if shift else error) for error in errors])
        changes = self._in_floats(np.fromiter(map(float, weights), float), side)
        if changes is not None:
            return [round(change) << shift for change in changes.tolist()]
        if len(errors) <= _MAX_DENSE:
            longest = max(stage.denominator for stage in self.stages).bit_length()
            with ctx.workprec(2 * (bits + longest)), suppress(ZeroDivisionError):
                system = arb_mat(len(errors), len(errors))
                for k, row in enumerate(self._rows(choices).values()):
                    system[k, k] = 1
                    for target in row.keys() & self._places.keys():
                        system[k, self._places[target]] -= row[target]
                solved = system.solve(arb_mat(len(errors), 1, errors), algorithm="approx")
                return [int(x.mid().floor().unique_fmpz()) for x in solved.entries()]
        raise Undecided("the chance that play ends is too small to work with")

    def _in_floats(self, weights: np.ndarray, side: np.ndarray) -> np.ndarray | None:
        """The x that is `side` plus the expected x of what follows, given each cell's weight."""
        sources, places, cells, chances = self._edges
        entries, diagonal = weights[cells] * chances, np.arange(len(side))
        used, x = entries != 0, matrix(np.column_stack([side, np.ones(len(side))]))
        system = spmatrix(
            matrix(np.concatenate([-entries[used], np.ones(len(side))])),
            matrix(np.concatenate([sources[used], diagonal])),
            matrix(np.concatenate([places[used], diagonal])),
        )
        with suppress(ArithmeticError):
            umfpack.linsolve(system, x)
            solution, steps = np.asarray(x).T
            if np.abs(steps).max() < _LONGEST:
                return np.asarray(solution)
        return None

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

    def _rows(self, choices: Sequence[Choice]) -> dict[int, Row]:
        lines = zip(self.members, self.stages, self.targets, choices, strict=True)
        return {k: next_states(stage, later, stage.played(c[1:])) for k, stage, later, c in lines}

    def _exactly(
        self, choices: Sequence[Choice], errors: Sequence[StateValues]
    ) -> list[StateValues]:
        (changes,) = solve_chain(
            self._rows(choices), [dict(zip(self.members, errors, strict=True))]
        )
        return [changes.get(state, 0) for state in self.members]


def _exact_quotient(value: StateValues, denominator: int) -> StateValues:
    return fmpq(value) / denominator


def _floor(value: StateValues, denominator: int) -> int:
    return (value if type(value) is int else int(value.floor())) // denominator
