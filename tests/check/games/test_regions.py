"""Forgeries of the proofs that no equilibrium lies in a region."""

import json

import pytest

from exact import Decision, GameTree, check
from tests.support import forged

FREE, UNPAID, NO_SHARES = ["0", "2"], [[], []], [None, None]
# Matching pennies: each player mixes evenly, and is paid 0.
PENNIES = {
    "kind": "strategic",
    "shape": [2, 2],
    "payoffs": [["1", "-1", "-1", "1"], ["-1", "1", "1", "-1"]],
}
ENTRY = GameTree(Decision(0, "start", {"in": (1, 1), "out": (0, 0)})).document()
QUITS = GameTree(Decision(0, "start", {"in": (1, 1), "out": (1, 0)})).document()


def within(game, boxes, payoffs, **leaf):
    cases = [{"weights": [], "positive": [], **leaf}]
    return {
        "format": "exact/1",
        "game": game,
        "claim": {
            "kind": "equilibria-within",
            "boxes": boxes,
            "payoffs": payoffs,
            "equilibria": [],
        },
        "proof": {"equilibria": [], "neighbourhoods": [], "cases": cases},
    }


# The first player is not paid 1/2 or more, if the second player mixes evenly.
EVEN = [["1/2", "1/2"]] * 2
PAID = within(
    PENNIES, [[["1/4", "2"], FREE], EVEN], [["1/2", "1"], []], regrets=[[0, ["-1", "0"], NO_SHARES]]
)
# Against heads below 1/2, the second player never uses tails.
LOW = within(
    PENNIES,
    [[["0", "1/2"], FREE], [FREE, ["1/4", "2"]]],
    UNPAID,
    regrets=[[1, ["1", "-1"], NO_SHARES]],
    slacks=[[0, ["4", "0"], NO_SHARES]],
)
OUT = within(ENTRY, [[FREE, ["1/4", "2"]], []], UNPAID, regrets=[[0, ["1", "-1"], [None] * 3]])
LEAF = "proof.cases.0"


def verify(certificate):
    return check.verify(json.dumps(certificate).encode())


@pytest.mark.parametrize("genuine", [PAID, LOW, OUT])
def test_genuine(genuine):
    assert "no equilibrium lies within" in str(verify(genuine))


@pytest.mark.parametrize(
    ("genuine", "changes", "reason"),
    [
        (PAID, {"claim.payoffs.0": ["0", "1"]}, "does not rule out"),
        (PAID, {"claim.payoffs.0": []}, "has no range"),
        (PAID, {"claim.boxes.0.0": FREE}, "negative weight"),
        (PAID, {f"{LEAF}.regrets.0.2": [None, 0]}, "another player's share"),
        (LOW, {"claim.boxes.0.0": ["0", "3/5"]}, "does not rule out"),
        (LOW, {f"{LEAF}.slacks": [[0, ["-1", "0"], NO_SHARES]]}, "slack negatively"),
        (LOW, {f"{LEAF}.slacks": [[0, ["1", "0"], [0, None]]]}, "its own player's share"),
        (OUT, {"game": QUITS}, "does not rule out"),
    ],
)
def test_forgeries(genuine, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        verify(forged(genuine, changes))
