"""Textbook models, whose cases and equilibria are known."""

import json
import re
from fractions import Fraction as F
from random import Random

import pytest
import sympy

import exact
from exact import InputError, Undecided
from tests.families.symbolic.models import MODELS, formula, load

LARGE = ("any 2x2", "attack-defend 3 general", "all-pay 3 bids", "hawk-dove-bourgeois")
TABLES = [
    pytest.param(name, marks=[pytest.mark.slow] if name in LARGE else [])
    for name, model in MODELS.items()
    if "table" in model
]
V, C, a, b, c, p, q = sympy.symbols("V C a b c p q")
MIXED = {"row": "V/C, 1 - V/C", "column": "V/C, 1 - V/C"}
DIAGONAL = [[a, 0], [0, b]]


@pytest.mark.parametrize("name", MODELS)
def test_few_cases(name):
    assert 1 <= len(exact.solve(load(name)).to_json()["cases"]) <= MODELS[name]["cases"]


@pytest.mark.parametrize("name", TABLES)
def test_every_equilibrium_and_its_condition(name):
    game, random = load(name), Random(0)
    listed = [x for x in exact.equilibria(game).to_json()["equilibria"] if not x["on_ties"]]
    found = {
        tuple(sympy.cancel(formula(p)) for own in x["strategies"] for p in own): x for x in listed
    }
    assert len(found) == len(MODELS[name]["equilibria"])
    if "=" in MODELS[name]["assume"]:  # the same formulas may then be written in other ways
        return
    draws = (
        {x: F(random.randint(-300, 900), 101) for x in game.assumptions.names} for _ in range(400)
    )
    points = [x for x in draws if all(each.holds_at(x) for each in game.assumptions.conditions)][:3]
    for known in MODELS[name]["equilibria"]:
        when = found[tuple(sympy.cancel(formula(p)) for p in known["row"] + known["column"])][
            "when"
        ]
        for point in points:
            at = {sympy.Symbol(x): sympy.Rational(number) for x, number in point.items()}
            parts = (
                part.split(" and ")
                for part in known["when"].replace("always", "1 >= 0").split(" or ")
            )
            expected = any(all(sympy.S(formula(x)).subs(at) for x in part) for part in parts)
            assert bool(sympy.S(formula(when)).subs(at)) == expected


def test_results_are_factored_in_the_users_symbols():
    prize, cost = sympy.symbols("V C", positive=True)
    table = [[(prize - cost) / 2, prize], [0, prize / 2]]
    *_, mixed = exact.equilibria(table, symmetric=True, assume=prize < cost)
    assert mixed.when == sympy.true
    assert mixed.row == (prize / cost, (cost - prize) / cost)
    assert mixed.payoffs[0] == prize * (cost - prize) / (2 * cost)


def test_a_solution_joins_its_cases():
    solution = exact.solve(DIAGONAL, assume="a > 0, b > -1")
    assert len(solution.cases) == 2
    assert [solution.value.subs({a: 1, b: x}) for x in (1, -F(1, 2))] == [F(1, 2), 0]
    assert solution.row[0].subs({a: 1, b: 3}) == F(3, 4)
    with pytest.raises(InputError, match="depend on the parameter"):
        solution.sample()


def test_a_range_suits_a_game_that_is_not_zero_sum():
    game = [[("t", 1), (0, 0)], [(1, 0), (1, 1)], [(0, 0), (0, 0)]]
    assert sorted(map(str, (x.when for x in exact.equilibria(game, parameter="t=0..3")))) == [
        "Eq(t, 1)",
        "True",
        "t > 1",
        "t >= 1",
    ]


def test_beliefs_are_formulas():
    cases = exact.solve(load("beer-quiche"), concept="sequential").cases
    assert (p, 1 - p) in [held for case in cases for held in case["beliefs"][1].values()]


def test_a_pure_solution_is_a_list_where_there_may_be_none():
    result = exact.solve(load("inspection"), concept="pure").to_json()
    assert [each["when"] for each in result["equilibria"]] == ["w <= h"]


@pytest.mark.parametrize(
    ("claim", "verdict", "words"),
    [
        (MIXED, "refuted", "an equilibrium only when V ≤ C. At V = 2, C = 1, the probability"),
        ({**MIXED, "assume": "V <= C"}, "proved", "for all the numbers assumed"),
        ({"row": "Hawk", "column": "Hawk"}, "refuted", "only when V ≥ C.* by playing 'Dove'"),
        ({"row": "Dove", "column": "Dove"}, "refuted", "for none of the numbers"),
        ({"row": "Hawk=V/C", "partial": True}, "refuted", "part of an equilibrium only when V ≤ C"),
        ({"row": "uniform", "column": "uniform"}, "refuted", r"only when 2\*V = C"),
        ({"value": "V, 0"}, "refuted", "payoffs of an equilibrium only when V ≤ C"),
        ({**MIXED, "value": "V(C - V)/(2C)", "assume": "V < C"}, "proved", "with these payoffs"),
        ({"row": "0.33, 0.67", "assume": "C = 3V"}, "rounded", "to the printed digits"),
        ({"row": "0.35, 0.65", "assume": "C = 3V"}, "refuted", "for none"),
        ({"row": "0.5, 0.5", "assume": "C = 2V"}, "proved", "for all"),
        ({"row": "Hawk", "column": "Hawk", "concept": "pure", "assume": "V > C"}, "proved", "pure"),
        ({"row": "(V - 1)/(V - 1), 0", "column": "Hawk", "assume": "V > C"}, "refuted", "V ≠ 1"),
    ],
)
def test_claims_about_hawk_dove(claim, verdict, words):
    (found,) = exact.audit("hawk-dove", **claim)
    assert found.verdict == verdict
    assert re.search(words, found.explanation)


def test_a_refutation_has_numbers_and_a_condition():
    audit = exact.audit("hawk-dove", **MIXED)
    (found,), (spelled,) = audit, audit.to_json()["claims"]
    assert found.when == (V <= C) and found.at["V"] > found.at["C"] > 0
    assert spelled["when"] == "V <= C" and spelled["at"] == {x: str(n) for x, n in found.at.items()}


@pytest.mark.parametrize(
    ("options", "value", "verdict"),
    [
        ({"assume": "t > 0"}, "0.333t", "rounded"),
        ({"assume": "t > 0"}, "0.335t", "refuted"),
        ({"parameter": "t=1..2"}, "0.333t", "rounded"),
        ({"parameter": "t=1..2"}, 0.333 * sympy.Symbol("t"), "rounded"),
        ({"parameter": "t=1..2"}, "99.5", "refuted"),
    ],
)
def test_decimals_count_as_rounded(options, value, verdict):
    (found,) = exact.audit([["t", 0], [0, "t/2"]], value=value, **options)
    assert found.verdict == verdict


def test_a_zero_sum_games_claims_stand_alone():
    audit = exact.audit(DIAGONAL, assume="a > 0, b > 0", value="ab/(a + b)", column="1/2, 1/2")
    assert [(x.verdict, x.when) for x in audit] == [("refuted", sympy.Eq(a, b)), ("proved", None)]


def test_an_equation_defines_a_helper():
    def volunteer(own, others):
        return b - c if own == "act" else b * int("act" in others)

    game = exact.StrategicGame.symmetric(3, ["act", "wait"], volunteer)
    assume = "0 < c < b, b*q^2 = c, q > 0"
    assert exact.audit(game, assume=assume, strategies=["1 - q, q"] * 3, value=["b - c"] * 3)
    assert not exact.audit(game, assume=assume, strategies=["q, 1 - q"] * 3)


@pytest.mark.parametrize(
    ("beliefs", "when"),
    [
        ("", "(b <= d) & (p >= 1/2)"),
        ('beliefs = { beer = ["p", "1 - p"] }', "(b <= d) & Eq(p, 1/2)"),
    ],
)
def test_pooling_on_quiche(tmp_path, beliefs, when):
    (tmp_path / "game.efg").write_text(
        'EFG 2 R "" { "Sender" "Receiver" }\nc "" 1 "" { "strong" p "weak" 1-p } 0\n'
        + "".join(
            f'p "" 1 {k} "{kind}" {{ "beer" "quiche" }} 0\n'
            + "".join(
                f'p "" 2 {j} "{meal}" {{ "duel" "not" }} 0\n'
                f't "" {4 * k + 2 * j} "" {{ {int(j == k)}*b, {2 * k - 3} }}\n'
                f't "" {4 * k + 2 * j + 1} "" {{ d+{int(j == k)}*b, 0 }}\n'
                for j, meal in enumerate(["beer", "quiche"], 1)
            )
            for k, kind in enumerate(["strong", "weak"], 1)
        )
    )
    (path := tmp_path / "a.claims.toml").write_text(
        '[[claim]]\nname = "pooling"\ngame = "game.efg"\nassume = "0 < p < 1, b > 0, d > 0"\n'
        'concept = "sequential"\nrow = "strong:quiche, weak:quiche"\n'
        f'column = "beer:duel, quiche:not"\n{beliefs}\n'
    )
    (found,) = exact.audit(path)
    assert (found.verdict, found.when) == ("refuted", formula(when))


def test_a_helper_may_be_irrational_throughout():
    game, mix = [[(a, 0), (0, 1)], [(0, a), (1, 0)]], "1/(1 + a), a/(1 + a)"
    assert exact.audit(game, assume="a^2 = 2, a > 0", row="2 - a, a - 1", column=mix)
    (found,) = exact.audit(
        [[(a**2, 1)], [(2, 0)]], assume="a > 0", strategies=["(a^2 - 2)/(a^2 - 2), 0", "1"]
    )
    assert found.verdict == "refuted" and found.when == (a**2 > 2)


def test_reply_payoff_and_dominance():
    replies = exact.best_reply("hawk-dove", row="Hawk").cases
    assert {(x["when"], x["reply"]) for x in replies} == {(V >= C, "Hawk"), (V <= C, "Dove")}
    paid = exact.payoff("hawk-dove", "p, 1 - p", "Dove", assume="0 <= p <= 1").payoffs
    assert list(map(sympy.expand, paid)) == [V * p / 2 + V / 2, V / 2 - V * p / 2]
    assert exact.dominance(load("prisoners")).remaining == ((1,), (1,))
    with pytest.raises(AttributeError, match="see `cases`"):
        _ = exact.dominance("hawk-dove").remaining


def test_a_mix_that_dominates_is_a_formula():
    result = exact.dominance([[a, 0], [0, b], [1, 1]], assume="a > 1, b > 1, a*b > a + b")
    assert result.removed[0].by == ((0, b / (a + b)), (1, a / (a + b)))


def test_the_terminal_folds_ties_away():
    folded, full = (str(exact.equilibria(load("inspection"), full=x)) for x in (False, True))
    assert "1 more needs a tie" in folded and "w = h" not in folded
    assert "w = h" in full


def test_exports(tmp_path):
    result = exact.equilibria("hawk-dove")
    exact.export(result, tmp_path / "all.tex")
    assert r"$\frac{V (C - V)}{2 C}$" in (tmp_path / "all.tex").read_text()
    exact.export(result, tmp_path / "all.html")
    assert "Where each equilibrium holds" in (tmp_path / "all.html").read_text()
    result.save(tmp_path / "all.cert.json")
    assert exact.verify(tmp_path / "all.cert.json", game="hawk-dove")
    with pytest.raises(exact.Rejected, match="another game"):
        exact.verify(tmp_path / "all.cert.json", game="hawk-dove", assume="V < C")
    assert json.loads((tmp_path / "all.cert.json").read_text())["game"]["symbols"] == ["V", "C"]


def test_what_is_not_answered_in_symbols():
    with pytest.raises(Undecided, match="only for tables of two players"):
        exact.equilibria(load("entry"))
    with pytest.raises(Undecided, match="needs a number for each symbol"):
        exact.solve("hawk-dove", concept="correlated")
    with pytest.raises(Undecided, match="past the limit"):
        exact.equilibria([[a] * 6] * 6, assume="a > 0")
    with pytest.raises(Undecided, match="5,000 cells"):
        exact.solve([[a] * 80] * 80, assume="a > 0")
