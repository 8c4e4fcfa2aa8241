"""One equilibrium, and all of them, with three or more players."""

import json
from fractions import Fraction as F
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from sympy import sqrt

import exact
from exact import Enclosure, InputError, StrategicGame, Undecided
from exact.families.normal_form.files.nfg import read_nfg
from exact.writing import write_game
from tests.strategic_games import (
    CYCLE,
    MEETING,
    as_tree,
    assert_equilibrium,
    without_pure_equilibrium,
    zero_sum,
)
from tests.support import SHARED, needs_shared

MORE = SHARED / "gambit-more"
MANY = {
    name: entry
    for path in MORE.glob("expected.json")
    for name, entry in json.loads(path.read_text()).items()
    if entry["players"] > 2
}
slow = pytest.mark.slow


def test_an_nfg_file_varies_the_first_player_fastest():
    cells = [(i, j, k) for k in range(2) for j in range(3) for i in range(2)]
    body = " ".join(f"{i} {j} {k}/2" for i, j, k in cells)
    game = read_nfg(f'NFG 1 R "" {{ "Player 1" "Player 2" "Player 3" }} {{ 2 3 2 }} {body}')
    assert game == StrategicGame(np.indices((2, 3, 2)) * np.array([1, 1, 0.5]).reshape(3, 1, 1, 1))
    named = StrategicGame(
        zero_sum((2, 1, 3, 2), 0, 9), [["é", "b"], None, None, None], players=list("ABCĎ")
    )
    for each in (game, named, CYCLE):
        assert read_nfg(write_game(each, "nfg")) == each


def test_two_players_load_as_the_usual_tables():
    game = StrategicGame([[[3, -1], [-2, 1]], [[-3, 1], [2, -1]]])
    assert exact.solve(game).value == F(1, 7)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: StrategicGame([[[1]], [[1]], [[1]]]), InputError, r"payoffs\[0\]\[0\]\[0\] must"),
        (lambda: StrategicGame([[[1], [2]], [[1]]]), InputError, r"payoffs\[1\] has 1 entries"),
        (lambda: StrategicGame([[1, "x"]]), InputError, r"payoffs\[0\]\[1\]: 'x' is not"),
        (lambda: StrategicGame([[1, 2]], [["a"]]), InputError, r"labels\[0\] has 1"),
        (lambda: StrategicGame.from_rule([[1]] * 3, lambda *_: (1, 2)), InputError, "payoff at"),
        (lambda: StrategicGame.from_rule([range(99)] * 3, None), Undecided, "1,100,000"),
        (lambda: StrategicGame.from_rule([count()], None), Undecided, "1,100,000"),
        (lambda: StrategicGame.symmetric(1, [1], None), InputError, "two or more"),
        (lambda: exact.load("lowest-bid:11"), Undecided, "1,100,000"),
        (lambda: exact.load("lowest-bid:999999999"), Undecided, "limit of 100"),
        (lambda: read_nfg('NFG 1 R "" {"" "" ""} {999 999 999}'), Undecided, "1,100,000"),
        (
            lambda: exact.equilibria(StrategicGame(np.ones((3, 17, 17, 17), int))),
            Undecided,
            "cells",
        ),
    ],
)
def test_refusals(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.parametrize(
    "shape", [(2, 2, 2), (5, 4, 3), (10, 10, 10), (2,) * 6, (4, 1, 4)], ids=str
)
def test_random_games(shape):
    tables = without_pure_equilibrium(shape, 0)
    assert_equilibrium(tables, exact.solve(StrategicGame(tables)))


@pytest.mark.parametrize("seed", range(3))
def test_ties_and_duplicates(seed):
    twice = [0, 1, 2, 1, 0, 2]
    for tables in (
        zero_sum((3, 3, 3), seed, 1),
        zero_sum((3, 3, 3), seed, 50)[:, twice][:, :, twice],
    ):
        assert_equilibrium(tables, exact.solve(StrategicGame(tables)))


def test_payoffs_of_very_different_sizes():
    tables = without_pure_equilibrium((3, 3, 3), 1).astype(object)
    plain = exact.solve(StrategicGame(tables)).strategies
    tables[0], tables[1] = tables[0] * 10**400, tables[1] + F(10**50, 7)
    assert exact.solve(StrategicGame(tables)).strategies == plain


def test_a_strategy_of_ruinous_payoffs_hides_nothing():
    tables = zero_sum((3, 3, 3), 1, 50).astype(object)
    tables[0, 2] -= 10**30
    assert exact.solve(StrategicGame(tables)).strategies[0][2] == 0


@pytest.mark.parametrize(
    ("players", "digits"),
    [
        (4, {0: "0.447736573247"}),
        pytest.param(10, {0: "0.235016934826", 9: "0.0000000000025123"}, marks=slow),
    ],
)
def test_lowest_bid_in_a_box(players, digits):
    solution = exact.solve(f"lowest-bid:{players}")
    for bid, printed in digits.items():
        assert isinstance(chance := solution.strategies[-1][bid], Enclosure)
        assert round(chance.low, len(printed) - 2) == F(printed)
    assert set(solution.to_json()["payoffs"][0]) == {"interval", "decimal"}


def test_a_symmetric_rule():
    def wins(own, others):
        return own not in others and all(others.count(bid) != 1 for bid in range(own))

    game = StrategicGame.symmetric(3, [1, 2, 3], wins)
    assert game.table == exact.load("lowest-bid:3").table
    assert exact.solve(game).strategies == ((2 * sqrt(3) - 3, 2 - sqrt(3), 2 - sqrt(3)),) * 3
    profile = ["1/2,1/3,1/6", "2", "1/4,0,3/4"]
    paid = [exact.payoff(each, strategies=profile).payoffs for each in (game, game.in_full())]
    assert paid == [(F(3, 8), F(1, 4), F(3, 8))] * 2


def test_many_volunteers():
    """Somebody must pay 1 for all to get 10, so each holds back with chance 10**(-1/99)."""
    game = StrategicGame.symmetric(100, [1, 0], lambda own, others: 10 * (own or any(others)) - own)
    chance = exact.solve(game).strategies[0][1]
    assert chance.low**99 < F(1, 10) < chance.high**99 < F(1, 10) + F(1, 10**25)


def test_all_equilibria():
    assert [found.strategies[0][0] for found in exact.equilibria(MEETING)] == [1, 0, sqrt(2) - 1]
    assert exact.equilibria(CYCLE).unique
    shared = StrategicGame.symmetric(3, [2, 1], lambda own, others: own * (others == (own, own)))
    assert len(exact.equilibria(shared)) == 3


@pytest.mark.parametrize(
    "shape", [(2, 2, 2), (3, 2, 2), pytest.param((2,) * 4, marks=slow)], ids=str
)
def test_generic_games_have_an_odd_number(shape):
    tables = np.random.default_rng(1).integers(0, 1000, (len(shape), *shape))
    listed = exact.equilibria(StrategicGame(tables))
    assert len(listed) % 2
    for found in listed:
        assert_equilibrium(tables, found)


def test_a_continuum_is_incomplete(cli, tmp_path):
    game = StrategicGame.from_rule([[0, 1]] * 3, lambda a, b, c: (a, b, 0))
    exact.export(game, tmp_path / "game.nfg")
    result = cli("solve", "game.nfg", "--all", "--json")
    shown = json.loads(result.stdout)
    assert result.exit_code == 3 and "continuum" in result.stderr
    assert not shown["complete"] and len(shown["found"]) >= 2


@pytest.mark.parametrize(("shape", "proof"), [((2, 2, 2), "field"), ((2,) * 5, "centre")], ids=str)
def test_irrational_trees(shape, proof):
    for seed in range(20):
        solution = exact.solve(as_tree(tables := without_pure_equilibrium(shape, seed)))
        if proof in solution._proved.certificate["proof"]:
            break
    assert not isinstance(solution.payoffs[0], F)
    mixes = [list(own["blind"].values()) for own in solution.strategies]
    assert_equilibrium(tables, SimpleNamespace(strategies=mixes, payoffs=solution.payoffs))
    assert "blind" in str(solution)


def test_kuhn_poker_for_three():
    """The second player's payoff is the same throughout the known family of equilibria."""
    assert exact.solve("kuhn:3").payoffs[1] == F(-1, 48)


@needs_shared
@pytest.mark.parametrize("name", MANY)
def test_gambit_files_are_solved(name):
    assert len(exact.solve(MORE / name).payoffs) == MANY[name]["players"]


@needs_shared
@slow
@pytest.mark.parametrize("name", [name for name in MANY if "equilibria" in MANY[name]])
def test_gambit_files_are_listed(name):
    assert len(exact.equilibria(MORE / name)) == MANY[name]["equilibria"]


@needs_shared
def test_the_nine():
    listed = exact.equilibria(SHARED / "cases/games/three-players-nine.nfg")
    assert {" ".join(str(own[0]) for own in found.strategies) for found in listed} == {
        *("1 1 1", "1 0 0", "0 1 0", "0 0 1", "1/2 1/2 1", "1/3 1 1/4", "0 1/4 1/3"),
        *("2/5 1/2 1/3", "1/2 2/5 1/4"),
    }


@slow
def test_reports(tmp_path):
    game = StrategicGame.from_rule([["<b>", "b"]] * 3, lambda a, b, c: (a == b, b == c, c != a))
    for result in (exact.solve(game), exact.equilibria(game)):
        exact.export(result, tmp_path / "page.html")
        page = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "&lt;b&gt;" in page and "<figure" in page
