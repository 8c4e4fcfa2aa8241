"""An audit's certificate proves its verdict on the digits that it holds, and on no others."""

from functools import cache

import pytest

import exact
from exact import check
from exact.auditing import Auditor
from exact.base.proving import Prover
from exact.claims.document import WrittenClaim
from exact.families.conversions import as_polytope, as_tree
from exact.families.tree.profiles import prove_profile
from tests.continuous_games import DISTANCE, DUEL, TWO_ATOMS
from tests.support import DELETE, forged

TABLE = exact.MatrixGame([[3, -1], [-2, 1]])
FLAT = exact.MatrixGame([[1, 1], [1, 1], [0, 0]])
PAIR = exact.BimatrixGame([[3, 0], [5, 1]], [[3, 5], [0, 1]])
TREE, POLYTOPE = as_tree(TABLE), as_polytope(TABLE)
SCALED = exact.PolytopeGame([[1], [2]], [[1, 2]], [2], [[1]], [1])
SQUARE = exact.ContinuousGame("-(x - y)^2")
MIX = "2 1 3=0.5,1 3 2=0.2,3 1 2=0.3"
CLAIMS = {
    "value": (TABLE, "value", {"value": "0.9"}),
    "numerator": (TABLE, "value", {"numerator": 1}),
    "shares": (TABLE, "value", {"payoffs": ["1/7", "-1/7"]}),
    "rounded": (TABLE, "optimal", {"row": "0.43,0.57"}),
    "far": (TABLE, "optimal", {"row": "0.9,0.1"}),
    "boxed": (TABLE, "optimal", {"row": "0.44,0.56"}),
    "part": (TREE, "optimal", {"row": "#1=0.44", "partial": True}),
    "trees": ("search:3", "optimal", {"column": MIX}),
    "opening": ("search:3", "guarantee", {"column": "2", "value": "2"}),
    "search pair": ("search:3", "payoff", {"row": "1", "column": "2 1 3", "value": "2"}),
    "payoff": (TABLE, "payoff", {"row": "0.50,0.50", "column": "1,0", "value": "0.7"}),
    "tree drift": (TREE, "guarantee", {"row": "0.50,0.50", "value": "0.2"}),
    "point drift": (POLYTOPE, "guarantee", {"row": "0.50,0.50", "value": "0.2"}),
    "scaled": (SCALED, "guarantee", {"row": "1.00,0.50", "value": "2.5"}),
    "reply": (TABLE, "best-reply", {"row": "0.50,0.50", "reply": "1,0"}),
    "unique": (TABLE, "unique", {"player": "row"}),
    "several": (FLAT, "unique", {"player": "row"}),
    "unused": (FLAT, "unused", {"row": "3"}),
    "used": (FLAT, "unused", {"row": "1"}),
    "dominant": (FLAT, "dominance", {"row": "1", "over": "3", "strictly": True}),
    "tied": (FLAT, "dominance", {"row": "1", "strictly": True}),
    "table": (TABLE, "table", {"table": "3,-1\n-2,1"}),
    "count": (PAIR, "count", {"equilibria": 1}),
    "no equilibrium": (PAIR, "equilibrium", {"row": "0.9,0.1"}),
    "no payoffs": (PAIR, "equilibrium", {"payoffs": "3,3"}),
    "play": (PAIR, "payoff", {"row": "0.50,0.50", "column": "1,0", "payoffs": "5,1.5"}),
    "series": ("search:N", "value-formula", {"value": "(N + 1)/2", "range": [1, 2]}),
    "cutoff": ("redraw:2", "optimal", {"row": "0.62"}),
    "stray": ("redraw:2", "optimal", {"row": "0.619"}),
    "atoms": (TWO_ATOMS, "optimal", {"column": "1=0.76,-1=0.24"}),
    "duel": (DUEL, "payoff", {"row": "0.2", "column": "0.9", "value": "1"}),
    "answer": (DISTANCE, "best-reply", {"row": "1/2", "reply": "0.52"}),
    "pole": (SQUARE, "reply-formula", {"reply": "y^2/y"}),
    "rule": (SQUARE, "reply-formula", {"reply": "y"}),
    "formula": (DISTANCE, "payoff-formula", {"value": "x^2"}),
}
AUDITOR = Auditor()


@cache
def certificate(name):
    game, kind, fields = CLAIMS[name]
    return AUDITOR.audit(WrittenClaim(name, game, fields, kind))._proofs[0].certificate


def test_the_verdict_is_stated():
    theorem = check.verify(certificate("value"))
    assert "refuted: the value is printed as 0.9 and is 1/7" in str(theorem)


@pytest.mark.parametrize("name", CLAIMS)
def test_no_other_verdict_passes(name):
    verdict = check.verify(certificate(name)).facts.verdict
    for other in {"proved", "rounded", "refuted"} - {verdict}:
        with pytest.raises(check.Rejected, match=f"the verdict is {verdict}"):
            check.verify(forged(certificate(name), {"claim.verdict": other}))


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("value", {"value": "0.14"}, "is rounded"),
        ("numerator", {"numerator": "7"}, "is refuted"),
        ("shares", {"parts.1.value": "1/7"}, "is refuted"),
        ("shares", {"parts": []}, "is empty"),
        ("shares", {"parts.0": "1/7"}, "must be an object"),
        ("rounded", {"strategy.0": "0.44"}, "not rounded"),
        ("rounded", {"side": "column"}, "not rounded"),
        ("far", {"strategy": ["0.4", "0.6"]}, "is rounded"),
        ("boxed", {"strategy": ["0.45", "0.55"]}, "is undecided"),
        ("part", {"strategy.0": "0.43"}, "is rounded"),
        ("part", {"strategy.0": "0.45"}, "is undecided"),
        ("trees", {"strategy.trees.1": [1, 2, 3]}, "is undecided"),
        ("opening", {"value": "3"}, "is refuted"),
        ("search pair", {"column": ["0", "1", "0"]}, "not first guesses"),
        ("payoff", {"value": "0.52"}, "is undecided"),
        ("payoff", {"row": ["0.5", "0.5"]}, "is undecided"),
        ("tree drift", {"value": "0.01"}, "is undecided"),
        ("tree drift", {"value": "-0.02"}, "is undecided"),
        ("point drift", {"value": "0.01"}, "is undecided"),
        ("point drift", {"value": "-0.02"}, "is undecided"),
        ("scaled", {"value": "2.01"}, "is undecided"),
        ("scaled", {"strategy.0": None}, "not a probability"),
        ("reply", {"strategy": ["0.5", "0.5"]}, "is undecided"),
        ("reply", {"reply": ["0", "1"]}, "is proved"),
        ("unique", {"side": "column"}, "is undecided"),
        ("several", {"side": "column"}, "is undecided"),
        ("unused", {"moves": [1, 2, 3]}, "is refuted"),
        ("used", {"moves": [3]}, "is undecided"),
        ("dominant", {"over": DELETE}, "is undecided"),
        ("tied", {"how": "weakly"}, "is undecided"),
        ("tied", {"over": [3]}, "is undecided"),
        ("table", {"payoffs.1.0": "2"}, "printed as 2 and is -2"),
        ("table", {"side": "column"}, "is refuted"),
        ("count", {"count": "infinite"}, "is refuted"),
        ("no equilibrium", {"strategies.0": ["0.8", "0.2"]}, "is undecided"),
        ("no payoffs", {"payoffs": ["1", "1"]}, "is proved"),
        ("play", {"payoffs.0": "4.02"}, "is undecided"),
        ("series", {"range": [1, 3]}, "is undecided"),
        ("series", {"series": "numfield"}, "of the series"),
        ("series", {"value.denominator": ["3"]}, "is refuted"),
        ("cutoff", {"strategy.0.at": "0.63"}, "is refuted"),
        ("stray", {"strategy.0.at": "0.618"}, "is rounded"),
        (
            "atoms",
            {"strategy.0.probability": "0.2", "strategy.1.probability": "0.8"},
            "not refuted",
        ),
        ("duel", {"row.0.at": "0.9"}, "is undecided"),
        ("answer", {"reply.0.at": "0.5"}, "not refuted"),
        ("pole", {"ends": "(]"}, "is undecided"),
        ("rule", {"side": "row"}, "is undecided"),
        ("formula", {"pieces.0.when": [{"terms": [], "relation": "<"}]}, "is undecided"),
    ],
)
def test_other_digits_are_rejected(name, changes, reason):
    changes = {f"claim.printed.{path}": new for path, new in changes.items()}
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(certificate(name), changes))


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("value", {"claim.printed": "0.9"}, "must be an object"),
        ("value", {"proof.steps": []}, "no step"),
        ("value", {"proof.steps.0.claim.kind": "audit"}, "step of another"),
        ("value", {"proof.steps.0.game": TABLE.document()}, "no step"),
        ("point drift", {"proof.steps.0": DELETE}, "is undecided"),
        ("point drift", {"proof.steps.0.proof.dual": ["1/2"]}, "does not bound every"),
        ("point drift", {"proof.steps.0.claim.bound": "1/2"}, "the bound from"),
    ],
)
def test_forged_steps(name, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(certificate(name), changes))


@pytest.mark.parametrize(
    ("game", "step", "side", "digits", "value"),
    [
        (TABLE, "1,0", "row", ["1.00", "0.00"], "-1"),  # the opponent's guarantee
        ("search:4", "2 1 3 4", "column", ["0.00", "1.00", "0.00", "0.00"], "2.5"),  # a poor sequel
    ],
)
def test_another_guarantee_refutes_no_true_one(game, step, side, digits, value):
    reply = exact.best_reply(game, column=step)
    assert reply.value == 3
    forgery = dict(reply._proved.certificate)
    printed = {"kind": "guarantee", "side": side, "strategy": digits, "value": value}
    forgery["proof"] = {"steps": [{key: forgery[key] for key in ("claim", "proof")}]}
    forgery["claim"] = {"kind": "audit", "printed": printed, "verdict": "refuted"}
    with pytest.raises(check.Rejected, match="is undecided"):
        check.verify(forgery)


def test_a_verdict_that_the_checker_does_not_confirm_is_not_given(monkeypatch):
    monkeypatch.setattr("exact.claims.printed.Printed.fit", lambda self, number: "exact")
    (claim,) = exact.audit(TABLE, value="0.9")
    assert claim.verdict == "undecided" and "does not confirm" in claim.explanation


def test_a_profile_states_its_gains():
    kuhn = exact.solve("kuhn")
    pair = [[list(mix.values()) for mix in strategy.values()] for strategy in kuhn.strategies]
    profile = prove_profile(Prover(kuhn.game), pair).certificate
    assert check.verify(profile).facts.gains == (0, 0)
    with pytest.raises(check.Rejected, match=r"claim\.gains"):
        check.verify(forged(profile, {"claim.gains.1": "1"}))
