"""A table's solution in floats, which tells which cells matter and how long the answer will be."""

from functools import cached_property
from math import lcm, log10

from exact.engine.dense.basis import Floats
from exact.engine.dense.subgames import guess_optimum, replies
from exact.families.normal_form.matrix.game import MatrixGame

_SAMPLED_ROWS = 3


class Sketch:
    """`payoffs` are the row player's, in units of the largest."""

    def __init__(self, game: MatrixGame, payoffs: Floats) -> None:
        self.table, self.payoffs = game.scaled, payoffs
        self.guess = guess_optimum(payoffs)
        self.replies = replies(payoffs, self.guess)

    @cached_property
    def fraction_digits(self) -> int:
        """Roughly, of an optimal probability's denominator.

        That is a determinant, to which each row adds its length once its denominators are cleared.
        """
        rows, columns = self.guess.basis
        sample = self.table.part(rows[:: 1 + len(rows) // _SAMPLED_ROWS], columns).entries
        sizes = [
            sum(max(e, -e) for e in row) * lcm(*(e.denominator for e in row)) for row in sample
        ]
        digits = sum(log10(1 + int(size)) for size in sizes) / len(sizes) - log10(len(rows)) / 2
        return max(1, int(float(f"{len(rows) * digits:.2g}")))

    @property
    def answer_digits(self) -> int:
        """Roughly, those of all the fractions in an exact answer."""
        return 4 * len(self.guess.basis.rows) * self.fraction_digits


def sketch_of(game: MatrixGame) -> Sketch | None:
    """None if the payoffs do not fit in floats."""
    if (floats := game.scaled.floats) is None:
        return None
    sign = 1 if game.payoffs_for == "row" else -1
    return Sketch(game, floats * (sign / game.scaled.largest_float))
