"""Nashpy's, QuantEcon's and pygambit's objects. None of the calls makes numba compile."""

import sys
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exact
from exact.testing import assert_equilibrium
from tests.general_trees import general_tree

A, B = [[3, 3], [2, 5], [0, 6]], [[3, 2], [2, 6], [3, 1]]


def test_nashpy():
    nashpy = pytest.importorskip("nashpy")
    game = nashpy.Game(A, B)
    assert exact.load(game) == exact.BimatrixGame(A, B)
    found = list(game.vertex_enumeration())
    assert len(found) == 3
    for equilibrium in found:
        assert_equilibrium(game, equilibrium, within=1e-12)
    with pytest.raises(exact.InputError, match="one equilibrium at a time"):
        assert_equilibrium(game, game.support_enumeration())
    assert exact.solve(nashpy.Game([[3, -1], [-2, 1]])).value == Fraction(1, 7)


def test_quantecon():
    theory = pytest.importorskip("quantecon.game_theory")
    game = theory.NormalFormGame([theory.Player(A), theory.Player(np.transpose(B))])
    assert exact.load(game).tables == exact.BimatrixGame(A, B).tables
    assert_equilibrium(game, (0, 0))  # its pure strategies count from 0
    assert exact.exploitability(game, (1, 1)).gains == (1, 0)
    three = theory.NormalFormGame(np.random.default_rng(0).integers(9, size=(2, 3, 4, 3)))
    mixes = [np.array(mix) for mix in ([0.5, 0.5], [0.25, 0.25, 0.5], [0.5, 0, 0.25, 0.25])]
    earned = [p.payoff_vector((mixes * 2)[k + 1 : k + 3]) for k, p in enumerate(three.players)]
    gains = [max(own) - own @ mix for own, mix in zip(earned, mixes, strict=True)]
    assert exact.exploitability(three, mixes).gains == tuple(gains)


@pytest.mark.slow
def test_pygambit():
    gambit = pytest.importorskip("pygambit")
    table = getattr(gambit, "StrategicGame", gambit.Game).from_arrays(np.array(A), np.array(B))
    for profile in gambit.nash.enummixed_solve(table, rational=False).equilibria:
        assert_equilibrium(table, profile, within=1e-12)
    assert exact.exploitability(table, table.mixed_strategy_profile(rational=True)).gains == (
        Fraction(1, 3),
        Fraction(1, 6),
    )


def test_openspiel_is_optional(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(exact.InputError, match="install the openspiel extra"):
        exact.load("openspiel:kuhn_poker")


@pytest.mark.slow
def test_pygambit_profiles_on_trees(tmp_path):
    gambit = pytest.importorskip("pygambit")
    for seed in range(60):
        game = general_tree(Random(seed), 3)
        exact.export(game, path := tmp_path / "game.efg")
        tree = gambit.read_efg(str(path))
        assert exact.load(tree).document()["nodes"] == game.document()["nodes"]
        for profile in gambit.nash.enummixed_solve(tree, rational=True).equilibria[:3]:
            assert_equilibrium(tree, profile)


@pytest.mark.slow
def test_pygambit_labels(tmp_path):
    gambit = pytest.importorskip("pygambit")
    labels = ["2", 'say "hi"', "back\\slash"], ["2", "1"]
    game = exact.BimatrixGame(A, B, *labels)
    exact.export(game, path := tmp_path / "game.nfg")
    assert exact.load(path) == game and exact.load(gambit.read_nfg(str(path))).tables == game.tables
    if hasattr(gambit.Game, "new_table"):  # version 16, where a label can be set
        table = gambit.Game.new_table([1, 1])
        next(iter(next(iter(table.players)).strategies)).label = 'a\\b "c"'
        assert exact.load(table).row_labels == ('a\\b "c"',)
