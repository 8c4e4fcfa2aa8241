"""Forgeries of a proof about signs."""

import pytest

from exact.check import Rejected, Undecided
from exact.check.core.work import metered
from exact.check.lemmas.conditions import read_conditions, require_covered
from exact.check.numbers.multivariate import Poly, read_ratio
from tests.support import DELETE, forged

X, Y, XY = ([["1", dict.fromkeys(names, 1)]] for names in ("x", "y", "xy"))
PRODUCT = {"zero": [["1", [[0, 1], [1, 1]]], ["-1", [[2, 1]]]]}
# If x > 0, then y <= 0 or xy > 0.
GENUINE = {
    "given": [[X, ">"]],
    "alternatives": [[[Y, "<="]], [[XY, ">"]]],
    "proof": {"polynomials": [X, Y, XY], "cases": [{"fails": 0}, {"fails": 1}, PRODUCT]},
}


def check(node):
    alternatives = [read_conditions(own, "alternatives") for own in node["alternatives"]]
    with metered():
        require_covered(read_conditions(node["given"], "given"), alternatives, node["proof"], "it")
    return True


def test_genuine():
    assert check(GENUINE)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"given.0.1": ">="}, "allow a sum of zero"),
        ({"given.0.1": "!="}, "allow a sum of zero"),
        ({"alternatives.0.0.1": "<"}, "allow a sum of zero"),
        ({"alternatives.1": [[XY, ">"], [X, "<"]]}, "leaves a case open"),
        ({"proof.cases.0": DELETE}, "allow a sum of zero"),
        ({"proof.cases.0": {"split": [1, ">"]}}, "leaves a case open"),
        ({"proof.cases.2.zero.1.0": "-2"}, "do not add up"),
        ({"proof.cases.2.zero": []}, "allow a sum of zero"),
        ({"proof.cases.1.fails": 2}, "from 0 to 1"),
        ({"proof.polynomials.0.0.1": ["x"]}, "object of exponents"),
        ({"proof.polynomials.0.0.1.x": 0}, "an exponent"),
    ],
)
def test_forgeries(changes, reason):
    with pytest.raises(Rejected, match=reason):
        check(forged(GENUINE, changes))


def test_a_huge_degree_is_undecided():
    with pytest.raises(Undecided, match="degree"):
        check(forged(GENUINE, {"proof.polynomials.0.0.1.x": 10**9}))


def test_a_quotient_needs_a_divisor():
    with pytest.raises(Rejected, match="divides by zero"):
        read_ratio({"top": X, "bottom": []}, "it")


def test_a_power_that_would_fill_the_memory_is_undecided():
    wide = [["1", {f"s{k}.{j}": 1 for j in range(256)}] for k in range(8)]
    with pytest.raises(Undecided, match="too many terms"):
        check(forged(GENUINE, {"proof.polynomials.0": wide, "proof.cases.2.zero.0.1.0.1": 256}))


def test_a_huge_degree_is_not_written_out():
    with pytest.raises(Undecided, match="degree"):
        Poly([((("x", 64**4),), 1)]).coefficients("x")
    with pytest.raises(Undecided, match="degree"):
        Poly.symbol("x") ** 64**4
