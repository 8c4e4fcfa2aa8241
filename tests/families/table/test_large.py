"""Large tables stay packed, and floats choose the part to solve. Here every table is large."""

import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import exact
from exact.base import scaled
from exact.base.floats import as_double, singles_as_doubles
from exact.engine.dense.subgames import guess_optimum, replies
from exact.families.normal_form.matrix import solve
from tests import hard_games
from tests.benchmarks.decimals import win_rates
from tests.benchmarks.shapes import ratings, silent_duel, sparse

RANDOM = np.random.default_rng(0)
ARRAYS = {
    "doubles": RANDOM.normal(size=(33, 40)),
    "ratings": ratings(RANDOM, 40),
    "sparse": sparse(RANDOM, 110),
    "duel": silent_duel(RANDOM, 40),
    "places": RANDOM.normal(size=(40, 33)).round(2),
    "tiny": RANDOM.normal(size=(33, 33)) * 10.0 ** RANDOM.integers(-70, 0, (33, 33)),
}


@pytest.fixture
def as_large(monkeypatch):
    def start():
        monkeypatch.setattr(scaled, "PACKED_CELLS", 0)
        monkeypatch.setattr(solve, "_MOST_CELLS_AT_ONCE", 0)
        monkeypatch.setattr(solve, "PACKED_CELLS", 0)

    return start


@pytest.mark.parametrize("name", ARRAYS)
def test_packing_changes_nothing(name, as_large, cli):
    array = ARRAYS[name]
    plain = exact.solve(array)
    as_large()
    Path("game.csv").write_text("\n".join(",".join(map(str, row)) for row in array.tolist()))
    for source in (array, np.asfortranarray(array), "game.csv"):
        found = exact.solve(source)
        assert found.value == plain.value and found.game.payoffs == plain.game.payoffs
        assert found.game == plain.game == pickle.loads(pickle.dumps(found.game))
        assert hash(found.game) == hash(plain.game)
    assert "doubles" in exact.load(array).document()
    plain.save("plain.cert.json")
    exact.verify("plain.cert.json", game=array)
    assert exact.payoff(array, plain.row, plain.column).value == plain.value
    assert exact.audit(array, row=plain.row, column=plain.column)


def test_fractions_in_floats_are_still_recognised(as_large):
    as_large()
    array = np.full((6, 6), 0.5)
    array[5, 5] = 1 / 3
    assert exact.load(array).payoffs[5][5] == Fraction(1, 3)
    array[5, 4] = np.pi
    assert exact.load(array).payoffs[5][5] == Fraction("0.3333333333333333")


def test_single_floats_are_read_alike_in_bulk():
    fractions = RANDOM.integers(-999, 999, 400) / RANDOM.integers(1, 120, 400)
    others = RANDOM.normal(size=400) * 10.0 ** RANDOM.integers(-12, 20, 400)
    singles = np.array([fractions, others, others.round(2)], np.float32)
    assert singles_as_doubles(singles).tolist() == [list(map(as_double, row)) for row in singles]


def test_digits_past_a_double_are_kept(as_large):
    as_large()
    assert exact.load([["0.10000000000000000001", "1"]]).payoffs[0][0] > Fraction(1, 10)
    assert exact.load(np.array([[2**60 + 1, 0]])).payoffs[0][0] == 2**60 + 1
    with pytest.raises(exact.InputError, match="row 1, column 2"):
        exact.load(np.array([[0.5, np.nan]]))


def test_a_game_does_not_follow_its_array(as_large):
    as_large()
    game = exact.load(array := np.eye(2))
    array[0, 0] = 5
    assert exact.solve(game).value == Fraction(1, 2)


@pytest.mark.parametrize("family", hard_games.FAMILIES)
def test_a_part_gives_the_whole_tables_value(family, as_large):
    table = hard_games.make(family, 18)
    games = [exact.MatrixGame(table, payoffs_for=side) for side in ("row", "column")]
    values = [exact.solve(game).value for game in games]
    as_large()
    assert [exact.solve(game).value for game in games] == values


@pytest.mark.parametrize("shape", [(1, 50), (50, 1), (5, 900), (900, 5), (160, 160), (600, 600)])
def test_floats_find_the_optimum(shape):
    payoffs = RANDOM.uniform(-1, 1, shape)
    gains, losses = replies(payoffs, guess_optimum(payoffs))
    assert gains.max() - losses.min() < 1e-12


def test_a_huge_answer_is_announced(as_large, monkeypatch, caplog):
    as_large()
    rates = win_rates(RANDOM, (40, 40))
    exact.solve(rates)
    monkeypatch.setattr(solve, "_HUGE_DIGITS", 1000)
    monkeypatch.setattr(solve, "_LONG_DIGITS", 100)
    exact.solve(rates, digits=9)
    assert not caplog.messages
    digits = len(str(exact.solve(rates).value.denominator))
    (note,) = caplog.messages
    foreseen = int(note.split(" digits;")[0].split()[-1].replace(",", ""))
    assert "--digits" in note and digits / 2 < foreseen < digits * 2
