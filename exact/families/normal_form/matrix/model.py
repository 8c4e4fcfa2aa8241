"""A zero-sum table in the zero-sum model."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import prod

import numpy as np

from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Prover
from exact.base.rationals import Rational
from exact.base.tables import Table, move_names
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Floats
from exact.engine.dense.refining import refined_weights
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.matrix.sketch import Sketch, sketch_of
from exact.families.normal_form.matrix.solve import clear_denominators
from exact.families.zero_sum.model import Estimate, Reply, Weights, largest_size, whole_mix
from exact.families.zero_sum.moves import MoveModel, Moves, Replies, averages

_SMALL_CELLS = 400  # such a table is solved exactly at once, and floats would only slow it
_SLOW_DIGITS = 100_000  # in all of an answer
_MARGIN = 1e-11  # relative to the largest payoff; floats err by far less
_FLOAT_ERROR = Fraction(1, 10**13)  # likewise; the most that they are likely to
_UNIT = 10**16  # the denominator of a probability from floats
_SPARE_BITS = 40


class TableModel(MoveModel):
    """Payoffs and best responses in a table, exactly and in floats."""

    def __init__(self, prover: Prover[MatrixGame]) -> None:
        super().__init__(prover)
        self.game = game = prover.game
        self.maximiser = SIDES.index(game.payoffs_for)
        self.has_pairs = hasattr(game, "constant_sum")
        self.constant_sum = getattr(game, "constant_sum", 0)
        self._is_small = prod(game.shape) <= _SMALL_CELLS

    @cached_property
    def table(self) -> Table:
        """The maximiser's payoffs."""
        return self.game.payoffs

    @cached_property
    def _moves(self) -> list["Lines"]:
        labels, shape = self.game.labels, self.game.shape
        return [Lines(self, k, move_names(labels[k], shape[k])) for k in PLAYERS]

    def notation(self, player: int) -> Moves:
        return self._moves[player]

    def entry(self, row: int, column: int) -> Rational:
        return self.table[row][column]

    def payoff(self, row: Weights, column: Weights) -> Fraction:
        sums, denominator = self._sums(0, row, list(column))
        return averages([sums], column)[0] / denominator

    def best_reply(self, player: int, strategy: Weights) -> Reply:
        moves = self._likely_replies(player, strategy)
        sums, denominator = self._sums(player, strategy, moves)
        worst = min(sums) if player == self.maximiser else max(sums)
        return Reply(Fraction(worst, denominator), {moves[sums.index(worst)]: Fraction(1)}, {})

    def _likely_replies(self, player: int, strategy: Weights) -> Sequence[int]:
        """Those that floats cannot rule out."""
        if self._is_small or (floats := self.game.scaled.floats) is None:
            return range(self.game.shape[1 - player])
        lines = (floats.T if player else floats)[list(strategy)]
        payoffs = self.sign(player) * np.array(list(map(float, strategy.values()))) @ lines
        is_near = payoffs <= payoffs.min() + _MARGIN * self.game.scaled.largest_float
        moves: list[int] = np.flatnonzero(is_near).tolist()
        return moves

    def _sums(self, player: int, strategy: Weights, moves: Sequence[int]) -> tuple[list[int], int]:
        """The strategy's payoffs against these opposing moves, over a common denominator."""
        part = self.game.scaled.part(*(list(strategy), moves)[:: -1 if player else 1])
        matrix, denominator = clear_denominators(part.rows)
        weights, total = as_integers(strategy.values())
        sums = np.array(weights, object) @ (matrix.T if player else matrix).astype(object)
        return sums.tolist(), total * denominator * part.denominator

    def replies(self, player: int, opposing: Weights) -> Replies:
        return averages(self._against(player, opposing), opposing), int

    def _against(self, player: int, opposing: Weights) -> Iterable[Iterable[Rational]]:
        """For each of the player's moves, the entries at the opposing moves."""
        if player == 0:
            return (map(row.__getitem__, opposing) for row in self.table)
        return zip(*map(self.table.__getitem__, opposing), strict=True)

    @cached_property
    def _sketch(self) -> Sketch | None:
        return None if self._is_small else sketch_of(self.game)

    @property
    def is_slow(self) -> bool:
        return self._sketch is not None and self._sketch.answer_digits > _SLOW_DIGITS

    @cached_property
    def largest_payoff(self) -> Fraction:
        if self._sketch is None:
            return largest_size(chain.from_iterable(self.table))
        return Fraction(self.game.scaled.largest_float)

    def estimates(self, width: Fraction) -> Iterator[Estimate]:
        """The solution in floats, and then the same refined."""
        if (sketch := self._sketch) is None:
            return
        error = _FLOAT_ERROR * self.largest_payoff
        if width > 10 * error:
            pair = list(map(_rounded, sketch.guess[1:]))
            gains, losses = sketch.replies
            unit = self.sign(0) * self.largest_payoff
            low, high = sorted(unit * Fraction(end) for end in (losses.min(), gains.max()))
            proof = {SIDES[k]: self.encode(k, pair[k]) for k in PLAYERS}
            yield Estimate(low - error, high + error, proof)
        bits = int(self.largest_payoff / width).bit_length() + _SPARE_BITS
        square, _ = clear_denominators(self.game.scaled.part(*sketch.guess.basis).rows)
        row, column = refined_weights(square.T, bits), refined_weights(square, bits)
        if row and column:
            sides = zip(sketch.guess.basis, (row, column), strict=True)
            yield self.estimate([whole_mix(dict(zip(*s, strict=True)), 2**bits) for s in sides])


def _rounded(mix: Floats) -> Weights:
    used = np.flatnonzero(mix).tolist()
    return whole_mix({move: round(mix[move] * _UNIT) for move in used}, _UNIT)


class Lines(Moves):
    """A probability for each row, or for each column."""

    def nearest(self, target: Sequence[Fraction]) -> Weights | None:
        return self.model.optimum[self.player] if self._is_determined else super().nearest(target)

    @cached_property
    def _is_determined(self) -> bool:
        """Does the solver's reply leave room for one optimum? That saves a programme a claim."""
        return not self._free_direction(self.model.optimum[1 - self.player])
