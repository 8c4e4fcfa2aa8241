"""Each proof about signs passes the checker, and each point meets its conditions."""

import json
from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

from exact.base.errors import Undecided
from exact.check.lemmas.conditions import Condition, require_covered
from exact.check.numbers.multivariate import Poly, Ratio, read_ratio
from exact.check.numbers.polynomials import SIGNS
from exact.numbers.conditions import algebra
from exact.numbers.conditions.proving import Counterexample, cover, simplified

x, y, z = map(Poly.symbol, "xyz")
GRID = [Fraction(k, 2) for k in range(-4, 5)]


def conditions(text):
    """Such as "x > 0, y - 1 <= 0"."""
    parts = (part.rsplit(maxsplit=2) for part in text.split(",") if part)
    return [Condition(algebra.from_sympy(sympy.S(p)).top, relation) for p, relation, _ in parts]


def holds(own, point):
    return all(condition.holds_at(point) for condition in own)


def decide(given, alternatives):
    try:
        proof = cover(given, alternatives)
    except Counterexample as found:
        assert holds(given, found.point)
        assert not any(holds(own, found.point) for own in alternatives)
        return False
    require_covered(given, alternatives, json.loads(json.dumps(proof)), "proof")
    return True


@pytest.mark.parametrize(
    ("given", "goal", "truth"),
    [
        ("x > 0, y - x > 0", "x*y > 0, y*(y - x) > 0", True),
        ("", "x^2 - 2*x*y + y^2 >= 0", True),
        ("", "x^2 - x*y + y^2 >= 0", True),
        ("", "x^2 + y^2 + z^2 - x*y - y*z - x*z >= 0", True),
        ("", "x^2 + y^2 > 0", False),
        ("", "x^4 - 3*x^3 + 9 > 0", True),
        ("", "x^4 - 3*x^3 + 8 > 0", False),
        ("x^2 - 2 = 0, x > 0", "1000*x - 1414 > 0, 1000*x - 1415 < 0", True),
        ("x > 0, x - 1 < 0", "x^20 - x^19 + x^2 - x + 1/2 > 0", True),
        ("x > 0, x - 1 < 0, y > 0, y - 1 < 0", "x + y - x*y - 1 < 0, x + y - 2*x*y > 0", True),
        ("x >= 0, x - y <= 0, y - 1 <= 0", "x^3 - x*y^2 + y^4 - y <= 0", True),
        ("x*y^2 - z = 0, z > 0, x - z > 0, y > 0", "y - 1 < 0", True),
        ("x^2 + y^2 - 1 = 0", "x + y - 2 < 0", True),
        ("x > 0, y > 0", "x^3 + y^3 + 1 - 3*x*y >= 0", True),
        ("x - 1000 > 0, x*y - 1 < 0, y > 0", "y - 1/2000 < 0", False),
        ("x != 0, x*y = 0", "y = 0", True),
        ("1 < 0", "x > 0", True),
    ],
)
def test_implications(given, goal, truth):
    assert decide(conditions(given), [conditions(goal)]) == truth


def test_a_point_that_is_only_irrational_is_undecided():
    with pytest.raises(Undecided):
        cover(conditions("x^2 - 2 = 0"), [])


def random_condition(random, symbols, degree):
    terms = [Poly.of(random.randint(-2, 2))]
    for _ in range(random.randint(1, 3)):
        terms.append(Poly.of(random.choice([-2, -1, 1, 1])))
        for _ in range(random.randint(1, degree)):
            terms[-1] *= random.choice(symbols)
    return Condition(sum(terms), random.choice([*SIGNS, "<", ">", "<=", ">="]))


@pytest.mark.parametrize(("symbols", "degree"), [([x, y, z], 1), ([x], 5), ([x, y], 2)])
def test_against_a_grid(symbols, degree):
    random, decided = Random(degree), 0
    points = [dict(zip("xyz", p, strict=False)) for p in product(GRID[::2], repeat=len(symbols))]
    for _ in range(40):
        given, *alternatives = (
            [random_condition(random, symbols, degree) for _ in range(random.randint(1, 3))]
            for _ in range(random.randint(1, 4))
        )
        try:
            is_covered = decide(given, alternatives)
        except Undecided:
            assert degree > 1
            continue
        decided += 1
        inside = [point for point in points if holds(given, point)]
        assert not is_covered or all(any(holds(own, p) for own in alternatives) for p in inside)
        for own in alternatives[:1]:
            shorter = simplified(given, own)
            assert all(holds(own, point) == holds(shorter, point) for point in inside)
    assert decided >= 34


def test_simplified_drops_known_factors():
    given, own = conditions("x > 0, y > 0"), conditions("2*x*(y - x)*y^2 >= 0, x*y > 0")
    assert list(map(str, simplified(given, own))) == ["x <= y"]


def test_quotients():
    ratio = Ratio.of(x * x - y * y) / (2 * x + 2 * y) / Ratio(x, z)
    short = algebra.cancelled(ratio)
    assert short.same(ratio) and short.bottom == x
    assert read_ratio(algebra.ratio_document(ratio), "it") == ratio
    assert ratio.bottom.at({"x": 1, "y": 2, "z": 0}) == 0
    a, b, c = sympy.symbols("x y z")
    moved = ratio.substitute({"x": Ratio(y, z), "y": x}).derivative("z")
    expected = algebra.to_sympy(short).subs({a: b / c, b: a}, simultaneous=True).diff(c)
    assert sympy.cancel(algebra.to_sympy(moved) - expected) == 0
