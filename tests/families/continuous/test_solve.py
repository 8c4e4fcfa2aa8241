import json
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from sympy import Rational, cbrt, sqrt

import exact
from exact import ContinuousGame, check
from exact.check.games.continuous.redraw import Redraw
from exact.families.continuous.best_replies import payoff
from exact.families.continuous.redraw import RedrawGame
from exact.numbers.algebraic import Number
from tests.benchmarks.continuous import random_game
from tests.continuous_games import CUBE_ROOT, DISTANCE, DUEL, NO_VALUE, TWO_ATOMS
from tests.support import certificate_of

G, HALF = (sqrt(5) - 1) / 2, Fraction(1, 2)


@pytest.mark.parametrize(
    ("game", "value", "row", "column"),
    [
        ("redraw:2", HALF, [(G, 1)], [(G, 1)]),
        (DISTANCE, Fraction(1, 4), [(0, HALF), (1, HALF)], [(HALF, 1)]),
        (CUBE_ROOT, -3 * cbrt(2) / 8, [(cbrt(4) / 4, 1)], [(cbrt(2) / 2, 1)]),
        (
            TWO_ATOMS,
            Fraction(-12, 25),
            [(Fraction(1, 5), 1)],
            [(-1, Fraction(11, 50)), (1, Fraction(39, 50))],
        ),
        (DUEL, sqrt(5) - 2, [(G, 1)], [(G, 1)]),
        (ContinuousGame("max(x - y, y^2 - x/3)"), (3 - sqrt(5)) / 2, None, [(G, 1)]),
        (ContinuousGame("(y - 2/7)^4 - (x - 1/13)^4"), 0, [(Fraction(1, 13), 1)], None),
        (ContinuousGame([(1, "abs(x - y) <= 1/7"), 0]), Fraction(1, 4), None, None),
        (ContinuousGame("10^40 + (x - y)^2/10^30"), 10**40 + Fraction(1, 4 * 10**30), None, None),
        (ContinuousGame("(x - y)^2", ("x", 1000, 3000), ("y", 0, 4000)), 10**6, None, [(2000, 1)]),
        (ContinuousGame(0), 0, None, None),
        # The row player's best replies touch the value at ±√2/2, so both must be breakpoints.
        (ContinuousGame("y - (x^2 - 1/2)^2", ("x", -1, 1)), 0, None, [(0, 1)]),
    ],
)
def test_reference_games(game, value, row, column):
    solution = exact.solve(game)
    assert solution.value == value
    for found, expected in ((solution.row, row), (solution.column, column)):
        assert expected is None or list(found) == expected


@pytest.mark.parametrize("players", range(3, 9))
def test_more_players(players):
    solution = exact.solve(f"redraw:{players}")
    assert solution.value == Fraction(1, players) and solution.row == solution.column
    cutoff = solution.to_json()["row"][0]["at"]
    a = Fraction(cutoff["decimal"])
    assert (
        abs(players * a ** (2 * players - 2) + (players - 1) * a ** (2 * players - 1) - 1) < 1e-13
    )
    assert abs(solution.row[0].at.evalf(20) - a) < 1e-15
    assert sympy.Poly(list(map(int, cutoff["polynomial"])), sympy.Symbol("t")).is_irreducible
    if players == 3:
        assert cutoff["polynomial"] == ["2", "1", "-1", "1", "-1"]
        assert cutoff["decimal"].startswith("0.69115318836")


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("cutoffs", [(Fraction(1, 5), Fraction(4, 5)), (Fraction(9, 10), HALF)])
def test_both_derivations_of_the_rules_agree_with_play(players, cutoffs):
    b, a = cutoffs
    first, second = np.random.default_rng(0).random((2, 200_000, players))
    finals = np.where(first < [float(b), *[float(a)] * (players - 1)], second, first)
    checked = Redraw(players).payoff(b, a)
    assert abs((finals.argmax(axis=1) == 0).mean() - checked) < 0.004
    assert payoff(RedrawGame(players), [(Number.of(b), 1)], [(Number.of(a), 1)]) == checked


@pytest.mark.parametrize("seed", range(8))
def test_random_polynomial_games(seed):
    game = random_game(seed, 3, 6)
    solution = exact.solve(game)
    grid = np.linspace(-1, 1, 401)
    terms = [(float(c), i, j) for c, i, j in game.pieces[0].value]
    row, column = ([(float(x), float(p)) for x, p in s] for s in (solution.row, solution.column))
    secured = sum(c * p * x**i * grid**j for c, i, j in terms for x, p in row).min()
    conceded = sum(c * q * grid**i * y**j for c, i, j in terms for y, q in column).max()
    assert conceded - 1e-9 < float(solution.value) < secured + 1e-9


def test_degenerate_games():
    generator = random.Random(1)
    for _ in range(25):
        terms = (f"{generator.randint(-1, 1)}*x^{i}*y^{j}" for i in range(3) for j in range(3))
        solution = exact.solve(game := ContinuousGame(" + ".join(terms)))
        assert exact.payoff(game, solution.row, solution.column).value == solution.value


def test_the_same_game_gives_the_same_certificate():
    assert certificate_of(CUBE_ROOT) == certificate_of(CUBE_ROOT)


@pytest.mark.parametrize(
    ("game", "lower", "upper", "gap"),
    [
        (NO_VALUE, Fraction(1, 3), Fraction(3, 7), 0.1),
        (ContinuousGame([("x - y + x*y", "x < y"), ("x - y - x*y", "x > y"), 0]), 0, 0, 0.03),
        (ContinuousGame([("x", "x < 1"), 0]), 1, 1, 1e-6),
        (ContinuousGame([(1, "x^2 + y^2 < 1/2"), "x*y"]), 1, 0, 0.3),
    ],
    ids=["no value", "silent duel", "no optimum", "curved border"],
)
def test_unsolved_games_have_proved_bounds(game, lower, upper, gap):
    with pytest.raises(exact.Undecided, match="density.*Proved: the row player") as caught:
        exact.solve(game)
    facts = check.verify(caught.value.certificate, game.document()).facts
    assert facts.bounds[0] <= lower and upper <= facts.bounds[1] < facts.bounds[0] + gap


def test_json_and_summary(cli):
    result = json.loads(cli("solve", "redraw:2", "--json").stdout)
    golden = {"polynomial": ["1", "1", "-1"], "interval": ["1/2", "3/4"]}
    assert result["row"] == [{"at": {**golden, "decimal": "0.618033988749895"}, "probability": "1"}]
    assert "Value: -3∛2/8 ≈ -0.472470393710577, the root of 256*t^3 + 27" in str(
        exact.solve(CUBE_ROOT)
    )


def test_verifying_needs_no_sympy(tmp_path):
    (tmp_path / "game.toml").write_text(
        'kind = "continuous"\npayoff = "2xy² - x² - y"\n'
        'row = { variable = "x", range = [-1, 1] }\ncolumn = { variable = "y", range = [-1, 1] }\n'
    )
    exact.solve(CUBE_ROOT).save(tmp_path / "game.cert.json")
    arguments = ["-Ximporttime", "-m", "exact", "verify", "game.cert.json", "--json"]
    arguments += ["--game", "game.toml"]
    result = subprocess.run(
        [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True
    )
    value = json.loads(result.stdout)["certificates"][0]["value"]
    assert value["polynomial"] == ["256", "0", "0", "27"]
    assert "sympy" not in result.stderr and "flint" not in result.stderr


def test_verifying_an_irrational_value():
    certificate = certificate_of(DUEL)
    for value in ("sqrt(5) - 2", "1/(√5 + 2)", 2 * sympy.GoldenRatio - 3):
        assert exact.verify(certificate, value=value).kind == "value"
    for value in ("-sqrt(5) - 2", "0.236067977499790", Rational(1, 4)):
        with pytest.raises(exact.Rejected, match="not the expected"):
            exact.verify(certificate, value=value)


def test_floats_keep_their_digits_at_a_high_degree():
    with pytest.raises(exact.Undecided, match="degree above 32") as caught:
        exact.solve(random_game(1, 8, 16))
    facts = check.verify(caught.value.certificate).facts
    assert 0 <= facts.bounds[1] - facts.bounds[0] < 1e-6
