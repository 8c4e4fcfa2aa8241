"""Each condition on polytope games and on trees has a forgery that only it catches."""

from fractions import Fraction
from random import Random

import pytest

from exact import Chance, Decision, GameTree, check
from exact.base.rationals import text
from exact.check import Rejected, Undecided
from exact.check.certificate import read_game
from exact.check.core import work as limits
from tests.check.test_independence import places
from tests.random_trees import SIDES, random_tree
from tests.support import certificate_of, forged

POLYTOPE = {
    "format": "exact/1",
    "game": {
        "kind": "polytope",
        "rows": 2,
        "columns": 2,
        "row_labels": ["up", "down"],
        "A": [[0, 0, "3"], [0, 1, "-1"], [1, 0, "-2"], [1, 1, "1"]],
        "B": [[0, 0, "1"], [0, 1, "1"]],
        "b": ["1"],
        "C": [[0, 0, "1"], [0, 1, "1"]],
        "c": ["1"],
    },
    "claim": {"value": "1/7"},
    "proof": {
        "row": ["3/7", "4/7"],
        "row_dual": ["1/7"],
        "column": ["2/7", "5/7"],
        "column_dual": ["1/7"],
    },
}
GUARANTEE = {
    **POLYTOPE,
    "claim": {"kind": "guarantee", "side": "row", "strategy": ["1", "0"], "guarantee": "-1"},
    "proof": {"reply": ["0", "1"], "dual": ["-1"]},
}
NO_POINT = {
    **POLYTOPE,
    "claim": {
        "kind": "none-within",
        "side": "row",
        "value": "1/7",
        "box": [["1/2", "1"], ["0", "1"]],
    },
    "proof": {"solution": POLYTOPE["proof"], "reply": ["0", "1"], "dual": ["1"]},
}
NO_COLUMN_POINT = forged(
    NO_POINT, {"claim.side": "column", "proof.reply": ["1", "0"], "proof.dual": ["-1"]}
)
# Chance may call the game off. Otherwise the row player leaves, or plays the 2×2 game above.
TREE = {
    "format": "exact/1",
    "game": {
        "kind": "tree",
        "players": ["Ann", "Bob"],
        "row_sets": [
            {"name": "door", "actions": ["leave", "play"]},
            {"name": "table", "actions": ["up", "down"]},
        ],
        "column_sets": [{"name": "table", "actions": ["left", "right"]}],
        "nodes": [
            ["chance", ["1/3", "2/3"]],
            ["end", ["0", "1"]],
            ["row", 0],
            ["end", ["0", "1"]],
            ["row", 1],
            ["column", 0],
            ["end", ["3", "-2"]],
            ["end", ["-1", "2"]],
            ["column", 0],
            ["end", ["-2", "3"]],
            ["end", ["1", "0"]],
        ],
    },
    "claim": {"value": "2/21"},
    "proof": {"row": [["0", "1"], ["3/7", "4/7"]], "column": [["2/7", "5/7"]]},
}
NODES, ANY = TREE["game"]["nodes"], ["0", "2"]
NO_BEHAVIOUR = {
    **TREE,
    "claim": {
        "kind": "none-within",
        "side": "row",
        "value": "2/21",
        "boxes": [[ANY, ANY], [["1/2", "1"], ANY]],
    },
    "proof": {**TREE["proof"], "reply": [["0", "1"]]},
}
# Only the open end 3/7 is optimal.
EDGE = forged(NO_BEHAVIOUR, {"claim.boxes.1.0": ["0", "3/7"], "proof.reply": [["1", "0"]]})
# When leaving is optimal too, the later box does not matter unless playing is forced.
INDIFFERENT = forged(EDGE, {"game.nodes.3.1": ["1/7", "6/7"], "claim.boxes.0.1": ["1/2", "2"]})
ORIGINALS = [POLYTOPE, GUARANTEE, NO_POINT, TREE, NO_BEHAVIOUR]


@pytest.mark.parametrize(
    "certificate",
    [
        *ORIGINALS,
        NO_COLUMN_POINT,
        EDGE,
        INDIFFERENT,
        forged(INDIFFERENT, {"claim.boxes.0": [["0", "1"], ANY]}),
        forged(EDGE, {"claim.boxes.1": [["1", "2"], ["1/9", "2"]]}),
        forged(EDGE, {"claim.boxes.1": [["0", "1/2"], ["0", "1/2"]]}),
        forged(
            NO_BEHAVIOUR,
            {
                "claim.side": "column",
                "claim.boxes": [[["1/2", "1"], ANY]],
                "proof.reply": [["0", "1"], ["1", "0"]],
            },
        ),
    ],
)
def test_true_claims_are_accepted(certificate):
    assert "fingerprint" in str(check.verify(certificate, certificate["game"]))


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (POLYTOPE, {"game.rows": 0}, "game.rows must be an integer from 1"),
        (POLYTOPE, {"game.A.3.0": 2}, r"A\[3\]\[0\] must be an integer from 0 to 1"),
        (POLYTOPE, {"game.B.1.1": 2}, r"B\[1\]\[1\] must be an integer from 0 to 1"),
        (POLYTOPE, {"game.A.1.1": 0}, "repeated or out of order"),
        (POLYTOPE, {"game.A.1.2": "0"}, "is zero"),
        (POLYTOPE, {"game.A.1": [0, 1]}, "needs 3"),
        (POLYTOPE, {"game.row_labels": ["up"]}, "needs 2"),
        (POLYTOPE, {"proof.row": ["2", "-1"]}, r"row\[1\] is negative"),
        (POLYTOPE, {"proof.row": ["6/7", "8/7"]}, "equation 0 has 2, not 1"),
        (POLYTOPE, {"proof.column": ["0", "0"]}, "equation 0 has 0, not 1"),
        (POLYTOPE, {"proof.row": ["3/7", "4/7", "0"]}, "needs 2"),
        (POLYTOPE, {"proof.row_dual": ["1/7", "0"]}, "needs 1"),
        (POLYTOPE, {"proof.row": ["1", "0"]}, "does not bound the payoff of column variable 1"),
        (POLYTOPE, {"proof.column": ["1", "0"]}, "does not bound the payoff of row variable 0"),
        (POLYTOPE, {"proof.row_dual": ["0"]}, "row_dual is 0, not the claimed 1/7"),
        (POLYTOPE, {"proof.column_dual": ["1"]}, "column_dual is 1, not the claimed 1/7"),
        (GUARANTEE, {"proof.reply": ["1", "0"], "claim.guarantee": "3"}, "proof.dual is -1"),
        (GUARANTEE, {"proof.dual": ["-2"], "claim.guarantee": "-2"}, "proof.reply is -1"),
        (NO_POINT, {"claim.value": "1"}, "not the claimed 1"),
        (NO_POINT, {"claim.box.0.0": "3/7"}, "does not hold"),
        (NO_POINT, {"claim.box.0.0": "0", "proof.dual": ["-1"]}, "does not hold"),
        (NO_POINT, {"proof.dual": ["1", "1"]}, "needs 1"),
        (NO_COLUMN_POINT, {"claim.box.0.0": "2/7"}, "does not hold"),
        (TREE, {"game.players": ["Ann"]}, "needs 2"),
        (TREE, {"game.row_sets.1.name": "door"}, "a name of its own"),
        (TREE, {"game.row_sets.1.actions": []}, "one or more different actions"),
        (TREE, {"game.row_sets.1.actions": ["up", "up"]}, "one or more different actions"),
        (TREE, {"game.nodes": []}, "stops before"),
        (TREE, {"game.nodes": NODES[:-1]}, "stops before"),
        (TREE, {"game.nodes": [*NODES, NODES[1]]}, "after the end of the tree"),
        (TREE, {"game.nodes.1.0": "leaf"}, "must be one of"),
        (TREE, {"game.nodes.1.1": ["0", "1", "0"]}, "needs 2"),
        (TREE, {"game.nodes.1.1": ["0", "0"]}, "sum to 0 and also to 1"),
        (TREE, {"game.nodes.0.1": ["2/3", "2/3"]}, "sums to 4/3"),
        (TREE, {"game.nodes.0.1": ["-1", "2"]}, "is negative"),
        (TREE, {"game.nodes.2.1": 1}, "integer from 0 to 0"),
        (TREE, {"game.nodes.8.1": 1}, "integer from 0 to 0"),
        (TREE, {"game.nodes.4.1": 0}, "perfect recall"),
        (TREE, {"game.nodes.8": ["row", 1]}, "perfect recall"),
        (TREE, {"game.column_sets": TREE["game"]["row_sets"]}, "has no node"),
        (TREE, {"proof.column": []}, "needs 1"),
        (TREE, {"proof.row.1": ["3/7", "4/7", "0"]}, "needs 2"),
        (TREE, {"proof.row.0": ["0", "2"]}, "sums to 2"),
        (TREE, {"proof.row.0": ["1/2", "1/2"]}, "yields 1/21 against the column player's best"),
        (TREE, {"proof.column.0": ["1/2", "1/2"]}, "yields 2/3 against the row player's best"),
        (NO_BEHAVIOUR, {"claim.value": "1"}, "below the claimed 1"),
        (NO_BEHAVIOUR, {"claim.boxes": [[ANY, ANY]]}, "needs 2"),
        (NO_BEHAVIOUR, {"claim.boxes.1.0.0": "0"}, "does not hold"),
        (NO_BEHAVIOUR, {"claim.boxes.1.0.0": "3/7"}, "does not hold"),
        (EDGE, {"claim.boxes.1": [["3/7", "3/7"], ["4/7", "4/7"]]}, "does not hold"),
        (INDIFFERENT, {"claim.boxes.0.1": ANY}, "does not hold"),
    ],
)
def test_forgery(original, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(original, changes))


CHOICE = Decision("row", None, {"best": 0, "worse": -1})


@pytest.mark.parametrize(
    ("root", "first"),
    [(Chance([("1/2", CHOICE)] * 2), [ANY, ANY]), (Decision("row", None, {"on": CHOICE}), [ANY])],
)
def test_one_open_end_on_the_path_is_enough(root, first):
    certificate = certificate_of(GameTree(root))
    boxes = [first, [["0", "1"], ANY]]
    certificate["claim"] |= {"kind": "none-within", "side": "row", "boxes": boxes}
    certificate["proof"]["reply"] = []
    assert "no optimal strategy" in str(check.verify(certificate))


def test_boxes_around_an_optimum_are_never_refuted():
    random = Random(8)

    def around(chance):
        low = max(Fraction(chance) - Fraction(random.randint(0, 1), 4), 0)
        return [
            str(low),
            str(Fraction(chance) + Fraction(random.randint(low != Fraction(chance), 1), 4)),
        ]

    for _ in range(150):
        certificate = certificate_of(GameTree(random_tree(random, 3)))
        proof, (side, other) = certificate["proof"], random.sample(SIDES, 2)
        boxes = [list(map(around, mix)) for mix in proof[side]]
        certificate["claim"] |= {"kind": "none-within", "side": side, "boxes": boxes}
        proof["reply"] = proof[other]
        with pytest.raises(Rejected, match="does not hold"):
            check.verify(certificate)


@pytest.mark.parametrize("original", ORIGINALS)
def test_junk_and_unknown_keys_are_rejected(original):
    for place in places(original):
        for junk in (None, {"junk": 1}, [[None]], 0.5):
            with pytest.raises(Rejected):
                check.verify(forged(original, {place: junk}))
    for part in ("game", "claim", "proof", *["game.row_sets.0"] * (original is TREE)):
        with pytest.raises(Rejected, match="unknown key"):
            check.verify(forged(original, {f"{part}.note": ""}))


@pytest.mark.parametrize(
    ("original", "changes"),
    [
        (POLYTOPE, {"game.columns": 3}),
        (POLYTOPE, {"game.A.0.2": "4"}),
        (POLYTOPE, {"game.C.0.2": "4"}),
        (POLYTOPE, {"game.b.0": "4"}),
        (POLYTOPE, {"game.row_labels.0": "top"}),
        (TREE, {"game.nodes.0.1": ["1/2", "1/2"]}),
        (TREE, {"game.column_sets.0.actions": ["right", "left"]}),
    ],
)
def test_another_game_is_told_apart(original, changes):
    with pytest.raises(Rejected, match="about another game"):
        check.verify(original, forged(original, changes)["game"])


@pytest.mark.parametrize("original", [POLYTOPE, TREE])
def test_work_is_capped(monkeypatch, original):
    monkeypatch.setattr(limits, "MAX_WORK", 100)
    with pytest.raises(Undecided):
        check.verify(original)


LONG = {"game.nodes.1.1": ["1" + "0" * 9999, "-" + "9" * 9999]}
LONG_VALUE = {**LONG, "claim.value": text(Fraction(10**9999, 3) + Fraction(2, 21))}
SLIGHT = [[text(Fraction(1, 10**70)), text(1 - Fraction(1, 10**70))]]
PAYOFF = {"kind": "payoff", "row": TREE["proof"]["row"], "column": SLIGHT, "payoff": "0"}


@pytest.mark.parametrize(
    ("certificate", "work"),
    [
        (forged(TREE, LONG_VALUE), 2000),
        (forged(TREE, {**LONG, "claim": PAYOFF, "proof": {}}), 5000),
        (forged(NO_BEHAVIOUR, LONG_VALUE), 5000),
    ],
)
def test_long_payoffs_count_as_work(monkeypatch, certificate, work):
    monkeypatch.setattr(limits, "MAX_WORK", work)
    with pytest.raises(Undecided):
        check.verify(certificate)


def test_a_spelling_read_before_must_still_fit_its_set():
    narrow, wide = (Decision("row", None, dict.fromkeys(names, 0)) for names in ("ab", "abc"))
    certificate = certificate_of(GameTree(Chance([("1/2", narrow), ("1/2", wide)])))
    with pytest.raises(Rejected, match=r"proof.row\[1\] has 2 entries and needs 3"):
        check.verify(forged(certificate, {"proof.row": [["1", "0"], ["1", "0"]]}))


@pytest.mark.parametrize(
    "names", [[[["a"], [0]]], [[["a", "b"], [0, 0]]], [[["a", "b"], [1]]], [[["a", "b"], [3]]]]
)
def test_names_belong_to_one_chance_node(names):
    nodes = [["chance", ["1/2", "1/2"]], ["end", ["0", "0"]], ["end", ["0", "0"]]]
    game = {"kind": "tree", "row_sets": [], "column_sets": [], "nodes": nodes}
    assert read_game({**game, "chance_names": [[["a", "b"], [0]]]}).chance_names == {0: ("a", "b")}
    with pytest.raises(Rejected, match="chance_names"):
        read_game({**game, "chance_names": names})
