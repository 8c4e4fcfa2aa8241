"""What is printed: games, tables as read, --full, and LaTeX."""

import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import exact
from exact import Chance, Decision
from exact.families.tree.view import natural_order
from exact.render.blocks import probability_listing
from tests.support import ROOT

RELEASED = ROOT / "tests/data/released"
HOSTILE = "<b>$\\x{&%_α"
EFG = """EFG 2 R "" { "Ann" "Bob" }
c "" 1 "" { "x" 1/2 "y" 1/2 } 0
p "late" 1 10 "" { "a" "b" } 0
t "" 1 "" { 1, -1 }
t "" 2 "" { 0, 0 }
p "early" 1 2 "" { "a" "b" } 0
t "" 2
t "" 1
"""


def words(text):
    return " ".join(str(text).split())


def long_table(size=45):
    return np.random.default_rng(0).integers(-99, 99, (size, size)) + 2000 * np.eye(size, dtype=int)


@pytest.mark.parametrize(
    "command",
    ["solve", "solve --all", "reply --row 1,0", "payoff --row x --column a", "audit --row 1,0"],
)
@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ("x,0.5,-1\ny,-2,1.25", "a b x 0.5 -1 y -2 1.25"),
        ("x,1/2,-1\ny,-2,1/3", "a b x 1/2 -1 y -2 1/3"),
        ("x,(3, 3),(0, 5)\ny,(5, 0),(1, 1)", "a b x 3, 3 0, 5 y 5, 0 1, 1"),
    ],
)
def test_the_terminal_shows_what_was_read(cli, command, cells, shown):
    Path("g.csv").write_text(f",a,b\n{cells}\n")
    assert shown in words(cli(*command.split(), "g.csv").stdout)


def test_a_large_table_shows_its_corner():
    table = np.arange(400).reshape(20, 20)
    for shown in map(words, (exact.load(table), exact.solve(table))):
        assert "(the first 5×5 of 20×20) 1 2 3 4 5 ... 1 0 1 2 3 4 ... 2 20 21" in shown
    assert "398 399" in words(exact.solve(table, full=True))


def test_long_fractions_are_decimals_until_full(cli):
    np.savetxt("g.csv", long_table(), "%d", ",")
    solution, plain = exact.solve("g.csv"), cli("solve", "g.csv").stdout
    assert "--simplest" in plain and "--full" in plain and str(solution.row[0]) not in plain
    full = cli("solve", "g.csv", "--full").stdout
    assert not re.search(r"\.\.\.|digits|--full", full)
    assert all(f" {number} " in full for number in (*solution.row, *solution.column))
    assert full == f"{exact.solve('g.csv', full=True)}\n" and f"{solution}\n" == plain


def test_an_audit_in_full_has_the_same_certificates(cli):
    np.savetxt("g.csv", long_table(20), "%d", ",")
    value = exact.solve("g.csv").value
    for folder, flags in (("brief", []), ("full", ["--full"])):
        shown = cli("audit", "g.csv", "--value", value, "-o", folder, *flags).stdout
        assert (str(value) in shown) == bool(flags)
    assert Path("brief/value.cert.json").read_text() == Path("full/value.cert.json").read_text()


def test_full_lists_every_tree_and_every_set():
    solution = exact.solve("search:14", full=True)
    assert all(" ".join(map(str, tree.guesses)) in str(solution) for tree in solution.column)
    game = exact.GameTree(Chance([("1/50", Decision(0, f"s{k}", {"a": 1})) for k in range(50)]))
    assert "and 10 more" in str(exact.solve(game)) and "s49" in str(exact.solve(game, full=True))


def test_a_short_common_denominator_is_shown():
    weights = ["10", "26", "13", "16", "1"]
    listing = probability_listing("", "", [("", Fraction(int(k), 66)) for k in weights])
    assert listing.headings[-1] == "over 66" and [row[-1] for row in listing.rows] == weights


def test_sets_are_in_natural_order_with_the_names_of_nodes(tmp_path):
    names = ["2", "10", "a", "a 9", "A 010", "a 11", "b"]
    assert sorted(names[3:] + names[:3], key=natural_order) == names
    (tmp_path / "g.efg").write_text(EFG)
    solution = exact.solve(tmp_path / "g.efg")
    assert "2 (early) b 10 (late) a" in words(solution) and set(solution.row) == {"2", "10"}
    assert str(solution.game).splitlines() == [
        "chance",
        "├─ x [1/2] → Ann: 10 (late)",
        "│  ├─ a → (1, -1)",
        "│  └─ b → (0, 0)",
        "└─ y [1/2] → Ann: 2 (early)",
        "   ├─ a → (0, 0)",
        "   └─ b → (1, -1)",
    ]


def picture_in(page):
    svg = ElementTree.fromstring(re.search("<svg.*</svg>", page)[0])
    return list(svg.itertext()), sum("stroke-dasharray" in part.attrib for part in svg)


def test_a_small_tree_is_drawn(tmp_path):
    def guess(left, right):
        return Decision("column", HOSTILE, {"l": left, "r": right})

    game = exact.GameTree(Decision("row", "hide", {"L": guess(3, -1), "R": guess(-2, 1)}))
    texts, links = picture_in(game._repr_html_())
    assert texts.count(f"column: {HOSTILE}") == 2 and "(-2, 2)" in texts and links == 1
    exact.export(exact.solve(game), tmp_path / "g.html")
    texts, _ = picture_in((tmp_path / "g.html").read_text(encoding="utf-8"))
    assert {"L [3/7]", "R [4/7]", "l [2/7]", "r [5/7]"} <= set(texts)


def test_a_large_tree_prints_its_start():
    game = exact.load("leduc")
    assert len(str(game).splitlines()) == 151 and str(game).endswith("more nodes")
    assert "<svg" not in game._repr_html_()


def test_latex_of_a_certificate(cli):
    cli("solve", "numfield:2", "-o", "n.json")
    latex = cli("export", "n.json", "--to", "latex").stdout
    assert r"\textbf{Theorem.}" in latex and "--" not in latex and "..." not in latex
    assert cli("export", "-", "--to", "latex", stdin=Path("n.json").read_text()).stdout == latex
    exact.export(solution := exact.solve("numfield:2"), "n.tex")
    assert Path("n.tex").read_text() == cli("export", "numfield:2", "--to", "latex").stdout
    exact.export(solution.theorem, "n.tex")
    assert Path("n.tex").read_text() == latex
    for chance in filter(None, solution.row):
        assert rf"\frac{{{chance.numerator}}}{{{chance.denominator}}}" in latex
    assert "Theorem" not in cli("export", "-", "--to", "latex", stdin="1,2\n3,4\n").stdout


@pytest.mark.parametrize("game", ["kuhn", pytest.param("search:3", marks=pytest.mark.slow)])
def test_a_verdict_is_exported_with_its_solution(cli, game):
    (path,) = exact.audit(game, value="2").save("audit")
    value = exact.solve(game).value
    for to in ("html", "latex"):
        shown = cli("export", path, "--to", to).stdout
        assert "refuted" in shown and "Value:" in shown and str(value) in shown
    assert cli("export", path, "--to", "lean").exit_code == (3 if game == "kuhn" else 0)


@pytest.mark.parametrize("output", ["x.html", "x.lean"])
@pytest.mark.parametrize("game", ["rps", "g.csv", "g.json", "g.efg"])
def test_a_game_is_no_certificate(cli, game, output):
    Path("g.csv").write_text("1,2\n3,4\n")
    Path("g.json").write_text('{"payoffs": [[1, 2], [3, 4]]}')
    Path("g.efg").write_text(EFG)
    result = cli("export", game, "-o", output)
    assert result.exit_code == 2 and f"exact solve {game} -o" in result.stderr
    assert not Path(output).exists()


@pytest.mark.parametrize("output", ["x.html", "x.tex"])
def test_a_damaged_certificate_is_still_rejected(cli, output):
    cli("solve", "rps", "-o", "good")
    for damaged in (Path("good").read_text()[:60], Path("good").read_text().replace("1/3", "1/2")):
        Path("bad").write_text(damaged)
        assert cli("export", "bad", "-o", output).exit_code == 1


def latex_of(source, folder):
    exact.export(source, folder / "out.tex")
    return (folder / "out.tex").read_text(encoding="utf-8")


def wide_game():
    labels = [f"Open a WAREHOUSE in town {k}" for k in range(6)]
    return exact.BimatrixGame(long_table(6), long_table(6), labels, ["x" * 90, *labels[1:]])


def test_latex_keeps_each_case_together(tmp_path):
    latex = latex_of(RELEASED / "symbolic_graph.equilibrium.cert.json", tmp_path)
    assert re.search("Case 1.*shoot.*Case 2.*settle", latex, re.DOTALL)


@pytest.mark.parametrize(
    ("solve", "formula"),
    [
        (lambda: exact.solve("first-price:3"), r"\frac{2 v}{3}"),
        (lambda: exact.solve([["t", 0], [0, 1]], parameter="t=1..2"), r"\frac{t}{t + 1}"),
    ],
)
def test_formulas_are_typeset(tmp_path, solve, formula):
    assert formula in latex_of(solve().theorem, tmp_path)


def test_a_wide_table_continues_with_its_labels(tmp_path):
    latex = latex_of(exact.solve(wide_game()).theorem, tmp_path)
    parts = [part for part in latex.split("\n\n") if part.startswith(r"\textbf{Payoffs to")]
    assert len(parts) > 1 and all("town 0" in part for part in parts)
    assert all(f"{entry}" in "".join(parts) for entry in long_table(6).flat)
    assert r"x\allowbreak{}x" in latex


def test_a_game_that_is_too_wide_says_how_to_shrink_it(tmp_path):
    assert "resizebox" not in latex_of("rps", tmp_path)
    table = [[Fraction(k, 7) for k in range(30)], list(range(30))]
    latex = latex_of(table, tmp_path)
    assert "resizebox" in latex and latex.count("[0.7ex]") == 1
    assert exact.load(tmp_path / "out.tex").payoffs == exact.load(table).payoffs


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdfLaTeX is absent")
def test_latex_compiles_and_fits_the_page(tmp_path):
    labelled = exact.MatrixGame([[1, 0], [0, 2]], [HOSTILE, "[x]"], ["*", "1/2"])
    sources = [labelled, long_table(20), "search:60", "kuhn", "redraw:2", "redraw:3"]
    results = [*map(exact.solve, sources), exact.equilibria("numfield:2")]
    theorems = [result.theorem for result in (*results, exact.solve(wide_game()))]
    theorems += RELEASED.glob("*.cert.json")
    for k, theorem in enumerate(theorems):
        exact.export(theorem, tmp_path / f"{k}.tex")
    body = "".join(rf"\input{{{k}}}\clearpage" for k in range(len(theorems)))
    page = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "all.tex").write_text(page)
    run = subprocess.run(["pdflatex", "-halt-on-error", "all"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0 and b"Overfull" not in run.stdout, run.stdout.decode("latin-1")
