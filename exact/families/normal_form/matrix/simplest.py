"""Equilibria of a table with a small common denominator.

The strategies that form an equilibrium with a fixed opposing one are a polytope: in a zero-sum
game, the whole optimal set. Integer programming finds its point of least denominator.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from exact.base.game import PLAYERS, SIDES
from exact.base.mixes import spread
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check import Theorem
from exact.check.core.numerals import as_integers
from exact.check.lemmas.zero_sum import Optimum
from exact.engine.dense.basis import Integers
from exact.engine.whole_numbers import MAX_TERMS, MAX_TOTAL, Row, least_weights
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.matrix.solve import profile_document, row_payoffs
from exact.families.simplest import denominator

Mix = Sequence[Fraction]


def simpler_optimum(game: MatrixGame, plain: Theorem) -> Iterator[Proposal]:
    """An optimum to try in place of the plain one, with shorter fractions."""
    optimum, (matrix, unit) = plain.facts_as(Optimum), row_payoffs(game)
    # Whole weights earn a whole payoff, so their total is a multiple of the value's denominator.
    step = (optimum.value / unit).denominator
    if step <= MAX_TOTAL:
        pair = improved((matrix, -matrix.T), optimum.strategies, step)
        yield Proposal({"value": text(optimum.value)}, profile_document(pair))


def improved(payoffs: Sequence[Integers], start: Sequence[Mix], step: int) -> list[list[Fraction]]:
    """Each matrix has its owner's moves as rows."""
    pair = list(map(list, start))
    for player in PLAYERS:
        report(f"looking for a simpler strategy of the {SIDES[player]} player")
        if (most := min(denominator(pair[player]) - 1, MAX_TOTAL) // step) >= 1:
            own, other = payoffs[player], payoffs[1 - player]
            pair[player] = _partner(own, other, pair[1 - player], step, most) or pair[player]
    return pair


def _partner(
    own: Integers, other: Integers, opposing: Mix, step: int, most: int
) -> list[Fraction] | None:
    """A mix of best replies to `opposing`, against which all of that one's moves are best."""
    weights = np.array(as_integers(opposing)[0], dtype=object)
    used = np.flatnonzero(weights)
    payoffs = own[:, used].astype(object) @ weights[used]
    moves = np.flatnonzero(payoffs == payoffs.max())
    if len(moves) * len(other) > MAX_TERMS:
        return None
    margins = other[used[0], moves].astype(object) - other[:, moves].astype(object)
    if np.abs(margins).max() > 2**53:
        return None
    if np.linalg.matrix_rank(margins[used].astype(float)) >= len(moves) - 1:
        return None  # the equations leave one point
    rows: list[Row] = [({0: -step} | dict.fromkeys(range(1, len(moves) + 1), 1), True)]
    for line, chance in zip(margins.tolist(), opposing, strict=True):
        rows.append((dict(enumerate(line, 1)), chance > 0))
    if (found := least_weights(rows, len(moves) + 1, 0, most)) is None:
        return None
    total = sum(found[1:])
    return spread([Fraction(weight, total) for weight in found[1:]], moves.tolist(), len(own))
