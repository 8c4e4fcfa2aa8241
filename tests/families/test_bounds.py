"""`--digits`, and audits that try bounds first. Low thresholds send tiny games the long way."""

import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exact
from exact.families.normal_form.matrix import model as table_model
from exact.families.polytope import model as polytope_model
from exact.families.tree import restriction
from tests import hard_games
from tests.random_trees import SIDES, random_tree

DOUBLES = np.random.default_rng(0).normal(size=(30, 36))


@pytest.fixture(autouse=True)
def every_game_is_large(monkeypatch):
    monkeypatch.setattr(table_model, "_SMALL_CELLS", 0)
    monkeypatch.setattr(table_model, "_SLOW_DIGITS", 0)
    monkeypatch.setattr(polytope_model, "_MOST_FOR_EXACT", 0)
    monkeypatch.setattr(restriction, "_MOST_FOR_SIMPLEX", 0)


def assert_bounded(game, digits, largest):
    found, value = exact.solve(game, digits=digits), exact.solve(game).value
    assert found.value.low <= value <= found.value.high
    assert (found.value.high - found.value.low) * 10**digits <= largest
    return found


def as_polytope(table):
    rows, columns = np.shape(table)
    return exact.PolytopeGame(table, [[3] * rows], [3], [[7] * columns], [7])


@pytest.mark.parametrize("digits", [1, 9, 12, 40])
def test_tiny_tables(digits):
    random = Random(digits)
    for _ in range(25):
        m, n, side = random.randint(1, 4), random.randint(1, 4), random.choice(["row", "column"])
        rows = [[Fraction(random.randint(-2, 2), 3) for _ in range(n)] for _ in range(m)]
        game = exact.MatrixGame(rows, payoffs_for=side)
        found = assert_bounded(game, digits, np.abs(rows).max())
        held = sorted(exact.best_reply(game, **{s: getattr(found, s)}).value for s in SIDES)
        assert found.value.low <= held[0] and held[1] <= found.value.high


@pytest.mark.parametrize("family", hard_games.FAMILIES)
def test_tables_that_defeat_floats(family):
    game = exact.MatrixGame(hard_games.make(family, 12))
    for digits in (9, 50):
        assert_bounded(game, digits, max(abs(entry) for row in game.payoffs for entry in row))


@pytest.mark.parametrize("seed", range(20))
def test_tiny_trees_and_their_polytopes(seed):
    tree = exact.GameTree(random_tree(Random(seed)))
    polytope = tree.sequence_form()
    for digits in (9, 30):
        assert_bounded(tree, digits, 4)
        assert_bounded(polytope, digits, max(map(abs, polytope.A.values()), default=0))


@pytest.mark.parametrize(
    ("game", "digits"), [(DOUBLES, 9), (DOUBLES, 60), (as_polytope(DOUBLES), 9), ("leduc:2", 9)]
)
def test_the_exact_answer_is_skipped(game, digits, monkeypatch):
    for solver in ("normal_form.matrix", "polytope", "tree"):
        monkeypatch.setattr(f"exact.families.{solver}.solve.solve", None)
    assert exact.solve(game, digits=digits).theorem.kind == "bounds"


@pytest.mark.parametrize("game", ["rps", "kuhn", "pairs.csv", "polytope.json"])
def test_the_command(cli, game, tmp_path):
    (tmp_path / "pairs.csv").write_text("(3,7),(0,10)\n(1,9),(5,5)\n")
    polytope = {"A": [[3, 0], [0, 1]], "B": [[1, 1]], "b": [2], "C": [[1, 1]], "c": [1]}
    (tmp_path / "polytope.json").write_text(json.dumps(polytope))
    shown = json.loads(cli("solve", game, "--digits", 9, "--json", "-o", "b.cert.json").stdout)
    low, high = map(Fraction, shown["value"]["interval"])
    assert low <= exact.solve(game).value <= high and shown["row"] and shown["column"]
    assert "Value: from " in cli("solve", game, "--digits", 9).stdout
    assert "is between" in cli("verify", "b.cert.json", "--game", game).stdout
    for ending in ("html", "tex", "pyz"):
        assert cli("export", "b.cert.json", "-o", f"b.{ending}").exit_code == 0


def steps(audit):
    (verdict,) = {claim.verdict for claim in audit}
    return verdict, {t.kind for claim in audit for t in claim.theorems} & {"value", "bounds"}


@pytest.mark.parametrize("game", [DOUBLES, as_polytope(DOUBLES), "kuhn"])
def test_audits_need_only_bounds(game):
    solution = exact.solve(game)
    value, row = float(solution.value), solution.row
    assert steps(exact.audit(game, value=f"{value:.6f}")) == ("rounded", {"bounds"})
    assert steps(exact.audit(game, value=f"{value + 3e-6:.6f}")) == ("refuted", {"bounds"})
    assert steps(exact.audit(game, value=value, row=row, within=1e-7)) == ("proved", {"bounds"})
    assert steps(exact.audit(game, value=value + 2e-7, within=1e-7)) == ("refuted", {"bounds"})


def test_a_doubles_every_digit_is_settled_by_bounds():
    digits = round(exact.solve(DOUBLES).value * 10**25)
    assert steps(exact.audit(DOUBLES, value=f"{digits}e-25")) == ("rounded", {"bounds"})


def test_a_loss_from_bounds_is_an_upper_bound():
    row = [1] + [0] * 29
    (claim,) = exact.audit(DOUBLES, row=row, within=1e-3)
    loss = exact.solve(DOUBLES).value - exact.best_reply(DOUBLES, row=row).value
    assert claim.verdict == "refuted" and 0 <= claim.loss - loss < 1e-8


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"value": "0.25"}, "proved"),
        ({"value": "0.3"}, "rounded"),  # a tie
        ({"value": "0.35", "within": "0.1"}, "proved"),
        ({"value": "0.25", "within": "0"}, "proved"),
    ],
)
def test_a_close_call_goes_to_the_exact_value(claim, verdict):
    assert steps(exact.audit(np.eye(4), **claim)) == (verdict, {"value"})


def test_an_exact_value_found_on_the_way_is_used():
    (claim,) = exact.audit("liars-dice:1,1,5", value="-0.5")
    assert claim.exact == exact.solve("liars-dice:1,1,5").value


@pytest.mark.parametrize("game", ["kuhn:3", "chicken"])
def test_a_game_without_a_value_is_refused(game):
    with pytest.raises(exact.InputError, match="--digits"):
        exact.solve(game, digits=9)


def test_bounds_that_are_both_zero_have_a_decimal():
    value = exact.solve([[0]], digits=6).to_json()["value"]
    assert value == {"interval": ["0", "0"], "decimal": "0"}
