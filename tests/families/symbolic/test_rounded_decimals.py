"""Where decimals are taken as written, their failure does not refute what was rounded."""

import json

import pytest
import sympy

import exact

p = sympy.Symbol("p", positive=True)
THIRDS = "1/3,2/3"


def verdict(game, **claim):
    (found,) = exact.audit(game, **claim)
    return found.verdict


@pytest.mark.parametrize(
    ("row", "value", "expected"),
    [
        (THIRDS, "2/3", "proved"),
        ("1/4,3/4", "2/3", "refuted"),
        (THIRDS, "3/4", "refuted"),
        ("0.333,0.667", "2/3", "undecided"),
        ([0.333, 0.667], "2/3", "undecided"),
        ("mix.json", "2/3", "undecided"),
        (THIRDS, "0.667", "undecided"),
    ],
)
def test_a_graph_with_symbols(tmp_path, monkeypatch, row, value, expected):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mix.json").write_text(json.dumps({"a": [0.333, 0.667]}))
    states = {"a": {"payoffs": [[2, 0], [0, 1]]}, "unreached": {"payoffs": [[p]]}}
    row = row if row == "mix.json" else {"a": row}
    game = exact.StochasticGame(states, "a")
    assert verdict(game, row=row, column={"a": THIRDS}, value=value) == expected


@pytest.mark.parametrize(("value", "expected"), [("4.29,4.29", "undecided"), ("4,4", "refuted")])
def test_a_repeated_game_with_symbols(value, expected):
    claim = {"row": "always:D", "column": "always:D", "value": value}
    game = exact.load("prisoners-dilemma", repeated="d", assume="0.7668 < d < 0.767")
    assert verdict(game, **claim) == expected


def test_a_graph_keeps_what_its_symbols_say_of_themselves():
    def game(symbol):
        return exact.StochasticGame({"a": {"payoffs": [[symbol], [0]]}}, "a")

    assert [case["payoffs"] for case in exact.solve(game(p)).cases] == [(p, -p)]
    with pytest.raises(exact.InputError, match="^'q' holds a symbol"):
        exact.solve(game(sympy.Symbol("q")))


def test_a_polytope_game_does_not_advise_a_parameter():
    with pytest.raises(exact.InputError, match="'p' holds a symbol; a PolytopeGame takes numbers"):
        exact.PolytopeGame([[p]], [[1]], [1], [[1]], [1])
