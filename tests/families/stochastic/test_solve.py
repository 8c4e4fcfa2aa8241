import json
import random
from fractions import Fraction

import pytest
import sympy

import exact
from exact import Chance, Decision, InputError, Pay, StochasticGame, Undecided
from exact.engine.dense.small import solve_small
from exact.families.stochastic import forms, iteration, search

ROOT_TWO = {"a": {"payoffs": [[0, 2], [2, 0]], "next": [[{"a": "1/2"}, {}], [{}, {}]]}}
BIG_MATCH = {"a": {"payoffs": [[10, 0], [0, 1]], "next": [[{}, {}], [{"a": 0.9}, {"a": 0.9}]]}}
TWO_STATES = {
    "a": {
        "payoffs": [[4, 0], [1, 3]],
        "next": [[{"a": 0.3}, {"b": 0.4}], [{"b": 0.4}, {"a": 0.5}]],
    },
    "b": {"payoffs": [[0, -5], [-4, 1]], "next": [[{"a": 0.5}, {}], [{}, {"b": 0.5}]]},
}


def random_game(seed, size, shapes):
    rng, states = random.Random(seed), {}
    for state in range(size):
        m, n = rng.choice(shapes)
        states[state] = {
            "payoffs": [[rng.randint(-5, 5) for _ in range(n)] for _ in range(m)],
            "next": [
                [dict.fromkeys(rng.sample(range(size), 2), "1/2") for _ in range(n)]
                for _ in range(m)
            ],
        }
    return StochasticGame(states, discount="9/10")


def test_published_values():
    assert exact.solve("pig:10").value == Fraction(7776, 10961)
    assert exact.solve("goofspiel:3").value == 0
    assert exact.solve(StochasticGame(BIG_MATCH)).value == 5
    assert exact.solve(StochasticGame(ROOT_TWO)).value == 4 - 2 * sympy.sqrt(2)
    value = exact.solve(StochasticGame(TWO_STATES)).to_json()["value"]
    assert value["polynomial"] == ["7085", "172480", "1029996", "-977280", "-3782400"]


@pytest.mark.slow
def test_larger_pigs():
    assert exact.solve("pig:20").value == Fraction(15116544, 24557443)
    assert exact.solve("pig:30").value == Fraction(52242776064, 91990525991)


@pytest.mark.parametrize("seed", range(6))
def test_bounds_hold_the_exact_values_of_games_in_turns(seed, monkeypatch):
    game = random_game(seed, 12, [(3, 1), (1, 3), (1, 1)])
    states = exact.solve(game).states
    monkeypatch.setattr(search, "MAX_EXACT_STATES", 0)
    monkeypatch.setattr(iteration, "_NEWTON_STEPS", -10 * (seed % 2))  # Hoffman and Karp's alone
    for name, state in exact.solve(game).states.items():
        bounds = state["value"]
        assert bounds.low <= states[name]["value"] <= bounds.high < bounds.low + Fraction(1, 10**16)


def test_larger_games_get_bounds_that_each_strategy_holds():
    solution = exact.solve(game := random_game(0, 45, [(2, 3), (3, 3)]))
    assert set(solution.to_json()["value"]) == {"interval", "decimal"}
    assert exact.best_reply(game, row=solution.row).value >= solution.value.low
    assert exact.best_reply(game, column=solution.column).value <= solution.value.high


def test_small_tables_agree_with_the_main_solver():
    rng = random.Random(0)
    for _ in range(60):
        width = rng.randint(1, 4)
        table = [[rng.randint(-2, 2) for _ in range(width)] for _ in range(rng.randint(1, 4))]
        value, *mixes, total = solve_small(table)
        row, column = ([Fraction(weight, total) for weight in mix] for mix in mixes)
        assert exact.audit(table, row=row, column=column, value=Fraction(value, total))


@pytest.mark.parametrize("first", ["row", "column"])
def test_moves_in_one_information_set_are_simultaneous(first):
    """The same rules make a tree, where the second mover's states are hidden from it."""
    second, table = "column" if first == "row" else "row", [[3, -1, 4], [-2, 1, 0]]

    def step(moves):
        if len(moves) == 2:
            row, column = moves if first == "row" else moves[::-1]
            return table[row][column]
        player = second if moves else first
        return Decision(player, "s", {k: (*moves, k) for k in range(2 + (player == "column"))})

    for kind in (StochasticGame, exact.GameTree):
        assert exact.solve(kind.from_rules((), step)).value == Fraction(1, 7)


def test_payoffs_on_the_way_are_discounted():
    def step(state):
        return (
            Decision("row", None, {"stay": Pay(1, state), "go": Pay(3, "end")})
            if state == "a"
            else 0
        )

    assert exact.solve(StochasticGame.from_rules("a", step, discount="3/4")).value == 4
    assert exact.solve(StochasticGame.from_rules("a", step, discount="1/2")).row["a"]["go"] == 1
    with pytest.raises(Undecided, match="need not end.*'a' → 'a'"):
        exact.solve(StochasticGame.from_rules("a", step))


def test_secrets_are_not_silently_revealed():
    def step(state):
        if state == "deal":
            return Chance([("1/2", "high"), ("1/2", "low")])
        return Decision("row", "blind", {"high": "end", "low": "end"}) if state != "end" else 0

    with pytest.raises(Undecided, match="spans several states"):
        StochasticGame.from_rules("deal", step)


@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_STATES", "without end"), ("MAX_TRANSITIONS", "transitions")]
)
def test_rules_without_end(monkeypatch, limit, words):
    monkeypatch.setattr(forms, limit, 100)
    with pytest.raises(Undecided, match=words):
        StochasticGame.from_rules(0, lambda n: Decision(0, None, {"on": n + 1}))


@pytest.mark.parametrize("name", ["pig:107", "goofspiel:8", "goofspiel:99999999999"])
def test_large_builtins_are_refused(name):
    with pytest.raises(Undecided, match="limited"):
        exact.load(name)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"start": "z"}, "the start, 'z', is not among"),
        ({"discount": 2}, "discount: it must be from 0 to 1"),
        ({"states": []}, "states must map"),
        ({"states": {"a": {"payoffs": [[1]], "nxt": 1}}}, "the state 'a': it has the unknown key"),
        ({"states": {"a": {"payoffs": [[1]], "next": [{}]}}}, "next must be a 1×1 table"),
        (
            {"states": {"a": {"payoffs": [[1]], "next": [[{"b": 1}]]}}},
            "column 1: there is no state",
        ),
        ({"states": {"a": {"payoffs": [[1]], "next": [[{"a": 1.5}]]}}}, "above 1"),
        ({"states": {"a": {"payoffs": [[1]], "next": [[{"a": -1}]]}}}, "negative"),
        ({"states": {"a": {"payoffs": [[1]], "next": [[{"a": [1]}]]}}}, "not a rational"),
    ],
)
def test_faulty_files(tmp_path, changes, words):
    game = {"kind": "stochastic", "start": "a", "states": ROOT_TWO}
    (path := tmp_path / "g.json").write_text(json.dumps(game | changes))
    with pytest.raises(InputError, match=words):
        exact.load(path)


def test_thirds_in_floats_leave_no_chance_of_ending():
    states = {k: {"payoffs": [[1]], "next": [[dict.fromkeys("abc", 1 / 3)]]} for k in "abc"}
    with pytest.raises(Undecided, match="need not end"):
        exact.solve(StochasticGame(states))
