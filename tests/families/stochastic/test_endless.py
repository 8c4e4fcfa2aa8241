"""Zero-sum games whose play need not end, and bounds to a number of digits."""

from fractions import Fraction as F
from math import comb

import numpy as np
import pytest
import sympy

import exact
from exact import InputError, StochasticGame, Undecided
from exact.families.stochastic import batches, sweeps
from tests.families.stochastic import games
from tests.families.stochastic.test_claims import audit
from tests.families.stochastic.test_solve import random_game

PASS_OR_GAMBLE = StochasticGame(
    {
        "a": {"payoffs": [[0], ["1/3"]], "next": [[{"b": 1}], [{"b": "1/3"}]]},
        "b": {"payoffs": [[0, "3/4"]], "next": [[{"a": 1}, {}]]},
    }
)
NO_OPTIMUM = {"a": {"payoffs": [[0, 1], [1, 0]], "next": [[{"a": 1}, {}], [{}, {}]]}}
BIG_MATCH = {
    "a": {"payoffs": [[1, 0], [0, 1]], "next": [[{"a": 1}] * 2, [{}, {"won": 1}]]},
    "won": {"payoffs": [[1]], "next": [[{"won": 1}]]},
}


def test_passing_for_ever_meets_the_equations_and_is_not_optimal():
    solution = exact.solve(PASS_OR_GAMBLE)
    assert solution.value == F(1, 2) and solution.row["a"]["2"] == 1
    assert audit(PASS_OR_GAMBLE, row="1").verdict == "refuted"
    assert audit(PASS_OR_GAMBLE, state="a", row="1").verdict == "undecided"
    assert audit(PASS_OR_GAMBLE, state="a", row="2").verdict == "proved"


def test_a_value_that_no_strategy_attains_is_bounded():
    value = exact.solve(StochasticGame(NO_OPTIMUM)).value
    assert 1 - F(1, 10**16) <= value.low < value.high == 1


def test_an_irrational_value_stays_exact_beside_an_endless_move():
    table = {
        "payoffs": [[0, 2], [2, 0], [0, 0]],
        "next": [[{"a": "1/2"}, {}], [{}, {}], [{"a": 1}, {}]],
    }
    assert exact.solve(StochasticGame({"a": table})).value == 4 - 2 * sympy.sqrt(2)


def test_the_big_match_is_undecided():
    with pytest.raises(Undecided, match=r"between 0 and 0\.5.*remember"):
        exact.solve(StochasticGame(BIG_MATCH, objective="average"))


def test_a_tiny_chance_decides():
    states = {
        "a": {
            "payoffs": [[F(1, 2)], [0]],
            "next": [[{}], [{"a": 1 - F(1, 10**30), "b": F(1, 10**30)}]],
        }
    }
    assert exact.solve(StochasticGame(states | {"b": {"payoffs": [[1]]}})).value == 1


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("objective", ["total", "average"])
def test_games_in_turns_agree_with_brute_force(seed, objective):
    is_average = objective == "average"
    states = games.random_graph(seed, size=5, zero_sum=True, paid_on=is_average, ending=0.2)
    held = [
        -games.best_totals(states, [own, None], 1, 1, 22) / (2**22 if is_average else 1)
        for own in games.pure_strategies(states, 0)
    ]
    found = exact.solve(games.game_of(states, objective=objective)).states
    assert [state["value"] for state in found.values()] == pytest.approx(np.max(held, 0), abs=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_each_strategy_holds_its_bound_in_endless_play(seed):
    states = games.random_graph(seed, zero_sum=True, at_once=True)
    solution = exact.solve(game := games.game_of(states), digits=6)
    low, high = solution.value.low, solution.value.high
    assert high - low <= F(3, 10**6)
    assert games.near(exact.best_reply(game, row=solution.row).value) >= low - 1e-12
    assert games.near(exact.best_reply(game, column=solution.column).value) <= high + 1e-12


@pytest.mark.parametrize("digits", [3, 12, 30])
def test_digits_hold_the_exact_values(digits):
    for game in ("pig:8", "goofspiel:3", random_game(2, 12, [(3, 1), (1, 3)])):
        exactly, bounded = exact.solve(game).states, exact.solve(game, digits=digits).states
        for name, state in bounded.items():
            assert state["value"].low <= exactly[name]["value"] <= state["value"].high
            assert state["value"].high - state["value"].low <= F(5, 10**digits)


def test_the_sweep_in_floats_suffices_for_twelve_digits():
    for name in ("pig:15", "goofspiel:4"):
        assert sweeps.Sweep(exact.load(name).graph, 1).proposal(F(1, 10**12))


def test_batches_of_tables_with_many_ties():
    tables = np.random.default_rng(0).integers(-1, 2, (4, 3, 500)).astype(float)
    values, row, column = batches.solve(tables)
    assert np.einsum("ijn,in->jn", tables, row).min(axis=0) == pytest.approx(values, abs=1e-13)
    assert np.einsum("ijn,jn->in", tables, column).max(axis=0) == pytest.approx(values, abs=1e-13)


def test_goofspiel_has_every_state():
    assert len(exact.load("goofspiel:6").names) == 1 + sum(k * comb(6, k) ** 3 for k in range(7))


@pytest.mark.slow
def test_the_first_bid_with_seven_cards():
    cards = "1 2 3 4 5 6 7"
    state = f"prize 1; left {cards[2:]}; row {cards}; column {cards}"
    bids = list(exact.solve("goofspiel:7", digits=12).row[state].values())
    assert bids[:3] == pytest.approx([0.2431423448, 0.4016568764, 0.3552007787], abs=1e-9)


def test_the_built_in_pig_is_what_its_rules_give():
    assert exact.load("pig:9") == games.pig(9)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"objective": "mean"}, "'total' or 'average'"),
        ({"objective": "average", "discount": 0.5}, "no discount"),
    ],
)
def test_bad_objectives(options, words):
    with pytest.raises(InputError, match=words):
        StochasticGame(NO_OPTIMUM, **options)
