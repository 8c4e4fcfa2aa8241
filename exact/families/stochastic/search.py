"""The values of a zero-sum game whose play must end: in rationals, or in fixed point."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import fmpq

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.graph import components, is_cycle
from exact.families.stochastic.iteration import Component
from exact.families.stochastic.stages import Mix, Stage, StateValues, mix_document, stages_of
from exact.families.stochastic.sweeps import Sweep

MAX_EXACT_STATES = 150_000
MAX_EXACT_CYCLE = 1500  # states in one component
MAX_EXACT_BITS = 4 * 10**8  # of all the values
_BIAS = 1000  # in the last place; it outweighs the rounding there
_SPARE_DIGITS = 8
_GUESSED = 12  # states in a cycle; below that, a sweep in floats costs more than it saves


class Search:
    """`is_patient` says that the discount is too near 1 for floats to tell."""

    def __init__(self, graph: Graph, discount: Rational, is_patient: bool = False) -> None:
        self.graph, self.discount, self.is_patient = graph, discount, is_patient

    @cached_property
    def stages(self) -> list[Stage]:
        """Each state's table, in integers."""
        return stages_of(self.graph, self.discount)

    @cached_property
    def parts(self) -> list[list[int]]:
        """The strongly connected components, each after those that it leads to."""
        report("ordering the states")
        return list(components(self.graph.targets))

    @cached_property
    def cycles(self) -> list[list[int]]:
        """The components in which play can come back to a state."""
        return [part for part in self.parts if is_cycle(part, self.graph.targets)]

    @cached_property
    def mixing(self) -> int:
        """In how many states that recur both players move."""
        return sum(len(self.stages[state].movers) > 1 for part in self.cycles for state in part)

    @cached_property
    def sweep(self) -> Sweep | None:
        """The graph in arrays of floats, unless its numbers do not fit."""
        with suppress(OverflowError, np.linalg.LinAlgError):
            return Sweep(self.graph, self.discount)
        return None

    def _guess(self, scale: int) -> list[int]:
        is_worthwhile = not self.is_patient and max(map(len, self.cycles), default=0) >= _GUESSED
        if not (is_worthwhile and self.sweep and np.isfinite(self.sweep.values).all()):
            return [0] * len(self.stages)
        ratios = map(float.as_integer_ratio, self.sweep.values.tolist())
        return [top * scale // bottom for top, bottom in ratios]

    def components(self, activity: str) -> Iterator[Component]:
        """Each in turn, with reports of progress."""
        done = 0
        for members in self.parts:
            if (done + len(members)) // 5000 > done // 5000:
                report(f"{activity}: {done:,} of {len(self.stages):,} states")
            done += len(members)
            yield Component(members, self.stages, self.graph.targets)

    def exactly(self) -> Proposal | None:
        """Where the players take turns in every cycle. None if the game is too large."""
        longest = max(map(len, self.cycles), default=0)
        if len(self.stages) > MAX_EXACT_STATES or longest > MAX_EXACT_CYCLE:
            return None
        state_values: list[StateValues] = [fmpq(0)] * len(self.stages)
        scale = 10**12
        near, bits = self._guess(scale), 0
        pair: list[list[Mix]] = [[0] * len(state_values) for _ in PLAYERS]
        for part in self.components("solving exactly"):
            guess = part.approximate(near, scale, _BIAS) if part.has_cycle else None
            for state, choice in zip(part.members, part.solve(state_values, guess), strict=True):
                pair[0][state], pair[1][state] = choice[1:]
                near[state] = int((state_values[state] * scale).floor())
                bits += state_values[state].denominator.bit_length()
            if bits > MAX_EXACT_BITS:
                return None
        values = list(map(str, state_values))
        return Proposal({"value": values[0]}, {"values": values, **_policies(pair)})

    def within(self, width: Fraction) -> Proposal:
        """Bounds that are at most so far apart. Each step is biased, so they need no ranks."""
        places = len(text(width.denominator // width.numerator)) - 1 + _SPARE_DIGITS
        for _ in range(3):
            low, high, pair = self.bounds(10**places)
            excess = max(map(int.__sub__, high, low)) // (width * 10**places)
            if not excess:
                ends = (text(Fraction(side[0], 10**places)) for side in (low, high))
                numbers = {"low": list(map(text, low)), "high": list(map(text, high))}
                proof = {"scale": places, **numbers, **_policies(pair)}
                return Proposal(dict(zip(("lower", "upper"), ends, strict=True)), proof)
            places += len(text(excess)) + 1
        raise Undecided("the bounds on the states' values did not close")

    def bounds(self, scale: int) -> tuple[list[int], list[int], list[list[Mix]]]:
        """The values if each step paid a little less, and a little more; and the moves there."""
        low, high = self._guess(scale), [0] * len(self.stages)
        pair: list[list[Mix]] = [[0] * len(low) for _ in PLAYERS]
        for part in self.components("bounding the values"):
            choices = part.approximate(low, scale, -_BIAS, self.is_patient)
            for state, choice in zip(part.members, choices, strict=True):
                pair[0][state], high[state] = choice.row, low[state]
            choices = part.approximate(high, scale, _BIAS, self.is_patient)
            for state, choice in zip(part.members, choices, strict=True):
                pair[1][state] = choice.column
        return low, high, pair


def _policies(pair: list[list[Mix]]) -> Document:
    return {side: list(map(mix_document, own)) for side, own in zip(SIDES, pair, strict=True)}
