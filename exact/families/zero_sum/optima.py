"""Exact linear programmes over one player's optimal strategies.

The search game has too many trees to list, so the opponent's pure strategies are generated as the
programme needs them. Its dual is a mixed reply, which is the witness that refutations need.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpz_mat

from exact.base.errors import Undecided
from exact.base.game import OTHER
from exact.base.progress import report
from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.zero_sum.model import Arena, Mix, mix_of

Box = Sequence[tuple[Fraction, Fraction]]

MAX_ROUNDS = 200
_ADDED_A_ROUND = 30


class Extreme(NamedTuple):
    objective: Fraction
    mix: Mix
    prices: Mix  # the dual weight of each opposing pure strategy; they need not sum to 1


def normalised(*weights: Mix) -> Mix:
    total = sum((weight for part in weights for weight in part.values()), Fraction(0))
    pures = dict.fromkeys(pure for part in weights for pure in part)
    return {pure: sum(part.get(pure, Fraction(0)) for part in weights) / total for pure in pures}


class OptimalFace:
    """Variables 0..size-1 are the probabilities of the side's moves; `size` is their guarantee."""

    def __init__(self, arena: Arena, side: str, value: Fraction, own: Mix, opposing: Mix) -> None:
        self.arena, self.side, self.size = arena, side, arena.size(side)
        self.level, self.optimum, self.opposing = arena.sign(side) * value, own, opposing
        self._others = dict.fromkeys(opposing)
        self._anywhere = [(Fraction(0), Fraction(1))] * self.size

    def gains(self, opposing: Mix) -> list[Fraction]:
        """By how much each move beats the value against the opposing mix."""
        payoffs, _ = self.arena.replies(self.side, opposing)
        return [self.arena.sign(self.side) * payoff - self.level for payoff in payoffs]

    def safest(self, box: Box) -> Extreme:
        """The best guarantee, signed, in the closed box. It is `level` if an optimum is there."""
        return self._solve({self.size: 1}, [*box, (None, None)])

    def extreme(self, weights: dict[int, Rational], box: Box | None = None) -> Extreme:
        """The optimum with the greatest weighted sum. The box must hold one found earlier."""
        return self._solve(weights, [*(box or self._anywhere), (self.level, self.level)])

    def off_the_upper_ends(self, box: Box) -> Extreme:
        """The optimum furthest below the open ends of a box whose closure holds one."""
        margin = self.size + 1
        below = [
            Constraint({move: 1, margin: high - low}, None, high)
            for move, (low, high) in enumerate(box)
            if low < high
        ]
        floors: list[Bounds] = [(low, None if low < high else high) for low, high in box]
        return self._solve({margin: 1}, [*floors, (self.level, self.level), (None, 1)], below)

    def nearest(self, target: Sequence[Fraction]) -> Mix:
        """The optimum that the least probability must be moved to reach."""
        used = [move for move, chance in enumerate(target) if chance]
        kept = range(self.size + 1, self.size + 1 + len(used))
        return self._solve(
            dict.fromkeys(kept, 1),
            [*self._anywhere, (self.level, self.level), *((0, target[move]) for move in used)],
            [Constraint({move: 1, k: -1}, 0, None) for move, k in zip(used, kept, strict=True)],
        ).mix

    def rival_or_witness(self) -> tuple[Mix | None, Mix]:
        """A second optimum; or None, and an optimal reply that leaves room for only one."""
        reply = self.opposing
        while direction := self._free_direction(reply):
            ends = [self.extreme({m: s * d for m, d in direction.items()}) for s in (1, -1)]
            for end in ends:
                if end.mix != self.optimum:
                    return end.mix, reply
            # The two duals bound the direction from both sides, so their sum is optimal too.
            reply = normalised(reply, *(end.prices for end in ends))
        return None, reply

    def _free_direction(self, reply: Mix) -> dict[int, Rational]:
        """A way to move the optimum that the equations given by this reply do not rule out."""
        usable = [move for move, gain in enumerate(self.gains(reply)) if gain == 0]
        lines = ([self.arena.gain(self.side, move, other) for move in usable] for other in reply)
        equations = fmpz_mat([[1] * len(usable), *(as_integers(line)[0] for line in lines)])
        if equations.rank() == len(usable):
            return {}
        kernel, _ = equations.nullspace()
        return {move: int(kernel[index, 0]) for index, move in enumerate(usable)}

    def _solve(
        self,
        objective: dict[int, Rational],
        bounds: Sequence[Bounds],
        constraints: Sequence[Constraint] = (),
    ) -> Extreme:
        for round_number in range(1, MAX_ROUNDS + 1):
            report(f"searching the optimal strategies, round {round_number}")
            found = self._solve_restricted(objective, bounds, constraints)
            if found is not None:
                return found
        raise Undecided(f"the optimal strategies were not mapped within {MAX_ROUNDS} rounds")

    def _solve_restricted(
        self,
        objective: dict[int, Rational],
        bounds: Sequence[Bounds],
        constraints: Sequence[Constraint],
    ) -> Extreme | None:
        """Solve with the pure strategies at hand; if more are needed, add them and return None."""
        arena, side = self.arena, self.side
        moves = [move for move in range(self.size) if bounds[move][1] != 0]
        holds = [
            Constraint({**{m: arena.gain(side, m, other) for m in moves}, self.size: -1}, 0, None)
            for other in self._others
        ]
        total = Constraint(dict.fromkeys(moves, 1), 1, 1)
        solution = maximise(objective, [*holds, total, *constraints], bounds)
        mix = mix_of(solution.primal[: self.size])
        payoffs, pure = arena.replies(OTHER[side], mix)
        gains = sorted((arena.sign(side) * payoff, move) for move, payoff in enumerate(payoffs))
        if worst := [move for gain, move in gains if gain < solution.primal[self.size]]:
            self._others.update(dict.fromkeys(map(pure, worst[:_ADDED_A_ROUND])))
            return None
        duals = zip(self._others, solution.dual, strict=False)
        return Extreme(solution.value, mix, {other: -dual for other, dual in duals if dual})
