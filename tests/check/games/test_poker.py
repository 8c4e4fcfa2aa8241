"""Forged certificates about von Neumann's poker. The originals are written out, from the book."""

import pytest

from exact.check import Rejected, verify
from tests.support import forged

BETTING = [[["check"], ["bet", "2"]], [], [["fold"], ["call"]], [], []]
GAME = {"kind": "poker", "antes": ["1", "1"], "betting": BETTING}
FIRST, SECOND = ["1", "0"], ["0", "1"]


def row(low, high):
    return [{"cuts": [low, high], "chances": [SECOND, FIRST, SECOND]}]


def column(cut):
    return [{"cuts": [cut], "chances": [FIRST, SECOND]}]


def formula(top, bottom="1"):
    return {"numerator": top.split(), "denominator": bottom.split()}


def certificate(claim, proof, game=GAME):
    return forged({"format": "exact/1", "game": game, "claim": claim, "proof": proof}, {})


def audit(printed, verdict, *steps, game=GAME):
    parts = [{key: step[key] for key in ("claim", "proof")} for step in steps]
    claim = {"kind": "audit", "printed": printed, "verdict": verdict}
    return certificate(claim, {"steps": parts}, game)


OPTIMA = {"row": row("1/9", "7/9"), "column": column("5/9")}
RANGE = {
    **forged(GAME, {"betting.0.1.1": formula("1 0")}),
    "kind": "parametric-poker",
    "symbol": "B",
    "range": ["1", "inf"],
}
VALUE = formula("1 0", "1 5 4")
FORMULAS = {
    "row": row(VALUE, formula("1 4 2", "1 5 4")),
    "column": column(formula("1 3 0", "1 5 4")),
}
BOREL = {"side": "column", "strategy": column(formula("1 0", "1 2"))}
ORIGINALS = {
    "value": certificate({"value": "1/9"}, OPTIMA),
    "bounds": certificate({"kind": "bounds", "low": "1/10", "high": "1/8"}, {**OPTIMA, "cuts": []}),
    "guarantee": certificate(
        {"kind": "guarantee", "side": "column", "strategy": column("3/5"), "guarantee": "3/25"},
        {"reply": row("1/5", "4/5")},
    ),
    "none-fits": certificate(
        {"kind": "none-fits", "side": "column", "value": "1/9", "strategy": column("0.60")},
        {**OPTIMA, "reply": row("3/20", "4/5"), "cuts": []},
    ),
    "range": certificate(
        {"pieces": [{"range": ["1", "inf"], "value": VALUE}]},
        {"pieces": [{"cuts": [], "cells": [FORMULAS]}], "turns": []},
        RANGE,
    ),
    "optimal": certificate(
        {"kind": "optimal", "side": "column", "strategy": FORMULAS["column"]},
        {"cuts": [], "replies": [FORMULAS["row"]]},
        RANGE,
    ),
    "counterexample": certificate(
        {"kind": "counterexample", **BOREL, "at": "2"},
        {"value": "1/9", **OPTIMA, "reply": row("0", "3/4")},
        RANGE,
    ),
}
CELL = "proof.pieces.0.cells.0"


@pytest.mark.parametrize("name", ORIGINALS)
def test_originals(name):
    assert "poker on [0, 1]" in verify(ORIGINALS[name]).statement


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("value", {"claim.value": "1/8"}, "row player's strategy is shown to hold 1/9"),
        ("value", {"claim.value": "1/10"}, "column player's strategy is shown to hold 1/9"),
        ("value", {"proof.column": column("1/2")}, "shown to hold"),
        ("value", {"proof.row": row("1/9", "3/4")}, "shown to hold"),
        ("value", {"proof.row": row("7/9", "1/9")}, "cuts in order"),
        ("value", {"proof.row": row("1/9", "2")}, "cuts in order"),
        ("value", {"proof.row.0.chances.0": ["-1", "2"]}, "add up to 1"),
        ("value", {"proof.row.0.chances.0": ["1", "1"]}, "add up to 1"),
        ("value", {"game.antes.0": "-1"}, "negative"),
        ("value", {"game.betting.0.1.1": "-2"}, "negative"),
        ("value", {"game.betting.0.0": ["call"]}, "owes nothing"),
        ("value", {"game.betting.2.1": ["check"]}, "owes something"),
        ("value", {"game.betting.2.1": ["fold"]}, "repeats"),
        ("value", {"game.betting.2.1": []}, "string"),
        ("value", {"game.betting": [*BETTING[:2], []]}, "showdown while"),
        ("value", {"game.betting": BETTING[:4]}, "stops before"),
        ("value", {"game.betting": [*BETTING, []]}, "goes on"),
        ("value", {"game.betting": [*BETTING[:3], [["check"]], [], []]}, "answers a fold"),
        ("bounds", {"claim.low": "1/8"}, "secures only"),
        ("bounds", {"proof.cuts": ["2"]}, "from 0 to 1"),
        ("guarantee", {"claim.guarantee": "1/5"}, "against proof.reply"),
        ("guarantee", {"claim.guarantee": "1/9", "proof.reply": OPTIMA["row"]}, "shown to hold"),
        ("none-fits", {"claim.strategy": column("0.56")}, "does not hold every"),
        ("none-fits", {"claim.strategy": column("0.6")}, "does not hold every"),
        ("none-fits", {"claim.strategy.0.chances.0": [None, None]}, "does not hold every"),
        ("none-fits", {"claim.strategy": column(None)}, "null"),
        ("range", {"claim.pieces.0.value": formula("1", "1 9")}, "not shown to hold"),
        ("range", {f"{CELL}.column": column("5/9")}, "not shown to"),
        ("range", {f"{CELL}.column": column(formula("1", "1 -3"))}, "denominator"),
        ("range", {"game.betting.0.1.1": formula("1", "1 -1")}, "poles"),
        ("range", {"game.range.0": "-1/2", "claim.pieces.0.range.0": "-1/2"}, "keep its sign"),
        ("optimal", {"claim.strategy": column("1"), "proof.replies.0": row("0", "1")}, "the same"),
        ("optimal", {"claim.strategy": column(formula("1 2 -3 0", "1 4 -1 -4"))}, "poles"),
        ("counterexample", {"claim.at": "1/2"}, "outside the range"),
        ("counterexample", {"claim.strategy": FORMULAS["column"]}, "holds the value"),
        ("counterexample", {"proof.value": "1/10"}, "shown to hold"),
    ],
)
def test_forgeries(name, changes, cause):
    with pytest.raises(Rejected, match=cause):
        verify(forged(ORIGINALS[name], changes))


@pytest.mark.parametrize(
    ("digits", "steps", "verdict"),
    [
        ("5/9", "value", "proved"),
        ("0.56", "value", "rounded"),
        ("3/5", "value guarantee", "refuted"),
        ("0.60000", "value guarantee", "refuted"),
        ("0.60", "value guarantee", None),  # the loss is within what the digits leave open
        ("0.60", "none-fits", "refuted"),
        ("0.61", "none-fits", None),
    ],
)
def test_only_one_verdict_follows(digits, steps, verdict):
    printed = {"kind": "optimal", "side": "column", "strategy": column(digits)}
    for claimed in ("proved", "rounded", "refuted"):
        attempt = audit(printed, claimed, *map(ORIGINALS.get, steps.split()))
        if claimed == verdict:
            assert verify(attempt).facts.verdict == verdict
        else:
            with pytest.raises(Rejected, match="the verdict is"):
                verify(attempt)


def test_a_step_over_a_range_is_about_one_strategy():
    printed, steps = {"kind": "optimal", **BOREL}, ORIGINALS
    assert verify(audit(printed, "refuted", steps["counterexample"], game=RANGE))
    with pytest.raises(Rejected, match="undecided"):
        verify(audit(printed, "proved", steps["optimal"], game=RANGE))


def test_binding():
    with pytest.raises(Rejected, match="another game"):
        verify(ORIGINALS["value"], game={**GAME, "antes": ["2", "2"]})
    with pytest.raises(Rejected, match="another game"):
        verify(ORIGINALS["range"], game={**RANGE, "range": ["0", "inf"]})
