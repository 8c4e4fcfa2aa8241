"""Optimal binary search trees. Keys count from 0, and a tree is its keys in preorder."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from exact.engine.dense.basis import Floats, Integers

Tree = tuple[int, ...]


def build_tree(n: int, root: Callable[[int, int], int]) -> Tree:
    """The tree in which the `length` keys from `start` have the root `root(start, length)`."""
    keys, pending = [], [(0, n)]
    while pending:
        start, length = pending.pop()
        if length:
            key = root(start, length)
            keys.append(key)
            pending += [(key + 1, start + length - key - 1), (start, key - start)]
    return tuple(keys)


def depths(tree: Tree) -> list[int]:
    """For each key, the comparisons that find it."""
    found = [0] * len(tree)
    pending = [(0, len(tree), 1)]
    for key in tree:
        start, end, depth = pending.pop()
        found[key] = depth
        pending += [(a, b, depth + 1) for a, b in ((key + 1, end), (start, key)) if a < b]
    return found


def preorders(depths: Integers) -> list[Tree]:
    """The trees that have these rows of depths."""
    keys, starts = np.arange(depths.shape[1]), np.zeros_like(depths)
    for depth in range(2, depths.max() + 1):
        # A key's range starts just after the nearest shallower key on its left.
        after = np.maximum.accumulate(np.where(depths < depth, keys + 1, 0), axis=1)
        np.copyto(starts, after, where=depths == depth)
    return list(map(tuple, np.lexsort((depths, starts)).tolist()))


def float_best_tree(weights: Floats) -> Tree:
    """The cheapest tree, all ranges of one length at a time."""
    n = len(weights)
    before = np.concatenate(([0.0], np.cumsum(weights)))
    starting, ending = np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1))  # [length, position]
    for length in range(1, n + 1):
        count = n - length + 1
        splits = starting[:length, :count] + ending[length - 1 :: -1, length:]
        costs = splits.min(axis=0) + before[length:] - before[:count]
        starting[length, :count] = ending[length, length:] = costs

    def root(start: int, length: int) -> int:
        splits = starting[:length, start] + ending[length - 1 :: -1, start + length]
        return start + int(splits.argmin())

    return build_tree(n, root)


class ExactTrees:
    """The cheapest tree on every range, in integers, by Knuth's monotone roots."""

    def __init__(self, weights: Sequence[int]) -> None:
        n = self.n = len(weights)
        before = [0, *accumulate(weights)]
        self.costs = [[0] * (n + 1), list(weights)]  # [length][start]
        self.roots = [[], list(range(n))]
        for length in range(2, n + 1):
            shorter = self.roots[-1]
            best = [
                min(
                    (self.below(start, length, key), key)
                    for key in range(shorter[start], shorter[start + 1] + 1)
                )
                for start in range(n - length + 1)
            ]
            self.costs.append(
                [cost + before[i + length] - before[i] for i, (cost, _) in enumerate(best)]
            )
            self.roots.append([key for _, key in best])

    def below(self, start: int, length: int, key: int) -> int:
        """The cost of the cheapest subtrees on either side of a range's root."""
        return self.costs[key - start][start] + self.costs[start + length - key - 1][key + 1]

    def best(self) -> tuple[int, Tree]:
        """The least cost, and a tree that has it."""
        return self.costs[self.n][0], build_tree(self.n, lambda i, length: self.roots[length][i])
