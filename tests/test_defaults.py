"""Inputs that were once misread under the default settings, with their right results."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import exact
from tests.support import ROOT


@pytest.fixture
def run(cli, tmp_path):
    shutil.copytree(ROOT / "tests/data/defaults", tmp_path, dirs_exist_ok=True)
    return lambda command: cli(*command.split())


@pytest.mark.parametrize(
    ("command", "key", "expected"),
    [
        ("stop-or-pay.json", "value", "0"),
        ("dilemma.csv --pairs", "payoffs", ["1", "1"]),
        ("nine-digit-savetxt.txt", "value", "1/2"),
        ("nine-digit-savetxt.txt --floats", "value", "1/2"),
        ("percent-noise.csv --floats", "value", "50"),
        ("hawk-dove.csv --parameter V=50,C=100 --all", "equilibria", 3),
        ("spaced-commas.txt", "payoffs", ["1", "1"]),
        ("two-named-matrices.txt", "payoffs", ["1", "1"]),
    ],
)
def test_files_that_read(run, command, key, expected):
    result = run(f"solve {command} --json")
    found = json.loads(result.stdout)[key]
    assert (len(found) if isinstance(expected, int) else found) == expected and not result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve numbered-rows.txt", "row 2 may be a comment"),
        ("solve number-of-heads.csv", "row 2 may be a comment"),
        ("solve thirds.json", "0.999"),
        ("solve other-symbols.csv --parameter t=0..1", "label or a formula"),
        ("solve formula-row.csv", "label or a formula"),
        ("solve spaced-formula.txt --parameter t=1/2", "one payoff or two"),
        ("solve uncomputed.xlsx", "never calculated"),
        ("solve dilemma.csv", "--pairs"),
        ("solve row-min.csv", "summary"),
        ("solve totals.csv", "summary"),
        ("solve unfinished-row.csv", "payoffs are missing"),
        ("solve chance-slip.efg", "0.99"),
        ("solve percent-noise.csv", "--floats"),
        ("solve tuple-per-pairing.txt", "pairings"),
        ("solve gametracer.gam", "GameTracer"),
        ("solve action-graph.agg", "action-graph"),
        ("solve comment.json", "no comments"),
        ("audit rps --value 5 --value 0", "--value"),
        ("audit later.efg --row start:Out=1,later:A=0 --concept subgame-perfect", "--partial"),
        ("audit lead.csv --concept commitment --row 1/2,1/2 --column 0.1,1.0", "one column"),
    ],
)
def test_inputs_that_stop(run, command, cause):
    result = run(command)
    assert result.exit_code == 2 and cause in result.stderr and "warning" not in result.stderr


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ('game = "later.efg"\nconcept = "nash"\nbeliefs = { later = [1] }', "beliefs belong"),
        ('game = "never-reached.efg"\nbeliefs = { Y = [7, -3, "banana"] }', "'Y'"),
    ],
)
def test_beliefs_are_never_dropped(run, tmp_path, claim, cause):
    (tmp_path / "a.claims.toml").write_text(f"[[claim]]\n{claim}")
    result = run("audit a.claims.toml")
    assert result.exit_code == 2 and cause in result.stderr


def test_a_stochastic_verdict_says_from_where(run, tmp_path):
    (tmp_path / "a.claims.toml").write_text(
        'game = "unreached.json"\n[[claim]]\nrow = { a = "stop", b = "awful" }\n'
        '[[claim]]\nstate = "b"\nrow = "awful"'
    )
    whole, one = exact.audit("a.claims.toml")
    assert whole.verdict == "proved" and "from the start" in whole.explanation
    assert one.verdict == "refuted" and "from the state 'b'" in one.explanation


def verdict(game, **claim):
    (found,) = exact.audit(game, **claim)
    return found.verdict


def test_printed_claims():
    table = [[3, -1], [-2, 1]]
    assert {verdict(table, value=f"14.29{space}%") for space in "\xa0\u2009"} == {"rounded"}
    frame = pd.DataFrame(table, ["a", "b"], ["c", "d"])
    assert verdict(frame, row=pd.Series({"b": "4/7", "a": "3/7"})) == "proved"
    assert verdict(frame, row=pd.Series({"b": "3/7", "a": "4/7"})) == "refuted"
    assert verdict([[3, 0], [0, 4]], value="2.") == "rounded"
    assert verdict(table, row=np.array([3, 4]) / 7) == "rounded"
    assert verdict(table, value="0.1/0.71") == "undecided"
    assert exact.payoff("rps", [1 / 3] * 3, "rock").value == 0


def test_claims_in_a_symbol_are_read_as_numbers_are():
    game, over = [["2*t", 0], [0, "t"]], {"parameter": "t=1..2"}
    rows = "33.3%,66.7%", "333e-3,667e-3", "0.333,0.667"
    assert len({verdict(game, row=row, **over) for row in rows} - {"refuted"}) == 1
    with pytest.raises(exact.InputError, match="--partial"):
        exact.audit([["t", 0], [0, "1-t"]], row="1=1-t", parameter="t=0..1")


def test_exact_entries_are_not_scaled(tmp_path):
    (path := tmp_path / "a.claims.toml").write_text(
        '[[claim]]\ngame = [[9, 9], [0, 0], [0, 0]]\nkind = "payoff"\n'
        'row = "1/2,0.2,0.2"\ncolumn = "1,0"\nvalue = 5'
    )
    (claim,) = exact.audit(path)
    assert claim.verdict == "refuted" and "The payoff is 9/2" in claim.explanation


def test_symmetric_games_that_floats_find_hard():
    def lowest_unique(own, others):
        return int(own not in others and not any(o < own and others.count(o) == 1 for o in others))

    def second_price(own, others):
        return f"{(5 - max(others)) * (own >= max(others))}/{1 + others.count(own)}"

    assert sum(exact.solve(exact.StrategicGame.symmetric(3, range(26), lowest_unique)).payoffs) > 0
    assert exact.solve(exact.StrategicGame.symmetric(5, range(8), second_price)).payoffs == (0,) * 5
