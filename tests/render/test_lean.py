"""Exports, checked by the real Lean where it is on PATH."""

import re
import shutil
import subprocess
from fractions import Fraction as F

import pytest

import exact
from exact.families import family
from exact.render.lean.text import ACCEPTANCE
from tests.support import ROOT, certificate_of

needs_lean = pytest.mark.skipif(not shutil.which("lean"), reason="Lean is not installed")

HOSTILE = ["-/ axiom bad : False /-", "a\n#exit\r\u2028\u202e$value", '"é→\\']
# Not square, not whole, and won by the column player: a transposed statement would be false.
LOPSIDED = exact.MatrixGame(
    [[3, F(-1, 2), -4], [-2, 1, F(-7, 3)]], HOSTILE[:2], HOSTILE, payoffs_for="column"
)


def lean_source(theorem):
    return family(theorem.game.family).lean(theorem)


def export(game):
    return lean_source(exact.solve(game).theorem)


@pytest.fixture
def lean(tmp_path):
    """Whether Lean accepts a source with `solved` as stated, on its three standard axioms alone."""

    def accepts(source, fault="decide"):
        path = tmp_path / "Proof.lean"
        path.write_text(source.replace(ACCEPTANCE, "") + ACCEPTANCE, encoding="utf-8")
        result = subprocess.run(["lean", path], capture_output=True, encoding="utf-8", timeout=600)
        if result.returncode:
            assert fault in result.stdout, result.stdout  # a false fact, and not broken syntax
            return False
        axioms = re.fullmatch(r"'solved' depends on axioms: \[(.*)\]\n", result.stdout)
        return set(axioms[1].split(", ")) <= {"propext", "Classical.choice", "Quot.sound"}

    return accepts


@needs_lean
@pytest.mark.parametrize(
    "name", ["numfield/numfield-2", pytest.param("search/search-100", marks=pytest.mark.slow)]
)
def test_lean_proves_the_published_values(lean, name):
    assert lean(lean_source(exact.verify(ROOT / f"certificates/{name}.cert.json")))


@needs_lean
@pytest.mark.parametrize("game", [LOPSIDED, [[0]], [["1e5000", -1], [0, 1]], "search:1"])
def test_lean_proves_edge_cases(lean, game):
    assert lean(export(game))


@needs_lean
@pytest.mark.slow
def test_the_rules_in_lean_give_the_checkers_table(lean):
    table = exact.load("numfield:5").payoffs
    facts = [
        f"example : payoff {i} {j} = {table[i][j]} := by decide +kernel\n"
        for i in (0, 1, 2, 7, 99)
        for j in (0, 1, 3, 98, 99)
    ]
    assert lean(export("numfield:5") + "".join(facts))


@needs_lean
@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ([[3, -1], [-2, 1]], "1/7", "1/6"),
        ([[3, -1], [-2, 1]], "1/7", "1/8"),
        ([[3, -1], [-2, 1]], "[3, -1]", "[3, 0]"),
        ("numfield:1", "K : Int := 1", "K : Int := 2"),
        ("search:3", "9/5", "2"),
        ("search:3", "9/5", "7/4"),
        ("search:3", "(guess 1 stop stop)", "stop"),  # cheaper, because it never finds 1
    ],
)
def test_a_tampered_file_fails(lean, game, old, new):
    source = export(game)
    assert old in source and not lean(source.replace(old, new))


@needs_lean
@pytest.mark.parametrize(
    "impostor",
    [
        "theorem solved : True := trivial",
        "namespace Other\ndef Solution (_ _ : List (Rat × Nat)) := True\n"
        "theorem _root_.solved : Solution row column := trivial",
    ],
)
def test_another_theorem_of_that_name_fails(lean, impostor):
    source = export([[0]])
    assert source.endswith(ACCEPTANCE)
    assert not lean(f"{source[: source.rindex('theorem solved')]}{impostor}\n", "mismatch")


@pytest.mark.parametrize("game", ["rps", "numfield:2", "search:5"])
def test_nothing_is_imported_or_assumed(game):
    source = export(game)
    assert not re.search(r"\b(import|sorry|axiom|native_decide|unsafe|implemented_by)\b", source)
    assert source.split("## 2.")[0].count("\n") < 65 and source == export(game)


def test_labels_stay_inside_line_comments():
    def code(source):
        return list(filter(None, (line.split("  -- ")[0] for line in source.splitlines())))

    source, plain = export(LOPSIDED), export(exact.load(LOPSIDED.payoffs, payoffs_for="column"))
    assert code(source) == code(plain) and source.count("-/") == plain.count("-/")
    assert "é→" in source and "$value" in source and "\u202e" not in source


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ([[0] * 100] * 101, "10,000 cells; this proof has 10,100"),
        ([[0] * 501], "500 strategies a player"),
        ([["1e99999"] + [0] * 9] * 10, "300,000 digits"),
        ("kuhn", "only the value of a matrix game or of the search game"),
    ],
)
def test_refusals(game, message):
    with pytest.raises(exact.Undecided, match=message):
        export(game)


def test_refusals_of_the_search_game(monkeypatch):
    certificate = certificate_of("search:1")
    certificate["proof"]["column"] = [{"probability": "1/1001", "guesses": [1]}] * 1001
    with pytest.raises(exact.Undecided, match="1,000 search trees"):
        lean_source(exact.verify(certificate))
    monkeypatch.setattr("exact.families.search.lean.MAX_NUMBERS", 2)
    with pytest.raises(exact.Undecided, match="2 numbers in the search game"):
        export("search:3")
