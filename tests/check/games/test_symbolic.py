"""Forged certificates about games under assumptions."""

from fractions import Fraction as F

import pytest

from exact import check
from tests.support import DELETE, forged, original_of

NAMES = "CASES VALUE PERFECT SEQUENTIAL REPLY LIST STRICT WEAK REFUTED ROUNDED PARTIAL"
ORIGINALS = [original_of("symbolic", name) for name in NAMES.split()]
CASES, VALUE, PERFECT, SEQUENTIAL, REPLY, LIST, STRICT, WEAK, REFUTED, ROUNDED, PARTIAL = ORIGINALS
SIGNS = "allow a sum of zero|do not add up|must be an integer|case"  # a proof about other signs
STEP = "proof.steps.0"


def symbol(name, factor=1):
    return [[str(factor), {name: 1}]]


def over(top, bottom):
    return {"top": top, "bottom": bottom}


def step_of(audit):
    return {**audit, **audit["proof"]["steps"][0]}


def asked(original, claim, proof=None):
    return {**original, "claim": claim, "proof": proof or {}}


POLE = over([["1", {}]], [["1", {"V": 1}], ["-1", {}]])
V_OVER_V = over([["1", {"V": 1}], ["-1", {}]], [["1", {"V": 1}], ["-1", {}]])
FAILS = asked(
    REFUTED,
    {**step_of(REFUTED)["claim"], "kind": "fails", "at": {"V": "1", "C": "2"}},
    {
        "defined": REFUTED["proof"]["steps"][0]["proof"]["defined"],
        "impossible": [
            {
                "polynomials": [
                    [["1", {"V": 1}], ["-1", {}]],
                    [["1", {"C": 1}], ["-2", {}]],
                    [["1/2", {"C": 1}], ["-1/2", {"V": 1}]],
                    [["1", {}]],
                ],
                "cases": [{"zero": [[c, [[k, 1]]] for k, c in enumerate(["-1", "1", "-2", "1"])]}],
            }
        ],
    },
)


@pytest.mark.parametrize("original", [*ORIGINALS, FAILS])
def test_the_originals_pass(original):
    assert check.verify(original)


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (CASES, {"game.symbols": ["V", "C", "_p"]}, "none of which starts with _"),
        (CASES, {"game.symbols": ["V", "C", "C"]}, "different names"),
        (CASES, {"game.assume.0.0": symbol("x")}, "none of the symbols"),
        (CASES, {"game.payoffs.0.0": symbol("x")}, "none of the symbols"),
        (CASES, {"game.shape": []}, "from 1 to 20 players"),
        (CASES, {"game.payoffs.3.0": POLE}, "proof.defined"),
        (SEQUENTIAL, {"game.assume.1.0": [["-2", {}], ["1", {"p": 1}]]}, "proof.defined"),
        (SEQUENTIAL, {"game.nodes.2.1.1": symbol("p")}, "proof.defined"),
        (CASES, {"claim.cases.0.when": [[]]}, SIGNS),
        (CASES, {"claim.cases.0.when.0.0.0": symbol("x")}, "none of the symbols"),
        (CASES, {"claim.cases.0.when.0.0.1": "<", "claim.cases.1.when.0.0.1": ">"}, "proof.cover"),
        (CASES, {"claim.cases.1": DELETE, "proof.cases.1": DELETE}, "proof.cover"),
        (CASES, {"claim.cases.1.payoffs.1": "1"}, "do not pay"),
        (CASES, {"claim.cases.1.payoffs.1": over([], POLE["bottom"])}, SIGNS),
        (CASES, {"claim.cases.1.strategies.0.0.0": V_OVER_V}, SIGNS),
        (CASES, {"claim.kind": "value"}, "constant sum"),
        (VALUE, {"claim.concept": "pure"}, SIGNS),
        (VALUE, {"game.assume": []}, SIGNS),
        (PERFECT, {"claim.cases.0.strategies.1.0": ["1", "0"]}, SIGNS),
        (SEQUENTIAL, {"claim.cases.0.strategies.1.0": ["0", "1"]}, SIGNS),
        (SEQUENTIAL, {"claim.cases.0.trembles": DELETE}, "must be an object"),
        (REPLY, {"claim.replier": 0, "game.payoffs.0.0": "1"}, SIGNS),
        (LIST, {"claim.equilibria.3.when.0.0.1": ">="}, SIGNS),
        (LIST, {"claim.equilibria.0.when.0.0.1": "<"}, "only_if"),
        (LIST, {"claim.equilibria.3": DELETE, "proof.equilibria.3": DELETE}, "needs 6"),
        (LIST, {"proof.impossible.0": CASES["proof"]["cover"]}, SIGNS),
        (LIST, {"proof.equilibria.1.candidates": [3]}, "other strategies than its candidate"),
        (LIST, {"claim.equilibria.1.strategies.0.0.0": V_OVER_V}, SIGNS),
        (LIST, {"game.payoffs.3.0": over([["1/2", {"V": 2}]], symbol("V"))}, "proof.defined"),
        (asked(PERFECT, {"kind": "candidates", "concept": "nash"}), {}, "only for a table"),
        (STRICT, {"claim.cases.0.when.0.0.1": "<="}, SIGNS),
        (STRICT, {"claim.cases.0.rounds.0.1": [0, 1, ["1", "0"]]}, "does not remain"),
        (STRICT, {"proof.cases.1.witnesses.0.0.0": {"added": ["0", "0"]}}, "lacks the key"),
        (STRICT, {"claim.how": "weakly"}, SIGNS),
        (WEAK, {"game.assume.2.1": "<="}, SIGNS),
        (
            asked(
                PERFECT,
                {"kind": "elimination-conditions", "how": "weakly", "rounds": [], "beliefs": []},
            ),
            {},
            "about tables",
        ),
        (REFUTED, {f"{STEP}.proof.where.at.V": "2"}, "does not fail"),
        (REFUTED, {f"{STEP}.proof.where.at.V": "-1"}, "not within the assumptions"),
        (REFUTED, {f"{STEP}.proof.where.at.V": DELETE}, "a rational for each symbol"),
        (REFUTED, {f"{STEP}.proof.where.at": DELETE}, "verdict is undecided"),
        (REFUTED, {f"{STEP}.proof.where.when.0.0.1": "<"}, "only_if"),
        (REFUTED, {f"{STEP}.proof.where.when": [[]]}, "where.if"),
        (REFUTED, {"claim.printed.strategies.0.0": ["0", "1"]}, "no step of the proof is about"),
        (REFUTED, {"claim.verdict": "proved"}, "verdict is refuted"),
        (step_of(REFUTED), {"claim.printed.strategies.0.0": ["0", "1"]}, SIGNS),
        (step_of(REFUTED), {"claim.printed.payoffs.0": "1"}, SIGNS),
        (step_of(REFUTED), {"claim.printed.beliefs": [[1, 0, ["1", "0"]]]}, "beliefs are for"),
        (step_of(REFUTED), {"game.payoffs.3.0": POLE}, "proof.defined"),
        (step_of(PARTIAL), {"claim.printed.strategies.0.0": [None, None]}, "only_if"),
        (ROUNDED, {"claim.verdict": "proved"}, "verdict is rounded"),
        (step_of(ROUNDED), {"claim.printed.decimals._d0000": "0.34"}, SIGNS),
        (step_of(ROUNDED), {"claim.printed.decimals": {"a": "0.33"}}, "_d and a number"),
        (step_of(ROUNDED), {"claim.printed.concept": "pure"}, "only with a claim under Nash"),
        (step_of(ROUNDED), {"proof.solution.claim.cases.0.payoffs.0": "1"}, "do not pay"),
        (FAILS, {"claim.at.V": "3"}, SIGNS),
        (FAILS, {"game.payoffs.3.0": POLE}, "proof.defined"),
    ],
)
def test_forgeries(original, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))


def is_met(conditions, **point):
    return all(each.holds_at({x: F(n) for x, n in point.items()}) for each in conditions)


def conditions(original, concept, strategies, **more):
    claim = {"kind": "conditions", "concept": concept, "strategies": strategies, **more}
    return check.verify(asked(original, claim)).facts.conditions


def test_long_numbers_tell_games_apart():
    first, second = (symbol("V", "1" * 50 + digit + "1" * 50) for digit in "23")
    games = [forged(CASES, {"game.payoffs.0.0": entry}) for entry in (first, second)]
    with pytest.raises(check.Rejected, match="another game"):
        check.verify(asked(games[0], {"kind": "candidates", "concept": "pure"}), games[1]["game"])


def test_a_sentence_keeps_the_decimals_apart_from_the_formulas():
    assert "(_d0000*a, free) (where _d0000 has the digits 0.33)" in str(check.verify(ROUNDED))


def test_a_wide_table_has_few_candidates():
    wide = {**CASES["game"], "shape": [1, 40], "payoffs": [["0", str(k)] for k in range(40)]}
    del wide["labels"]
    found = check.verify(asked({**CASES, "game": wide}, {"kind": "candidates", "concept": "nash"}))
    assert len(found.facts.candidates) == 1


def test_an_empty_threat_is_nash_and_no_more():
    threat = [[["1", "0"]], [["1", "0"]]]
    assert is_met(conditions(PERFECT, "nash", threat), a=1)
    assert not is_met(conditions(PERFECT, "subgame-perfect", threat), a=1)


def test_probabilities_must_be_a_distribution():
    listed = conditions(CASES, "any", [[[symbol("x"), symbol("y")]], [["1", "0"]]])
    assert is_met(listed, x="1/3", y="2/3")
    assert not is_met(listed, x="1/3", y="1/3") and not is_met(listed, x=2, y=-1)


def test_trembles_must_be_positive_and_chance_must_really_be_out():
    def listed(first, never):
        trembles = {"weights": [[first, 1], ["1", 1]], "never": never}
        return conditions(SEQUENTIAL, "sequential", [[["1", "0"]], [["1", "0"]]], trembles=trembles)

    assert is_met(listed("1", []), p="2/3") and not is_met(listed("1", []), p="1/3")
    assert not is_met(listed("-1", []), p="2/3")
    assert is_met(listed("1", [[2, 1]]), p=1) and not is_met(listed("1", [[2, 1]]), p="1/3")


def test_beliefs_cannot_be_printed_where_chance_never_goes():
    strategies, trembles = (
        [[["1", "0"]], [["1", "0"]]],
        {"weights": [["1", 1]] * 2, "never": [[2, 0], [2, 1]]},
    )
    printed = {"concept": "sequential", "strategies": strategies, "payoffs": [None, None]}
    printed |= {"decimals": {}, "beliefs": [[1, 0, ["1", "0"]]]}
    witness = {"strategies": strategies, "decimals": [], "trembles": trembles}
    with pytest.raises(check.Rejected, match="chance rules out"):
        check.verify(
            asked(
                SEQUENTIAL, {"kind": "printed-conditions", "printed": printed}, {"witness": witness}
            )
        )


@pytest.mark.parametrize(
    "changes",
    [
        {"game.assume.0.1": ">="},
        {"game.payoffs.3.0": "0"},
        {"game.labels.0.0": "Eagle"},
        {"game.payoffs_for": "column"},
    ],
)
def test_a_certificate_is_bound_to_its_game(changes):
    with pytest.raises(check.Rejected, match="another game"):
        check.verify(CASES, forged(CASES, changes)["game"])
