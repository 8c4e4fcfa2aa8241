import random
from collections import Counter
from fractions import Fraction
from math import isqrt

import numpy as np
import pytest
import sympy

import exact
from exact.check.numbers.enclosures import Enclosure
from exact.families.sampling import lottery
from exact.families.search.view import next_guesses


def test_a_tie_in_64_bits_is_settled_by_more_bits():
    draw, third = lottery("ab", [Fraction(1, 3), Fraction(2, 3)]), 2**64 // 3
    assert draw(iter([third, third, third - 1]).__next__) == "a"
    assert draw(iter([third, third, third + 1]).__next__) == "b"


def test_an_irrational_chance_is_met_exactly():
    root = 1 / sympy.sqrt(2)
    draw, (first, second) = lottery("ab", [root, 1 - root]), divmod(isqrt(2**255), 2**64)
    assert [draw(iter([first, second + step]).__next__) for step in (-1, 1)] == ["a", "b"]


def test_an_enclosed_chance_is_never_guessed_at():
    draw = lottery("ab", [Enclosure(Fraction(1, 4), Fraction(1, 2))] * 2)
    assert [draw(iter([bits]).__next__) for bits in (2**62 - 1, 2**63)] == ["a", "b"]
    with pytest.raises(exact.Undecided):
        draw(iter([2**62]).__next__)


def test_no_chance_means_never():
    draw = lottery("abcde", [0, Fraction(1, 2), 0, Fraction(1, 2), 0])
    assert [draw(iter([bits]).__next__) for bits in (0, 2**63 - 1, 2**63, 2**64 - 1)] == [*"bbdd"]


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng])
def test_frequencies_follow_the_solution(make):
    solution = exact.solve(exact.MatrixGame([[3, -1], [-2, 1]], None, ["left", "right"]))
    generator = make(0)
    drawn = Counter(solution.sample(seed=generator) for _ in range(1000))
    expected = {("1", "left"): 6, ("1", "right"): 15, ("2", "left"): 8, ("2", "right"): 20}
    assert drawn.keys() == expected.keys()
    assert all(abs(drawn[pair] / 1000 - share / 49) < 0.04 for pair, share in expected.items())


def test_each_form_of_strategy():
    search, kuhn = exact.solve("search:3"), exact.solve("kuhn")
    trees = {search.sample("column", seed=seed) for seed in range(40)}
    assert trees == {tree.guesses for tree in search.column}
    plans = [kuhn.sample(1, seed=seed) for seed in range(40)]
    assert plans == [kuhn.sample("column", seed=seed) for seed in range(40)]
    for name, mix in kuhn.column.items():
        assert {plan[name] for plan in plans} == {action for action in mix if mix[action]}
    assert exact.solve("redraw:2").sample("row") == (sympy.sqrt(5) - 1) / 2


@pytest.mark.parametrize(
    "wrong", [{"player": 2}, {"player": "rows"}, {"player": []}, {"seed": 0.5}]
)
def test_bad_arguments(wrong):
    with pytest.raises(exact.InputError):
        exact.solve("rps").sample(**wrong)


def test_guessing_from_the_table_of_ranges_is_optimal():
    solution = exact.solve("search:17")
    table = next_guesses(solution.theorem.facts.strategies[1], 17)

    def guesses(hidden, low, high):
        return 1 + sum(
            chance * guesses(hidden, *((low, k - 1) if hidden < k else (k + 1, high)))
            for k, chance in table[low, high].items()
            if k != hidden
        )

    assert {guesses(hidden, 1, 17) for hidden in range(1, 18)} == {solution.value}
