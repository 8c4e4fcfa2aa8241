import json
from fractions import Fraction
from random import Random

import pytest

import exact
from exact.engine import vertices
from exact.families.normal_form.bimatrix import box_search as equilibrium_box
from tests.families.table.test_equilibria import random_game, small_games

# The equilibria: T against L with at least 2/3, paying 3 and 3; and a point that pays 4 and 8/3.
TABLE = ",L,R\nT,(3,3),(3,3)\nM,(2,2),(5,6)\nB,(0,3),(6,1)\n"
BATTLE = "(2,1),(0,0)\n(0,0),(1,2)\n"


@pytest.fixture
def judge(cli, tmp_path):
    """The JSON verdict on one claim in a file, after checking the certificates saved for it."""

    def run(claim, table=TABLE):
        (tmp_path / "game.csv").write_text(table)
        keys = claim.replace("; ", "\n")
        (tmp_path / "a.claims.toml").write_text(
            f'game = "game.csv"\n[[claim]]\nname = "it"\n{keys}'
        )
        result = cli("audit", "a.claims.toml", "--json", "-o", "proofs")
        if result.exit_code == 2:
            return result.stderr
        (ruling,) = json.loads(result.stdout)["claims"]
        saved = list((tmp_path / "proofs").iterdir())
        assert saved or ruling["verdict"] == "undecided"
        for path in saved:
            exact.verify(path, game="game.csv")
        return ruling

    return run


@pytest.mark.parametrize(
    ("claim", "verdict", "words"),
    [
        ('row = "T"; column = "L"', "proved", "payoffs: 3, 3"),
        ('row = "T"; column = [0.75, 0.25]; payoffs = [3, 3]', "proved", "L=3/4"),
        ("row = [0, 0.333, 0.667]; column = [0.33, 0.67]", "rounded", "M=1/3, B=2/3"),
        ("row = [0.00, 0.33, 0.67]; column = [0.33, 0.67]", "rounded", "M=1/3, B=2/3"),
        ("row = [0, 0.333, 0.666]", "rounded", "only if 0.666 is read as truncated"),
        ('kind = "equilibrium"; column = [0.33, 0.67]; payoffs = [4, 2.67]', "rounded", "8/3"),
        ('row = "M"; column = "L"', "refuted", "column player gains 4 by switching to 'R'"),
        ('row = "T"; column = [0.65, 0.35]', "refuted", "row player gains 1/20"),
        ('row = "T"; column = "L"; payoffs = [3, 4]', "refuted", "equilibrium that pays 3 and 3"),
        ("column = [0.50, 0.50]", "refuted", "nearest equilibrium is (row: T=1; column: L=2/3"),
        ('row = "M"; column = [0.8, 0.2]', "refuted", "No equilibrium fits"),
        ('payoffs = [4, "8/3"]', "proved", "M=1/3"),
        ('value = "(4, 2.66)"', "rounded", "truncated"),
        ("payoffs = [4, 2.68]", "refuted", "nearest equilibrium payoffs are 4 and 8/3"),
        ('kind = "payoff"; row = "M"; column = [0.5, 0.5]; payoffs = [3.5, 4]', "proved", "7/2"),
        (
            'kind = "payoff"; row = "M"; column = [0.33, 0.67]; payoffs = [4, 4.67]',
            "rounded",
            "14/3",
        ),
        ('kind = "payoff"; row = "M"; column = "R"; payoffs = [5, 5]', "refuted", "pay 5 and 6"),
        ('kind = "payoff"; row = "M"; column = [0.5, 0.5]; payoffs = [3.55, 4]', "undecided", ""),
        ('kind = "payoff"; row = "M"; column = [0.5, 0.5]; payoffs = [5, 4]', "refuted", "7/2"),
        ('extreme = 3; components = 2; equilibria = "infinite"', "proved", "is infinite"),
        ('kind = "count"; equilibria = 3', "refuted", "infinite (of which 3 are extreme), not 3"),
        ("extreme = 3; payoffs = [9, 9]", "refuted", "nearest equilibrium payoffs"),
        ('kind = "unique"; row = "T"', "refuted", "not 1"),
    ],
)
def test_verdicts(judge, claim, verdict, words):
    ruling = judge(claim)
    assert ruling["verdict"] == verdict and words in ruling["explanation"]


def test_the_open_end_of_a_truncation_is_left_out(judge):
    """The only equilibrium has 1/2 and 1/2, and pays 1/2 and -1."""
    pennies = "(1,-2),(0,0)\n(0,0),(1,-2)\n"
    for claim in ("row = [0.4, 0.5]", "row = 'uniform'; payoffs = [0.4, -1]"):
        assert judge(claim, pennies)["verdict"] == "refuted"
    for claim in ("row = 'uniform'; payoffs = [0.5, -0.9]", "payoffs = [0.5, -0.9]"):
        assert judge(claim, pennies)["verdict"] == "refuted"
    assert judge("kind = 'unique'; row = [0.5, 0.5]", pennies)["verdict"] == "proved"


def test_the_simplest_fractions_are_preferred_inside_a_face(judge):
    ruling = judge("column = [0.143, 0.286, 0.286, 0.286]", "(1,0),(2,0),(3,0),(4,0)\n")
    assert ruling["exact"]["column"] == ["1/7", "2/7", "2/7", "2/7"]


def test_payoffs_inside_a_convex_set(judge):
    ruling = judge("payoffs = [1.7, 0.25]", "(1,0),(2,0)\n(1,1),(2,1)\n")
    assert ruling["exact"] == {
        "row": ["3/4", "1/4"],
        "column": ["3/10", "7/10"],
        "payoffs": ["17/10", "1/4"],
    }


def test_a_refutation_names_the_player_and_the_gain(cli):
    result = cli("audit", "-", "--row", "1/2,1/2", "--column", "1/3,2/3", "--json", stdin=BATTLE)
    (claim,) = json.loads(result.stdout)["claims"]
    assert result.exit_code == 1
    assert [claim[key] for key in ("player", "reply", "gain")] == ["column", "2", "1/6"]
    assert claim["nearest"]["row"] == ["2/3", "1/3"]


def test_the_one_liner_ties_the_payoffs_to_the_strategies(cli):
    arguments = "audit", "-", "--row", "1,0", "--column", "1,0", "--value"
    assert cli(*arguments, "2,1", stdin=BATTLE).exit_code == 0
    assert cli(*arguments, "1,2", stdin=BATTLE).exit_code == 1


def test_counts_of_a_constant_sum_pair(judge):
    claim = 'kind = "count"; extreme = 2; components = 1'
    assert judge(claim, "(3,1),(3,1)\n(1,3),(4,0)\n")["verdict"] == "proved"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("value = 3", "a payoff for each of the 2 players"),
        ("value = [3, 3]; payoffs = [3, 3]", "not both"),
        ('row = "X"', "no strategy 'X'"),
        ("row = [0.5, 0.9, 0]", "cannot sum to 1"),
        ("extreme = 2.5", "whole number"),
        ("equilibria = true", "whole number or 'infinite'"),
        ('kind = "count"', "needs 'equilibria'"),
        ('kind = "equilibrium"', "needs strategies"),
        ('kind = "payoff"; row = "T"', "needs a strategy for each player"),
    ],
)
def test_senseless_claims(judge, claim, message):
    error = judge(claim)
    assert "claim 'it'" in error and message in error


def test_limits(judge, monkeypatch):
    monkeypatch.setattr(vertices, "MAX_VERTICES", 2)
    monkeypatch.setattr(equilibrium_box, "MAX_CASES", 1)
    verdicts = {
        "equilibria = 1": "refuted",
        "equilibria = 3": "undecided",
        "payoffs = [2, 1]": "proved",
        "payoffs = [5, 5]": "undecided",
        "row = [0.7, 0.3]": "undecided",
    }
    assert {claim: judge(claim, BATTLE)["verdict"] for claim in verdicts} == verdicts


def digits(strategy, places):
    return [f"{float(chance):.{places}f}" for chance in strategy]


def test_rounding_an_equilibrium_is_never_refuted():
    random = Random(0)
    for game in small_games(40, 4):
        result = exact.equilibria(game)
        if result.value is None:
            found, ends = list(result), random.choice(result.components).convex_sets[0]
            share, first, last = Fraction(random.randint(0, 7), 7), found[ends[0]], found[ends[-1]]
            row, column = (
                digits([share * a + (1 - share) * b for a, b in zip(x, y, strict=True)], 2)
                for x, y in zip(first[:2], last[:2], strict=True)
            )
            assert exact.audit(game, row=row, column=column).ok, game.document()


def test_any_printed_profile_is_decided():
    random, verdicts = Random(1), set()
    for game in small_games(60, 3):
        if isinstance(exact.load(game), exact.BimatrixGame):
            weights = ([random.randint(0, 3) or 0.01 for _ in range(size)] for size in game.shape)
            row, column = (digits([w / sum(mix) for w in mix], 1) for mix in weights)
            value = random.choice([None, digits([random.random(), random.random()], 1)])
            audit = exact.audit(game, row=row, column=random.choice([None, column]), value=value)
            verdicts |= {claim.verdict for claim in audit}
    assert verdicts == {"proved", "rounded", "refuted"}


def test_a_float_solver_s_answer_to_a_large_game():
    game = random_game(Random(1), 40, 40, 1000)
    solution = exact.solve(game)
    row, column = digits(solution.row, 6), digits(solution.column, 6)
    (claim,) = exact.audit(game, row=row, column=column)
    assert claim.ok and claim.exact["row"] == solution.row
    (claim,) = exact.audit(game, row=row[::-1], column=column)
    assert claim.verdict == "refuted" and "short search" in claim.explanation


def test_a_float_solvers_zeros_cost_no_cases(monkeypatch):
    monkeypatch.setattr(equilibrium_box, "MAX_CASES", 3)
    random = Random(5)
    first = [[random.randint(-99, 99) for _ in range(30)] for _ in range(30)]
    game = first, [[random.randint(-30, 30) - entry for entry in line] for line in first]
    found = exact.solve(game)
    row, column = ([float(p) for p in mix] for mix in (found.row, found.column))
    first_used, second_used, *_ = (move for move, chance in enumerate(row) if chance)
    row[first_used] += 1e-12
    row[second_used] -= 1e-12
    (claim,) = exact.audit(game, row=row, column=column).to_json()["claims"]
    assert claim["verdict"] == "refuted"
    assert claim["nearest"]["row"] == list(map(str, found.row))
