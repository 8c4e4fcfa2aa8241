"""A guesser who picks among a few equally likely trees.

K trees are optimal if each is best against the optimal hider and every number's depths in them add
up to K times the value. One tree at a time is refitted, by dynamic programming, to the errors that
the others leave. That alone stalls, so each number has a multiplier that grows with its lasting
error, and a little noise breaks ties.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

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

_MAX_TREES = 2000
_NOISE, _GAIN, _MEMORY = 0.5, 0.02, 0.999


class _Level(NamedTuple):
    """The best guesses in the ranges of one depth. Each range has a run of entries."""

    keys: Indices
    lower: Indices  # ranges of the next level, counted from 1; 0 is the empty range
    upper: Indices
    firsts: Indices  # each range's first entry


class _BestTrees:
    """All the trees that are best against the hider, as choices in states of range and depth."""

    def __init__(self, weights: Sequence[int]) -> None:
        table, self.n = ExactTrees(weights), len(weights)
        self.levels: list[_Level] = []
        self.choices: list[list[list[tuple[int, int, int]]]] = []  # by level and range
        ranges = [(0, self.n)]
        while ranges:
            below: dict[tuple[int, int], int] = {}
            choices = []
            for start, length in ranges:
                least = table.below(start, length, table.roots[length][start])
                own = []
                for key in range(start, start + length):
                    if table.below(start, length, key) == least:
                        halves = (start, key - start), (key + 1, start + length - key - 1)
                        lower, upper = (
                            h[1] and below.setdefault(h, len(below) + 1) for h in halves
                        )
                        own.append((key, lower, upper))
                choices.append(own)
            keys, lowers, uppers = np.array([c for own in choices for c in own]).T.copy()
            firsts = np.cumsum([0, *map(len, choices[:-1])])
            self.levels.append(_Level(keys, lowers, uppers, firsts))
            self.choices.append(choices)
            ranges = list(below)
        self.size = sum(len(level.keys) for level in self.levels)
        self._firsts = [level.firsts.tolist() for level in self.levels]
        self._least = [np.zeros(len(own) + 1) for own in (*self.choices, [])]

    def cheapest(self, prices: Floats) -> list[int]:
        """The depths of the cheapest tree, given a price for each level and key."""
        costs = []
        for depth in reversed(range(len(self.levels))):
            (keys, lower, upper, firsts), below = self.levels[depth], self._least[depth + 1]
            cost = prices[depth].take(keys)
            cost += below.take(lower)
            cost += below.take(upper)
            np.minimum.reduceat(cost, firsts, out=self._least[depth][1:])
            costs.append(cost)
        depths, pending = [0] * self.n, [(0, 0)]
        for depth, place in pending:
            own, best = self.choices[depth][place], 0
            if len(own) > 1:
                first = self._firsts[depth][place]
                best = costs[~depth][first : first + len(own)].argmin()
            key, left, right = own[best]
            depths[key] = depth + 1
            if left:
                pending.append((depth + 1, left - 1))
            if right:
                pending.append((depth + 1, right - 1))
        return depths


def simpler_optimum(game: SearchGame, plain: Theorem) -> Iterator[Proposal]:
    optimum = plain.facts_as(Optimum)
    hider, count = (
        [choice.probability for choice in optimum.strategies[0]],
        optimum.value.denominator,
    )
    if count >= min(_MAX_TREES, denominator(optimum.strategies[1])):
        return
    best = _BestTrees(as_integers(hider)[0])
    if (trees := _fit(best, optimum.value, count, 30_000)) is not None:
        column = [
            {"probability": text(Fraction(uses, count)), "guesses": [key + 1 for key in tree]}
            for tree, uses in Counter(sorted(preorders(trees))).most_common()
        ]
        proof = {"row": list(map(text, hider)), "column": column}
        yield Proposal({"value": text(optimum.value)}, proof)


def _fit(best: _BestTrees, value: Fraction, count: int, refits: int) -> Integers | None:
    """The depths in `count` trees whose mean is the value for every number."""
    random, depths = np.random.default_rng(0), np.arange(1, len(best.levels) + 1)[:, None]
    trees = np.full((count, best.n), float(value))  # so that the first trees aim at the mean
    errors, multipliers = np.zeros(best.n), np.zeros(best.n)
    for refit in range(refits):
        if refit % 500 == 0:
            report(f"fitting {count} equally likely trees: {refit:,} refits")
        tree = trees[refit % count]
        errors -= tree
        noise = _NOISE * random.random((len(depths), best.n))
        tree[:] = best.cheapest((errors + multipliers + depths) ** 2 + noise)
        errors += tree
        if refit >= count:
            errors = errors.round()
            if not errors.any():
                return trees.astype(np.int64)
            multipliers = _MEMORY * multipliers + _GAIN * errors
    return None
