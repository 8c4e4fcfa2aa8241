"""A guesser who picks among a few equally likely trees.

K trees are optimal if each is best against the optimal hider and every number's depths in them add
up to K times the value. One tree at a time is refitted, by dynamic programming, to
the errors that the others leave. That alone stalls, so each number has a multiplier that grows with
its lasting error, and a little noise breaks ties.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check import Theorem
from exact.check.core.numerals import as_integers
from exact.check.lemmas.zero_sum import Optimum
from exact.engine.dense.basis import Floats, Integers
from exact.families.search.game import SearchGame
from exact.families.search.range_graph import Indices
from exact.families.search.trees import ExactTrees, preorders
from exact.families.simplest import denominator

_MAX_TREES, _MAX_NUMBERS = 2500, 300
_STARTS, _ROUNDS = 5, 120  # for one K; a round refits each tree once
_WORK, _OVERHEAD = 400_000_000, 4000  # for one K, and for one refit, in guesses priced
_NOISE = 0.4
_GAIN, _FADING = 1.0, 0.02  # of the multipliers, in one round of the trees

Guess = tuple[int, int, int]  # a key, and the states that it leads to; 0 is the empty range


class _BestTrees:
    """All the trees that are best against the hider, as guesses in states of range and depth.

    States are numbered from 1, the root, level by level.
    """

    def __init__(self, weights: Sequence[int]) -> None:
        table, self.n = ExactTrees(weights), len(weights)
        states = [(0, 0, 0), (0, self.n, 1)]  # start, length, depth
        numbers: dict[tuple[int, int, int], int] = {}

        def number(start: int, length: int, depth: int) -> int:
            state = start, length, depth
            if length and state not in numbers:
                numbers[state] = len(states)
                states.append(state)
            return numbers.get(state, 0)

        self.guesses: list[list[Guess]] = []
        for start, length, depth in states:
            end = start + length
            span = range(start, end)
            below = [table.below(start, length, key) for key in span]
            least = min(below, default=0)
            self.guesses.append(
                [
                    (k, number(start, k - start, depth + 1), number(k + 1, end - k - 1, depth + 1))
                    for k, cost in zip(span, below, strict=True)
                    if cost == least
                ]
            )
        self.depths = [depth for _, _, depth in states]
        self.firsts = [0, *np.cumsum(list(map(len, self.guesses))).tolist()]
        self.costs, self.least = np.zeros(self.firsts[-1]), np.zeros(len(states))
        self.levels: list[tuple[int, Indices, Indices, Indices, Indices, Floats, Floats]] = []
        for depth in range(self.depths[-1], 0, -1):
            a, b = np.searchsorted(self.depths, (depth, depth + 1))
            keys, lower, upper = np.array([g for own in self.guesses[a:b] for g in own]).T.copy()
            costs = self.costs[self.firsts[a] : self.firsts[b]]
            firsts = np.array(self.firsts[a:b]) - self.firsts[a]
            self.levels.append((depth - 1, keys, lower, upper, firsts, costs, self.least[a:b]))

    def cheapest(self, prices: Floats) -> list[int]:
        """Each key's depth in the cheapest tree, given a price for each level and key."""
        for level, keys, lower, upper, firsts, costs, least in self.levels:
            np.add(self.least.take(lower), self.least.take(upper), out=costs)
            costs += prices[level].take(keys)
            np.minimum.reduceat(costs, firsts, out=least)
        depths, pending = [0] * self.n, [1]
        for state in filter(None, pending):
            own, first = self.guesses[state], self.firsts[state]
            key, *below = own[self.costs[first : first + len(own)].argmin() if own[1:] else 0]
            depths[key] = self.depths[state]
            pending += below
        return depths


def simpler_optimum(game: SearchGame, plain: Theorem) -> Iterator[Proposal]:
    """An optimum to try in place of the plain one, if a few trees will do."""
    optimum = plain.facts_as(Optimum)
    hider = [choice.probability for choice in optimum.strategies[0]]
    weights, total = as_integers(hider)
    # Few sizes need fewer than half as many trees as the hider has units of weight.
    limit = min(_MAX_TREES, denominator(optimum.strategies[1]) - 1)
    counts = [k for k in (total // 2, total, 2 * total) if 0 < k <= limit]
    counts = [count for count in counts if count % optimum.value.denominator == 0]
    if not counts or game.n > _MAX_NUMBERS:
        return
    best = _BestTrees(weights)
    affordable = _WORK // (len(best.costs) + _OVERHEAD)
    for count in counts:
        # A fit that is going to succeed does so early, so several short ones beat a long one.
        refits = min(_ROUNDS * count, affordable)
        seeds = range(min(_STARTS, affordable // refits))
        fits = (_fit(best, optimum.value, count, refits, seed) for seed in seeds)
        if (trees := next((fit for fit in fits if fit is not None), None)) is not None:
            column = [
                {"probability": text(Fraction(uses, count)), "guesses": [key + 1 for key in tree]}
                for tree, uses in Counter(sorted(preorders(trees))).most_common()
            ]
            proof = {"row": list(map(text, hider)), "column": column}
            yield Proposal({"value": text(optimum.value)}, proof)
            return


def _fit(best: _BestTrees, value: Fraction, count: int, refits: int, seed: int) -> Integers | None:
    """The depths in `count` trees whose mean is the value for every number."""
    random, depths = np.random.default_rng(seed), np.arange(1, len(best.levels) + 1)[:, None]
    trees = np.full((count, best.n), float(value))  # so that the first trees aim at the mean
    errors, multipliers = np.zeros(best.n), np.zeros(best.n)
    for refit in range(refits):
        if refit % 500 == 0:
            report(f"fitting {count} equally likely trees: start {seed + 1}, refit {refit:,}")
        errors -= (tree := trees[refit % count])
        misses = errors + multipliers + depths
        tree[:] = best.cheapest(misses * misses + _NOISE * random.random(misses.shape))
        errors += tree
        if refit >= count:
            errors = errors.round()
            if not errors.any():
                return trees.astype(np.int64)
            multipliers += (_GAIN * errors - _FADING * multipliers) / count
    return None
