"""A zero-sum table in the zero-sum model."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul

from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Prover
from exact.base.rationals import Rational
from exact.base.tables import move_names
from exact.check.core.numerals import as_integers
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.zero_sum.model import Reply, Weights
from exact.families.zero_sum.moves import MoveModel, Moves, Replies, averages


class TableModel(MoveModel):
    def __init__(self, prover: Prover[MatrixGame]) -> None:
        super().__init__(prover)
        game = prover.game
        self.table, self.maximiser = game.payoffs, SIDES.index(game.payoffs_for)
        self.has_pairs = hasattr(game, "constant_sum")
        self.constant_sum = getattr(game, "constant_sum", 0)
        self._moves = [Lines(self, k, move_names(game.labels[k], game.shape[k])) for k in PLAYERS]

    def notation(self, player: int) -> Moves:
        return self._moves[player]

    def entry(self, row: int, column: int) -> Rational:
        return self.table[row][column]

    def payoff(self, row: Weights, column: Weights) -> Fraction:
        lines = averages((map(self.table[i].__getitem__, column) for i in row), column)
        return averages([lines], row)[0]

    def best_reply(self, player: int, strategy: Weights) -> Reply:
        """In integers, since a Fraction for each reply would cost more than all the rest."""
        weights, total = as_integers(strategy.values())
        sums = [sum(map(mul, line, weights)) for line in self._against(1 - player, strategy)]
        worst = min(sums) if player == self.maximiser else max(sums)
        return Reply(Fraction(worst, total), {sums.index(worst): Fraction(1)}, {})

    def replies(self, player: int, opposing: Weights) -> Replies:
        return averages(self._against(player, opposing), opposing), int

    def _against(self, player: int, opposing: Weights) -> Iterable[Iterable[Rational]]:
        """For each of the player's moves, the entries at the opposing moves."""
        if player == 0:
            return (map(row.__getitem__, opposing) for row in self.table)
        return zip(*map(self.table.__getitem__, opposing), strict=True)


class Lines(Moves):
    """A probability for each row, or for each column."""

    def nearest(self, target: Sequence[Fraction]) -> Weights | None:
        return self.model.optimum[self.player] if self._is_determined else super().nearest(target)

    @cached_property
    def _is_determined(self) -> bool:
        """Does the solver's reply leave room for one optimum? That saves a programme a claim."""
        return not self._free_direction(self.model.optimum[1 - self.player])
