import json
import warnings
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import openpyxl
import pandas as pd
import pytest

import exact
from exact import BimatrixGame, InputError

A, B = [[3, 0], [5, -1]], [[3, 5], [0, -1]]
PAIRS = [[(3, 3), (0, 5)], [(5, 0), (-1, -1)]]
PLAIN, LABELLED = BimatrixGame(A, B), BimatrixGame(A, B, ["C", "D"], ["C", "D"])
NUMBERED = BimatrixGame(A, B, [10, 20], [10, 20])


@pytest.fixture
def read(tmp_path):
    def load(text, **options):
        (tmp_path / "game").write_text(text, encoding="utf-8")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            return exact.load(tmp_path / "game", **options)

    return load


@pytest.mark.parametrize(
    "delimiter", [",", ", ", ";", "\t", " ", "   ", "|"], ids=lambda delimiter: repr(delimiter)
)
@pytest.mark.parametrize("cell", ["({}, {})", "({},{})", "( {}; {} )", '"({}, {})"', '"{}, {}"'])
def test_every_delimiter_with_every_spelling(read, delimiter, cell):
    rows = [[cell.format(*pair) for pair in row] for row in PAIRS]
    assert read("\n".join(map(delimiter.join, rows))) == PLAIN
    for names, game in ((["C", "D"], LABELLED), (["10", "20"], NUMBERED)):
        lines = [["", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]
        assert read("\n".join(map(delimiter.join, lines))) == game


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("| | C | D |\n|-|-|-|\n| C | 3, 3 | 0, 5 |\n| D | 5, 0 | −1, −1 |", LABELLED),
        ("| | C | D |\n|-|-|-|\n| C | 3,3 | 0,5 |\n| D | 5,0 | -1,-1 |", LABELLED),
        ("|x|C|D|\n|-|-|-|\n|**C**|$(3,3)$|(0, **5**)|\n|**D**|5*, 0|**-1**, **-1**|", LABELLED),
        ("C,D\nC,[3, 3],[0, 5]\nD,[5, 0],[-1, -1]", LABELLED),
        ("3,3  0,5\n5,0  -1,-1", PLAIN),
        ("3;3\t0;5\n5;0\t-1;-1", PLAIN),
        (",C,D\nC,3; 3,0; 5\nD,5; 0,-1; -1", LABELLED),
        ("C,D\nC, 3;3, 0;5\nD, 5;0, -1;-1", LABELLED),
        ("3; 3  0; 5\n5; 0  -1; -1", PLAIN),
        ("   C     D\nC  3; 3  0; 5*\nD  5*; 0  -1; -1", LABELLED),
        ("3, 3  0, 5*\n5*, 0  -1*, -1*", PLAIN),
        ("   C      D\nC  3, 3   0, 5*\nD  5*, 0  -1*, -1*", LABELLED),
        ("(3, 3),(0, 5),,\n(5, 0),(-1, -1),,\n,,,", PLAIN),
        ("(0,5; 1);(1/2; 40%)", BimatrixGame([["1/2", "1/2"]], [[1, "2/5"]])),
        ("(0,5, 1) (1, 2,25)", BimatrixGame([["1/2", 1]], [[1, "9/4"]])),
        ("(1, 2)\n(3, 5)", BimatrixGame([[1], [3]], [[2], [5]])),
        ("up,(1, 2),(3, 5)", BimatrixGame([[1, 3]], [[2, 5]], ["up"])),
        (json.dumps({"row_payoffs": A, "column_payoffs": B}), PLAIN),
        (json.dumps({"kind": "bimatrix", "payoffs": PAIRS}), PLAIN),
        (json.dumps([[str(pair) for pair in row] for row in PAIRS]), PLAIN),
        (json.dumps(LABELLED.document()), LABELLED),
        (json.dumps([[[1, 2], [3, 5]]]), BimatrixGame([[1, 3]], [[2, 5]])),
    ],
)
def test_tables_of_pairs(read, text, game):
    assert read(text) == game


def test_semicolons_still_separate_numbers_with_decimal_commas(read):
    table = [[3, "3/2", 0], [1, "6/5", 2]]
    assert read("3; 1,5; 0\n1; 1,2; 2") == exact.MatrixGame(table)
    assert read("a; 3; 1,5; 0\nb; 1; 1,2; 2") == exact.MatrixGame(table, ["a", "b"])


def test_a_workbook_and_a_title(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["A dilemma"],
        [],
        [None, "C", "D"],
        ["C", "(3, 3)", "0, 5"],
        ["D", "5,0", "-1;-1"],
    ):
        book.active.append(row)
    book.save(tmp_path / "game.xlsx")
    with pytest.warns(exact.InputWarning, match="A dilemma"):
        assert exact.load(tmp_path / "game.xlsx") == LABELLED


def test_pairs_may_be_labels(read):
    names = ["(2,0)", "(1,1)"]
    text = ",(2,0),(1,1)\n(2,0),{}\n(1,1),{}"
    assert read(text.format("3,0", "5,-1")) == exact.MatrixGame(A, names, names)
    pairs = text.format("(3,3),(0,5)", "(5,0),(-1,-1)")
    assert read(pairs, header=True) == BimatrixGame(A, B, names, names)


def test_a_comma_between_digits_is_not_guessed_silently(read):
    text = "| C | 3,3 | 0,5 |\n| D | 5,0 | 1,1 |"
    with pytest.raises(exact.InputError, match="add --pairs or --decimal comma"):
        read(text)
    assert read(text, decimal="point").column_payoffs == ((3, 5), (0, 1))
    assert read(text, pairs=True) == read(text, decimal="point")
    assert read(text, decimal="comma").payoffs[0] == (Fraction(33, 10), Fraction(1, 2))
    assert read('"1,000","2,000"\n"3,000","4,500"', decimal="point").payoffs[1] == (3000, 4500)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(3,3),(0,5)\n(5,0),1", "row 2, column 2: '1' is not a pair"),
        ("3,(0,5)\n(5,0),(1,1)", "row 1, column 1: '3' is not a pair"),
        ("(3,3),(0,5)\n(5,0),(1,1O)", "row 2, column 2: '1O' is not a number"),
        ("(3,3),(0,5,2)\n(5,0),(1,1)", r"row 1, column 2: '\(0,5,2\)' is not a pair"),
        ("(3,3)\t(0,5\n(5,0)\t(1,1)", r"row 1, column 2: '\(0,5' is not a pair"),
        ("(3,3),(0,)\n(5,0),(1,1)", "row 1, column 2: .* is not a pair"),
        ("(3,3),(0,5)\n,(1,1)", "row 2, column 1: the cell is empty"),
        ("(3,3),(0,5)\n(5,0)", "row 2, column 2: the cell is empty or missing"),
        (json.dumps(PAIRS), "may be two 2×2 tables, or one 2×2 table of pairs"),
        (json.dumps({"row_payoffs": A}), "lacks the key 'column_payoffs'"),
        (json.dumps({"row_payoffs": A, "column_payoffs": [[1]]}), "2×2 and the column .* is 1×1"),
        (json.dumps({"kind": "bimatrix", "payoffs": A}), "row 1, column 1: '3' is not a pair"),
        (json.dumps({"kind": "bimatrix", "payoffs": 3}), "must be a list of rows"),
        (json.dumps({"payoffs": [[[1, 2]]], "constant_sum": 3}), "goes with one table"),
        (json.dumps({"payoffs": [[[1, 2]]], "payoffs_for": "column"}), "rules settle that"),
    ],
)
def test_bad_tables(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "source",
    [
        (A, B),
        PAIRS,
        [np.array(A), np.array(B)],
        (pd.DataFrame(A), pd.DataFrame(B)),
        pd.DataFrame(PAIRS),
        pd.DataFrame([[str(pair) for pair in row] for row in PAIRS]),
        SimpleNamespace(payoff_matrices=(np.array(A, dtype=float), np.array(B))),
    ],
)
def test_python_objects(source):
    assert exact.load(source) == PLAIN


def test_the_shape_settles_other_sizes():
    first, second = [[1, 2, 3]] * 3, [[4, 6, 8]] * 3
    stacked = np.array([first, second])
    for source in (stacked, stacked.tolist(), np.dstack(stacked), np.dstack(stacked).tolist()):
        assert exact.load(source) == BimatrixGame(first, second)


@pytest.mark.parametrize("source", [[A, B], np.array([A, B]), tuple(map(tuple, PAIRS))])
def test_two_by_two_by_two_is_not_guessed(source):
    with pytest.raises(InputError, match="exact.BimatrixGame"):
        exact.load(source)


def test_frames_must_agree_on_their_labels():
    first, second = (pd.DataFrame(table, ["C", "D"], ["C", "D"]) for table in (A, B))
    assert exact.load((first, second)) == LABELLED
    with pytest.raises(InputError, match="differ in their index"):
        exact.load((first, second.iloc[::-1]))


def test_a_constant_sum_pair_is_a_matrix_game(read):
    rest = [[4 - entry for entry in row] for row in A]
    game = exact.load(BimatrixGame(A, rest))
    assert isinstance(game, exact.MatrixGame) and game != exact.MatrixGame(A)
    assert game == read("(3,1),(0,4)\n(5,-1),(-1,5)") == read(json.dumps(game.document()))
    assert exact.solve(game).payoffs == (0, 4)
    assert exact.load((A, -np.array(A))) == exact.MatrixGame(A)


@pytest.mark.parametrize("second", [B, -np.array(A)])
def test_a_pair_says_whose_payoffs_are_whose(second):
    with pytest.raises(InputError, match="rules settle that"):
        exact.load((A, second), payoffs_for="column")


@pytest.mark.parametrize("top", ["T", "1st", '"T"'])
def test_semicolon_pairs_with_an_empty_or_a_stray_cell(read, top):
    rows = [",L,R", f"{top},3; 1,0; 0", "B,0; 0,1; 3"]
    game = read("\n".join(f"{row}," for row in rows))
    assert (game.row_payoffs, game.column_payoffs) == (((3, 0), (0, 1)), ((1, 0), (0, 3)))
    for stray in ("", "n/a"):
        with pytest.raises(exact.InputError, match="row 2"):
            read(f",L,R\n{top},3; 1,{stray}\nB,0; 0,1; 3")
