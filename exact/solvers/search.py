"""The search game, by column generation.

The game is its own mirror image, so the master game has a row for each pair of mirrored numbers and
a column for each generated tree, played evenly with its mirror. Floats find the trees that matter;
exact rounds then run until no tree at all beats the hider.
"""

from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np

from exact.check.numerals import as_integers
from exact.engine import highs
from exact.engine.basis import Basis, Floats, Optimum, integer_array
from exact.engine.minimax import minimax
from exact.engine.search_trees import ExactTrees, Tree, depths, float_best_tree, mirror
from exact.games.search import SearchGame
from exact.progress import report
from exact.rationals import text

_TOLERANCE = 1e-11


class _Master:
    def __init__(self, n: int) -> None:
        self.n, self.half = n, (n + 1) // 2
        self.trees: dict[tuple[int, ...], Tree] = {}  # by column
        self.model = highs.packing_model(self.half)

    def fold(self, tree: Tree) -> tuple[int, ...]:
        """Twice the guesses that the tree and its mirror average, for each pair of numbers."""
        found = depths(tree)
        return tuple(found[i] + found[-1 - i] for i in range(self.half))

    def unfold(self, pairs: list[Any]) -> list[Any]:
        padded = [*pairs, *[0] * (self.n - self.half)]
        return [(a + b) / 2 for a, b in zip(padded, reversed(padded), strict=True)]

    def add(self, tree: Tree) -> bool:
        column = self.fold(tree)
        if column in self.trees:
            return False
        self.trees[column] = tree
        highs.add_columns(self.model, np.array([-1.0]), np.array([column], dtype=float))
        return True

    def float_hider(self) -> tuple[float, Floats] | None:
        if not highs.run(self.model):
            return None
        duals = np.maximum(-np.array(self.model.getSolution().row_dual), 0)
        return 1 / (2 * duals.sum()), np.array(self.unfold(list(duals / duals.sum())))


def _generate(master: _Master) -> None:
    """Add trees until floats see no better one, pricing near the best hider so far."""
    centre = np.ones(master.n)
    centre[[0, -1]] = 2
    centre /= centre.sum()
    lower, tree = float_best_tree(centre)
    master.add(tree)
    while (solved := master.float_hider()) and solved[0] - lower > _TOLERANCE:
        upper, hider = solved
        report(f"generating search trees: {len(master.trees)} so far, gap {upper - lower:.1e}")
        for step in (0.001, 0.01, 0.1, 0.5, 1):
            point = centre + step * (hider - centre)
            cost, tree = float_best_tree(point)
            if cost > lower:
                lower, centre = cost, point
            if hider @ depths(tree) < upper - _TOLERANCE and master.add(tree):
                break
        else:
            break


def _finish(master: _Master) -> Optimum:
    """The exact optimum of a master game to which no tree is worth adding."""
    hint: Basis | None = highs.current_basis(master.model)
    while True:
        optimum = minimax(integer_array(list(master.trees)).T, hint)
        report("pricing all search trees exactly")
        weights, total = as_integers(master.unfold(optimum.row))
        cost, tree = ExactTrees(weights).best()
        if 2 * cost >= optimum.value * total or not master.add(tree):
            return optimum
        hint = None


def solve(game: SearchGame) -> dict[str, Any]:
    master = _Master(game.n)
    _generate(master)
    doubled_value, pairs, mix = _finish(master)
    trees: dict[Tree, Fraction] = defaultdict(Fraction)
    for tree, probability in zip(master.trees.values(), mix, strict=True):
        if probability:
            trees[tree] += probability / 2
            trees[mirror(tree)] += probability / 2
    proof = {
        "row": list(map(text, master.unfold(pairs))),
        "column": [
            {"probability": text(trees[tree]), "guesses": [key + 1 for key in tree]}
            for tree in sorted(trees, key=lambda tree: (-trees[tree], tree))
        ],
    }
    return game.certificate({"value": text(doubled_value / 2)}, proof)
