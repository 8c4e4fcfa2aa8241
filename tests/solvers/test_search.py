from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exact
from exact.check.search import first_guess_costs
from exact.engine.search_trees import ExactTrees, depths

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
