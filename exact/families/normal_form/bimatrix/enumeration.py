"""Every extreme equilibrium of a general-sum game."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import gcd

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import SIDES, Document
from exact.base.mixes import spread
from exact.base.progress import report
from exact.base.proving import PartlyProved, Proposal, Proved, Prover
from exact.engine.dense.basis import Integers
from exact.engine.supports import Case, Player, list_equilibria
from exact.engine.vertices import MAX_ENTRIES, extreme_rays, single_bits, to_bits
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.bimatrix.solve import integer_payoffs, list_document, prove_sample
from exact.families.normal_form.dominated import examine, sparse

MAX_EQUILIBRIA = 100_000
_FEW_STRATEGIES = 16  # so few are listed before an LP could remove any
_MOST_FOR_MIXES = 300
_MISSES = 4
_NARROW = 7

Pair = tuple[tuple[int, ...], tuple[int, ...]]  # in proportion to the two strategies


def solve(game: BimatrixGame) -> Proposal:
    """The extreme equilibria, listed by cases once dominated strategies have gone."""
    first, second = integer_payoffs(game)
    alive, dominated = _remove_dominated([first, second.T])
    first, second = first[np.ix_(*alive)], second[np.ix_(*alive)]
    limit = min(MAX_EQUILIBRIA, MAX_ENTRIES // sum(game.shape))

    def within(case: Case, thrift: int) -> tuple[Iterator[Pair], list[object]]:
        pairs = _pairs_within(first, second, case, thrift)
        return ((_lowest(x), _lowest(y)) for x, y in pairs), []

    # Few strategies leave few vertices, and few different payoffs make many equilibria.
    is_dense = min(first.shape) <= _NARROW or len(np.unique(first)) <= sum(first.shape)
    pairs, steps = list_equilibria(
        lambda: [_player(first), _player(second.T)], within, limit, 50 if is_dense else 1
    )
    strategy = cache(lambda k, weights: _strategy(weights, alive[k], game.shape[k]))
    listed = list_document([[strategy(0, x), strategy(1, y)] for x, y in pairs])
    proof = {"dominated": dominated, **({"cases": steps} if steps[1:] else {})}
    return Proposal({"kind": "equilibria", "equilibria": listed}, proof)


def _player(payoffs: Integers) -> Player:
    action_payoffs = np.zeros(np.add(payoffs.shape, 1), dtype=object)
    action_payoffs[1:, 1:] = payoffs - payoffs.min(axis=0)  # which changes no best reply
    return Player([(0, range(1, len(action_payoffs)))], action_payoffs)


def _lowest(weights: Integers) -> tuple[int, ...]:
    divisor = gcd(*weights)
    return tuple(weight // divisor for weight in weights.tolist())


def _strategy(weights: tuple[int, ...], moves: list[int], size: int) -> list[Fraction]:
    total = sum(weights)
    return spread([Fraction(weight, total) for weight in weights], moves, size)


def _remove_dominated(payoffs: list[Integers]) -> tuple[list[list[int]], list[Document]]:
    """The strategies left, and the removals. Each matrix has its owner's moves as rows."""
    report("removing dominated strategies")
    alive = [list(range(len(matrix))) for matrix in payoffs]
    steps: list[Document] = []
    while True:
        before = len(steps)
        for player, side in enumerate(SIDES):
            moves = alive[player].copy()
            table = payoffs[player][np.ix_(moves, alive[1 - player])]
            left = np.ones(len(moves), dtype=bool)
            for k in np.flatnonzero((table < table.max(axis=0)).all(axis=1)):
                # A few columns rule out nearly every rival, at a fraction of the cost.
                rivals = np.flatnonzero(left & (table[:, :12] > table[k, :12]).all(axis=1))
                better = next((r for r in rivals if (table[r] > table[k]).all()), None)
                if better is not None:
                    steps.append({"side": side, "strategy": moves[k], "by": moves[better]})
                    alive[player].remove(moves[k])
                    left[k] = False
        if len(steps) == before and not _remove_by_mixes(payoffs, alive, steps):
            return alive, steps


def _remove_by_mixes(
    payoffs: list[Integers], alive: list[list[int]], steps: list[Document]
) -> bool:
    """Remove what only a mix dominates, as in the traveler's dilemma. Each try costs an LP."""
    before, misses = len(steps), 0
    if sum(map(len, alive)) <= _FEW_STRATEGIES or max(map(len, alive)) > _MOST_FOR_MIXES:
        return False
    for player, side in enumerate(SIDES):
        moves = alive[player].copy()
        table = payoffs[player][np.ix_(moves, alive[1 - player])].astype(object)
        for k in np.flatnonzero((table < table.max(axis=0)).all(axis=1)):
            rivals = [i for i, move in enumerate(moves) if i != k and move in alive[player]]
            found = examine(table[rivals] - table[k], False)
            if found.is_dominated:
                mix = sparse((moves[rivals[i]], weight) for i, weight in found.weights.items())
                steps.append({"side": side, "strategy": moves[k], "by": mix})
                alive[player].remove(moves[k])
            elif (misses := misses + 1) > _MISSES:
                break
    return len(steps) > before


def _cone(replies: Integers) -> Integers:
    """Constraints on weights and a level, given a row of payoffs for each opposing move."""
    positive = replies.astype(object) - (int(replies.min()) - 1)
    return np.column_stack([-positive, np.ones(len(replies), dtype=object)])


def _pairs_within(
    first: Integers, second: Integers, case: Case, thrift: int
) -> Iterator[tuple[Integers, Integers]]:
    """The weights of each extreme equilibrium of a case."""
    m, n = first.shape
    if m > n:  # it is faster to start with the player of fewer strategies
        swapped = Case(case.unused[::-1], case.best[::-1])
        yield from ((x, y) for y, x in _pairs_within(second.T, first.T, swapped, thrift))
        return
    unused, best = ([bits >> 1 for bits in pair] for pair in case)
    xs = extreme_rays(_cone(second.T), lambda support: not support & unused[0], best[1], thrift)
    # Sets of the rows' vertices: those that leave a row out, and those that a column answers.
    without, answered = to_bits(xs.tight[:, :m].T), to_bits(xs.tight[:, m + 1 :].T)

    def narrow(vertices: int, sets: list[int], chosen: int) -> int:
        for bit in single_bits(chosen):
            if not (vertices := vertices & sets[bit.bit_length() - 1]):
                break
        return vertices

    @cache
    def could_be_played(support: int) -> bool:
        return not support & unused[1] and narrow(-1, answered, support & ~(1 << n)) != 0

    ys = extreme_rays(_cone(first), could_be_played, best[0], thrift)
    used, worse = to_bits(~ys.tight[:, :n]), to_bits(~ys.tight[:, n + 1 :])
    for y, columns, rows in zip(ys.points, used, worse, strict=True):
        if columns:
            for bit in single_bits(narrow(narrow(-1, answered, columns), without, rows)):
                yield xs.points[bit.bit_length() - 1, :m], y[:n]


def list_all(prover: Prover[BimatrixGame]) -> Proved:
    """Every extreme equilibrium; or, past a limit, those that a short search finds."""
    try:
        return prover.prove(solve(prover.game), kind="equilibria")
    except Undecided as error:
        reason = f"the list of equilibria is incomplete: {error}"
    raise PartlyProved(reason, prove_sample(prover))
