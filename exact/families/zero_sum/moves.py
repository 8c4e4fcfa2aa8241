"""Zero-sum games in which a strategy mixes pure ones: tables and the search game.

The search game has too many trees to list, so the opponent's pure strategies are generated as a
programme needs them. Its dual is a mixed reply, which is the witness that refutations need.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from pathlib import Path

from flint import fmpz_mat

from exact.base.game import SIDES, Raw
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.check.core.numerals import as_integers, read_rational
from exact.check.core.shapes import Json
from exact.claims.strategies import PrintedStrategy, read_distribution
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.zero_sum.linear import Extreme, LinearNotation, Terms
from exact.families.zero_sum.model import Digits, Model, Reply, Weights, weights_of

# The payoff of each opening move against a mix, and the pure strategy that earns it.
Replies = tuple[list[Fraction], Callable[[int], int]]

_ADDED_A_ROUND = 30


def averages(lines: Iterable[Iterable[Rational]], mix: Weights) -> list[Fraction]:
    """Each line's average under the mix. It has an entry for each of the mix's members."""
    weights, total = as_integers(mix.values())
    return [Fraction(sum(map(mul, line, weights)), total) for line in lines]


def normalised(*parts: Weights) -> Weights:
    """The sum of the parts, scaled to add up to 1."""
    total = sum((weight for part in parts for weight in part.values()), Fraction(0))
    pures = dict.fromkeys(pure for part in parts for pure in part)
    return {pure: sum(part.get(pure, Fraction(0)) for part in parts) / total for pure in pures}


class MoveModel(Model):
    """A model in which every strategy mixes pure ones."""

    @abstractmethod
    def notation(self, player: int) -> "Moves": ...

    @abstractmethod
    def entry(self, row: int, column: int) -> Rational:
        """The payoff of two pure strategies."""

    @abstractmethod
    def replies(self, player: int, opposing: Weights) -> Replies:
        """What each of the player's opening moves pays against the opposing strategy."""

    def gain(self, player: int, own: int, opposing: int) -> Rational:
        """The payoff, signed so that the player wants more."""
        payoff = self.entry(opposing, own) if player else self.entry(own, opposing)
        return self.sign(player) * payoff

    def read_printed(self, player: int, raw: Raw, folder: Path, partial: bool = False) -> Digits:
        notation = self.notation(player)
        return Digits(notation, read_distribution(raw, notation.names, partial))

    def encode(self, player: int, strategy: Weights) -> Json:
        moves = range(self.notation(player).size)
        return [text(strategy[move]) if move in strategy else "0" for move in moves]

    def decode(self, player: int, node: Json) -> Weights:
        return weights_of([read_rational(entry, "a probability") for entry in node])

    def best_reply(self, player: int, strategy: Weights) -> Reply:
        payoffs, pure = self.replies(1 - player, strategy)
        worst = min(payoffs) if player == self.maximiser else max(payoffs)
        return Reply(worst, {pure(payoffs.index(worst)): Fraction(1)}, {})

    def payoff(self, row: Weights, column: Weights) -> Fraction:
        payoffs, _ = self.replies(0, column)
        return sum((chance * payoffs[move] for move, chance in row.items()), Fraction(0))

    def show_reply(self, player: int, reply: Weights) -> tuple[object, str]:
        name = self.notation(player).names[next(iter(reply))]
        return name, f"{SIDES[player]} {name!r}"


class Moves(LinearNotation):
    """A probability for each of the player's moves."""

    model: MoveModel

    def pure(self, move: int) -> int:
        """The pure strategy that a move stands for."""
        return move

    @cached_property
    def _others(self) -> dict[int, None]:
        return dict.fromkeys(self.model.optimum[1 - self.player])

    def gains(self, opposing: Weights) -> list[Fraction]:
        """What each move yields against the opposing mix, signed so that the player wants more."""
        payoffs, _ = self.model.replies(self.player, opposing)
        return [self.model.sign(self.player) * payoff for payoff in payoffs]

    def regrets(self, opposing: Weights) -> list[Fraction]:
        gains = self.gains(opposing)
        best = max(gains)
        return [best - gain for gain in gains]

    def exclusion(self, printed: PrintedStrategy, found: Extreme) -> Proposal:
        reply = self.model.encode(1 - self.player, normalised(found.prices))
        claim = self.model.about_optima("none-within", self.player, box=printed.box_document())
        return Proposal(claim, {**self.model.solution_proof, "reply": reply})

    def solve_restricted(
        self, objective: Terms, bounds: Sequence[Bounds], constraints: Sequence[Constraint]
    ) -> Extreme | None:
        model, player = self.model, self.player
        moves = [move for move in range(self.size) if bounds[move][1] != 0]
        gains = (
            {m: model.gain(player, self.pure(m), other) for m in moves} for other in self._others
        )
        holds = [Constraint({**line, self.size: -1}, 0, None) for line in gains]
        total = Constraint(dict.fromkeys(moves, 1), 1, 1)
        solution = maximise(objective, [*holds, total, *constraints], bounds)
        mix = self.strategy(solution.primal[: self.size])
        payoffs, pure = model.replies(1 - player, mix)
        ranked = sorted((model.sign(player) * payoff, move) for move, payoff in enumerate(payoffs))
        if worst := [move for gain, move in ranked if gain < solution.primal[self.size]]:
            self._others.update(dict.fromkeys(map(pure, worst[:_ADDED_A_ROUND])))
            return None
        duals = zip(self._others, solution.dual, strict=False)
        return Extreme(solution.value, mix, {other: -dual for other, dual in duals if dual})

    def rival_or_witness(self) -> tuple[Weights | None, Weights]:
        """A second optimum; or None, and an optimal reply that leaves room for only one."""
        optimum, reply = self.model.optimum[self.player], self.model.optimum[1 - self.player]
        while direction := self._free_direction(reply):
            ends = [self.extreme({m: s * d for m, d in direction.items()}) for s in (1, -1)]
            for end in ends:
                if end.strategy != optimum:
                    return end.strategy, reply
            # The two duals bound the direction from both sides, so their sum is optimal too.
            reply = normalised(reply, *(end.prices for end in ends))
        return None, reply

    def _free_direction(self, reply: Weights) -> Terms:
        """A way to move the optimum that the equations given by this reply do not rule out."""
        usable = [move for move, gain in enumerate(self.gains(reply)) if gain == self.level]
        lines = ([self.model.gain(self.player, move, other) for move in usable] for other in reply)
        equations = fmpz_mat([[1] * len(usable), *(as_integers(line)[0] for line in lines)])
        if equations.rank() == len(usable):
            return {}
        kernel, _ = equations.nullspace()
        return {move: int(kernel[index, 0]) for index, move in enumerate(usable)}
