from collections import Counter

import numpy as np
import pytest

from exact.engine.dense.basis import solve_basis
from exact.engine.dense.growing_game import GrowingGame
from exact.families.search.annealing import anneal
from exact.families.search.range_graph import RangeGraph, fold, likely_edges, unfold
from exact.families.search.trees import depths, float_best_tree, preorders
from tests.families.search.test_solve import all_depths


def gibbs(n):
    """A whole graph with its edges' chances, and every tree with its own, by brute force."""
    weights = unfold(np.random.default_rng(n).uniform(0.5, 1, (n + 1) // 2), n)
    graph = RangeGraph(n, likely_edges(weights, 0, np.arange(1, n + 1)))
    edges = set(zip(graph.length[graph.parent], graph.length[graph.left], strict=True))

    def is_in_graph(found):
        if not found:
            return True
        root = found.index(min(found))
        return (len(found), root) in edges and all(
            map(is_in_graph, (found[:root], found[root + 1 :]))
        )

    trees = np.array(list(filter(is_in_graph, all_depths(n))))
    return graph, weights, trees, np.exp(-trees @ weights)


@pytest.mark.parametrize("n", [1, 2, 7, 8, 9])
def test_moments_agree_with_brute_force(n):
    graph, weights, trees, odds = gibbs(n)
    payoff, chances = graph.choices(weights, np.zeros(len(graph.edges)))
    assert payoff == pytest.approx(-np.log(odds.sum()))
    assert graph.mean_depths(chances) == pytest.approx(odds @ fold(trees) / odds.sum())
    covariance = np.cov(fold(trees).T, aweights=odds, ddof=0).reshape(graph.half, -1)
    assert graph.covariance(chances) == pytest.approx(covariance, abs=1e-5)
    assert graph.choices(0 * weights, graph.slacks(weights))[1] == pytest.approx(chances)


def test_trees_are_drawn_with_their_chances():
    graph, weights, trees, odds = gibbs(7)
    chances = graph.choices(weights, np.zeros(len(graph.edges)))[1]
    drawn = Counter(map(tuple, graph.draw(chances, 40_000, np.random.default_rng(0))))
    shares = np.array([drawn.pop(tuple(tree), 0) for tree in trees]) / 40_000
    assert not drawn
    assert shares == pytest.approx(odds / odds.sum(), abs=0.01)


def test_preorders_undo_depths():
    trees = all_depths(6)
    assert [tuple(depths(tree)) for tree in preorders(np.array(trees))] == trees


def test_annealing_alone_comes_close_to_the_value():
    weights = unfold(anneal(64).hider, 64) / 2
    guarantee = weights @ depths(float_best_tree(weights))
    assert guarantee == pytest.approx(24915686 / 4820115, abs=1e-4)


def test_a_growing_game_ends_at_an_optimal_basis():
    payoffs = np.random.default_rng(0).integers(1, 20, (80, 300))
    game = GrowingGame(80, 5)
    for width in (100, 200, 300):
        game.add(payoffs[:, width - 100 : width].T)
        value, row = game.solve()
        optimum = solve_basis(payoffs[:, :width], game.basis())
        assert value == pytest.approx(float(optimum.value))
        assert row == pytest.approx(list(map(float, optimum.row)))
