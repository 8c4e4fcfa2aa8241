"""How symbols are read."""

import json
import re
from fractions import Fraction as F

import pytest
import sympy

import exact
from exact import Chance, Decision, GameTree, InputError, InputWarning, MatrixGame, Undecided

s, t = sympy.symbols("s t")
NFG = 'NFG 1 R "" { "A" "B" } { 2 2 }\nt -t 0 0 0 0 1-t t-1'
FILES = [
    "t,0\n0,1-t",
    "t,0\n0,1 - t",
    ",left,right\nup,t,0\ndown,0,1 - t",
    "t;0\n0;1 - 1,0*t",
    "t 0\n0 1-t",
    "| | a | b |\n|---|---|---|\n| c | t | 0 |\n| d | 0 | 1 − t |",
    "(t, -t),(0, 0)\n(0, 0),(1 - t, t - 1)",
    '[["t", 0], [0, "1 - t"]]',
    '{"payoffs": [["t", 0], [0, "1 - t"]], "payoffs_for": "column"}',
    NFG,
    "[[t, 0], [0, 1 - t]]",
    "Matrix([\n[t,     0],\n[0, 1 - t]])",
]


def written(tmp_path, text):
    (path := tmp_path / "game.txt").write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("text", FILES)
def test_files(tmp_path, text):
    path = written(tmp_path, text)
    assert exact.solve(path, parameter="t=0..1").to_json()["pieces"][0]["value"] == "-t*(t - 1)"
    assert exact.solve(path, parameter="t=1/3").value == F(2, 9)
    with pytest.raises(
        InputError, match="--parameter t=0..1" if not re.search(r"[(\[]t", text) else None
    ):
        exact.load(path)


def coin(chance, first=1, second=0):
    return GameTree(Chance({"heads": (chance, first), "tails": (1 - chance, second)}))


@pytest.mark.parametrize(
    "game",
    [
        sympy.Matrix([[t, 0], [0, 1 - t]]),
        MatrixGame([[t, 0], [0, 1 - t]]),
        MatrixGame.from_rule("ab", "ab", lambda i, j: int(i == j) * (t if i == "a" else 1 - t)),
        exact.BimatrixGame([[t, 0], [0, 1 - t]], [[0, t], [t, 2 * t - 1]]),
        coin(t, Decision(0, None, {"a": 1 - t, "b": -1})),
        GameTree.from_rules(
            0, lambda k: Chance([(t, 1), (1 - t, 2)]) if k == 0 else (2 - k) * (1 - t)
        ),
    ],
)
def test_python_objects(game):
    assert sympy.expand(exact.solve(game, parameter="t=0..1").value) == t - t**2
    assert exact.solve(game, parameter="t=1/3").value == F(2, 9)
    with pytest.raises(InputError, match="--parameter t=0..1"):
        exact.solve(game)


@pytest.mark.parametrize(
    ("game", "parameter", "error", "message"),
    [
        ([["t", "2*s"]], "t=0..1", InputError, "column 2: '2\\*s' is not a number, nor a formula"),
        ([["t", "tt"]], "t=0..1", InputError, "column 2: 'tt' is not a number"),
        ([["t", "t + tt"]], "t=0..1", InputError, "unknown name 'tt'"),
        ([["t", "t + l"]], "t=1", InputError, "unknown name 'l'"),
        ([["t", "1O"]], "t=0..1", InputError, "'1O' is not a number"),
        ([["t", "sqrt(t)"]], "t=0..1", InputError, "a polynomial, or a quotient"),
        ([["t", "2^t"]], "t=0..1", InputError, "whole number"),
        ([["t^99999999"]], "t=0..1", Undecided, "power is past the limit"),
        ([["t + 9^99999"]], "t=0..1", Undecided, "bits"),
        ([["t^65"]], "t=0..1", Undecided, "64 in degree"),
        ([[1, "1/(t^2 - 2)"]], "t=0..2", InputError, "row 1, column 2.*pole at t = √2"),
        ([["t/t"]], "t=0..1", InputError, "pole at t = 0"),
        ([["1/(2t - 1)"]], "t=1/2", InputError, "row 1, column 1.*divides by zero, with t=1/2"),
        (coin(t), "t=0..2", InputError, "root.*'1 - t' is negative for t between 1 and 2"),
        (coin(t), "t=2", InputError, "root.*-1 is negative"),
        (coin(t, 1 / t), "t=0..1", InputError, "after 'heads'.*pole at t = 0"),
        (GameTree(Chance([(t, 1), (t, 0)])), "t=0..1", InputError, "do not sum to 1"),
        ([[s, t]], "t=0..1", InputError, "unknown name 's'"),
        ("search:3", "t=0..1", InputError, "holds no symbol"),
        ([[t]], "t=1..0", InputError, "empty"),
        ([[t]], "t", InputError, "write a symbol"),
        ([[t]], "t=0,1", InputError, "sweep"),
        ([[t]], "min=0..1", InputError, "cannot name"),
    ],
)
def test_refusals(game, parameter, error, message):
    with pytest.raises(error, match=message):
        exact.solve(game, parameter=parameter)


def test_a_number_suits_any_game(tmp_path):
    assert exact.solve([[(t, 1), (0, 0)]], parameter="t=5").payoffs == (5, 1)
    assert exact.solve([[s * t]], parameter="s=3,t=0..1").value == 3 * t
    loop = {"states": {"a": {"payoffs": [["t"]], "next": [[{"a": "1 - t/4"}]]}}, "start": "a"}
    path = written(tmp_path, json.dumps(loop))
    assert exact.solve(path, parameter="t=2").value == 4


def test_a_row_of_formulas_is_not_silently_labels(tmp_path):
    path = written(tmp_path, "t,2*t\n3,0")
    assert exact.solve(path, parameter="t=1").value == F(3, 2)
    with pytest.raises(InputError, match="a label or a formula.*--header.*--parameter"):
        exact.load(path)
    with pytest.raises(InputError, match="'2.s' may be a label"):
        exact.load(written(tmp_path, "2*s,3*s\n1,t"), parameter="t=0..1")


def test_a_symbol_in_a_claim_names_the_flag():
    with pytest.raises(InputError, match="--parameter a=0..1"):
        exact.audit("rps", row="a, a, 1 - 2a")


@pytest.mark.parametrize("parameter", ["t=1", "t=0..1"])
def test_an_unused_parameter_is_mentioned(parameter):
    with pytest.warns(InputWarning, match="no such symbol|depends on t"):
        assert exact.solve("rps", parameter=parameter).value == 0


@pytest.mark.slow
def test_a_sweep_has_a_task_for_each_number(tmp_path):
    from exact.formats.options import ReadOptions
    from exact.sweep import sweep

    game, options = str(written(tmp_path, FILES[0])), ReadOptions(parameter="t=1/3,1/2")
    sweep([game], tmp_path / "out", options, 1, None, lambda _: None)
    lines = (tmp_path / "out/values.csv").read_text(encoding="utf-8").split()
    assert [line.split(",")[:2] for line in lines[1:]] == [["t=1/3", "2/9"], ["t=1/2", "1/4"]]


def test_a_table_with_a_symbol_says_why_it_has_no_payoffs():
    with pytest.raises(AttributeError, match="no 'payoffs' until it is loaded with parameter="):
        _ = MatrixGame([[t]]).payoffs
