"""Forgeries of the claims about strategies and tables."""

import pytest

from exact import check
from tests.check.games.test_envelope_tables_and_search import MATRIX, SEARCH
from tests.support import forged

ROW, COLUMN = MATRIX["proof"]["row"], MATRIX["proof"]["column"]
TREES = SEARCH["proof"]["column"]
MIDDLE = [{"probability": "1", "guesses": [2, 1, 3]}]


def about(original, kind, proof, **claim):
    return {**original, "claim": {"kind": kind, **claim}, "proof": proof}


def table(*rows):
    return forged(MATRIX, {"game.payoffs": [row.split() for row in rows]})


PAYOFF = about(MATRIX, "payoff", {}, row=["1", "0"], column=["1/2", "1/2"], payoff="1")
GUARANTEE = about(
    MATRIX, "guarantee", {"reply": ["0", "1"]}, side="row", strategy=["1", "0"], guarantee="-1"
)
UNIQUE = about(MATRIX, "unique", {"reply": COLUMN}, side="row", value="1/7", strategy=ROW)
OPTIMAL = forged(UNIQUE, {"claim.kind": "optimal", "claim.box": [["2/5", "1/2"], ["1/2", "3/5"]]})
# The optimum, 3/7, is exactly at the open end of the first range.
NONE_WITHIN = about(
    MATRIX,
    "none-within",
    {**MATRIX["proof"], "reply": ["1", "0"]},
    side="row",
    value="1/7",
    box=[["2/5", "3/7"], ["0", "1"]],
)
UNUSED = about(
    table("1 1", "1 0"),
    "unused",
    {"row": ["1", "0"], "column": ["0", "1"]},
    side="row",
    value="1",
    moves=[2],
)
ADVANTAGE = about(
    table("2 1", "0 1"),
    "advantage",
    {},
    side="row",
    strategy=["1", "0"],
    rivals=[2],
    replies=[1, 2],
    advantage="0",
)
ENTRIES = about(MATRIX, "entries", {}, rows=[2], columns=[2, 1], payoffs=[["1", "-2"]])
OPENING = about(
    SEARCH,
    "best-opening",
    {"strategy": MIDDLE, "reply": ["1", "0", "0"]},
    side="column",
    openings=["0", "1", "0"],
    guarantee="2",
)
ORIGINALS = [PAYOFF, GUARANTEE, UNIQUE, OPTIMAL, NONE_WITHIN, UNUSED, ADVANTAGE, ENTRIES, OPENING]


@pytest.mark.parametrize("original", ORIGINALS, ids=lambda original: original["claim"]["kind"])
def test_the_original_is_accepted_and_no_key_is_ignored(original):
    assert check.verify(original).kind == original["claim"]["kind"]
    for place in ("claim.note", "proof.note"):
        with pytest.raises(check.Rejected, match="unknown key"):
            check.verify(forged(original, {place: ""}))


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (PAYOFF, {"claim.payoff": "2"}, "the payoff is 1, not the claimed 2"),
        (GUARANTEE, {"claim.side": "both"}, "claim.side must be one of"),
        (GUARANTEE, {"claim.guarantee": "3", "proof.reply": ["1", "0"]}, "4 below"),
        (GUARANTEE, {"claim.guarantee": "-2"}, "against proof.reply is -1"),
        (OPTIMAL, {"claim.strategy": ["1/2", "1/2"]}, "below the claimed"),
        (OPTIMAL, {"claim.value": "0"}, "above the claimed"),
        (OPTIMAL, {"claim.box.0": ["2/5", "3/7"]}, "outside the claimed box"),
        (OPTIMAL, {"claim.box.0": ["1/2", "1"]}, "outside the claimed box"),
        (OPTIMAL, {"claim.box.0": ["-1", "1"]}, "0 <= low <= high"),
        (NONE_WITHIN, {"claim.box.0": ["1/2", "2/5"]}, "0 <= low <= high"),
        (NONE_WITHIN, {"claim.box.0": ["2/5", "1/2"]}, "does not hold every strategy"),
        (NONE_WITHIN, {"claim.box": [["3/7", "3/7"], ["4/7", "1"]]}, "does not hold every"),
        (NONE_WITHIN, {"proof.reply": COLUMN}, "does not hold every strategy"),
        (NONE_WITHIN, {"claim.value": "1"}, "below the claimed"),
        (UNUSED, {"proof.column": ["1", "0"]}, "is a best reply"),
        (UNUSED, {"claim.moves": [1]}, "is a best reply"),
        (UNUSED, {"claim.moves": []}, "one or more different"),
        (UNUSED, {"claim.moves": [2, 2]}, "one or more different"),
        (UNUSED, {"claim.moves": [0]}, "integer from 1 to 2"),
        (UNIQUE, {"game.payoffs": [["1/7"] * 2] * 2}, "do not determine the optimum"),
        # Row 2 is optimal too, though the strategy shown does not use it.
        (
            UNIQUE,
            {
                "game.payoffs": [["1/7", "1"], ["1/7", "2"]],
                "claim.strategy": ["1", "0"],
                "proof.reply": ["1", "0"],
            },
            "do not determine the optimum",
        ),
        (ADVANTAGE, {"claim.advantage": "2"}, "the least advantage is 0"),
        (ADVANTAGE, {"game.payoffs_for": "column"}, "the least advantage is -2"),
        (ENTRIES, {"claim.payoffs.0.1": "2"}, "row 2, column 1 is -2"),
        (OPENING, {"claim.guarantee": "1"}, "above the claimed"),
        (OPENING, {"claim.guarantee": "3"}, "followed up better"),
        (OPENING, {"claim.openings": ["1", "0", "0"]}, "does not open with"),
        (
            about(SEARCH, "unique", {}, side="column", value="9/5", strategy=TREES),
            {"proof.reply": SEARCH["proof"]["row"]},
            "too many search trees",
        ),
    ],
)
def test_forgery(original, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))


def test_a_value_cannot_be_bound_to_a_claim_without_one():
    with pytest.raises(check.Rejected, match="proves none"):
        check.verify(PAYOFF, value="1")
