"""Tables as papers and programs print them."""

import io
import zipfile
from fractions import Fraction as F

import numpy as np
import openpyxl
import pandas as pd
import pytest
import sympy

import exact
from exact import BimatrixGame, InputError, InputWarning, MatrixGame

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*(skipped as text|under each label)")

A = [[3, -1], [-2, 1]]
HALVES = sympy.Matrix(A) / 2
DILEMMA = BimatrixGame([[3, 0], [5, 1]], [[3, 5], [0, 1]], ["C", "D"], ["C", "D"])


def npy(array, **options):
    np.save(file := io.BytesIO(), array, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "contents",
    [
        "\\begin{bmatrix}\n3 & -1 \\\\\n-2 & 1\n\\end{bmatrix}\n",
        r"$$A=\left(\begin{array}{rr} \phantom{-}3 & -1 \\[2pt] "
        r"-\frac42 & \mathbf{1}\end{array}\right)$$",
        "\\begin{tabular}{|c|c|}\\hline 3 & --1 \\\\ % 7 & 7\n"
        "\\hline $-2$ & 1 \\\\\\hline\\end{tabular}",
        "[[ 3 -1]\n [-2  1]]",
        repr(np.array(A, "float32")),
        "A = [3 -1; -2 1];",
        "% a game\nA = [3, -1 % top\n -2, ...\n 1]",
        "3 -1; -2 1",
        "A =\n\n     3    -1\n    -2     1\n",
        "A =\n\n   1.0e+03 *\n\n    0.0030   -0.0010\n   -0.0020    0.0010\n",
        "  Columns 1 through 1\n\n 3\n -2\n\n  Column 2\n\n -1\n 1\n",
        "m = {{3., -1}, {-0.2*^1, 1`}} // MatrixForm",
        "> m\n     [,1] [,2]\n[1,]    3   -1\n[2,]   -2    1\n",
        "     [,1]\n[1,]    3\n[2,]   -2\n     [,2]\n[1,]   -1\n[2,]    1\n",
        "2×2 Matrix{Int64}:\n  3  -1\n -2   1",
        "[ 3 -1]\n[-2  1]",
        "[[Fraction(6, 2), np.float64(-1.0)], [-2, +1],]",
        "# bids 1, ..., 2\n3 -1\n-2 1",
        "3,-1\n-2,1\nTable 1: the payoffs",
        npy(np.array(A)),
        npy(np.asfortranarray(A, ">f4")),
    ],
    ids=lambda contents: repr(contents)[:30],
)
def test_notations(read, contents):
    assert read(contents) == MatrixGame(A)


@pytest.mark.parametrize(
    "printer", [str, sympy.latex, sympy.mathematica_code, sympy.octave_code, sympy.julia_code]
)
def test_fractions_as_sympy_prints_them(read, printer):
    assert read(printer(HALVES)) == MatrixGame(HALVES)


def test_no_number_in_a_matrix_is_a_label(read):
    table = np.arange(80.0).reshape(2, 40)  # which NumPy wraps
    assert read(str(table)) == read(sympy.latex(sympy.Matrix(table), mat_str="pmatrix"))
    assert read(str(table)) == MatrixGame(table)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        (["Go up", "Go down"], ["turn left", "right"]),
        (["Row 1", "Row 2"], ["Col 1", "Col 2"]),
        ([10, 5], [7, 15]),
        (pd.Index([5, 10], name="bid"), ["lo", "hi"]),
        (pd.Index([5, 10], name="bid"), pd.Index([7, 15], name="ask")),
    ],
)
def test_printed_frames(read, rows, columns):
    assert read(str(pd.DataFrame(A, rows, columns))) == MatrixGame(A, rows, columns)


@pytest.mark.parametrize(
    ("contents", "rows", "columns"),
    [
        ('"","9","5"\n"7",3,-1\n"4",-2,1\n', [7, 4], [9, 5]),
        ('"9" "5"\n"7" 3 -1\n"4" -2 1\n', [7, 4], [9, 5]),
        ("      9  5\n[1,]  3 -1\n[2,] -2  1\n", None, [9, 5]),
        ("     [,1] [,2]\nup      3   -1\ndown   -2    1\n", ["up", "down"], None),
        (",,Bob,Bob\n,,L,R\nAnn,T,3,-1\nAnn,B,-2,1", ["T", "B"], ["L", "R"]),
        (
            "             Player 2\n             L   R\nPlayer 1  T  3  -1\n          B -2   1",
            ["T", "B"],
            ["L", "R"],
        ),
        (
            r"\begin{tabular}{l|rr}\toprule \diagbox{Ann}{Bob} & 9 & 5\\ \midrule $\alpha$ & 3 & -1"
            r"\\ \textbf{R\&D} & -200\% & 1 \\ \bottomrule\end{tabular}",
            ["α", "R&D"],
            [9, 5],
        ),
    ],
)
def test_labels(read, contents, rows, columns):
    assert read(contents) == MatrixGame(A, rows, columns)


@pytest.mark.parametrize(
    "contents",
    [
        "     C     D\nC  3, 3  0, 5\nD  5, 0  1, 1",
        '"C" "D"\n"C" 3, 3 0, 5\n"D" 5, 0 1, 1',
        ",C,,D,\nC,3,3,0,5\nD,5,0,1,1",
        r"\begin{game}{2}{2}[Ann][Bob] & $C$ & $D$\\ "
        r"$C$ &$3,3$ &$0,5$\\ $D$ &$5,0$ &$1,1$\end{game}",
        r"""\begin{table}\begin{tabular}{cc|c|c|}
        & \multicolumn{1}{c}{} & \multicolumn{2}{c}{Player $Y$}\\
        & \multicolumn{1}{c}{} & \multicolumn{1}{c}{$C$} & \multicolumn{1}{c}{$D$} \\\cline{3-4}
        \multirow{2}*{Player $X$} & $C$ & $(3,3)$ & $(0,\underline{5})$ \\\cline{3-4}
        & $D$ & $(5^*,0)$ & $(\tfrac{2}{2},1)$ \\\cline{3-4}
        \end{tabular}\caption{A dilemma}\end{table}""",
    ],
)
def test_pairs(read, contents):
    assert read(contents) == DILEMMA


def test_aligned_pairs_and_a_caption(read):
    aligned = (
        "      X             Y             Z\n"
        "   X  0.722, 0.278  0.722, 0.278  0.800, 0.200\n"
        "   Y  0.750, 0.250  0.780, 0.220  0.875, 0.125\n"
        "   Z  0.286, 0.714  0.200, 0.800  1.000, 0.000\n"
    )
    assert exact.solve(read(aligned)).payoffs == (F(3, 4), F(1, 4))
    pennies = "Heads\tTails\nHeads\t+1, −1\t−1, +1\nTails\t−1, +1\t+1, −1\nMatching pennies\n"
    with pytest.warns(InputWarning, match="skipped as text: 'Matching pennies'"):
        assert read(pennies).payoffs == ((1, -1), (-1, 1))


def test_a_wide_table_of_pairs_is_not_matlab(read):
    assert read((";".join(["3, 1", "0, 2"] * 60) + "\n") * 2).shape == (2, 120)


def test_merged_headings(read):
    sheet = (book := openpyxl.Workbook()).active
    for row in (
        [None, None, "Bob"],
        [None, None, "L", "R"],
        ["Ann", "T", 3, -1],
        [None, "B", -2, 1],
    ):
        sheet.append(row)
    sheet.merge_cells("C1:D1")
    sheet.merge_cells("A3:A4")
    book.save(file := io.BytesIO())
    assert read(file.getvalue()) == MatrixGame(A, ["T", "B"], ["L", "R"])


CHART = [[5, F(9, 2), 6], [F(11, 2), 5, 4], [4, 6, 5]]
FRAME = pd.DataFrame(CHART, list("abc"), list("abc"), float).mask(np.eye(3, dtype=bool))


@pytest.mark.parametrize(
    "source",
    [
        "Fighter,ASH,BRK,COR,,\nAsh,,4.5,6,,\nBrook,5.5,,4,,\nCoral,4,6,,,\n,,,,,\n",
        ";4,5;6\n5,5;;4\n4;6;",
        "x 4.5 6\n5.5 x 4\n4 6 x",
        "| |a|b|c|\n|-|-|-|-|\n|a|—|4.5|6|\n|b|5.5|—|4|\n|c|4|6|—|",
        r"\begin{tabular}{cccc} &a&b&c\\ a&--&4.5&6\\ b&5.5&--&4\\ c&4&6&--\end{tabular}",
        "[[null, 4.5, 6], [5.5, null, 4], [4, 6, null]]",
        str(FRAME),
        FRAME.to_string(na_rep=""),
        FRAME,
        FRAME.to_numpy(),
    ],
    ids=lambda source: repr(source)[:20],
)
def test_matchup_charts(read, source):
    load = read if isinstance(source, str) else exact.load
    solution = exact.solve(load(source))
    assert solution.game.payoffs == MatrixGame(CHART).payoffs and solution.value == 5
    assert load(source, diagonal="1/2").payoffs[2] == (4, 6, F(1, 2))


def test_a_diagonal_for_pairs_or_for_some_cells(read):
    assert read("-,(0, 5)\n(5, 0),-", diagonal=1).column_payoffs == ((1, 5), (0, 1))
    assert read("7,2\n3,", diagonal=1).payoffs == ((7, 2), (3, 1))


def zipped(name, contents):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, contents)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (",a,b,c\na,,1,2\nb,3,,4\nc,5,6,", "no common total.* --diagonal V"),
        (",a,b\na,-,3\nb,1,-", "--diagonal V"),
        ("-,(0, 5)\n(5, 0),-", "--diagonal V"),
        (",a,b,c\na,5,4,6\nb,6,,4\nc,4,6,5", "row 3, column 3: the cell is empty"),
        (",Go up,Go down\nGo up,1,2\nGo down", "row 3, column 2: the cell is empty or missing"),
        (r"\frac{1}{2}\begin{pmatrix}1&2\\3&4\end{pmatrix}", "a factor, a sign or a power"),
        (r"B = -\left[\begin{matrix}1&2\\3&4\end{matrix}\right]", "a factor, a sign or a power"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}^\top", "a factor, a sign or a power"),
        (r"\begin{pmatrix}\pi&\pi\\3&4\end{pmatrix}", "row 1, column 1: 'π' is not a number"),
        (r"\begin{pmatrix}1&2\\3&\frac{1+2}{3}\end{pmatrix}", "row 2, column 2: .* not a number"),
        (r"\begin{pmatrix}1&2\\3&\frac{1}{2}3\end{pmatrix}", "row 2, column 2: .* not a number"),
        (r"\begin{pmatrix}1&2\end{pmatrix}" * 2, "a second table"),
        (r"\begin{pmatrix}1&2", "never ended"),
        ("[3 -1; -2 1]'", "line 1, column 13: there is more after the matrix"),
        ("A = [1 2; 3 4]\nA = [1 2; 3 4]", "line 2, column 1: there is more"),
        ("[3 - 1; 2 - 1]", "'-' is not a number"),
        ("[1,,2; 3,,4]", "line 1, column 4: an entry is missing"),
        (str(np.zeros((50, 50))), "left part of it out"),
        (str(pd.DataFrame(np.zeros((99, 3)))), "left part of it out"),
        (
            ' [,1]\n[1,] 1\n [ reached getOption("max.print") -- omitted 9 rows ]',
            "left part of it out",
        ),
        (str(pd.DataFrame(np.zeros((2, 99)), ["a", "b"])), "left part of it out"),
        (npy(np.array([[F(1, 3)]])), "pickled objects"),
        (npy(np.array(A))[:-1], "cut short"),
        (npy(np.arange(3)), r"shape \(3,\) is no table"),
        (zipped("arr_0.npy", ""), r"\.npz.*numpy\.save"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), r"\.ods.*\.xlsx"),
        ('<gte version="0.1">\n  <players>', "Game Theory Explorer's XML.*lrsnash"),
        ('<?xml version="1.0"?>\n<gambit:document>', "Gambit workbook"),
        (b"MATLAB 5.0 MAT-file, Platform", "writematrix"),
        ('row = { variable = "x", range = ["0", "1"] }\npayoff = "x"', "lacks the key 'kind'"),
    ],
    ids=lambda part: repr(part)[:20],
)
def test_refusals(read, contents, message):
    with pytest.raises(InputError, match=message):
        read(contents)


def test_information_sets_without_names(read):
    game = read(
        'EFG 2 R "" { "One" "Two" } ""\n'
        'c "draw" 1 { "rare" 1/52 "common" 51/52 } 0\n'
        'p "a" 1 1 { "quit" "offer" } 0 t "" 1 "" { 0, 0 }\n'
        'p "b" 2 1 { "say rare" "say common" } 0 t "" 2 "" { -1000, 1000 } t "" 3 "" { 0, 0 }\n'
        'p "c" 1 2 { "quit" "offer" } 0 t "" 4 "" { 0, 0 }\n'
        'p "d" 2 1 { "say rare" "say common" } 0 t "" 5 "" { 0, 0 } t "" 6 "" { -1000, 1000 }\n'
    )
    assert exact.solve(game).value == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_accent_counts_wherever_it_stands(read, encoding):
    text = "MZ,1,-2\n" + " " * 300_000 + "\ncafé,3,4"  # MZ also starts a Windows program
    assert read(text.encode(encoding)).row_labels == ("MZ", "café")
