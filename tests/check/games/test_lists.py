"""Each condition on lists by cases, and on a tree's other lists and its ranges, has a forgery."""

import pytest

from exact import Decision, GameTree, check
from exact.base.proving import Proposal
from exact.check import Rejected
from tests.general_trees import ENTRY, NO_SUBGAME
from tests.support import DELETE, forged

FIRST, SECOND, EVEN = ["1", "0"], ["0", "1"], ["1/2", "1/2"]


def certificate(game, claim, **proof):
    return Proposal(claim, proof).certificate(game.document())


# The prisoners' dilemma: the column player's first move is unused, or else it would be beaten.
DILEMMA = {
    "format": "exact/1",
    "game": {
        "kind": "bimatrix",
        "row_payoffs": [["3", "0"], ["5", "1"]],
        "column_payoffs": [["3", "5"], ["0", "1"]],
    },
    "claim": {"kind": "equilibria", "equilibria": [{"row": SECOND, "column": SECOND}]},
    "proof": {
        "dominated": [],
        "cases": [
            {"side": "column", "split": 0},
            {"list": []},
            {"side": "column", "weights": [-1, 1]},
        ],
    },
}

# The incumbent gains nothing by either answer, but the entrant does.
TIE = GameTree(
    Decision(0, "start", {"Out": (0, 2), "In": Decision(1, "in", {"F": (-1, 1), "A": (1, 1)})})
)
THREE = GameTree(Decision(0, "only", {"a": (1, 0, 0), "b": (0, 0, 0)}), players=range(3))
BOTH = [[FIRST], [SECOND]]
ENTRY_BY_CASES = certificate(
    ENTRY,
    {
        "kind": "equilibria",
        "equilibria": [
            [["1", *FIRST], ["1", *FIRST]],
            [["1", *FIRST], ["1", *EVEN]],
            [["1", *SECOND], ["1", *SECOND]],
        ],
    },
    cases=[{"side": "row", "split": 0}, {"list": [BOTH, BOTH]}, {"list": [BOTH, BOTH]}],
)
SPANNED = [[[FIRST], [FIRST]], [[FIRST], [EVEN]], [[SECOND], [EVEN]], [[SECOND], [SECOND]]]
BY_PIECES = certificate(
    TIE,
    {"kind": "subgame-perfect-equilibria", "equilibria": SPANNED},
    pieces=[{"replies": [BOTH, [[]]]}, {"replies": [[[FIRST]], BOTH]}],
)
INDUCTION = certificate(
    ENTRY, {"kind": "subgame-perfect-equilibria", "equilibria": [[[SECOND], [SECOND]]]}
)
PURE_PAIRS = [[[FIRST], [FIRST]], [[SECOND], [SECOND]]]
PURE_INDUCTION = certificate(
    TIE, {"kind": "pure-subgame-perfect-equilibria", "equilibria": PURE_PAIRS}
)
PURE_LIST = certificate(ENTRY, {"kind": "pure-equilibria", "equilibria": PURE_PAIRS})
PURE = certificate(ENTRY, {"kind": "pure", "payoffs": ["0", "2"]}, profile=PURE_PAIRS[0])
PRINTED = {"concept": "pure", "strategies": [FIRST, SECOND], "payoffs": [None] * 2, "beliefs": []}
NO_PURE = certificate(ENTRY, {"kind": "no-pure-fits", **PRINTED})

# Staying out is optimal, and so is any chance of a fight from 1/2 up.
DETERRED = GameTree(Decision(0, "start", {"Out": 0, "In": Decision(1, "in", {"F": -1, "A": 1})}))
RANGES = certificate(
    DETERRED,
    {
        "kind": "optimal-ranges",
        "value": "0",
        "ranges": [[["1", "1"], ["0", "0"]], [["1/2", "1"], ["0", "1/2"]]],
    },
    row=[FIRST],
    column=[FIRST],
    attained=[[[FIRST]], [[FIRST], [EVEN]]],
    bounds=[[[None, None]] * 2, [[["1/2", [SECOND]], None], [None, ["1/2", [SECOND]]]]],
)
GENUINE = [DILEMMA, ENTRY_BY_CASES, BY_PIECES, INDUCTION, PURE_INDUCTION, PURE_LIST, PURE, NO_PURE]


@pytest.mark.parametrize("genuine", [*GENUINE, RANGES])
def test_the_originals_hold(genuine):
    assert check.verify(genuine).kind == genuine["claim"]["kind"]


@pytest.mark.parametrize(
    ("genuine", "changes", "reason"),
    [
        (DILEMMA, {"proof.cases.2.weights": [-1, 2]}, "do not add up"),
        (DILEMMA, {"proof.cases.2.weights": [1, -1]}, "may not be best"),
        (DILEMMA, {"proof.cases.2.weights": [0, 0]}, "does not rule out"),
        (DILEMMA, {"proof.cases.2.weights": ["-1", "1"]}, "must be integers"),
        (DILEMMA, {"game.column_payoffs.1.0": "1"}, "does not rule out"),
        (DILEMMA, {"proof.cases.1": {"side": "column", "weights": [-1, 1]}}, "may not be best"),
        (DILEMMA, {"proof.cases.2": DELETE}, "leaves a case open"),
        (DILEMMA, {"proof.cases.0.split": 2}, "from 0 to 1"),
        (DILEMMA, {"proof.cases.1.list": [0]}, "needs 0"),
        (DILEMMA, {"claim.equilibria": []}, "incomplete"),
        (ENTRY_BY_CASES, {"claim.equilibria.1": DELETE}, "incomplete"),
        (ENTRY_BY_CASES, {"proof.cases.1": {"side": "column", "weights": [-1, 1]}}, "may not be"),
        (ENTRY_BY_CASES, {"proof.cases.1.list.1": [[FIRST]]}, "lacks a best reply"),
        (BY_PIECES, {"claim.equilibria.1": DELETE}, "incomplete"),
        (BY_PIECES, {"claim.equilibria": [*SPANNED, [[FIRST], [SECOND]]]}, r"\[4\] is not among"),
        (BY_PIECES, {"proof.pieces.1": DELETE}, "too short"),
        (BY_PIECES, {"proof.pieces": [*BY_PIECES["proof"]["pieces"], {}]}, "too long"),
        (BY_PIECES, {"proof.pieces.1.replies.1": [[FIRST]]}, "lacks a best reply"),
        (BY_PIECES, {"game": THREE.document()}, "one or two players"),
        (INDUCTION, {"claim.equilibria": PURE_PAIRS}, r"\[0\] is not pure and subgame-perfect"),
        (INDUCTION, {"claim.equilibria": []}, "incomplete"),
        (INDUCTION, {"game": NO_SUBGAME.document(), "claim.equilibria": []}, "nothing is hidden"),
        (PURE_INDUCTION, {"claim.kind": "subgame-perfect-equilibria"}, "changes the payoffs"),
        (PURE_INDUCTION, {"claim.equilibria.1": DELETE}, "incomplete"),
        (PURE_LIST, {"claim.equilibria.0": DELETE}, "incomplete"),
        (PURE_LIST, {"claim.equilibria": [*PURE_PAIRS, SPANNED[1]]}, "is not a pure equilibrium"),
        (PURE, {"proof.profile.1.0": EVEN}, "is not pure"),
        (PURE, {"proof.profile.1.0": SECOND}, "gains 1"),
        (PURE, {"claim.payoffs.0": "1"}, r"payoffs\[0\] is 0"),
        (NO_PURE, {"claim.strategies.1": ["1.0", None]}, "pays 0 and 2 fits"),
        (NO_PURE, {"claim.concept": "nash"}, "must be 'pure'"),
        (RANGES, {"claim.ranges.1.0.0": "1/3"}, "no listed optimum attains"),
        (RANGES, {"claim.ranges.1.0.0": "1"}, "not shown to hold"),
        (RANGES, {"proof.bounds.1.0.0": None}, "not shown to hold"),
        (RANGES, {"proof.bounds.1.0.0.0": "-1"}, "negative"),
        (RANGES, {"proof.attained.1.0": [SECOND]}, "not optimal"),
    ],
)
def test_forgeries(genuine, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(genuine, changes))


def test_a_pure_equilibrium_need_not_be_one_in_a_subgame():
    step = {"player": 1, "set": 0, "action": 0, "subgame": 2, "deviation": [[0, SECOND]]}
    claim = {"kind": "none-fits", **PRINTED, "strategies": [FIRST, FIRST]}
    with pytest.raises(Rejected, match="need not be one in a subgame"):
        check.verify(certificate(ENTRY, claim, unused=[step]))


INDIFFERENT = forged(
    DILEMMA,
    {
        "game.row_payoffs": [["0", "0"]] * 2,
        "game.column_payoffs": [["0", "0"]] * 2,
        "proof.cases": DELETE,
    },
)


@pytest.mark.parametrize(
    ("module", "genuine"),
    [
        ("normal_form.bimatrix_lists", INDIFFERENT),
        ("tree.listing", ENTRY_BY_CASES),
        ("tree.subgame_lists", BY_PIECES),
    ],
)
def test_a_short_list_is_rejected_before_the_rest_is_held(module, genuine, monkeypatch):
    def compare(*_):
        pytest.fail("the whole list was built")

    monkeypatch.setattr(f"exact.check.games.{module}.require_same", compare)
    short = forged(genuine, {"claim.equilibria": genuine["claim"]["equilibria"][:1]})
    with pytest.raises(Rejected, match="incomplete"):
        check.verify(short)


def test_a_short_list_is_rejected_where_ties_multiply(monkeypatch):
    def tied(depth):
        return Decision(0, None, {a: tied(depth - 1) for a in "ab"}) if depth else (0, 0)

    monkeypatch.setattr("exact.check.core.work.MAX_WORK", 10**8)
    claim = {"kind": "pure-subgame-perfect-equilibria", "equilibria": [[[FIRST] * 63, []]]}
    with pytest.raises(Rejected, match="incomplete"):
        check.verify(certificate(GameTree(tied(6)), claim))
