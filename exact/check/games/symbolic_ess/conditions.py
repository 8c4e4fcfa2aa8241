"""The test of lemmas/stability.py, as signs of polynomials.

Lemma. A strategy with a given support is stable exactly when it is a best reply to itself, the
leading minors of the loss on its support are positive, and no set of ties fails. A set fails if the
minor without its last tie is positive, the minor with it is not, and the direction that minimises
the loss, with that last tie at 1, is not negative on the other ties. Cramer's rule gives it.

Where the loss is definite on a support, the equations that pay its moves alike have a positive
determinant. So Cramer's weights are positive exactly when the solution is a strategy.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ...core.outcomes import Rejected, Undecided
from ...lemmas.conditions import Condition
from ..symbolic.game import Symbolic
from ..symbolic.quotients import ONE, ZERO, Quotient, dot, is_possible, total, unsettled

MAX_STRATEGIES = 5
Matrix = Sequence[Sequence[Quotient]]


class Test(NamedTuple):
    """It is passed where all that is `needed` holds, and no failure does."""

    needed: list[Condition]
    failures: list[list[Condition]]


def own_payoffs(game: Symbolic) -> Matrix:
    """The row player's table, in a game that must be symmetric."""
    if len(game.shape) != 2 or game.shape[0] != game.shape[1]:
        raise Rejected("evolutionary stability needs a square table")
    size = game.shape[0]
    if size > MAX_STRATEGIES:
        raise Undecided(f"with symbols, stability is limited to {MAX_STRATEGIES} strategies")
    rows = [game.cells[start : start + size] for start in range(0, size * size, size)]
    if not all(rows[i][j][0].same(rows[j][i][1]) for i in range(size) for j in range(size)):
        raise Rejected("the game is not symmetric")
    return [[Quotient.of(cell[0]) for cell in row] for row in rows]


def subsets(moves: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Those that are not empty, the smallest first."""
    for size in range(1, len(moves) + 1):
        yield from combinations(moves, size)


def _determinant(rows: Matrix) -> Quotient:
    result = ZERO if rows else ONE
    for k, row in enumerate(rows):
        if row[0]:
            term = row[0] * _determinant([other[1:] for other in (*rows[:k], *rows[k + 1 :])])
            result = result - term if k % 2 else result + term
    return result


def _cramer(rows: Matrix, sides: Sequence[Quotient], k: int) -> Quotient:
    """Unknown k of these equations, times their determinant."""
    pairs = zip(rows, sides, strict=True)
    return _determinant([[*row[:k], side, *row[k + 1 :]] for row, side in pairs])


def _advantage_lost(table: Matrix, base: int, i: int, j: int) -> Quotient:
    """How much a shift from the base to j takes from the advantage of i over the base."""
    return table[i][base] - table[base][base] - (table[i][j] - table[base][j])


def _loss(table: Matrix, moves: Sequence[int]) -> Matrix:
    base, *others = moves
    return [
        [_advantage_lost(table, base, i, j) + _advantage_lost(table, base, j, i) for j in others]
        for i in others
    ]


def equaliser(table: Matrix, support: Sequence[int]) -> list[Quotient]:
    """Cramer's weights, against which the moves of the support earn alike."""
    base, *others = support
    rows = [[_advantage_lost(table, base, i, j) for j in others] for i in others]
    advantages = [table[i][base] - table[base][base] for i in others]
    weights = {move: _cramer(rows, advantages, k) for k, move in enumerate(others)}
    weights[base] = _determinant(rows) - total(weights.values())
    return [weights.get(move, ZERO) for move in range(len(table))]


def stability_test(table: Matrix, weights: Sequence[Quotient], support: Sequence[int]) -> Test:
    """That the strategy in proportion to these weights has this support, and is stable."""
    payoffs = [dot(row, weights) for row in table]
    gaps = [payoffs[support[0]] - payoff for payoff in payoffs]
    needed = []
    for move, (weight, gap) in enumerate(zip(weights, gaps, strict=True)):
        is_used = move in support
        needed += [weight.compared(">" if is_used else "="), gap.compared("=" if is_used else ">=")]
    for size in range(2, len(support) + 1):
        needed.append(_determinant(_loss(table, support[:size])).compared(">"))
    failures = []
    for ties in subsets([move for move in range(len(table)) if move not in support]):
        tied = [gaps[move].compared("=") for move in ties]
        if is_possible(tied):
            failures.append(unsettled([*tied, *_failing(table, support, ties)]))
    return Test(unsettled(needed), list(filter(is_possible, failures)))


def _failing(table: Matrix, support: Sequence[int], ties: Sequence[int]) -> Iterator[Condition]:
    loss = _loss(table, [*support, *ties])
    earlier, last = [row[:-1] for row in loss[:-1]], [row[-1] for row in loss[:-1]]
    yield _determinant(earlier).compared(">")
    yield _determinant(loss).compared("<=")
    for k in range(len(support) - 1, len(earlier)):
        yield _cramer(earlier, last, k).compared("<=")  # the direction is its negative
