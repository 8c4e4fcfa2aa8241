"""Stochastic games: exactly where that is practical, and else within narrow bounds."""

from collections.abc import Iterator
from fractions import Fraction

from flint import fmpq

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check.core.shapes import Json
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.graph import components, ranks
from exact.families.stochastic.iteration import Component
from exact.families.stochastic.stages import Mix, StateValues, stages_of

DIGITS = 16  # bounds are at most 10 to the minus this apart
MAX_EXACT_STATES = 150_000
MAX_EXACT_CYCLE = 1500  # states in one component
MAX_EXACT_BITS = 4 * 10**8  # of all the values
_BIAS = 1000  # in the last place; it outweighs the rounding there
_SPARE_DIGITS = 8


def solve(game: StochasticGame) -> Proposal:
    return Search(game, game.graph).proposal()


class Search:
    """The worth of `graph`, which is the game's own or else one with some strategies fixed."""

    def __init__(self, game: StochasticGame, graph: Graph) -> None:
        report("ordering the states")
        self.graph, self.stages = graph, stages_of(graph, game.discount)
        self.parts = list(components(game.graph.targets))
        self.ranks = ranks(game.graph, game.discount, game.names, self.parts)
        if graph is not game.graph:
            self.parts = list(components(graph.targets))

    def proposal(self, digits: int | None = None) -> Proposal:
        """With `digits`, bounds that agree to so many places, and never exact values."""
        is_small = digits is None and len(self.stages) <= MAX_EXACT_STATES
        cycles = [p for p in self.parts if len(p) > 1 or p[0] in self.graph.targets[p[0]]]
        stages = (self.stages[state] for part in cycles for state in part)
        if mixing := sum(min(stage.height, stage.width) > 1 for stage in stages):
            from exact.families.stochastic.recognition import recognise

            found = recognise(self, mixing) if is_small else None
        else:
            is_small = is_small and max(map(len, cycles), default=0) <= MAX_EXACT_CYCLE
            found = self._exactly() if is_small else None
        claim, proof = found or self._within(digits or DIGITS)
        return Proposal(claim, {"ranks": self.ranks, **proof})

    def components(self, activity: str) -> Iterator[Component]:
        done = 0
        for members in self.parts:
            if (done + len(members)) // 5000 > done // 5000:
                report(f"{activity}: {done:,} of {len(self.stages):,} states")
            done += len(members)
            yield Component(members, self.stages, self.graph.targets)

    def _exactly(self) -> Proposal | None:
        worth: list[StateValues] = [fmpq(0)] * len(self.stages)
        near, scale, bits = [0] * len(worth), 10**12, 0
        pair: list[list[Json]] = [[0] * len(worth) for _ in PLAYERS]
        for part in self.components("solving exactly"):
            part.guess(near, scale, _BIAS)
            guess = part.approximate(near, scale, _BIAS) if part.has_cycle else None
            for state, choice in zip(part.members, part.solve(worth, guess), strict=True):
                pair[0][state], pair[1][state] = map(_mix_document, choice[1:])
                near[state] = int((worth[state] * scale).floor())
                bits += worth[state].denominator.bit_length()
            if bits > MAX_EXACT_BITS:
                return None
        values = list(map(str, worth))
        return Proposal({"value": values[0]}, {"values": values, "row": pair[0], "column": pair[1]})

    def _within(self, digits: int) -> Proposal:
        places = digits + _SPARE_DIGITS
        for _ in range(3):
            low, high, pair = self.bounds(10**places)
            excess = len(text(max(map(int.__sub__, high, low)))) - (places - digits)
            if excess <= 0:
                ends = (text(Fraction(side[0], 10**places)) for side in (low, high))
                numbers = {"low": list(map(text, low)), "high": list(map(text, high))}
                proof = {"scale": places, **numbers, "row": pair[0], "column": pair[1]}
                return Proposal(dict(zip(("lower", "upper"), ends, strict=True)), proof)
            places += excess + 1
        raise Undecided("the bounds on the states' values did not close")

    def bounds(self, scale: int) -> tuple[list[int], list[int], list[list[Json]]]:
        """The values if each step paid a little less, and a little more; and the moves there."""
        low, high = [0] * len(self.stages), [0] * len(self.stages)
        pair: list[list[Json]] = [[0] * len(low) for _ in PLAYERS]
        for part in self.components("bounding the values"):
            part.guess(low, scale, -_BIAS)
            for state, choice in zip(
                part.members, part.approximate(low, scale, -_BIAS), strict=True
            ):
                pair[0][state], high[state] = _mix_document(choice.row), low[state]
            for state, choice in zip(
                part.members, part.approximate(high, scale, _BIAS), strict=True
            ):
                pair[1][state] = _mix_document(choice.column)
        return low, high, pair


def _mix_document(mix: Mix) -> Json:
    return mix if isinstance(mix, int) else list(map(str, mix))
