"""Questions about one player's optimal strategies, where the printed numbers are linear in them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import Rational, simplest
from exact.claims.strategies import Box, PrintedStrategy
from exact.engine.sparse.lp import Bounds, Constraint, Infeasible
from exact.families.zero_sum.model import Notation, Weights

MAX_ROUNDS = 200
_NUMBERS_SIMPLIFIED = 12  # each costs two linear programmes

Terms = dict[int, Rational]


class Extreme(NamedTuple):
    """An optimal strategy that goes furthest in some direction, with the LP's prices."""

    objective: Fraction
    strategy: Weights
    prices: Weights  # the dual: an opposing strategy, times any factor
    multipliers: Sequence[Fraction] = ()  # of the player's own equations, times the same factor


class LinearNotation(Notation):
    """Variables 0..size-1 of each programme are the numbers, and `size` is their guarantee."""

    @property
    def size(self) -> int:
        """How many numbers a printed strategy has."""
        return len(self.names)

    @property
    def level(self) -> Fraction:
        """The value, signed so that the player wants more."""
        return self.model.sign(self.player) * self.model.value

    @abstractmethod
    def solve_restricted(
        self, objective: Terms, bounds: Sequence[Bounds], constraints: Sequence[Constraint]
    ) -> Extreme | None:
        """Solve with the pure strategies at hand; if more are needed, add them and return None."""

    @abstractmethod
    def exclusion(self, printed: PrintedStrategy, found: Extreme) -> Proposal:
        """That no optimum fits the digits, from the dual of a programme that found none."""

    def optima_within(
        self, printed: PrintedStrategy, truncated: bool
    ) -> Iterator[Weights | Proposal]:
        if not printed.has_room(truncated):
            return
        box = printed.box(truncated)
        found = self.safest(box)
        is_found = found.objective == self.level
        if is_found and truncated and not printed.is_exact:
            found = self._off_the_upper_ends(box)
            is_found = found.objective > 0
        if is_found:
            yield from self._simplified(box)
            yield found.strategy
        elif truncated:
            yield self.exclusion(printed, found)

    def safest(self, box: Box) -> Extreme:
        """The best guarantee, signed, in the closed box. It is `level` if an optimum is there."""
        return self._solve({self.size: 1}, [*box, (None, None)])

    def extreme(self, weights: Terms, box: Box | None = None) -> Extreme:
        """The optimum with the greatest weighted sum. The box must hold one found earlier."""
        return self._solve(weights, [*(box or self._anywhere()), (self.level, self.level)])

    def nearest(self, target: Sequence[Fraction]) -> Weights | None:
        used = [move for move, number in enumerate(target) if number]
        kept = range(self.size + 1, self.size + 1 + len(used))
        # The distance is the sum of both points, less twice what they have in common.
        objective: Terms = {**dict.fromkeys(range(self.size), -1), **dict.fromkeys(kept, 2)}
        try:
            return self._solve(
                objective,
                [*self._anywhere(), (self.level, self.level), *((0, target[m]) for m in used)],
                [Constraint({move: 1, k: -1}, 0, None) for move, k in zip(used, kept, strict=True)],
            ).strategy
        except Infeasible:
            return None

    def _anywhere(self) -> list[Bounds]:
        return [(0, None)] * self.size

    def _off_the_upper_ends(self, box: Box) -> Extreme:
        """The optimum furthest below the open ends of a box whose closure holds one."""
        margin = self.size + 1
        below = [
            Constraint({move: 1, margin: high - low}, None, high)
            for move, (low, high) in enumerate(box)
            if low < high
        ]
        lower_bounds: list[Bounds] = [(low, None if low < high else high) for low, high in box]
        return self._solve({margin: 1}, [*lower_bounds, (self.level, self.level), (None, 1)], below)

    def _simplified(self, box: Box) -> Iterator[Weights]:
        """Fix one number after another at the simplest fraction that still allows an optimum."""
        free = [move for move, (low, high) in enumerate(box) if low < high]
        if len(free) <= _NUMBERS_SIMPLIFIED:
            box = list(box)
            for move in free:
                low, high = (sign * self.extreme({move: sign}, box).objective for sign in (-1, 1))
                box[move] = (simplest(low, high),) * 2
            yield self.safest(box).strategy

    def _solve(
        self, objective: Terms, bounds: Sequence[Bounds], constraints: Sequence[Constraint] = ()
    ) -> Extreme:
        for round_number in range(1, MAX_ROUNDS + 1):
            report(f"searching the optimal strategies, round {round_number}")
            if (found := self.solve_restricted(objective, bounds, constraints)) is not None:
                return found
        raise Undecided(f"the optimal strategies were not mapped within {MAX_ROUNDS} rounds")
