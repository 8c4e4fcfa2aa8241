"""A verdict within a tolerance is bound to the printed digits."""

import pytest

import exact
from exact import check
from tests.support import DELETE, forged, original_of


def audited(game, within="0.01", **claim):
    return exact.audit(game, within=within, **claim).claims[0]._proofs[0].certificate


def gains(game, policy):
    return exact.exploitability(game, policy)._proved.certificate


TABLE = [[3, -1], [-2, 1]]
SQUARE = exact.PolytopeGame(TABLE, [[1, 1]], [1], [[1, 1]], [1])
ROW = original_of("within", "ROW")
PURE = original_of("within", "PURE")
VALUE = original_of("within", "VALUE")
SEXES = exact.BimatrixGame([[3, 0], [0, 2]], [[2, 0], [0, 3]])
PAIR = original_of("within", "PAIR")
TREE = original_of("within", "TREE")
POINT = original_of("within", "POINT")
LEGAL = original_of("within", "LEGAL")
POINTS = original_of("within", "POINTS")
OTHER_POINT = original_of("within", "OTHER_POINT")
TREES = original_of("within", "TREES")
OPENINGS = original_of("within", "OPENINGS")
SEARCH = original_of("within", "SEARCH")
FIRST, SECOND = "claim.printed.strategies.0", "claim.printed.strategies.1"


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (ROW, {"claim.printed.within": "0.001"}, "verdict is refuted"),
        (PURE, {"claim.printed.within": "2"}, "verdict is proved"),
        (ROW, {FIRST: ["0.42", "0.58"]}, "no step"),
        (ROW, {FIRST: None, SECOND: ["0.43", "0.57"]}, "no step"),
        (ROW, {FIRST: ["0.86", "1.14"]}, "too far"),
        (PURE, {FIRST: ["1", "-0.5"]}, "too far"),
        (ROW, {FIRST: []}, "no step"),
        (VALUE, {"claim.printed.value": "0.13"}, "verdict is refuted"),
        (VALUE, {"claim.printed.value": "0.153"}, "verdict is refuted"),
        (VALUE, {"claim.printed.value": DELETE}, "neither a strategy nor a value"),
        (PAIR, {"claim.printed.payoffs.1": "1.22"}, "verdict is refuted"),
        (PAIR, {SECOND: ["0.6", "0.4"]}, "no step"),
        (PAIR, {SECOND: DELETE}, "no step"),
        (TREE, {f"{SECOND}.3": ["0.4", "0.6"]}, "no step"),
        (TREE, {"claim.printed.gains.0": "0"}, "verdict is refuted"),
        (POINT, {f"{FIRST}.0": "0.4301"}, "no step"),
        (POINT, {f"{FIRST}.1": DELETE}, "no step"),
        (LEGAL, {FIRST: ["0.4300001", "0.5699999"]}, "no step"),
        (POINTS, {"proof.steps.2": OTHER_POINT}, "no step"),
        (TREES, {f"{SECOND}.1.guesses": [1, 2, 3]}, "no step"),
        (TREES, {SECOND: ["0.2", "0.6", "0.2"]}, "no step"),
        (OPENINGS, {SECOND: ["1", "0", "0"]}, "no step"),
        (SEARCH, {SECOND: ["0", "1", "0"]}, "first guesses alone"),
    ],
)
def test_forgeries(original, changes, reason):
    check.verify(original)
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))
