import random
from fractions import Fraction as F
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exact
from exact.check.lemmas.search_trees import first_guess_costs
from exact.engine.dense.basis import Basis
from exact.families.search import annealing
from exact.families.search import solve as search
from exact.families.search.trees import ExactTrees, depths
from tests.support import certificate_of
from tests.sweep.support import shipped_rows

# The numerators of the values, from OEIS A286676 (Lewis Chen).
OEIS = """1 3 9 2 20 12 23 27 31 35 187 1461 485 105 64 69 67 18 11 41 87 23 97 828 251175 497650
1582733 480083 3070955 139927 1253 1301 160 83 172 89 184 181 187 193 199 205 211 217 223 229 235
241 247 253 259 265"""


def all_depths(n):
    if n == 0:
        return [()]
    return [
        tuple(depth + 1 for depth in (*left, 0, *right))
        for root in range(n)
        for left in all_depths(root)
        for right in all_depths(n - 1 - root)
    ]


@pytest.mark.parametrize("n", range(1, 9))
def test_agrees_with_the_explicit_matrix(n):
    explicit = list(zip(*all_depths(n), strict=True))
    assert exact.solve(f"search:{n}").value == exact.solve(explicit).value


def test_oeis_terms():
    numerators = [exact.solve(f"search:{n}").value.numerator for n in range(1, 53)]
    assert numerators == list(map(int, OEIS.split()))


@pytest.mark.parametrize(
    ("n", "value"),
    [
        (11, "187/62"),
        (25, "251175/63263"),
        (64, "24915686/4820115"),
        (100, "296/51"),
        (127, "60987584076276076450/10015887812188091893"),
        (200, "1367/202"),
        (256, "1394135465362843783743390553/197453437002116381509720458"),
    ],
)
def test_known_values(n, value):
    assert exact.solve(f"search:{n}").value == F(value)


def test_strategies_on_three_numbers():
    solution = exact.solve("search:3")
    assert solution.row == (F(2, 5), F(1, 5), F(2, 5))
    assert solution.column == ((F(3, 5), (2, 1, 3)), (F(1, 5), (1, 3, 2)), (F(1, 5), (3, 1, 2)))


@given(st.lists(st.integers(0, 9), min_size=1, max_size=7))
def test_both_oracles_agree_with_brute_force(weights):
    def cost(found):
        return sum(weight * depth for weight, depth in zip(weights, found, strict=True))

    least = min(map(cost, all_depths(len(weights))))
    claimed, tree = ExactTrees(weights).best()
    assert claimed == cost(depths(tree)) == min(first_guess_costs(weights)) == least


def plain_first_guess_costs(weights):
    """The recurrence itself, with every first guess tried in every range."""

    def costs(i, j):
        return [sum(weights[i:j]) + least(i, k) + least(k + 1, j) for k in range(i, j)]

    least = cache(lambda i, j: min(costs(i, j), default=0))
    return costs(0, len(weights))


def test_the_checkers_shortcut_agrees_with_the_plain_recurrence():
    random = Random(0)
    cases = [list(weights) for n in range(1, 7) for weights in product(range(3), repeat=n)]
    for spread in (1, 2, 10, 200):  # from many ties and zeros to very uneven weights
        for n in range(7, 40, 4):
            cases.append([2 ** random.randint(0, spread) - 1 for _ in range(n)])
    for weights in cases:
        assert first_guess_costs(weights) == plain_first_guess_costs(weights)


def test_the_shipped_table():
    rows = shipped_rows(1, None)
    assert [int(n) for n, _, _ in rows] == list(range(1, 1025))
    values = [F(value) for _, value, _ in rows]
    assert values == sorted(set(values))
    assert [float(decimal) for _, _, decimal in rows] == pytest.approx(values, rel=1e-14)
    assert [value.numerator for value in values[:52]] == list(map(int, OEIS.split()))
    for n in random.Random(0).sample(range(53, 220), 6):
        assert exact.solve(f"search:{n}").value == values[n - 1]


def test_the_same_certificate_every_time():
    assert certificate_of("search:60") == certificate_of("search:60")


def test_the_float_rounds_make_up_for_annealing_cut_short(monkeypatch):
    monkeypatch.setattr(annealing, "_ROUNDS", 1)
    assert exact.solve("search:64").value == F(24915686, 4820115)


def test_the_exact_rounds_need_nothing_from_floats(monkeypatch):
    one_bad_tree = np.arange(1, 12)[None], Basis([0], [0])
    monkeypatch.setattr(search, "_choose_trees", lambda _: one_bad_tree)
    assert exact.solve("search:11").value == F(187, 62)


def test_a_singular_float_basis_is_not_fatal(monkeypatch):
    def singular(game):
        game.basic[:] = game.height
        return solve(game)

    solve = search.GrowingGame.solve
    monkeypatch.setattr(search.GrowingGame, "solve", singular)
    assert exact.solve("search:11").value == F(187, 62)
