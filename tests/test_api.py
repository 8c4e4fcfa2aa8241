import os
import pickle
from decimal import Decimal
from fractions import Fraction as F

import flint
import numpy as np
import pandas as pd
import pytest
import sympy

import exact
from exact.base.rationals import decimal_text
from tests.support import certificate_of


@pytest.mark.parametrize(
    "tenth",
    [
        0.1,
        F(1, 10),
        Decimal("0.1"),
        "10%",
        sympy.Rational(1, 10),
        flint.fmpq(1, 10),
        np.float32(0.1),
    ],
)
def test_kinds_of_entry(tenth):
    value = exact.solve([[tenth]]).value
    assert value == F(1, 10) and type(value) is F


@pytest.mark.parametrize("kind", [list, np.array, pd.DataFrame, sympy.Matrix, flint.fmpz_mat])
def test_kinds_of_table(kind):
    solution = exact.solve(kind([[3, -1], [-2, 1]]))
    assert solution.value == F(1, 7)
    assert (solution.row, solution.column) == ((F(3, 7), F(4, 7)), (F(2, 7), F(5, 7)))


def test_arrays_keep_their_digits():
    assert exact.load(np.array([[0.1]], dtype=np.float32)).payoffs == ((F(1, 10),),)
    game = exact.load(pd.DataFrame({"a": [2**60 + 1], "b": [0.1]}, index=["x"]))
    assert game == exact.MatrixGame([[2**60 + 1, F(1, 10)]], ["x"], ["a", "b"])


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ([], "empty"),
        ([10**5000], "row 1 must be a list"),
        ([1, 2], "row 1 must be a list"),
        (["12", "34"], "row 1 must be a list"),
        ([[1, 2], [3]], "row 2 has 1 entries"),
        ([[1, float("inf")]], "row 1, column 2"),
        ([[None]], "row 1, column 1"),
        ([[sympy.sqrt(2)]], "not a rational"),
        (None, "must be a list"),
        ("search:0", "at least one"),
        ("search:x", "should be written search:N"),
        ("serach:3", "did you mean search:N"),
    ],
)
def test_bad_games(game, message):
    with pytest.raises(exact.InputError, match=message):
        exact.solve(game)


@pytest.mark.parametrize("game", ["search:999999999", "blotto:100,100,10", "blotto:1,1,999999999"])
def test_oversized_builtins(game):
    with pytest.raises(exact.Undecided):
        exact.solve(game)


def test_from_rule():
    game = exact.MatrixGame.from_rule(range(1, 3), "ab", lambda n, letter: n * (letter == "a"))
    assert game == exact.MatrixGame([[1, 0], [2, 0]], ["1", "2"], ["a", "b"])


def test_an_oversized_rule_is_refused_at_once():
    with pytest.raises(exact.Undecided):
        exact.MatrixGame.from_rule(range(10**10), range(2), max)


def test_blotto_counts_fields_won():
    game = exact.load("blotto:2,1,2")
    assert game.row_labels == ("0-2", "1-1", "2-0") and game.payoffs == ((1, 0), (1, 1), (0, 1))


@pytest.mark.parametrize("k", [0, 1, 2, 3, 50])
def test_the_checker_and_the_solver_agree_on_numfield(k):
    certificate = certificate_of(f"numfield:{k}")
    assert exact.verify(certificate, game=exact.load(f"numfield:{k}").payoffs).value == 0


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "old.cert.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(exact.InputError, match="No space"):
        exact.solve("rps").save(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (F(-296, 51), "-5.803921569"),
        (F(10**12 - 1, 10**12), "1"),
        (F(1, 3 * 10**20), "3.333333333e-21"),
        (F(1, 800), "0.00125"),
        (1200, "1200"),
        (10**400, "1e400"),
    ],
)
def test_decimals(number, shown):
    assert decimal_text(number) == shown


def test_every_public_name_loads():
    assert all(getattr(exact, name).__doc__ for name in exact.__all__)


def test_results_compare_by_what_they_prove():
    first, second = exact.solve("kuhn"), exact.solve("kuhn")
    assert first == second == pickle.loads(pickle.dumps(first))
    assert len({first, second, exact.solve("rps"), exact.equilibria("rps")}) == 3


@pytest.mark.parametrize("kind", ["csr_matrix", "dok_matrix", "coo_array"])
def test_a_sparse_table(kind):
    sparse = pytest.importorskip("scipy.sparse")
    assert exact.solve(getattr(sparse, kind)(np.array([[3, 0], [0, 1]]))).value == F(3, 4)


def test_a_bare_node_is_pointed_to_game_tree():
    with pytest.raises(exact.InputError, match="GameTree"):
        exact.solve(exact.Decision("row", None, {"stop": 1}))


def test_a_result_exports_its_game(tmp_path):
    exact.export(exact.solve([[3, -1], [-2, 1]]), tmp_path / "game.csv")
    assert (tmp_path / "game.csv").read_text() == "3,-1\n-2,1\n"


@pytest.mark.parametrize("path", [None, 999, "", "a\0", "x" * 300, "-"], ids=lambda p: repr(p)[:9])
def test_bad_paths(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)
    for use in (exact.verify, exact.solve("rps").save):
        with pytest.raises(exact.InputError):
            use(path)
    assert not os.listdir()


def test_a_file_hidden_by_a_built_in_is_pointed_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rps").write_text("5")
    with pytest.raises(exact.InputError, match="write ./rps for the file"):
        exact.load("rps")
    assert exact.load("./rps").shape == (1, 1)


def test_changing_a_strategy_does_not_change_what_the_solution_reports():
    solution = exact.solve("kuhn")
    before = solution.to_json()
    solution.row["J"]["bet"] = F(5)
    assert solution.to_json() == before


def test_both_halves_of_a_long_fraction_are_abbreviated_alike():
    assert "10000...0001(40 digits)/10000...0000(41 digits)" in str(
        exact.solve([[F(10**39 + 1, 10**40)]])
    )
