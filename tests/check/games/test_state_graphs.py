"""Forgeries about graphs with several payoffs, endless play or symbols, and repeated games."""

from functools import partial

import pytest

from exact import check
from tests.support import DELETE, forged, original_of

stored = partial(original_of, "state_graphs")
STEP, PRINTED = "proof.steps.0.", "claim.printed."
PROFILE = f"{STEP}proof.profile."
P = [["1", {"p": 1}]]
NO_PROOF = {"polynomials": [], "cases": [{"zero": []}]}
PASSING = {"proof.strategies.0.0": 0}  # in WAIT, for ever
ZERO_SUM = {"game": stored("GAMBLE")["game"]}

PROFILES = [
    ("EQUILIBRIUM", {"claim.payoffs": ["1", "2"]}, "not as claimed"),
    ("EQUILIBRIUM", {"proof.values.1": ["2", "2"], "claim.payoffs.1": "2"}, "player 2 gets less"),
    ("EQUILIBRIUM", {"game.forms.0.cells.0.0.0": "3"}, "player 1 can get more"),
    ("EQUILIBRIUM", {"game.forms.0.cells.0.0": ["3"]}, "needs 2"),
    ("EQUILIBRIUM", ZERO_SUM, "a payoff for each player"),
    ("EQUILIBRIUM", {"claim": {"value": "1"}}, "about zero-sum games"),
    ("REPLY", {"claim.replier": 1}, "player 2 can get more"),
    ("REPLY", ZERO_SUM, "a payoff for each player"),
    ("BOX", ZERO_SUM, "a payoff for each player"),
    ("WAIT", PASSING, "does not show that play leaves"),
    ("WAIT", PASSING | {"proof.ranks": DELETE}, "does not show that play leaves"),
    ("WAIT", {"proof.ranks.1": [1, 2]}, "does not show that play leaves"),
    # To wait for ever is better than to lose.
    (
        "WAIT",
        {"game.forms.0.cells.1.0.0": "-1", "proof.values.0": ["-1"] * 2, "claim.payoffs.0": "-1"},
        "does not show that play leaves",
    ),
    ("GAMBLE", {"proof.row.0": 0}, "does not show that play leaves"),
    ("SWEPT", {"proof.low.1": str(7 * 10**18)}, "does not hold its bound"),
    ("REACH", {f"{STEP}claim.chance": "1"}, "not as claimed"),
    ("REACH", {f"{PRINTED}state": "enter"}, "gives that chance"),
    ("REACH", {f"{PRINTED}strategies.0.0": 1}, "gives that chance"),
]
AVERAGES = [
    ("AVERAGE", {"proof.values.0": "2", "claim.value": "2"}, "row strategy does not hold"),
    ("AVERAGE", {"proof.values.0": "0", "claim.value": "0"}, "column strategy does not hold"),
    ("AVERAGE", {"proof.row.0": 2}, "row strategy does not hold"),
    ("AVERAGE", {"game.discount": "1/2"}, "has the discount 1"),
    ("AVERAGE", {"game.objective": "total"}, "must be one of"),
]
BOXES = [
    ("BOX", {"claim.payoffs.0": {"near": "1"}}, "not as claimed"),
    (
        "BOX",
        {"claim.payoffs.0": {"near": "6/5"}, "proof.values.0.0.near": "6/5"},
        "holds a solution",
    ),
    ("BOX", {"claim.radius": "0"}, "holds a solution"),
    ("BOX", {"claim.radius": "1"}, "not surely positive"),
    ("BOX", {"game.forms.0.cells.4.0.0": "9"}, "player 1 may get more"),
    (
        "BOX",
        {"proof.strategies.1.0": ["1/2", "1/2"], "proof.inverse": [[]] * 4},
        "5 equations in 4",
    ),
    (
        "WAIT",
        {**PASSING, "claim.radius": "1", "proof.inverse": [], "proof.ranks": [0, 0]},
        "does not show that play leaves",
    ),
]
VERDICTS = [
    ("NASH", {f"{PRINTED}concept": "subgame-perfect"}, "the verdict is refuted"),
    ("NASH", {"proof.steps.2": DELETE}, "undecided"),
    ("NASH", {f"{PRINTED}payoffs": ["0", "3"]}, "the verdict is refuted"),
    ("NASH", {f"{PRINTED}strategies.0.0": ["0", "1"]}, "undecided"),
    ("NASH", {"proof.steps.1": stored("GAIN")["proof"]["steps"][1]}, "undecided"),
    ("GAIN", {f"{PRINTED}strategies.1.1": ["0.", "1."]}, "undecided"),
    ("GAIN", {"proof.steps.1": DELETE}, "undecided"),
    ("PAYS", {f"{PRINTED}strategies.1.1": ["0.3", "0.6"]}, "undecided"),
    ("PAYS", {f"{PRINTED}strategies": DELETE}, "undecided"),
    ("PAYS", {**ZERO_SUM, "proof.steps": []}, "a payoff for each player"),
]
POLICY_DIGITS = [
    ("DIGITS", {f"{PRINTED}strategy.1": ["0.40", "0.60"]}, "the verdict is undecided|refuted"),
    ("DIGITS", {f"{PRINTED}strategy.2": ["0.40", "0.60"]}, "the verdict is undecided"),
    ("DIGITS", {f"{PRINTED}strategy.0": ["0.0", "1.0"]}, "the verdict is refuted"),
    ("DIGITS", {f"{PRINTED}strategy.2": DELETE}, "needs 3"),
    ("DIGITS", {"claim.verdict": "proved"}, "the verdict is rounded"),
    ("DIGITS", {"proof.steps": []}, "the verdict is undecided"),
    # The digits fit a strategy that is evaluated, but falls short; or one that is not the player's.
    *(
        (
            "DIGITS",
            {
                f"{PRINTED}strategy": [["1", "0"], ["0.333", "0.667"], ["1.0", "0.0"]],
                "proof.steps": [
                    *stored("DIGITS")["proof"]["steps"],
                    {"claim": claim, "proof": proof},
                ],
                **more,
            },
            "the verdict is (undecided|refuted)",
        )
        for claim, proof, more in [
            (
                {"kind": "guarantee", "side": "row", "strategy": [0, 0, 0], "value": "0"},
                {"values": ["0"] * 3, "column": [0, 1, 1], "ranks": [1, 0, 0]},
                {f"{PRINTED}strategy.1": ["1.0", "0.0"]},
            ),
            (
                {"kind": "payoff", "row": [0, [1, 2], 0], "column": [0, [1, 2], 1], "value": "2/3"},
                {"values": ["2/3", "2/3", "0"], "ranks": [1, 0, 0]},
                {},
            ),
        ]
    ),
    # A slip in a state that play never reaches refutes nothing.
    (
        "WRONG_DIGITS",
        {f"{PRINTED}strategy": [["1", "0"], ["0.333", "0.667"], ["0.40", "0.60"]]},
        "the verdict is undecided",
    ),
]
REPEATED = [
    ("GRIM", {"game.discount": "2/5"}, "where.if"),
    ("GRIM", {"game.discount": "1"}, "proof.defined"),
    ("GRIM", {"game.discount": "-1/2"}, "proof.defined"),
    ("GRIM", {f"{PRINTED}payoffs.0": "7.6"}, "the verdict is refuted"),
    ("GRIM", {f"{PRINTED}concept": "subgame-perfect"}, "undecided"),
    ("GRIM", {f"{STEP}proof.where": DELETE}, "undecided"),
    ("GRIM", {f"{STEP}claim.strategies.0.1.play": 0}, "where.if"),
    ("GRIM", {f"{STEP}claim.formulas": ["15/2", "7"]}, "where.if"),
    ("THRESHOLD", {f"{STEP}proof.where.at.d": "1/2"}, "does not fail"),
    ("THRESHOLD", {"game.stage.payoffs.2.0": "6"}, "where.if"),
    ("THRESHOLD", {f"{PRINTED}payoffs": ["1", "1"]}, "claimed as formulas"),
    ("TOTALS", {"game.stage.assume": []}, "proof.defined"),
    ("TOTALS", {"claim.strategies.0": []}, "needs a state"),
    ("TOTALS", {"claim.strategies.0.0.next.0.0": 2}, "a next state"),
    (
        "TOTALS",
        {"game.stage.shape": [4], "game.stage.labels": DELETE, "game.stage.payoffs": [["0"]] * 4},
        "two players",
    ),
]
SYMBOLS = [
    ("FORMULAS", {f"{PROFILE}values.0.0": "1/2"}, "does not yield its value"),
    ("FORMULAS", {f"{PROFILE}ranks": [0, 0]}, "states of rank 0"),
    ("FORMULAS", {f"{PROFILE}deviations.0": [0, 1]}, "states of rank 0"),
    ("FORMULAS", {f"{PROFILE}deviations": None}, "must cover the deviations"),
    ("FORMULAS", {f"{PROFILE}reached": [0]}, "listed twice"),
    ("FORMULAS", {f"{STEP}proof.needs": NO_PROOF}, "proof.needs"),
    ("FORMULAS", {"game.assume": []}, "proof.defined"),
    ("FORMULAS", {f"{STEP}claim.formulas": []}, "first one or more players"),
    ("FORMULAS", {f"{STEP}claim.formulas": [P]}, "where.if"),
    ("FORMULAS", {f"{STEP}claim.reach": "b"}, "of any profile"),
    ("FORMULAS", {f"{PRINTED}concept": "any"}, "undecided"),
    (
        "FORMULAS",
        {f"{STEP}proof.where": DELETE, f"{STEP}proof.at": {"p": "1/2", "q": "1/2"}},
        "not shown to fail",
    ),
    ("CASES", {"claim.cases.1": DELETE, "proof.cases.1": DELETE}, "proof.cover"),
    ("CASES", {"claim.cases.0.when": []}, "a case's proof"),
    ("CASES", {"proof.defined": NO_PROOF}, "proof.defined"),
]


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [*PROFILES, *AVERAGES, *BOXES, *VERDICTS, *POLICY_DIGITS, *REPEATED, *SYMBOLS],
)
def test_forgeries(name, changes, reason):
    check.verify(stored(name))
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(stored(name), changes))
