import base64
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

import exact
from exact import Decision
from exact.families.symbolic import plots as regions
from exact.render import charts, html
from tests import hard_games
from tests.support import ROOT, certificate_of, forged

RELEASED = ROOT / "tests/data/released"
HOSTILE = "<script>$\\x{$&"
DEGENERATE = exact.BimatrixGame(
    [[3, 3], [2, 5], [0, 6]], [[3, 3], [2, 6], [3, 1]], [HOSTILE, "b", "c"]
)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def picture_texts(self):
        pictures = (base64.b64decode(address.partition(",")[2]) for address in self.addresses)
        return ["".join(ElementTree.fromstring(picture).itertext()) for picture in pictures]


def page_of(source, folder):
    exact.export(source, folder / "report.html")
    page = Page((folder / "report.html").read_text(encoding="utf-8"))
    assert "script" not in page.tags and all(a.startswith("data:") for a in page.addresses)
    return page


@pytest.mark.parametrize(
    ("make", "words", "pictures"),
    [
        (lambda: exact.solve("numfield:3"), "5/28", 3),
        (lambda: exact.equilibria("numfield:2"), "17/42", 3),
        (lambda: exact.solve("search:1"), "is 1", 3),
        (lambda: exact.solve("search:100"), "296/51", 3),
        (lambda: exact.solve([[0]]), "is 0", 3),
        (lambda: exact.solve(hard_games.make(hard_games.huge_range, 4)), "digits", 3),
        (lambda: exact.solve("kuhn"), "K check bet", 0),
        (lambda: exact.solve(DEGENERATE), "equilibrium", 3),
        (lambda: exact.equilibria(DEGENERATE), "connected components is 2", 2),
        (lambda: exact.solve("redraw:2"), "0.618", 2),
        (lambda: exact.solve("redraw:3"), "0.691", 2),
    ],
)
def test_each_kind_of_page(tmp_path, make, words, pictures):
    page = page_of(make(), tmp_path)
    assert words in page.text and len(page.picture_texts()) == pictures


def test_each_kind_of_shipped_certificate_has_a_page(tmp_path):
    theorems = {path: exact.verify(path) for path in (ROOT / "certificates").rglob("*.cert.json")}
    for path in {(t.game.family, t.kind): path for path, t in sorted(theorems.items())}.values():
        assert theorems[path].statement in page_of(path, tmp_path).text


@pytest.mark.parametrize(
    ("sample", "words"),
    [
        ("polytope.weight", "Theorem. .* sum to at most 1"),  # it has no strategies to draw
        ("symbolic.equilibrium", r"Hawk\(V - C\)/2, \(V - C\)/2V, 0"),
        ("strategic.profile", "The strategies.*Player 3 .*H1/2"),
        ("symbolic_graph.equilibrium", "Case 1.*shoot.*Case 2.*settle"),
        ("stochastic.digits", "1=1/3, 2=2/3"),
        ("tree.equilibria", "The tree.*Dashed lines.*Equilibria"),
        ("matrix.audit-unused", "A checked verdict.*Verdict. refuted"),
        ("poker.digits", "Verdict. refuted.*Theorem. The value"),
    ],
)
def test_a_page_has_its_parts_in_order(tmp_path, sample, words):
    assert re.search(words, page_of(RELEASED / f"{sample}.cert.json", tmp_path).text, re.DOTALL)


@pytest.mark.slow
def test_each_released_certificate_has_a_page(tmp_path):
    for path in RELEASED.glob("*.cert.json"):
        assert exact.verify(path).statement in page_of(path, tmp_path).text


def test_a_tree_shows_its_irrational_strategies(tmp_path):
    # Nau, Gomez Canovas and Hansen's game, whose only equilibrium is irrational.
    ends = iter(
        [(3, 0, 2), (1, 0, 0), (0, 2, 0), (0, 1, 0), (0, 1, 0), (0, 3, 0), (1, 0, 0), (2, 0, 3)]
    )

    def play(k):
        return Decision(k, "s", {move: play(k + 1) for move in "ab"}) if k < 3 else next(ends)

    page = page_of(exact.solve(exact.GameTree(play(0), players=["A", "B", "C"])), tmp_path)
    assert "svg" in page.tags and page.tags.count("table") == 3


def test_what_is_wide_scrolls_and_stays_legible(tmp_path):
    page_of(exact.solve(exact.MatrixGame([[1, 0], [0, 2]], ["x" * 40, "y"])), tmp_path)
    source = (tmp_path / "report.html").read_text(encoding="utf-8")
    parts = re.findall("(.{18})<(?:table|img)", source)
    assert set(parts) == {'"overflow-x:auto">'} and f'"digits">{"x" * 40}<' in source
    least = [int(width) for width in re.findall("min-width:([0-9]+)px", source)]
    assert len(least) == 4 and min(least) > 350


@pytest.mark.parametrize(("entry", "written"), [(7, 100), (-4321, 0)])
def test_a_heat_map_has_only_numbers_that_fit(entry, written):
    table = exact.solve([[entry] * 10] * 10).theorem.game.table
    _, (axes, _) = charts.panels(2)
    charts.heat_map(axes, table, "abcdefghij", "abcdefghij")
    assert len(axes.texts) == written


def test_a_case_on_the_edge_of_the_assumptions_is_seen():
    solution = exact.dominance([["a", 1], [1, "b"]], weak=True, assume="a >= 1, b >= 1")
    ((_, figure),) = regions.pictures(solution.theorem)
    assert [axes.images[0].get_array().max() for axes in figure.axes] == [2, 2, 2]


def test_each_of_a_few_bars_has_a_name_of_its_own():
    _, (axes,) = charts.panels(1)
    charts.bars(axes, [f"open a shop in {k} of the towns" for k in range(20)], [1] * 20, 0)
    assert len({label.get_text() for label in axes.get_xticklabels()}) == 20


def test_labels_stay_text(tmp_path):
    solution = exact.solve(exact.MatrixGame([[1, 0], [0, 1]], [HOSTILE, "\x00"], ["a", HOSTILE]))
    page = page_of(solution, tmp_path)
    assert HOSTILE in page.text and all(HOSTILE in text for text in page.picture_texts())
    notebook = Page(solution._repr_html_())
    assert HOSTILE in notebook.text and "script" not in notebook.tags


def test_a_forged_certificate_gets_no_page(tmp_path):
    with pytest.raises(exact.Rejected):
        page_of(forged(certificate_of("rps"), {"claim.value": "1"}), tmp_path)
    assert not list(tmp_path.iterdir())


def test_without_matplotlib(cli, monkeypatch):
    monkeypatch.setattr(html, "find_spec", lambda name: None)
    cli("solve", "rps", "-o", "rps.cert.json")
    result = cli("export", "rps.cert.json", "--to", "html", "-o", "rps.html")
    assert result.exit_code == 2 and "plot extra" in result.stderr


def test_an_audit_shows_printed_beside_exact(cli):
    Path("a.claims.toml").write_text(
        f"game = 'search:3'\n[[claim]]\nname = '{HOSTILE}'\nvalue = 1.7"
    )
    assert cli("audit", "a.claims.toml", "--html", "a.html").exit_code == 1
    page = Page(Path("a.html").read_text(encoding="utf-8"))
    assert re.search(f"refuted{re.escape(HOSTILE)}1.79/5", page.text) and "script" not in page.tags


def test_print_gives_the_summary_of_the_terminal(cli):
    assert cli("solve", "rps").stdout == f"{exact.solve('rps')}\n"
    assert cli("audit", "rps", "--value", "0").stdout == f"{exact.audit('rps', value=0)}\n"
