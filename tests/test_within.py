"""Tolerances, the repair of noise, and exploitability."""

import json
import re
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest

import exact
from exact.testing import assert_equilibrium, assert_optimal, assert_value

TABLE = [[3, -1], [-2, 1], [-5, -5]]
SEXES = exact.BimatrixGame([[3, 0], [0, 2]], [[2, 0], [0, 3]], ["opera", "match"])
ENTRY = exact.GameTree(
    exact.Decision(
        0,
        "start",
        {"out": (0, 2), "in": exact.Decision(1, "in", {"fight": (-1, -1), "share": (1, 1)})},
    )
)
PLANS = exact.load("kuhn").sequence_form()
MAJORITY = exact.StrategicGame.from_rule([["a", "b"]] * 3, lambda *s: [s.count(x) for x in s])


def only(game, **claim):
    (found,) = exact.audit(game, **claim)
    return found


@pytest.mark.parametrize(
    ("game", "claim", "loss", "place"),
    [
        (TABLE, {"column": "0.28,0.72"}, F(3, 175), "against row '2'"),
        (
            exact.MatrixGame([[3, -1], [-2, 1]], payoffs_for="column"),
            {"row": "1"},
            F(20, 7),
            "concedes 3",
        ),
        ("search:3", {"row": "uniform"}, F(2, 15), "the tree 2 1 3"),
        ("search:3", {"column": "2 1 3=0.5,2 1 3=0.5"}, F(1, 5), "against row '1'"),
        ("search:3", {"column": "0.25,0.5,0.25"}, F(1, 30), "concedes 1.833"),
        ("kuhn", {"row": "uniform"}, F(13, 36), "information set"),
        (SEXES, {"row": [0.6, 0.4], "column": [0.41, 0.59]}, F(1, 50), "switching to 'opera'"),
        (
            ENTRY,
            {"strategies": ["start:in=1", "uniform"]},
            1,
            "'share' at the information set 'in'",
        ),
        ("kuhn:3", {"strategies": ["uniform"] * 3}, F(79, 96), "Player 3 gains 0.823"),
        (MAJORITY, {"strategies": ["a", "a", "b"]}, 2, "Player 3 gains 2 (more than"),
        ("lowest-bid:3", {"strategies": ["1", "1", "1"]}, 1, "by switching to '2'"),
    ],
)
def test_the_verdict_turns_exactly_at_the_loss(game, claim, loss, place):
    assert only(game, within=loss, **claim).verdict == "proved"
    found = only(game, within=loss - F(1, 10**30), **claim)
    assert (found.verdict, found.loss) == ("refuted", loss)
    assert place in found.explanation
    assert str(found.theorems[0]).startswith("refuted: the printed strategies")


def test_a_strategys_own_blunder_is_named():
    caller = {name: dict(mix) for name, mix in exact.solve("kuhn").column.items()}
    caller["K bet"] = {"fold": 1.0, "call": 0.0}
    assert "'call' at the information set 'K bet'" in (
        only("kuhn", column=caller, within=0.01).explanation
    )


@pytest.mark.parametrize(
    "row",
    [
        [3 / 7, 4 / 7, -4.7e-17],
        np.array([0.4285715, 0.5714286, -0.0], np.float32),
        "0.4285,0.5714,0",
    ],
)
def test_noise_is_repaired_and_said_to_be(row):
    found = only(TABLE, row=row, within=1e-3)
    assert found.verdict == "proved"
    assert "repaired" in found.explanation and "repaired" in str(found.theorems[0])


def test_a_legal_strategy_is_left_alone():
    assert "repaired" not in only(TABLE, row=[0.43, 0.57, -0.0], within=0.1).explanation


def test_a_point_is_moved_onto_its_equations():
    point = [float(x) - 1e-17 for x in exact.solve(PLANS).row]
    found = only(PLANS, row=point, within=1e-12)
    assert found.verdict == "proved" and "repaired" in found.explanation
    with pytest.raises(exact.InputError, match="more than noise"):
        only(PLANS, row=[0.999, *point[1:]], within=1)


@pytest.mark.parametrize(
    ("game", "claim", "message"),
    [
        (TABLE, {"row": [0.5, 0.501, -0.001]}, "'3' is -0.001, too negative"),
        (TABLE, {"row": [0.5, 0.6, 0.0]}, "sum to 1.1"),
        (TABLE, {"row": [0.0, 0.995, 0.0]}, "sum to 0.995"),
        (TABLE, {"row": [float("nan"), 0, 1]}, "'nan' is not a number"),
        (TABLE, {"row": "1", "within": -1}, "within: -1 is negative"),
        (TABLE, {"row": "1", "within": True}, "not a number"),
        (TABLE, {"row": "1", "partial": True}, "cannot be combined"),
        (SEXES, {"row": "opera"}, "the column player has none"),
        ("kuhn", {"row": {"J": [0.5, 0.5]}}, "needs probabilities"),
        ("redraw:2", {"row": 0.6}, "the value alone"),
    ],
)
def test_bad_input(game, claim, message):
    with pytest.raises(exact.InputError, match=message):
        exact.audit(game, **{"within": 1} | claim)


def test_a_general_sum_trees_strategies_make_one_claim():
    assert only(ENTRY, row="start:in=1", column="in:share=1", within=0).verdict == "proved"


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        (TABLE, {"row": [3 / 7 + 3e-16, 4 / 7 - 3e-16, 0]}),
        (TABLE, {"value": 1 / 7 + 3e-16}),
        (SEXES, {"row": [0.6000000000000003, 0.3999999999999997], "column": [0.4, 0.6]}),
    ],
)
def test_a_slight_refutation_points_to_the_tolerance(game, claim):
    found = only(game, **claim)
    assert found.verdict == "refuted"
    assert re.match(r"It misses by only about [.\d]+e-1\d.*--within", found.explanation)


def test_without_a_tolerance_noise_is_refused_with_advice():
    with pytest.raises(exact.InputError, match="--within"):
        only(TABLE, row=[3 / 7, 4 / 7, -4.7e-17])


def test_the_loss_is_given_whatever_the_verdict():
    assert [only(TABLE, row=f"{x},0").loss for x in ("3/7,4/7", "0.43,0.57")] == [0, F(1, 350)]
    assert [only(SEXES, row="opera", column=y).loss for y in "12"] == [0, 2]


def test_values_and_payoffs():
    assert_value(TABLE, 0.1428, within=1e-4)
    with pytest.raises(AssertionError, match=r"^The value is missed by 0.0000571 \(more than"):
        assert_value(TABLE, 0.1428, within=1e-5)
    pair = {"row": "0.6,0.4", "column": "0.4,0.6", "within": "0.01"}
    assert exact.audit(SEXES, value="1.21,1.2", **pair)
    assert not exact.audit(SEXES, value="1.2,1.22", **pair)


def test_an_irrational_value():
    game = exact.ContinuousGame("2*x - x**3 + y**2")  # 4√6/9 at x = √(2/3)
    assert_value(game, 4 * 6**0.5 / 9, within=1e-15)
    with pytest.raises(AssertionError, match="missed by"):
        assert_value(game, 4 * 6**0.5 / 9, within=1e-20)


def test_exploitability_is_the_sum_of_best_replies_gains():
    random = Random(0)
    for _ in range(20):
        first, second = ([[random.randint(-5, 5) for _ in "abc"] for _ in "ab"] for _ in "AB")
        a, b = np.array(first), np.array(random.choice([second, -np.array(first)]))
        x, y = (np.array([random.random() for _ in range(size)]) for size in (2, 3))
        x, y = x / x.sum(), y / y.sum()
        gains = exact.exploitability(exact.BimatrixGame(a, b), (x, y)).gains
        assert gains == pytest.approx([max(a @ y) - x @ a @ y, max(x @ b) - x @ b @ y], abs=1e-12)


def test_exploitability_solves_nothing_and_saves_its_proof(monkeypatch, tmp_path):
    optimum = exact.solve("kuhn")
    monkeypatch.setattr("exact.families.tree.solve.solve", None)
    assert exact.exploitability("kuhn", optimum).value == 0
    assert_equilibrium("kuhn", ["uniform"] * 2, within=1)
    found = exact.exploitability("kuhn", ["uniform"] * 2)
    assert (found.value, found.to_json()["gains"]) == (F(11, 12), ["3/8", "13/24"])
    found.save(tmp_path / "gains.cert.json")
    assert "gains of 3/8 and 13/24" in str(exact.verify(tmp_path / "gains.cert.json"))
    assert exact.exploitability("search:3", ["uniform", "2 1 3"]).gains == (F(1, 3), 0)


def test_one_dict_may_hold_every_players_sets():
    assert exact.exploitability(ENTRY, {"start": "in", "in": np.array([0.5, 0.5])}).gains == (0, 1)
    with pytest.raises(exact.InputError, match="no player has the information set 'x'"):
        exact.exploitability(ENTRY, {"x": [1, 0]})


def test_a_failure_leads_with_the_greatest_loss():
    with pytest.raises(AssertionError, match=r"^The column strategy loses 0.556 \(more than 0.4"):
        assert_equilibrium("kuhn", ["uniform"] * 2, within=0.4)
    with pytest.raises(AssertionError, match=r"^The column strategy loses 0.857"):
        assert_optimal(TABLE, row=[0.4, 0.6, 0], column=[0, 1], within=1e-6)
    with pytest.raises(AssertionError, match=r"^The loss is 2.14, and row is refuted.*within="):
        assert_optimal(TABLE, row=[0, 1, 0])
    assert_equilibrium("kuhn", ["uniform"] * 2, within=0.6)
    assert_equilibrium(SEXES, [["3/5", "2/5"], ["2/5", "3/5"]])
    with pytest.raises(exact.InputError, match="the column player has none"):
        assert_equilibrium(TABLE, [["3/7", "4/7", 0]])


def test_the_command_and_claims_files(cli, tmp_path):
    result = cli(
        "audit", "rps", "--row", "0.34,0.33,0.33", "--column", "1,0,0", "--within", "1%", "--json"
    )
    claims = json.loads(result.output)["claims"]
    assert [(c["verdict"], c["loss"]) for c in claims] == [("proved", "1/100"), ("refuted", "1")]
    assert result.exit_code == 1
    (tmp_path / "a.claims.toml").write_text(
        'game = "rps"\n[[claim]]\nwithin = 1e-9\nrow = "uniform"\ncolumn = [0.5, 0.5, -4.7e-17]\n'
    )
    (claim,) = json.loads(cli("audit", "a.claims.toml", "--json").output)["claims"]
    assert (claim["loss"], claim["losses"]) == ("1/2", ["0", "1/2"])
