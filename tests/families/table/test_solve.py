from fractions import Fraction as F

import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given
from hypothesis import strategies as st

import exact
from tests import hard_games
from tests.support import REPORTED


def assert_vertex_optimum(payoffs, solution):
    """Optimality in plain Fractions, and the rank condition for a vertex, without the checker."""
    negated = [[-F(entry) for entry in row] for row in payoffs]
    for strategy, replies, value in (
        (solution.row, list(zip(*payoffs, strict=True)), solution.value),
        (solution.column, negated, -solution.value),
    ):
        used = [index for index, chance in enumerate(strategy) if chance]
        assert min(strategy) >= 0 and sum(strategy) == 1
        earned = [sum(strategy[index] * reply[index] for index in used) for reply in replies]
        assert min(earned) == value
        tight = [reply for reply, payoff in zip(replies, earned, strict=True) if payoff == value]
        equations = [[fmpq(*F(reply[i]).as_integer_ratio()) for i in used] for reply in tight]
        assert fmpq_mat([*equations, [1] * len(used)]).rref()[1] == len(used)


@pytest.mark.parametrize("family", hard_games.FAMILIES)
@pytest.mark.parametrize("size", [5, 24])
def test_hard_families(family, size):
    payoffs = hard_games.make(family, size)
    assert_vertex_optimum(payoffs, exact.solve(payoffs))


def test_twenty_by_twenty_thousand():
    solution = exact.solve(hard_games.make(hard_games.wide, 100))
    assert len(solution.column) == 20_000 and sum(map(bool, solution.column)) <= 20


def test_a_tiny_probability_is_exact():
    assert exact.solve(hard_games.make(hard_games.tiny_probability, 6)).row[0] == F(1, 10**20)


def test_many_degenerate_games():
    for seed in range(100):
        payoffs = hard_games.make(hard_games.zero_one, 10, seed)
        assert_vertex_optimum(payoffs, exact.solve(payoffs))


entries = st.integers(-2, 2) | st.fractions() | st.integers(-(10**40), 10**40)
tables = st.integers(1, 5).flatmap(
    lambda width: st.lists(
        st.lists(entries, min_size=width, max_size=width), min_size=1, max_size=5
    )
)


@given(tables)
def test_any_rational_table(payoffs):
    assert_vertex_optimum(payoffs, exact.solve(payoffs))


@given(tables)
def test_payoffs_for_column_is_the_transposed_game(payoffs):
    solution = exact.solve(payoffs, payoffs_for="column")
    assert solution.value == exact.solve(list(zip(*payoffs, strict=True))).value
    assert len(solution.row) == len(payoffs)


@pytest.mark.parametrize("case", [case for case in REPORTED if "value" in case])
def test_reported_games(case):
    solution = exact.solve(case["A"])
    assert solution.value == F(case["value"])
    assert {key: solution.to_json()[key] for key in ("row", "column")} in case["equilibria"]


@pytest.mark.parametrize(
    ("k", "vertices"),
    [
        (1, ["0 1", "0 2/3 0 1/3"]),
        (2, ["0 1/7 17/42 1/7 2/21 5/42 2/21", "0 1/3 1/6 1/3 0 1/6"]),
        (3, ["0 2/7 2/7 1/14 5/28 1/14 1/14 1/28"]),
    ],
)
def test_numfield(k, vertices):
    solution = exact.solve(f"numfield:{k}")
    padded = [(*map(F, vertex.split()), *[0] * 100)[:100] for vertex in vertices]
    assert solution.value == 0 and solution.row in padded and solution.column in padded


def test_entries_at_the_digit_limit(tmp_path):
    exact.solve([["1e99999", 0], [0, 1]]).save(tmp_path / "long.cert.json")
    assert exact.verify(tmp_path / "long.cert.json").value == F(10**99999, 10**99999 + 1)


def test_entries_at_the_edge_of_machine_integers():
    assert exact.solve([[2**63 - 1, -(2**63)], [-(2**63), 2**63 - 1]]).value == F(-1, 2)
