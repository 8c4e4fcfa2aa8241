"""Forgeries of the claims that let every zero-sum form, and general-sum tables, answer alike."""

import pytest

import exact
from exact import Decision, GameTree, check
from exact.check.certificate import read_game
from exact.check.games.search import Search
from tests.support import DELETE, forged, original_of


def evidence(game, kind, **claim):
    (found,) = exact.audit(game, **claim)
    certificate = found._proofs[0].certificate
    steps = certificate["proof"]["steps"]
    return certificate | next(step for step in steps if step["claim"].get("kind") == kind)


DILEMMA = exact.BimatrixGame([[3, 0], [5, 1]], [[3, 5], [0, 1]])
REPLY = original_of("model", "REPLY")
TREES = original_of("model", "TREES")
EDGE = original_of("model", "EDGE")
THREE = GameTree(Decision(0, "s", {"a": (1, 2, 3)}), players=["A", "B", "C"]).document()
ALONE = GameTree(Decision(0, "s", {"a": 1}), players=["A"]).document()
TREE = original_of("model", "TREE")


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (REPLY, {"claim.replier": 1 - REPLY["claim"]["replier"]}, "does not hold a best reply"),
        (TREES, {"claim.box": [["0", "1"]] * 3}, "does not hold every"),
        (EDGE, {"claim.ends": DELETE}, "does not hold every"),
        (EDGE, {"claim.box.0": ["1/2", "1/2"]}, "does not hold every"),
        (TREE, {"game": THREE}, "two players"),
        (TREE, {"game": ALONE}, "does not have"),
        (TREE, {"game": forged(THREE, {"sets": THREE["sets"][:2]})}, "three or more"),
    ],
)
def test_forgeries(original, changes, reason):
    check.verify(original)
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))


def test_a_theorem_of_another_kind():
    assert read_game(THREE).title(2) == "player 3"
    with pytest.raises(check.Rejected, match="another kind"):
        check.verify(TREE).game_as(Search)
