"""Each condition on pure, perfect and evolutionarily stable equilibria stops a forgery."""

import pytest

from exact.check import Rejected, verify
from tests.support import forged


def certificate(first, second, claim, proof=None):
    tables = ([list(map(str, row)) for row in table] for table in (first, second))
    game = {"kind": "bimatrix", **dict(zip(("row_payoffs", "column_payoffs"), tables, strict=True))}
    return {"format": "exact/1", "game": game, "claim": claim, "proof": proof or {}}


def symmetric(table):
    return table, list(zip(*table, strict=True))


def audit(printed, verdict, *steps):
    proof = {"steps": [{key: step[key] for key in ("claim", "proof")} for step in steps]}
    claim = {"kind": "audit", "printed": printed, "verdict": verdict}
    return {**steps[0], "claim": claim, "proof": proof}


def profile(concept, row):
    free = [None, None]
    printed = {"concept": concept, "strategies": [row, free], "payoffs": free, "beliefs": []}
    return {"kind": "profile", **printed}


def pair(row, column):
    return {"row": row, "column": column}


FIRST, SECOND, HALVES, ANY = ["1", "0"], ["0", "1"], ["1/2", "1/2"], [["0", "2"]] * 2
ONLY_SECOND = [["0", "0"], ["1", "1"]]
STAG, HAWK, WEAK = map(symmetric, ([[4, 0], [3, 3]], [[-1, 2], [0, 1]], [[1, 0], [0, 0]]))

PURE = certificate(*STAG, {"kind": "pure", "equilibrium": [0, 0]})
PURES = certificate(*STAG, {"kind": "pure-equilibria", "equilibria": [[0, 0], [1, 1]]})
SOME_PURES = forged(PURES, {"claim.equilibria": [[1, 1]], "claim.within": [ONLY_SECOND, ANY]})
STABLE = certificate(*HAWK, {"kind": "ess", "equilibrium": HALVES})
MUTANT = certificate(*HAWK, {"kind": "mutant", "resident": SECOND, "mutant": FIRST})
MIXED = certificate(
    *HAWK, {"kind": "ess-equilibria", "equilibria": [HALVES]}, {"cases": [{"point": HALVES}]}
)
TWO = certificate(
    *STAG,
    {"kind": "ess-equilibria", "equilibria": [FIRST, SECOND]},
    {"cases": [{"split": 0}, {"drop": [1]}, {"point": ["1"]}, {"point": ["1"]}]},
)
NO_ROOM = certificate(
    *STAG,
    {"kind": "ess-equilibria", "equilibria": [], "within": [ONLY_SECOND, ONLY_SECOND[::-1]]},
    {"cases": []},
)
DILEMMA = certificate(
    *symmetric([[3, 0], [5, 1]]),
    {"kind": "ess-equilibria", "equilibria": [SECOND]},
    {"cases": [{"point": SECOND}]},
)
DOMINATION = {"side": "row", "strategy": SECOND, "by": FIRST}
DOMINATED = certificate(*WEAK, {"kind": "dominated", **DOMINATION})
EVEN = ["1", "1"]
PERFECT = certificate(
    *WEAK, {"kind": "perfect", "equilibrium": pair(FIRST, FIRST)}, {"beliefs": [EVEN, EVEN]}
)
PERFECTS = certificate(
    *WEAK,
    {"kind": "perfect-equilibria", "equilibria": [pair(FIRST, FIRST)]},
    {
        "nash": {
            "claim": {"equilibria": [pair(FIRST, FIRST), pair(SECOND, SECOND)]},
            "proof": {"dominated": []},
        },
        "beliefs": [[EVEN], [EVEN]],
        "dominated": [DOMINATION, {**DOMINATION, "side": "column"}],
    },
)
NONE = certificate(
    *WEAK,
    {"kind": "no-perfect-within", **pair(ONLY_SECOND, ANY), "row_payoff": [], "column_payoff": []},
    {"cases": [DOMINATION]},
)
COUNT = {"kind": "count", "of": "equilibria", "count": 2, "concept": "pure"}
THREE_PLAYERS = {"kind": "strategic", "shape": [2, 2, 1], "payoffs": [["1", "0", "0", "0"]] * 3}


@pytest.mark.parametrize(
    ("original", "words"),
    [
        (PURE, "(1, 1) are a pure equilibrium, which pays 4 and 4"),
        (PURES, "exactly 2 pure equilibria"),
        (SOME_PURES, "but perhaps the 1 listed lies within"),
        (STABLE, "earns 1/2 against itself"),
        (MUTANT, "invades"),
        (MIXED, "exactly 1 evolutionarily stable strategy"),
        (TWO, "exactly 2 evolutionarily stable strategies"),
        (NO_ROOM, "no evolutionarily stable strategy lies within"),
        (DILEMMA, "exactly 1"),
        (DOMINATED, "never pays less"),
        (PERFECT, "a perfect equilibrium pays 1 and 1"),
        (PERFECTS, "exactly 1 perfect equilibrium"),
        (NONE, "no perfect equilibrium lies within"),
        (audit(profile("ess", HALVES), "proved", STABLE), "proved"),
        (audit(profile("ess", ["3/4", "1/4"]), "refuted", TWO), "refuted"),
        (audit(profile("perfect", SECOND), "refuted", NONE), "refuted"),
        (audit(COUNT, "proved", PURES), "among pure equilibria"),
    ],
)
def test_the_originals_hold(original, words):
    assert words in verify(original).statement


@pytest.mark.parametrize(
    ("original", "changes", "words"),
    [
        (PURE, {"claim.equilibrium": [0, 1]}, "not an equilibrium"),
        (PURES, {"claim.equilibria": [[0, 0]]}, "incomplete"),
        (PURES, {"claim.equilibria": [[0, 0], [1, 1], [1, 0]]}, "not a pure equilibrium"),
        (STABLE, {"claim.equilibrium": FIRST}, "not evolutionarily stable"),
        (STABLE, {"game.column_payoffs.0.0": "7"}, "not symmetric"),
        (MUTANT, {"claim.mutant": SECOND}, "not another strategy"),
        (MUTANT, {"claim.resident": HALVES}, "not another strategy"),
        (MIXED, {"claim.equilibria": []}, "incomplete"),
        (MIXED, {"claim.equilibria": [HALVES, FIRST]}, "not a stable strategy"),
        (MIXED, {"proof.cases": []}, "leaves a case open"),
        (MIXED, {"proof.cases.0.split": 0}, "needs one of"),
        (MIXED, {"claim.equilibria": [], "proof.cases": [{"drop": [0, 1]}]}, "is definite"),
        (MIXED, {"claim.equilibria": [], "proof.cases.0.point": FIRST}, "earns more"),
        (MIXED, {"claim.equilibria": [], "proof.cases.0.point": ["0", "0"]}, "sum to 1"),
        (DILEMMA, {"claim.equilibria": [], "proof.cases.0.point": ["-1", "2"]}, "used moves only"),
        (TWO, {"claim.equilibria": [FIRST], "proof.cases": [{"point": FIRST}]}, "not definite"),
        (NO_ROOM, {"proof.cases": [{"split": 0}]}, "needs 0"),
        (DOMINATED, {"claim.by": SECOND}, "does not dominate"),
        (DOMINATED, {"game.row_payoffs.1.1": "1"}, "does not dominate"),
        (PERFECT, {"claim.equilibrium.row": SECOND}, "not an equilibrium"),
        (PERFECT, {"claim.equilibrium": pair(SECOND, SECOND)}, "no best reply"),
        (
            PERFECT,
            {"claim.equilibrium": pair(SECOND, SECOND), "proof.beliefs": [SECOND, SECOND]},
            "positive weight",
        ),
        (PERFECT, {"game": THREE_PLAYERS}, "two players"),
        (PERFECTS, {"claim.equilibria": []}, "incomplete"),
        (PERFECTS, {"claim.equilibria": [pair(FIRST, FIRST), pair(SECOND, SECOND)]}, "is not"),
        (PERFECTS, {"claim.equilibria": [], "proof.beliefs": [[], []]}, "does not say"),
        (PERFECTS, {"proof.nash.claim.equilibria": [pair(FIRST, FIRST)]}, "incomplete"),
        (NONE, {"claim.row": ANY}, "leaves a case open"),
        (NONE, {"claim.row": ANY, "proof.cases": [DOMINATION, {"cases": []}]}, "leaves a case"),
    ],
)
def test_a_forgery_is_rejected(original, changes, words):
    with pytest.raises(Rejected, match=words):
        verify(forged(original, changes))


@pytest.mark.parametrize(
    ("table", "is_stable"),
    [
        ([[0, 0, 0], [0, -1, -3], [0, -3, -1]], True),  # indefinite, but only outside the cone
        ([[0, 0, 0], [0, -1, 1], [0, 1, -1]], False),  # only a mix of the ties does as well
        ([[0, 0, 0], [0, -1, 0], [0, 0, 0]], False),
    ],
)
def test_ties_are_weighed_together(table, is_stable):
    claimed = certificate(*symmetric(table), {"kind": "ess", "equilibrium": ["1", "0", "0"]})
    if is_stable:
        assert verify(claimed).kind == "ess"
    else:
        with pytest.raises(Rejected):
            verify(claimed)


@pytest.mark.parametrize(
    "unsettled",
    [
        audit(profile("nash", ["3/4", "1/4"]), "refuted", TWO),
        audit(profile("pure", HALVES), "proved", STABLE),
        audit(profile("pure", FIRST), "refuted", SOME_PURES),
        audit(profile("nash", SECOND), "refuted", NONE),
        audit({**COUNT, "count": 1}, "proved", SOME_PURES),
        audit({**COUNT, "concept": "ess"}, "proved", PURES),
        audit({"kind": "count", "of": "equilibria", "count": 2}, "proved", PURES),
    ],
)
def test_a_list_speaks_only_of_its_own_concept_and_ranges(unsettled):
    with pytest.raises(Rejected, match="the verdict is undecided"):
        verify(unsettled)
