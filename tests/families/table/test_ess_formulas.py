"""Stable strategies under assumptions, against the same games in numbers."""

import random
from fractions import Fraction
from itertools import product

import pytest
import sympy

import exact

HAWK_DOVE = [["(V-C)/2", "V"], [0, "V/2"]]
BOURGEOIS = [["(V-C)/2", "V", "(3*V-C)/4"], [0, "V/2", "V/4"], ["(V-C)/4", "3*V/4", "V/2"]]
POSITIVE = "V > 0, C > 0"
V, C = sympy.symbols("V C")


def assert_agrees(table, assume, points):
    listed = exact.equilibria(table, concept="ess", assume=assume)
    for point in points:
        at = {sympy.Symbol(name): number for name, number in point.items()}
        numbers = [[Fraction(str(sympy.S(x, point))) for x in row] for row in table]
        wanted = {each.row for each in exact.equilibria(numbers, concept="ess")}
        held = [each.row for each in listed if sympy.S(each.when).subs(at)]
        found = [tuple(Fraction(str(sympy.S(p).subs(at))) for p in row) for row in held]
        assert sorted(found) == sorted(wanted), (table, point)


def grid(names, numbers):
    numbers = list(map(sympy.S, numbers))
    return [dict(zip(names, each, strict=True)) for each in product(numbers, repeat=len(names))]


@pytest.mark.parametrize("table", [HAWK_DOVE, BOURGEOIS, [["1/V", "1/C"], [1, "V/(V+C)"]]])
def test_models_agree_with_their_numbers_on_ties_too(table):
    assert_agrees(table, POSITIVE, grid("VC", ["1/2", 1, 2]))


@pytest.mark.parametrize("seed", range(12))
def test_tied_tables_agree_with_their_numbers(seed):
    rng = random.Random(seed)
    size, entries = 3 + seed % 4 // 3, ["0", "0", "0", "1", "-1", "t", "-t", "t-1"]
    table = [[rng.choice(entries) for _ in range(size)] for _ in range(size)]
    table[1][1] = "t"
    assert_agrees(table, "-3 <= t <= 3", grid("t", [-2, -1, "-1/2", 0, "1/2", 1, 2]))


def test_hawks_make_up_v_over_c():
    found = exact.solve(HAWK_DOVE, concept="ess", assume="0 < V < C")
    assert [case["when"] for case in found.to_json()["cases"]] == ["True"]
    assert found.row[0] == V / C


def test_none_at_any_numbers():
    found = exact.solve([["a", "a"], ["a", "a"]], concept="ess", assume="a > 0")
    assert not found.exists and found.to_json()["equilibria"] == []


def judged(assume, **claimed):
    audit = exact.audit(HAWK_DOVE, concept="ess", assume=assume, **claimed)
    return audit.to_json()["claims"][0]


def test_a_refutation_says_where_it_holds_and_names_a_mutant():
    claim = judged(POSITIVE, row="1,0")
    assert claim["verdict"] == "refuted" and "(2=1) invades" in claim["explanation"]
    assert Fraction(claim["at"]["V"]) < Fraction(claim["at"]["C"])
    assert sympy.S(claim["when"], {"C": C}).canonical == (V >= C).canonical


@pytest.mark.parametrize(
    ("assume", "claimed", "verdict"),
    [
        ("0 < V <= C", {"row": "V/C,1-V/C"}, "proved"),
        (POSITIVE, {"row": "V/C,1-V/C"}, "refuted"),
        ("0 < V < C", {"row": "V/C,1-V/C", "value": "V*(C-V)/(2*C)"}, "proved"),
        ("0 < V < C", {"row": "V/C,1-V/C", "value": "V/2"}, "refuted"),
        ("0 < V < C", {"row": "V/C,1-V/C", "column": "1,0"}, "refuted"),
        ("V > 0, C = 2*V", {"row": "0.5,0.5"}, "proved"),
        ("V > 0, C = 3*V", {"row": "0.33,0.67"}, "undecided"),
    ],
)
def test_every_part_of_a_claim_counts(assume, claimed, verdict):
    assert judged(assume, **claimed)["verdict"] == verdict


def test_a_pair_must_be_symmetric():
    game = exact.BimatrixGame([[V, 0], [0, 1]], [[1, 0], [0, V]])
    with pytest.raises(exact.InputError, match="needs a symmetric game"):
        exact.solve(game, concept="ess", assume="V > 0")
