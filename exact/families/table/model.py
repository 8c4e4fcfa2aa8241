"""A zero-sum table in the zero-sum model."""

from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Prover
from exact.base.rationals import Rational
from exact.base.tables import move_names
from exact.families.table.game import MatrixGame
from exact.families.table.general_sum.game import ConstantSumGame
from exact.families.zero_sum.model import Weights
from exact.families.zero_sum.moves import MoveModel, Moves, Replies, averages


class TableModel(MoveModel):
    def __init__(self, prover: Prover[MatrixGame]) -> None:
        super().__init__(prover)
        game = prover.game
        self.table, self.maximiser = game.payoffs, SIDES.index(game.payoffs_for)
        self.has_pairs = isinstance(game, ConstantSumGame)
        self._moves = [Moves(self, k, move_names(game.labels[k], game.shape[k])) for k in PLAYERS]

    def notation(self, player: int) -> Moves:
        return self._moves[player]

    def entry(self, row: int, column: int) -> Rational:
        return self.table[row][column]

    def replies(self, player: int, opposing: Weights) -> Replies:
        if player == 0:
            return averages((map(row.__getitem__, opposing) for row in self.table), opposing), int
        return averages(zip(*map(self.table.__getitem__, opposing), strict=True), opposing), int
