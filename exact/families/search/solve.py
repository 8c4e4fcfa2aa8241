"""The search game.

The game is its own mirror image, so the master game has a row for each pair of mirrored numbers and
a column for each generated tree, played evenly with its mirror. Annealing finds the hider's weights
and a way to draw the trees that are best against them. A float LP picks a basis from those trees;
exact rounds then run until no tree at all beats the hider.
"""

from collections import defaultdict
from fractions import Fraction

import numpy as np

from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Basis, Floats, Integers, Optimum
from exact.engine.dense.growing_game import GrowingGame
from exact.engine.dense.minimax import minimax
from exact.engine.threads import one_blas_thread
from exact.families.search.annealing import Frozen, anneal
from exact.families.search.game import SearchGame
from exact.families.search.range_graph import fold, unfold
from exact.families.search.trees import ExactTrees, Tree, depths, float_best_tree, preorders

_TOLERANCE = 1e-9


def solve(game: SearchGame) -> Proposal:
    """The value, by column generation over search trees, with mirror images paired."""
    # BLAS threads would gain little here, and their number would change the trees chosen.
    with one_blas_thread():
        trees, basis = _choose_trees(anneal(game.n))
    trees, (doubled_value, pairs, mix) = _finish(trees, basis)
    chances: dict[Tree, Fraction] = defaultdict(Fraction)
    for images in (trees, trees[:, ::-1]):
        for tree, probability in zip(preorders(images), mix, strict=True):
            if probability:
                chances[tree] += probability / 2
    proof = {
        "row": [text(weight / 2) for weight in unfold(np.array(pairs), game.n)],
        "column": [
            {"probability": text(chances[tree]), "guesses": [key + 1 for key in tree]}
            for tree in sorted(chances, key=lambda tree: (-float(chances[tree]), tree))
        ],
    }
    return Proposal({"value": text(doubled_value / 2)}, proof)


def _choose_trees(frozen: Frozen) -> tuple[Integers, Basis]:
    """The depths in the trees of a basis that floats cannot improve."""
    graph, random = frozen.graph, np.random.default_rng(0)
    chances = graph.choices(np.zeros(graph.n), frozen.tolls)[1]
    # Flattened chances reach the rare trees that an optimal mixture may need.
    flattened = np.sqrt(chances) * (chances * graph.visits(chances)[graph.parent] > 1e-9)
    trees = fresh = np.vstack(
        [graph.draw(odds, 2 * graph.half + 8, random) for odds in (chances, flattened)]
    )
    master = GrowingGame(graph.half, (fold(trees) @ frozen.hider).min() - 1)
    for _ in range(100 + graph.n):
        report(f"choosing among {len(trees):,} search trees")
        master.add(fold(fresh))
        try:
            value, hider = master.solve()
        except np.linalg.LinAlgError:
            break  # the exact rounds start from any trees
        fresh = _better_trees(frozen, hider, value - _TOLERANCE, random)
        if not len(fresh):
            break
        trees = np.vstack((trees, fresh))
    rows, columns = master.basis()
    return trees[list(columns)].astype(np.int64), Basis(rows, range(len(columns)))


def _better_trees(
    frozen: Frozen, hider: Floats, bound: float, random: np.random.Generator
) -> Integers:
    """Trees that cost less than `bound` against `hider`, and little against the frozen weights."""
    graph = frozen.graph
    away = unfold(hider - frozen.hider, graph.n)
    away /= np.abs(away).max() or 1
    tilted = [graph.choices(tilt * away, frozen.tolls)[1] for tilt in (0.3, 1, 3, 10, 100)]
    trees = np.vstack([graph.draw(odds, 2 + graph.n // 40, random) for odds in tilted])
    trees = trees[fold(trees) @ hider < bound]
    if not len(trees):
        # The graph has no more to give, so all trees are searched.
        for step in (1, 0.1, 0.001):
            weights = unfold(frozen.hider + step * (hider - frozen.hider), graph.n)
            tree = np.array(depths(float_best_tree(weights)))
            if fold(tree) @ hider >= bound:
                break
            trees = np.vstack((trees, tree))
    return trees


def _finish(trees: Integers, basis: Basis) -> tuple[Integers, Optimum]:
    """The exact optimum of a master game to which no tree is worth adding."""
    hint: Basis | None = basis
    while True:
        optimum = minimax(fold(trees).T, hint)
        report("pricing all search trees exactly")
        weights, total = as_integers(unfold(np.array(optimum.row), trees.shape[1]).tolist())
        cost, tree = ExactTrees(weights).best()
        if cost >= optimum.value * total:
            return trees, optimum
        trees, hint = np.vstack((trees, depths(tree))), None
