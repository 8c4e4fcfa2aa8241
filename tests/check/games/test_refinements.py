"""Each condition on equilibria of any tree, their lists and their refutations has a forgery."""

from functools import cache

import pytest

import exact
from exact import Chance, Decision, GameTree, check
from exact.base.proving import Proposal
from exact.check import Rejected
from tests.general_trees import BEER_QUICHE, ENTRY, NO_SUBGAME, TWICE
from tests.support import DELETE, forged

FIRST, SECOND, EVEN = ["1", "0"], ["0", "1"], ["1/2", "1/2"]
OUT_FIGHT, IN_ACCOMMODATE = [[FIRST], [FIRST]], [[SECOND], [SECOND]]
OUT_R = [[["1", "0", "0"]], [SECOND]]


def certificate(game, claim, **proof):
    return Proposal(claim, proof).certificate(game.document())


def equilibrium(game, kind, payoffs, profile, **witness):
    return certificate(game, {"kind": kind, "payoffs": payoffs}, profile=profile, **witness)


def none_fits(game, concept, strategies, payoffs=(None, None), held=(), **proof):
    printed = {"strategies": strategies, "payoffs": list(payoffs), "beliefs": list(held)}
    claim = {"kind": "none-fits", "concept": concept, **printed}
    return certificate(game, claim, **{"unused": [], **proof})


def unused(player, action, subgame, mix):
    step = {"player": player, "set": 0, "action": action, "subgame": subgame}
    return [{**step, "deviation": [[0, mix]]}]


@cache
def listed(game):
    return exact.equilibria(game)._proved.certificate


def missed(payoffs, *weights, concept="nash"):
    """No equilibrium of the entry game has these payoffs, by weights on the row player's."""
    whole = forged(listed(ENTRY), {"claim.kind": DELETE})
    parts = {"claim": whole["claim"], "proof": whole["proof"]}
    parts["weights"] = [[1, ["0"] * 4 + pair] for pair in weights]
    return none_fits(ENTRY, concept, [[None] * 2] * 2, payoffs, listed=parts)


def audit(step, verdict, **printed):
    claim = {**THREAT["claim"], "kind": "profile", **printed}
    steps = [{key: step[key] for key in ("claim", "proof")}]
    return certificate(ENTRY, {"kind": "audit", "printed": claim, "verdict": verdict}, steps=steps)


NASH = equilibrium(ENTRY, "equilibrium", ["0", "2"], OUT_FIGHT)
PERFECT = equilibrium(ENTRY, "subgame-perfect", ["1", "1"], IN_ACCOMMODATE)
REPLY = certificate(
    ENTRY, {"kind": "best-reply", "player": 0, "profile": OUT_FIGHT, "payoffs": ["0", "2"]}
)
POOLING = equilibrium(
    BEER_QUICHE,
    "sequential",
    ["21/10", "0"],
    [[SECOND, SECOND], [FIRST, SECOND]],
    trembles=[["1", 2], ["1", 1], ["1", 1], ["1", 1]],
    beliefs=[[["1"], ["1"]], [SECOND, ["9/10", "1/10"]]],
)
THREAT = none_fits(ENTRY, "subgame-perfect", [FIRST, FIRST], unused=unused(1, 0, 2, SECOND))
UNREACHED = none_fits(
    NO_SUBGAME, "sequential", [["1", "0", "0"], SECOND], unused=unused(1, 1, 0, FIRST)
)
CLASH = none_fits(
    TWICE,
    "sequential",
    [["1", "0", "0"], [None] * 4],
    held=[[1, 0, ["2/3", "1/3"]], [1, 1, EVEN]],
    beliefs=[[3, 10], [13, 6]],
)
WRONG_PAYOFF = none_fits(ENTRY, "any", [SECOND, EVEN], ["0.1", None])
# A gain that takes two steps, in a subgame that nobody enters.
LATER = Decision(1, "again", {"bad": (0, 0), "good": (0, 2)})
BLIND = Decision(1, "blind", {"stop": (0, 1), "on": LATER})
TWO_STEPS = GameTree(Decision(0, "start", {"Out": (1, 1), "In": Chance([("1/2", BLIND)] * 2)}))
THREE = GameTree((0, 0, 0), players=["A", "B", "C"])


def test_the_genuine_ones_pass():
    nash_only = equilibrium(NO_SUBGAME, "subgame-perfect", ["1", "3"], OUT_R)
    for genuine in (
        NASH,
        PERFECT,
        REPLY,
        POOLING,
        THREAT,
        UNREACHED,
        CLASH,
        WRONG_PAYOFF,
        nash_only,
    ):
        assert check.verify(genuine).kind == genuine["claim"]["kind"]
    assert check.verify(missed(["1/2", None], FIRST, SECOND)).kind == "none-fits"
    assert check.verify(missed(["0.9", None], FIRST, SECOND)).kind == "none-fits"  # an open end
    assert "in the subgame after 'In'" in str(check.verify(audit(THREAT, "refuted")))
    assert check.verify(audit(NASH, "proved", concept="nash")).kind == "audit"


@pytest.mark.parametrize(
    ("genuine", "changes", "reason"),
    [
        (NASH, {"proof.profile.1.0": SECOND}, "row player gains 1"),
        (NASH, {"claim.payoffs.0": "1"}, r"payoffs\[0\] is 0"),
        (REPLY, {"claim.profile.1.0": SECOND}, "does not hold a best reply"),
        (REPLY, {"claim.payoffs.0": "1"}, r"payoffs\[0\] is 0"),
        (
            REPLY,
            {"claim.kind": "profile", "claim.player": DELETE, "claim.gains": ["0", "1"]},
            r"gains\[1\] is 0",
        ),
        (PERFECT, {"claim.payoffs.0": "2"}, r"payoffs\[0\] is 1"),
        (NASH, {"claim.kind": "subgame-perfect"}, "after 'In', the column player gains 2"),
        (
            equilibrium(TWO_STEPS, "subgame-perfect", ["1", "1"], [[FIRST], [FIRST, FIRST]]),
            {},
            "after 'In', the column player gains 1",
        ),
        # Inconsistent beliefs
        (POOLING, {"proof.beliefs.1.1": FIRST}, "not the limit of the trembles"),
        (POOLING, {"proof.trembles.0": ["1", 1]}, "which give 9/10 and 1/10"),
        (POOLING, {"proof.trembles.0": ["0", 1]}, "must be positive"),
        (POOLING, {"proof.trembles.1": ["1", 0]}, "order must be"),
        (POOLING, {"claim.payoffs.1": "1"}, r"payoffs\[1\] is 0"),
        # A gain at an unreached set
        (POOLING, {"proof.trembles.1": ["1", 3], "proof.beliefs.1.0": FIRST}, "'beer', another"),
        (
            equilibrium(NO_SUBGAME, "sequential", ["1", "3"], OUT_R),
            {"proof.trembles": [["1", 1]] * 3, "proof.beliefs": [[["1"]], [EVEN]]},
            "'unsure', another action gains 1",
        ),
        # A false subgame
        (
            UNREACHED,
            {"claim.concept": "subgame-perfect", "proof.unused.0.subgame": 2},
            "starts no subgame",
        ),
        (THREAT, {"proof.unused.0.subgame": 1}, "starts no subgame that holds"),
        (THREAT, {"claim.concept": "nash"}, "need not be one in a subgame"),
        (THREAT, {"proof.unused.0.subgame": 0}, "not shown to be better"),
        (UNREACHED, {"claim.concept": "subgame-perfect"}, "not shown to be better"),
        (THREAT, {"claim.concept": "any"}, "may use any action"),
        (THREAT, {"proof.unused.0.deviation.0.1": FIRST}, "not shown to be better"),
        (THREAT, {"claim.strategies.1": [None, None]}, "does not rule out"),
        (WRONG_PAYOFF, {"claim.strategies.1": ["0.5", "0.5"]}, "does not rule out"),
        (CLASH, {"claim.beliefs.1.2": ["2/3", "1/3"]}, "does not rule out"),
        (CLASH, {"proof.beliefs": [[3, 10]]}, "does not rule out"),
        (CLASH, {"proof.beliefs": [[3, 6]]}, "two nodes of one set"),
        (CLASH, {"claim.concept": "nash"}, "only a sequential equilibrium has beliefs"),
        (CLASH, {"claim.beliefs.1.1": 0}, "one list for each set"),
        (audit(NASH, "proved"), {}, "no step of the proof settles"),
        (audit(THREAT, "refuted", concept="nash"), {}, "no step of the proof settles"),
        (audit(NASH, "proved", concept="nash", payoffs=["1", "1"]), {}, "is refuted"),
    ],
)
def test_forgeries(genuine, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(genuine, changes))


@pytest.mark.parametrize(
    ("payoffs", "weights", "reason"),
    [
        (["1", None], [FIRST, SECOND], "does not rule out"),
        (["1.0", None], [FIRST, ["0", "0"]], "does not rule out"),
        (["1.0", None], [FIRST, ["-1", "0"]], "negative"),
        (["1", None], [FIRST], "has 1 entries and needs 2"),
    ],
)
def test_a_listed_equilibrium_is_not_missed(payoffs, weights, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(missed(payoffs, *weights))


@pytest.mark.parametrize(
    ("game", "changes", "reason"),
    [
        (ENTRY, {"claim.equilibria.2": DELETE}, "incomplete"),
        (ENTRY, {"claim.equilibria.0.1": ["1", "2/3", "1/3"]}, "incomplete"),
        (ENTRY, {"proof.replies.1.0": DELETE}, "lacks a best reply"),
        (ENTRY, {"game": THREE.document()}, "one or two players"),
        ("kuhn", {"claim.row_vertices.1": DELETE}, "incomplete"),
        ("kuhn", {"proof.replies.0": []}, "lacks a best reply"),
        ("kuhn", {"claim.value": "0"}, "below the claimed"),
    ],
)
def test_forged_lists(game, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(listed(game), changes))


def test_an_unknown_key_is_refused_everywhere():
    for genuine in (NASH, REPLY, PERFECT, POOLING, THREAT, listed(ENTRY), listed("kuhn")):
        for part in ("claim", "proof"):
            with pytest.raises(Rejected, match="unknown key"):
                check.verify(forged(genuine, {f"{part}.note": "1"}))
