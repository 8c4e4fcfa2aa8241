import csv
import io
import re
import shutil
import subprocess
import warnings
from fractions import Fraction
from random import Random
from urllib.parse import unquote

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import exact
from exact import BimatrixGame, Decision, GameTree, InputError, MatrixGame, Undecided
from exact.base.latex_text import escape, untypeset
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.search.interval_graph import interval_graph
from exact.formats.options import ReadOptions
from exact.reading import read_text
from exact.writing import write_game
from tests.random_trees import random_tree

AWKWARD = [
    *["", " a ", "1", "2", "-1", "0.5", "1/2", "4-Mar", "total", "# x", "kind = 1", "NFG 1", "é"],
    *["=1+1", "+x", "-x", "@x", "'=x", "\t=x", "'", 'a"b', "a\\", '\\"', "%41", "a,b;c|d", "a\nb"],
]
labels = st.sampled_from(AWKWARD) | st.text("ab 1,\"'=\\%", max_size=4)
numbers = st.integers(0, 3) | st.fractions(-2, 2, max_denominator=4)


@st.composite
def tables(draw):
    def several(items, size):
        return st.lists(items, min_size=size, max_size=size)

    m, n = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    first = draw(several(several(numbers, n), m))
    names = [draw(st.none() | several(labels, size).filter(any)) for size in (m, n)]
    total = draw(st.sampled_from([0, 0, 3, None]))
    if total is None:
        return two_player_game(first, draw(several(several(numbers, n), m)), *names)
    return two_player_game(first, [[total - entry for entry in row] for row in first], *names)


def test_a_label_does_not_turn_latex_into_toml():
    assert again(MatrixGame([[7]], ["kind = 1"]), "latex").payoffs[0][0] == 7


@pytest.mark.parametrize("blank", ["", " "])
def test_blank_labels_add_no_column_to_latex(blank):
    assert again(MatrixGame([[5, 6], [7, 8]], None, [blank] * 2), "latex").payoffs == (
        (5, 6),
        (7, 8),
    )


def again(game, to):
    return read_text(write_game(game, to), ReadOptions())


@pytest.mark.filterwarnings("error::exact.InputWarning", "ignore:'total' was read")
@given(tables())
def test_tables_read_back(game):
    assert again(game, "csv") == game and again(game, "nfg") == game
    assert write_game(game, "nfg").isascii()


@pytest.mark.filterwarnings("ignore:'total' was read")
@pytest.mark.parametrize("label", AWKWARD[1:])
def test_labels_read_back_and_are_no_formulas(label):
    game = MatrixGame([[1, 2], [3, 4]], [label, "b"], ["c", label])
    assert again(game, "csv") == again(game, "nfg") == game
    top, first, _ = csv.reader(io.StringIO(write_game(game, "csv")))
    assert label == "-1" or not any(re.match(r"\s*[-=+@]|\t", c) for c in (top[2], first[0]))
    tree = GameTree(Decision("row", label, {label: 1, "b": 2}), players=[label, "B"])
    assert again(tree, "efg") == tree


def test_plain_tables_stay_plain_and_doubtful_ones_are_marked():
    assert write_game(MatrixGame([[3, "-1/2"], [5, 1]]), "csv") == "3,-1/2\n5,1\n"
    assert write_game(exact.load("rps"), "csv").startswith(",rock,paper,scissors\nrock,0,-1,1\n")
    game = MatrixGame([[0, 1, 2], [1, "1/2", 0]], payoffs_for="column")
    marked = write_game(game, "csv")
    assert marked == "payoffs for column,,,\n,0,1,2\n,1,1/2,0\n"
    assert read_text(marked.replace(",", ";").replace("1/2", "0,5"), ReadOptions()) == game
    numfield = exact.load("numfield:2")
    assert (
        exact.verify(exact.solve(numfield)._proved.certificate, game=again(numfield, "csv")).value
        == 0
    )


@pytest.mark.filterwarnings("ignore:row 1 was skipped")
@pytest.mark.parametrize(
    "text",
    [
        "Payoffs For Column , a, b\nx, 1, 2\ny, 3, 5",
        "sep=;\npayoffs for column;a;b;\nx;1;2;\ny;3;5;",
        "A title\npayoffs for column,a,b\nx,1,2\n,,\ny,3,5",
        "| payoffs for column | a | b |\n|---|---|---|\n| x | 1 | 2 |\n| y | 3 | 5 |",
    ],
)
def test_the_mark_survives_editing(text):
    game = MatrixGame([[1, 2], [3, 5]], ["x", "y"], ["a", "b"], payoffs_for="column")
    assert read_text(text, ReadOptions()) == game


def test_trees_read_back():
    random = Random(6)
    for game in [exact.load("kuhn"), *(GameTree(random_tree(random)) for _ in range(20))]:
        assert again(game, "efg") == game


@pytest.mark.parametrize("to", ["csv", "nfg", "efg"])
@pytest.mark.parametrize("source", ["kuhn", "search:4", [[3, -1], [-2, 1]]])
def test_conversions_keep_the_value(source, to):
    assert exact.solve(again(exact.load(source), to)).value == exact.solve(source).value


def test_gambits_first_player_is_the_row_player():
    game = MatrixGame([[3, -1], [-2, 1]], payoffs_for="column")
    for to in ("nfg", "efg"):
        assert exact.solve(again(game, to)).value == -exact.solve(game).value


@given(tables(), st.sampled_from(["row", "column"]))
@pytest.mark.filterwarnings("ignore:'total' was read")
def test_latex_reads_back_with_the_same_payoffs(game, side):
    if type(game) is not BimatrixGame:
        game = MatrixGame(game.payoffs, *game.labels, payoffs_for=side)
    written, read = game.document(), again(game, "latex").document()
    assert all(read[key] == written[key] for key in written if "labels" not in key)


GREEK = "".join(map(chr, [*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA)]))


def test_latex_labels_read_back():
    for game in (MatrixGame([[1], [2]], ["αβ Δ", "R&D_1"], ["50%"]), MatrixGame([[1, 2, 3]])):
        assert again(game, "latex") == game
    assert write_game(MatrixGame([[1]], [GREEK + "έ≤x₁"]), "latex").isascii()
    with pytest.warns(exact.InputWarning, match="pdfLaTeX lacks '石'"):
        write_game(MatrixGame([[1]], ["石"]), "latex")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdfLaTeX is not installed")
def test_latex_compiles_unless_it_warned(tmp_path):
    known = [chr(code) for code in range(32, 0x2700) if not untypeset(escape(chr(code)))]
    assert set(GREEK + "éßέ") <= set(known)
    labels = [*AWKWARD, *("".join(known[i : i + 20]) for i in range(0, len(known), 20))]
    table = write_game(MatrixGame([["-1/2"]] * len(labels), labels), "latex")
    page = rf"\documentclass{{article}}\begin{{document}}{table}\end{{document}}"
    (tmp_path / "g.tex").write_text(page, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "g.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    assert result.returncode == 0, result.stdout.decode(errors="replace")


CLASHES = [["2", "1"], ["2", "3", "4"], ["x", "3", "1"]]


@pytest.mark.parametrize("names", CLASHES)
def test_labels_that_gambit_takes_for_its_own(names):
    game = MatrixGame(np.eye(len(names)), names, names)
    assert again(game, "nfg") == game
    gambit = pytest.importorskip("pygambit")
    opened = gambit.read_nfg(io.BytesIO(write_game(game, "nfg").encode()))
    assert [unquote(each.label) for each in next(iter(opened.players)).strategies] == names


def test_mps_warns_of_coefficients_that_solvers_refuse():
    with pytest.warns(exact.InputWarning, match="largest coefficient is 1e20; .* HiGHS"):
        write_game(MatrixGame([["1e-20", 1], [1, 0]]), "mps")
    with warnings.catch_warnings(action="error"):
        write_game(MatrixGame([["1e-14", 1], [1, 0]]), "mps")


def test_latex():
    game = BimatrixGame([["-1/2"], [2]], [[0], [1]], ["[a]\n", r"\input{x}%"], ["$_&^~#<"])
    assert write_game(game, "latex").splitlines()[1:] == [
        r"\begin{tabular}{l|*{1}{c}}",
        r" & \$\_\&\textasciicircum{}\textasciitilde{}\#\textless{} \\",
        r"\hline",
        r"{[}a]  & $-\frac{1}{2}, 0$ \\[0.7ex]",
        r"\textbackslash{}input\{x\}\% & $2, 1$ \\",
        r"\end{tabular}",
    ]


@pytest.mark.parametrize(
    ("game", "to", "error", "reason"),
    [
        (BimatrixGame([[1, 2]], [[1, 1]]), "mps", Undecided, "general-sum game cannot"),
        (interval_graph(2), "csv", Undecided, "kind of game cannot"),
        ("leduc", "nfg", Undecided, "export it to efg or mps"),
        ("search:11", "efg", Undecided, "up to 10 numbers"),
        ("search:101", "mps", Undecided, "limited to 100 numbers"),
        ("rps", "xls", InputError, "not one of"),
    ],
)
def test_refusals(game, to, error, reason):
    with pytest.raises(error, match=reason):
        write_game(exact.load(game), to)


PROGRAMMES = [
    "kuhn",
    "search:7",
    "numfield:3",
    MatrixGame([["1/3", "-1e-30"], ["-2/7", 10**30]]),
    MatrixGame([[3, -1, 0], [-2, 1, 4]], payoffs_for="column"),
    exact.PolytopeGame([[3, -1], [-2, 1]], [["1/2", 1]], ["1/3"], [[1, 1]], ["2/3"]),
]


@pytest.mark.filterwarnings("ignore:scaled to integers")
@pytest.mark.skipif(not shutil.which("esolver"), reason="QSopt_ex is not installed")
@pytest.mark.parametrize("game", PROGRAMMES, ids=str)
def test_qsopt_ex_confirms_the_value(tmp_path, game):
    (tmp_path / "g.mps").write_text(write_game(exact.load(game), "mps"))
    command = ["esolver", "-O", "g.sol", "g.mps"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=60)
    found = re.search(r"OPTIMAL\s+Value = (\S+)", (tmp_path / "g.sol").read_text())
    assert Fraction(found[1]) == exact.solve(game).value


def test_a_floating_point_solver_reads_the_programme(tmp_path):
    from exact.engine.highs import new_model, run

    (tmp_path / "g.mps").write_text(write_game(exact.load("kuhn"), "mps"))
    model = new_model()
    model.readModel(str(tmp_path / "g.mps"))
    assert run(model) and model.getObjectiveValue() == pytest.approx(-1 / 18)


def test_a_code_fence_in_a_label_is_kept():
    game = MatrixGame([[1]], ["a\n```\nb"])
    assert read_text(write_game(game, "csv"), ReadOptions()) == game


def test_csv_refuses_a_label_that_it_could_not_read_back():
    game = MatrixGame([[1]], ["a\0"])
    with pytest.raises(Undecided, match="null character"):
        write_game(game, "csv")
    assert read_text(write_game(game, "nfg"), ReadOptions()) == game
