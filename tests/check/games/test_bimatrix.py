"""Each condition on general-sum games and on complete lists has a forgery that it catches."""

import pytest

from exact import check
from exact.check import Rejected, Undecided
from exact.check.core import work as limits
from exact.check.lemmas import rays as vertices
from tests.check.test_independence import places
from tests.support import DELETE, forged


def certificate(game, claim, proof):
    return {"format": "exact/1", "game": game, "claim": claim, "proof": proof}


def pair(row, column):
    return {"row": row.split(), "column": column.split()}


# The row player's optimal set is a segment, which the third column cuts short.
SETS = certificate(
    {
        "kind": "matrix",
        "payoffs_for": "row",
        "payoffs": [["1", "-1", "1"], ["-1", "1", "1"], ["0", "0", "-1"], ["-1", "-1", "5"]],
    },
    {
        "kind": "optimal-sets",
        "value": "0",
        "row_vertices": [["1/2", "1/2", "0", "0"], ["1/4", "1/4", "1/2", "0"]],
        "column_vertices": [["1/2", "1/2", "0"]],
    },
    {
        **pair("1/2 1/2 0 0", "1/2 1/2 0"),
        "row_span": {"free": [1, 2], "directions": [["1"], ["0"]], "modulus": 7},
        "column_span": {"free": [1], "directions": [["1"]], "modulus": 7},
    },
)
# A degenerate game, with a last row that the first dominates.
GAME = {
    "kind": "bimatrix",
    "row_labels": ["top", "middle", "bottom", "poor"],
    "row_payoffs": [["3", "3"], ["2", "5"], ["0", "6"], ["2", "2"]],
    "column_payoffs": [["3", "3"], ["2", "6"], ["3", "1"], ["0", "9"]],
}
EXTREME = [pair("1 0 0 0", "1 0"), pair("1 0 0 0", "2/3 1/3"), pair("0 1/3 2/3 0", "1/3 2/3")]
INNER = pair("1 0 0 0", "3/4 1/4")
ONE = certificate(GAME, {"kind": "equilibrium", "payoffs": ["4", "8/3"]}, EXTREME[2])
ALL = certificate(
    GAME,
    {"kind": "equilibria", "equilibria": EXTREME},
    {"dominated": [{"side": "row", "strategy": 3, "by": 0}]},
)
SOME = certificate(GAME, {"kind": "some-equilibria", "equilibria": [EXTREME[0], INNER]}, {})
PROFILE = certificate(
    GAME,
    {
        "kind": "profile",
        "profile": pair("0 1 0 0", "1 0"),
        "payoffs": ["2", "2"],
        "gains": ["1", "4"],
    },
    {},
)
# Nothing answers "middle": the column player must play the second column, and then "bottom" wins.
NONE = certificate(
    GAME,
    {
        "kind": "none-within",
        "row": [["0", "0"], ["1", "1"], ["0", "0"], ["0", "0"]],
        "column": [["0", "2"], ["0", "2"]],
        "row_payoff": [],
        "column_payoff": [],
    },
    {
        "cases": [
            {"side": "column", "split": 0},
            {"side": "column", "weights": ["0", "-1", "1", "0"]},
            {"side": "row", "weights": ["-1", "1"]},
        ]
    },
)
# ("top", first column) pays the row player 3, which the range [2, 3) just leaves out.
PAYOFF = certificate(
    GAME,
    {
        "kind": "none-within",
        "row": [["1", "1"], ["0", "0"], ["0", "0"], ["0", "0"]],
        "column": [["1", "1"], ["0", "0"]],
        "row_payoff": ["2", "3"],
        "column_payoff": [],
    },
    {"cases": [{"side": "column", "weights": ["1", "0", "0", "0"]}]},
)
# Against "top", the first column needs 2/3, which the range [1/2, 2/3) just leaves out.
EDGE = forged(
    PAYOFF,
    {
        "claim.column": [["1/2", "2/3"], ["0", "2"]],
        "claim.row_payoff": [],
        "proof.cases.0.weights": ["-1", "1", "0", "0"],
    },
)
NO_ROOM = forged(EDGE, {"claim.column.1": ["0", "1/3"], "proof.cases.0.weights": ["0"] * 4})
# The same edge, with weights that also bring in the row player's payoff of exactly 3.
BOTH = forged(EDGE, {"claim.row_payoff": ["3", "3"], "proof.cases.0.weights.0": "0"})
ORIGINALS = [SETS, ONE, ALL, SOME, PROFILE, NONE, PAYOFF, EDGE, NO_ROOM, BOTH]


def test_the_originals_are_accepted():
    statements = [str(check.verify(original)) for original in ORIGINALS]
    assert "2 vertices listed, and the column player has exactly one" in statements[0]
    assert "pays the row player 4 and the column player 8/3" in statements[1]
    assert "exactly 3 of them extreme; the number of connected components is 2" in statements[2]
    assert "at least 2" in statements[3] and "gain 1 and 4" in statements[4]
    assert check.verify(forged(ALL, {"proof.dominated": []})).facts == check.verify(ALL).facts


VERTICES = SETS["claim"]["row_vertices"]


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (SETS, {"claim.value": "1"}, "below the claimed"),
        (SETS, {"proof.column": ["1", "0", "0"]}, "above the claimed"),
        (SETS, {"claim.row_vertices.1": DELETE}, "row_vertices is incomplete"),
        (SETS, {"claim.column_vertices": []}, "column_vertices is incomplete"),
        (SETS, {"claim.row_vertices": VERTICES * 2}, "twice"),
        (SETS, {"claim.row_vertices": [*VERTICES, ["1/3"] * 3 + ["0"]]}, "not a vertex"),
        (SETS, {"claim.row_vertices": [*VERTICES, ["0", "0", "1", "0"]]}, "not a vertex"),
        (SETS, {"proof.row_span.free": [1, 3]}, "must list best replies"),
        (SETS, {"proof.row_span.free": [1, 1]}, "must list best replies"),
        (SETS, {"proof.row_span.directions.1": DELETE}, "1 entries and needs 2"),
        (SETS, {"proof.row_span.directions.0": ["1", "0"]}, "2 entries and needs 1"),
        (SETS, {"proof.row_span.directions.0": ["2"]}, "does not solve the equations"),
        (SETS, {"proof.row_span.modulus": 1}, "modulus must be an integer from 2"),
        (
            SETS,
            {
                "claim.row_vertices.1": DELETE,
                "proof.row_span": {"free": [1], "directions": [["1", "0"]], "modulus": 7},
            },
            "not shown to fix the others",
        ),
        (
            SETS,
            {"proof.column_span": {"free": [], "directions": [], "modulus": 7}},
            "not shown to fix the others",
        ),
        (ONE, {"game.column_payoffs.3": DELETE}, "differ in shape"),
        (ONE, {"game.column_payoffs": [["1"]] * 4}, "differ in shape"),
        (ONE, {"claim.payoffs.1": "3"}, "pays 4 and 8/3"),
        (ONE, {"proof.row": ["0", "1/2", "1/2", "0"]}, "column player gains 1/3 by .* column 2"),
        (
            ONE,
            {"proof.column": ["0", "1"]},
            "row player gains 1/3 by switching to row 3 .*'bottom'",
        ),
        (ONE, {"proof.row": ["0", "2/3", "4/3", "0"]}, "sums to 2"),
        (ALL, {"claim.equilibria.2": DELETE}, "incomplete"),
        (ALL, {"claim.equilibria": []}, "incomplete"),
        (ALL, {"claim.equilibria.1": INNER}, "incomplete"),
        (ALL, {"claim.equilibria": [*EXTREME, INNER]}, r"\[3\] is not extreme"),
        (ALL, {"claim.equilibria": [*EXTREME, EXTREME[0]]}, "twice"),
        (ALL, {"claim.equilibria.0.column": ["0", "1"]}, "not an equilibrium"),
        (ALL, {"proof.dominated.0.by": 1}, "not a strict dominance"),
        (ALL, {"proof.dominated.0.by": 4}, "must be an integer"),
        (ALL, {"proof.dominated": ALL["proof"]["dominated"] * 2}, "not left in the game"),
        (ALL, {"proof.dominated.0.side": "both"}, "side must be one of"),
        (SOME, {"claim.equilibria.1": EXTREME[0]}, "twice"),
        (SOME, {"claim.equilibria.1.column": ["1/2", "1/2"]}, "not an equilibrium"),
        (PROFILE, {"claim.payoffs.1": "3"}, r"payoffs\[1\] is 2"),
        (PROFILE, {"claim.gains.0": "0"}, r"gains\[0\] is 1"),
        (PROFILE, {"claim.gains": ["1"]}, "1 entries and needs 2"),
        (NONE, {"proof.cases.2": DELETE}, "leaves a case open"),
        (NONE, {"proof.cases": NONE["proof"]["cases"] * 2}, "after the last case"),
        (NONE, {"proof.cases.0.split": 2}, "split must be an integer from 0 to 1"),
        (NONE, {"proof.cases.0.split": 1}, "does not rule out"),
        (NONE, {"proof.cases.1.weights": ["-1", "0", "1", "0"]}, "negative weight"),
        (NONE, {"proof.cases.1": NONE["proof"]["cases"][2]}, "negative weight"),
        (NONE, {"proof.cases.1.weights": ["0"] * 4}, "does not rule out"),
        (NONE, {"proof.cases.1.weights": ["0", "0", "1", "0"]}, "does not rule out"),
        (NONE, {"proof.cases.1.weights": ["0", "-1", "1"]}, "3 entries and needs 4"),
        (PAYOFF, {"claim.row_payoff": ["3", "3"]}, "does not rule out"),
        (PAYOFF, {"claim.row_payoff": ["-4", "3"]}, "does not rule out"),
        (PAYOFF, {"claim.row_payoff": ["2", "4"]}, "does not rule out"),
        (
            PAYOFF,
            {"claim.row_payoff": ["3", "4"], "proof.cases.0.weights.0": "-1"},
            "does not rule out",
        ),
        (PAYOFF, {"claim.row_payoff": ["4", "2"]}, "a low and a high"),
        (PAYOFF, {"claim.row_payoff": ["2"]}, "a low and a high"),
        (EDGE, {"claim.column.0.1": "3/4"}, "does not rule out"),
        (EDGE, {"claim.column.0": ["2/3", "2/3"]}, "does not rule out"),
        (NO_ROOM, {"claim.column.1.1": "1/2"}, "does not rule out"),
    ],
)
def test_forgeries(original, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(original, changes))


@pytest.mark.parametrize("original", ORIGINALS, ids=lambda original: original["claim"]["kind"])
def test_no_field_is_ignored_or_crashes_the_checker(original):
    for place in places(original):
        for junk in (None, {"junk": 1}, [[None]], 0.5, True):
            with pytest.raises(Rejected):
                check.verify(forged(original, {place: junk}))
        try:
            extended = forged(original, {f"{place}.note": ""})
        except TypeError:  # not an object
            continue
        with pytest.raises(Rejected, match="unknown key"):
            check.verify(extended)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"row_payoffs.0.0": "4"}, "row player's payoffs, row 1, column 1"),
        ({"column_payoffs.3.1": "4"}, "column player's payoffs, row 4, column 2"),
        ({"row_labels.0": "up"}, "labelled 'top'"),
    ],
)
def test_a_proof_about_another_game(changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(ONE, forged(GAME, changes))


@pytest.mark.parametrize(
    ("original", "module", "limit", "value"),
    [
        (SETS, limits, "_STEP", 10**12),
        (ALL, limits, "_STEP", 10**12),
        (SETS, vertices, "MAX_ENTRIES", 3),
        (ALL, vertices, "MAX_ENTRIES", 16),
        (SETS, limits, "MAX_WORK", 100),
        (NONE, limits, "MAX_WORK", 100),
    ],
)
def test_limits(original, module, limit, value, monkeypatch):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(Undecided):
        check.verify(original)


def test_a_cone_too_large_to_start(monkeypatch):
    monkeypatch.setattr(vertices, "MAX_ENTRIES", 8)
    with pytest.raises(Undecided):
        vertices.extreme_rays(3, [])


def test_a_diagonal_is_not_an_edge():
    """Two opposed constraints leave a square, whose opposite corners are tight on both."""
    constraints = [[1, 1, -1, -1], [-1, -1, 1, 1], [1, -1, 1, -1]]
    rays = vertices.extreme_rays(4, constraints)
    assert sorted(ray.point for ray in rays) == [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 1, 0]]


def test_unwanted_rays_are_dropped():
    rays = vertices.extreme_rays(3, [[1, 1, -1]], lambda support: support != 5)
    assert sorted(ray.point for ray in rays) == [[0, 1, 0], [0, 1, 1], [1, 0, 0]]
