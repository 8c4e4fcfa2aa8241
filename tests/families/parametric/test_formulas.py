import random
from fractions import Fraction as F

import pytest
import sympy
from sympy import Rational, oo, sqrt

import exact
from exact import Chance, Decision, GameTree
from exact.check.numbers.algebraic import Root
from tests.support import ROOT

t = sympy.Symbol("t")
KUHN = ROOT / "certificates/kuhn/kuhn-bet.efg"
ENDGAME = [["4*t - 2", "1"], ["3*t - 1", "2*t - 1"]]


def same(a, b):
    return sympy.cancel(a - b) == 0


@pytest.mark.parametrize(
    ("game", "span", "pieces"),
    [
        ([["t", "0"], ["0", "1 - t"]], "0..1", [(t * (1 - t), 1)]),
        (ENDGAME, "0..1", [((8 * t - 3) / 3, Rational(3, 4)), (1, 1)]),
        ([["0", "(t**2 - 2)**2"], ["-(t**2 - 2)**2", "1"]], "0..2", [(0, 2)]),
        ([["t^2"], ["2"]], "-inf..inf", [(t**2, -sqrt(2)), (2, sqrt(2)), (t**2, oo)]),
        ([["1/(t - 2)", "-3/4"]], "-inf..1", [(Rational(-3, 4), Rational(2, 3)), (1 / (t - 2), 1)]),
        (KUHN, "0..inf", [(-(t**2) / (6 * t + 12), 1), (t * (t - 2) / (6 * t + 12), 2), (0, oo)]),
    ],
)
def test_known_formulas(game, span, pieces):
    solution = exact.solve(game, parameter=f"t={span}")
    assert [piece["range"][1] for piece in solution.pieces] == [end for _, end in pieces]
    assert all(same(p["value"], v) for p, (v, _) in zip(solution.pieces, pieces, strict=True))


@pytest.mark.parametrize(
    ("cell", "span", "greatest", "least"),
    [
        ("t - t^3", "0..1", (2 * sqrt(3) / 9, [sqrt(3) / 3]), (0, [0, 1])),
        ("t^2 - t^4", "-inf..inf", (F(1, 4), [-sqrt(2) / 2, sqrt(2) / 2]), (-oo, [-oo, oo])),
        ("t/(t + 1)", "0..inf", (1, [oo]), (0, [0])),
        ("t^3", "-inf..inf", (oo, [oo]), (-oo, [-oo])),
    ],
)
def test_extremes(cell, span, greatest, least):
    solution = exact.solve([[cell]], parameter=f"t={span}")
    for found, (value, points) in ((solution.greatest, greatest), (solution.least, least)):
        assert found == {"value": value, "at": [(point, point) for point in points]}


def random_table(r):
    spread = r.choice([1, 1, 9])  # small entries make degenerate games
    shapes = ["{} + {}*t", "{} + {}*t", "{}*t^2 + {}", "({} + {}*t)/(t^2 + 1)", "{}"]
    height, width, shapes = r.randint(1, 4), r.randint(1, 4), shapes[: r.randint(1, 5)]

    def cell():
        return r.choice(shapes).format(r.randint(-spread, spread), r.randint(1, spread))

    table = [[cell() for _ in range(width)] for _ in range(height)]
    table[0][0] = "1 - t"
    return table, r.choice(["-2..2", "0..inf", "-inf..inf"]), r.choice(["row", "column"])


def random_tree(r):
    def after(card, move):
        ends = {reply: r.randint(-2, 2) + r.choice([-1, 1]) * t for reply in "xy"}
        return Decision(
            1, move, ends | {"z": Decision(0, card + move, {"u": r.randint(-2, 2), "v": t})}
        )

    first, second = (Decision(0, card, {m: after(card, m) for m in "ab"}) for card in "LH")
    chance = r.choice([t, t**2, 1 / (1 + t), (2 * t - 1) ** 2, F(1, 3)])
    return GameTree(Chance([(chance, first), (1 - chance, second)])), "0..1", None


def compare_with_plain_solutions(seed):
    game, span, side = (random_table if seed % 3 else random_tree)(random.Random(seed))
    solution = exact.solve(game, parameter=f"t={span}", payoffs_for=side)
    facts, shown = solution.theorem.facts, solution.to_json()
    cells = [(piece, cell) for piece in facts.pieces for cell, _ in piece.cells]
    for (piece, cell), strategies in zip(cells, shown["strategies"], strict=True):
        formula = shown["pieces"][facts.pieces.index(piece)]["value"]
        for at in (x for x in (cell.low, cell.inside, cell.high) if isinstance(x, F)):

            def number(node, at=at):
                if isinstance(node, dict):
                    return {key: number(part) for key, part in node.items()}
                if isinstance(node, list):
                    return list(map(number, node))
                return sympy.sympify(node, {"t": Rational(at)})

            plain = exact.load(game, parameter=f"t={at}", payoffs_for=side)
            value = exact.solve(plain).value
            assert number(formula) == value
            for player in ("row", "column"):
                assert (
                    exact.best_reply(plain, **{player: number(strategies[player])}).value == value
                )
            for extreme, sign in zip(facts.extremes.values(), (1, -1), strict=True):
                level = (
                    extreme.value.narrowed(20).low
                    if isinstance(extreme.value, Root)
                    else extreme.value
                )
                assert isinstance(level, str) or sign * (level - value) > -F(1, 10**9)


@pytest.mark.parametrize("seed", range(9))
def test_formulas_agree_with_plain_solutions(seed):
    compare_with_plain_solutions(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9, 150))
def test_formulas_agree_with_many_more(seed):
    compare_with_plain_solutions(seed)


def test_python_results_use_the_callers_symbol():
    p = sympy.Symbol("p", positive=True)
    solution = exact.solve(sympy.Matrix([[p, 0], [0, 1 - p]]), parameter="p=0..1")
    assert same(solution.value, p * (1 - p))
    assert solution.strategies == (solution.row, solution.column) == ((1 - p, p), (1 - p, p))
    with pytest.raises(exact.InputError, match="depend on the parameter"):
        solution.sample()
    assert exact.solve(ENDGAME, parameter="t=0..1").value.subs(t, Rational(1, 2)) == F(1, 3)
    assert exact.solve(KUHN, parameter="t=0..2").column["Q bet"]["call"].subs(t, 1) == F(1, 3)


def test_a_certificate_is_bound_to_its_game_and_range(tmp_path):
    exact.solve(ENDGAME, parameter="t=0..1").save(path := tmp_path / "a.cert.json")
    assert "up to 3/4" in str(exact.verify(path, game=ENDGAME, parameter="t=0..1"))
    for game, parameter in ((ENDGAME, "t=0..2"), (ENDGAME[::-1], "t=0..1"), (ENDGAME, "t=1")):
        with pytest.raises(exact.Rejected, match="another game"):
            exact.verify(path, game=game, parameter=parameter)


def test_the_report_has_both_plots(tmp_path):
    exact.export(exact.solve(KUHN, parameter="t=0..inf"), tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "The value against t" in page
    assert "Optimal strategies against t" in page


@pytest.mark.parametrize(
    ("claim", "verdict", "holds"),
    [
        ({"value": "(8t - 3)/3"}, "refuted", [("0", "3/4", "[]")]),
        ({"value": "t - 1/6"}, "refuted", [("1/2", "1/2", "[]")]),
        (
            {"value": "(8t - 3)(2t - 1)/(6t - 3)"},
            "refuted",
            [("0", "1/2", "[)"), ("1/2", "3/4", "(]")],
        ),
        ({"value": 7}, "refuted", []),
        ({"value": "2.67t - 1"}, "refuted", None),
        ({"row": "1, 0"}, "refuted", [("3/4", "1", "[]")]),
        ({"row": ["t/(3 - 3t)", (3 - 4 * t) / (3 - 3 * t)]}, "refuted", [("0", "3/4", "[]")]),
        ({"column": "1=2/3, 2=t"}, "refuted", [("1/3", "1/3", "[]")]),
    ],
)
def test_where_a_printed_formula_holds(claim, verdict, holds):
    (found,) = exact.audit(ENDGAME, parameter="t=0..1", **claim).to_json()["claims"]
    assert found["verdict"] == verdict
    assert holds is None or [(*each["range"], each["ends"]) for each in found["holds"]] == holds


def test_a_formula_may_hold_at_one_irrational_point():
    (claim,) = exact.audit([["t^2"]], parameter="t=0..inf", value=2)
    assert "only for t = √2" in claim.explanation


def test_a_legal_family_stops_being_optimal():
    game = [[1, 0], [0, 1], [F(1, 2), F(1, 2)]]
    assert exact.audit(game, parameter="a=0..1/2", row="a, a, 1 - 2a")
    (claim,) = exact.audit(game, parameter="a=0..1/2", row="a, a^2, 1 - a - a^2")
    assert "only for a = 0." in claim.explanation


def test_kuhns_family():
    audit = exact.audit(KUHN.with_name("kuhn.claims.toml"))
    assert [claim.verdict for claim in audit] == ["proved"] * 4 + ["refuted"]
    assert "only for 0 ≤ a ≤ 1/3" in audit.claims[-1].explanation
