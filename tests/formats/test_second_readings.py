"""Where a file has a second plausible reading, the reader stops and names what settles it."""

from fractions import Fraction as F
from random import Random

import flint
import numpy as np
import pandas as pd
import pytest

import exact
from exact import BimatrixGame, InputError, InputWarning, MatrixGame
from exact.formats.options import ReadOptions
from exact.reading import read_text

silent = pytest.mark.filterwarnings("error")  # but for the warnings that a test expects

NAMED_INDEX = "bid,lo,hi\n5,30,10\n10,20,40\n15,0,50\n"
QUOTED_HEADER = '"5","15"\n3.5,-1\n-2,1.25\n1e+05,-1e-04\n'
PAIRINGS = (
    "Fighter,Opponent,Games,Win %,Loss %\n0,1,900,53,47\n0,2,400,48,52\n1,0,900,47,53\n"
    "1,2,380,51,49\n2,0,400,52,48\n2,1,380,49,51\n"
)
SAVETXT = (
    "1.000000000000000056e-01 2.999999999999999889e-01\n"
    "6.999999999999999556e-01 2.000000000000000111e-01\n"
)
TABLE = {"format": "table"}


@silent
@pytest.mark.parametrize(
    ("contents", "message", "flags", "settled"),
    [
        (NAMED_INDEX, "column 1 .* --row-labels", {"row_labels": True}, (3, 2)),
        (QUOTED_HEADER, "row 1 .* --header", {"header": True}, (3, 2)),
        ('"9",3,1\n"4",2,5', "column 1 .* --row-labels", {"row_labels": True}, (2, 2)),
        ("9,4\n1.5,2.0\n7.5,9.5", "row 1 .* --header", {"header": False}, (3, 2)),
        ("10,20\n3,-1\n-2,1", "row 1 .* --header", {"header": True}, (2, 2)),
        ("x,a,b\n-1,3,1\n0,1,2\n1,5,0", "column 1", {"row_labels": True}, (3, 2)),
        ("(2,0) (1,1) (0,2)\n(5,1) (0,0) (1,2)", "row 1", {"header": True}, (1, 3)),
        ("(2,0) 5,1 0,0\n(1,1) 1,2 4,4", "column 1", {"row_labels": True}, (2, 2)),
        ("Plan 1 4 -2\nPlan 2 0 3", "'Plan 1' may be one label", TABLE, (2, 3)),
        ("3,1, 0,2\n5,4, 1,7", "both players' payoffs", TABLE, (2, 4)),
        ("a,3, 1,0, 2\nb,5, 4,1, 7", "both players' payoffs", TABLE, (2, 4)),
        ("3,0\n5,1\n\n3,5\n0,1\n", "two players' tables.*row 4", TABLE, (4, 2)),
        ("u,3,0\nd,5,1\nu,3,5\nd,0,1", "two players' tables", TABLE, (4, 2)),
        ("3,3,0,5\n5,0,1,1", "add --pairs", {"pairs": True}, (2, 2)),
        (PAIRINGS, "one pairing .* pivot", {**TABLE, "row_labels": False}, (6, 5)),
        ("1,1,3\n1,2,-1\n2,1,-2\n2,2,1", "one pairing", TABLE, (4, 3)),
        ("C;D\nC;3,3;0,5\nD;5,0;1,1\n", "--pairs or --decimal", {"pairs": True}, (2, 2)),
        ("1,5;2,5", "MATLAB", {"decimal": "comma"}, (1, 2)),
        ("2 1\n\n1 2\n\n3 4\n", "lrsnash's .* --format table", TABLE, (3, 2)),
        ("0.30000000000000004,1", "0.3 with .* noise", {"floats": True}, (1, 2)),
        ("0.30000000000000004,1", "--no-floats", {"floats": False}, (1, 2)),
        ("who,10,20\nup,3,-1\ndown,-2,1", "row 1", {"header": True}, (2, 2)),
        ("0,1\n3,-1\n-2,1\n5,6", "row 1", {"header": True}, (3, 2)),
        ("1,000\n2,500", "'000' may be one number", TABLE, (2, 2)),
        (",a,b,Row min\nu,1,2,1\nd,3,4,3", "'Row min' may be a summary", TABLE, (2, 3)),
        (",a,b,Max\nu,1,2,2\nd,3,4,4", "'Max' may be a summary", TABLE, (2, 3)),
        ("3,4,7\n5,6,11\n8,10,18", "last row and the last column", TABLE, (3, 3)),
        (",L,R\nU,3,3,0,5\nD,5,0,1,1", "--pairs or", {"pairs": True}, (2, 2)),
        ("[[[3,3],[0,5]],[[5,0],[1,1]]]", "--pairs", {"pairs": True}, (2, 2)),
        ("2t,3t\n0,1\n1,0", "a label or a formula", {"header": True}, (2, 2)),
    ],
)
def test_a_stop_names_the_flag_that_ends_it(read, contents, message, flags, settled):
    with pytest.raises(InputError, match=message):
        read(contents)
    assert read(contents, **flags).shape == settled


@silent
@pytest.mark.parametrize(
    ("contents", "payoffs"),
    [
        ("1,2,3\n4,5,6\n7,8,9", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        (",Ann,Bea,Max\nu,1,2,7\nd,3,4,0", [[1, 2, 7], [3, 4, 0]]),
        ("0,5;0,6\n0,4;0,5", [["1/2", "3/5"], ["2/5", "1/2"]]),
        ("# 3,4\n1,2\n5,0", [[1, 2], [5, 0]]),
        (",2t,3t\n2t,1,2\n3t,5,0", [[1, 2], [5, 0]]),
        ("[[0.3333333333333333, 1]]", [["1/3", 1]]),
        ("0,3333333333333333;1", [["1/3", 1]]),
        (SAVETXT, [["0.1", "0.3"], ["0.7", "0.2"]]),
    ],
)
def test_one_ordinary_reading_is_taken(read, contents, payoffs):
    assert read(contents).payoffs == MatrixGame(payoffs).payoffs


@silent
def test_a_mixed_number_among_wide_gaps_stops(read):
    with pytest.raises(InputError, match="'1 1/2' may be one payoff or two"):
        read("1 1/2   2\n3       2 1/4")
    assert read("1  1/2   2\n3  2     1/4").shape == read("1 1/2 2\n3 2 1/4").shape == (2, 3)


@silent
@pytest.mark.parametrize("corner", ["", "Ann\\Bob"])
def test_pairs_beside_a_corner_are_labels(read, corner):
    game = read(f"{corner};(2,0);(1,1)\nup;(0, 2);(0, 6)\ndown;(7, 0);(3, 2)")
    assert (game.row_labels, game.column_labels) == (("up", "down"), ("(2,0)", "(1,1)"))


@silent
def test_the_settled_games(read):
    assert exact.solve(read(NAMED_INDEX, row_labels=True)).value == 25
    assert exact.solve(read("3, -1; -2, 1\n")).value == F(1, 7)
    assert exact.solve(read(SAVETXT, floats=True)).value == F(19, 70)
    assert read("2 1\n\n1 2\n\n3 4\n", format="lrsnash") == BimatrixGame([[1], [2]], [[3], [4]])
    assert read("C;D\nC;3,3;0,5\nD;5,0;1,1\n", decimal="point").column_payoffs == ((3, 5), (0, 1))


@pytest.mark.parametrize("rows", [2, 3, 4, 40])
@pytest.mark.parametrize("columns", [2, 3, 4, 40])
def test_a_named_index_is_pointed_out_at_any_size(read, rows, columns):
    payoffs = np.random.default_rng(1).integers(-9, 9, (rows, columns))
    index = pd.Index(range(5, 5 * rows + 5, 5), name="bid")
    frame = pd.DataFrame(payoffs, index, [f"c{j}" for j in range(columns)])
    with pytest.raises(InputError, match="--row-labels"):
        read(frame.to_csv())


@silent
@pytest.mark.parametrize(("low", "high"), [(0, 5), (-9, 9), (0, 100)])
def test_ordinary_tables_seldom_stop(low, high):
    random, stopped = Random(1), 0
    for _ in range(2000):
        m, n = random.randint(2, 6), random.randint(2, 6)
        rows = [[random.randint(low, high) for _ in range(n)] for _ in range(m)]
        try:
            game = read_text("\n".join(",".join(map(str, row)) for row in rows), ReadOptions())
            assert game == MatrixGame(rows)
        except InputError:
            stopped += 1
    assert stopped <= 20


@silent
@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("p,q,v\na,x,1\na,y,2\nb,x,3\nb,y,4", "one pairing in each row.*pivot"),
        (",a,b\n# 1,1,2\nz,5,6", "row 2 may be a comment"),
        ("|a|b|\n|-|-|\n|1|2|\n3 4", "row 4 may belong to the table"),
        ("A\n3,0\n5,1\n\nB\n3,5\n0,1", "row 5: a second table"),
        (",a,b\nx,1,2\ny,3,4\n\n,a,b\nx,1,2\ny,3,4", "row 5: a second table"),
    ],
)
def test_with_no_reading_to_keep_it_is_an_error(read, contents, message):
    with pytest.raises(InputError, match=message):
        read(contents)


@pytest.mark.parametrize("matrix", [flint.fmpz_mat, flint.fmpq_mat])
@pytest.mark.parametrize("pair", [tuple, list])
def test_a_pair_of_flint_matrices(matrix, pair):
    tables = [[3, 0], [5, 1]], [[3, 5], [0, 1]]
    assert exact.load(pair(map(matrix, tables))) == BimatrixGame(*tables)
    assert exact.load(matrix(tables[0]), diagonal=0) == MatrixGame(tables[0])


@silent
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_sum_that_is_constant_but_for_rounding(dtype):
    first = np.array([[0.1, 0.7], [0.9, 0.2]], dtype)
    for source in ((first, 1 - first), BimatrixGame(first, 1 - first)):
        with pytest.warns(InputWarning, match="add up to 1 only to within .* rounding") as caught:
            assert isinstance(exact.load(exact.load(source)), BimatrixGame)
        assert len(caught) == 1
    exact.load(([[10**9, 0]], [[1 - 10**9, 0]]))  # whole numbers are not rounded


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("0.3333333333333333", F(1, 3)),
        ("-3.142857142857142794e+00", F(-22, 7)),
        ("0.666666666666667", F(2, 3)),
        ("0.333", F(333, 1000)),
        ("0.123456789012", F("0.123456789012")),
        ("123456789012345678901", 123456789012345678901),
        ("1/123456789012345678901", F(1, 123456789012345678901)),
        ("1.2345678901234567e-400", F("1.2345678901234567e-400")),
    ],
)
def test_floats_changes_only_long_decimals(read, cell, meant):
    assert read(f"{cell},1", floats=True).payoffs == ((meant, 1),)


@silent
def test_floats_keeps_the_double_in_every_kind_of_game(read):
    doubles = np.random.default_rng(2).normal(size=(5, 8))
    assert np.array_equal(np.array(exact.load(doubles, floats=True).payoffs, float), doubles)
    thirds = np.array([[1 / 3, 2 / 3]])
    assert exact.load((thirds, thirds[:, ::-1]), floats=True).constant_sum == 1
    tree = 'EFG 2 R "" { "A" "B" } t "" 1 "" { 0.3333333333333333 -0.3333333333333333 }'
    assert exact.solve(read(tree, floats=True)).value == F(1, 3)
    polytope = exact.PolytopeGame([[1 / 3]], [[1]], [2 / 3], [[1]], [1])
    assert exact.solve(polytope, floats=True).value == F(2, 9)
    three = exact.StrategicGame(np.full((3, 1, 1, 1), 1 / 7))
    assert exact.load(three, floats=True).tables == ((F(1, 7),),) * 3


def test_the_flags_on_the_command_line_and_in_claims(cli, tmp_path):
    (tmp_path / "g.txt").write_text(SAVETXT)
    assert cli("audit", "g.txt", "--value", "19/70").exit_code == 0
    assert cli("audit", "g.txt", "--value", "19/70", "--no-floats").exit_code == 1
    assert cli("audit", "g.txt", "--value", "19/70", "--floats").exit_code == 0
    (tmp_path / "c.csv").write_text(",a,b\na,-,3\nb,1,-\n")
    assert "Value: 1\n" in cli("solve", "c.csv", "--diagonal", "1").stdout
    assert cli("solve", "c.csv", "--diagonal", "x").exit_code == 2
    (tmp_path / "p.claims.toml").write_text(
        'claim = [{game = "g.txt", floats = true, value = "19/70"}, '
        '{game = "c.csv", diagonal = 1, value = 1}]'
    )
    assert [claim.verdict for claim in exact.audit("p.claims.toml")] == ["proved", "proved"]
