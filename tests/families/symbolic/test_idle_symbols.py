"""A name that the game does not hold may be mistyped, so every family mentions it."""

import shlex
import warnings
from pathlib import Path

import pytest
import sympy

import exact

FILES = {
    "table.csv": "2t,0\n0,1\n",
    "poker.toml": 'kind = "poker"\nbetting = "check, bet t"\n',
    "graph.json": '{"kind": "stochastic", "start": "a", "states": {"a": {"payoffs": [["t"]]}}}',
    "firms.toml": 'kind = "continuous"\nassume = "t > 0"\n'
    + "".join(
        f'[[player]]\nvariable = "{x}"\nrange = [0, 1]\npayoff = "t{x}"\n' for x in ("x", "y")
    ),
}
FREE = [
    "solve hawk-dove",
    "solve hawk-dove --all",
    "dominance hawk-dove",
    "solve table.csv --assume t>0",
    "solve graph.json --assume t>0",
    "solve firms.toml",
]
OTHERS = [
    "solve rps",
    "solve first-price:2",
    "solve hawk-dove --parameter V=1,C=2",
    "solve table.csv --parameter t=1..2",
    "solve poker.toml --parameter t=2..3",
    *(f"solve {name} --parameter t=2" for name in FILES),
    "payoff prisoners-dilemma --repeated 1/2 --row grim --column grim",
    "payoff prisoners-dilemma --repeated d --parameter d=1/2 --row grim --column grim",
]


@pytest.fixture
def notes(cli):
    for name, text in FILES.items():
        Path(name).write_text(text)

    def run(command):
        result = cli(*shlex.split(command))
        assert result.exit_code == 0, result.output
        return [line for line in result.stderr.splitlines() if line.startswith("warning")]

    return run


@pytest.mark.parametrize("command", FREE + OTHERS)
def test_only_the_idle_number_is_noted(notes, command):
    (note,) = notes(f"{command} --parameter k=2")
    assert "--parameter k changes nothing" in note


@pytest.mark.parametrize("command", FREE)
@pytest.mark.parametrize("flag", ["--parameter k=0..1", "--assume k>0"])
def test_only_the_idle_symbol_is_noted(notes, command, flag):
    assert notes(f"{command} {flag}") == ["warning: nothing in this game depends on k"]


@pytest.mark.parametrize(
    "command",
    [
        "solve hawk-dove --assume V<K --parameter K=3",
        "solve hawk-dove --assume q^2=V,q>0",
        "reply hawk-dove --row p,1-p --parameter p=0..1",
    ],
)
def test_a_name_for_a_condition_or_a_strategy_is_not_noted(notes, command):
    assert notes(command) == []


def test_another_spelling_of_a_symbol_is_a_use():
    with warnings.catch_warnings(action="error", category=exact.InputWarning):
        assert exact.solve([[sympy.Symbol("alpha")]], parameter="α=2").value == 2
        assert exact.solve([["c_1 p"]], parameter="c1=2,p=3").value == 6
