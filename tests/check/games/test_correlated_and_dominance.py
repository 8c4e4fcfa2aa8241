"""Each condition on correlated equilibria, commitments and eliminations stops a forgery."""

import pytest

from exact.check import Rejected, Undecided, verify
from tests.support import forged


def certificate(first, second, claim, proof):
    tables = ([list(map(str, row)) for row in table] for table in (first, second))
    game = {"kind": "bimatrix", **dict(zip(("row_payoffs", "column_payoffs"), tables, strict=True))}
    return {"format": "exact/1", "game": game, "claim": claim, "proof": proof}


def verdict(game, printed, said, *steps):
    proof = {"steps": [{key: step[key] for key in ("claim", "proof")} for step in steps]}
    return certificate(*game, {"kind": "audit", "printed": printed, "verdict": said}, proof)


CHICKEN = [[6, 2], [7, 0]], [[6, 7], [2, 0]]
LEAD = [[2, 4], [1, 3]], [[1, 0], [0, 1]]
SWAPS = {"swaps": [[0, 0, [[1, "3/4"]]], [1, 0, [[1, "3/4"]]]]}
DRAWN = {"distribution": [[0, "1/2"], [1, "1/4"], [2, "1/4"]], "payoffs": ["21/4", "21/4"]}
BEST = certificate(*CHICKEN, {"kind": "correlated", **DRAWN}, SWAPS)
ONE = certificate(*CHICKEN, {"kind": "correlated-equilibrium", **DRAWN}, {})
BOUND = certificate(
    *CHICKEN, {"kind": "obedience-bound", "weights": ["1", "1"], "bound": "21/2"}, SWAPS
)
VERTICES = certificate(*LEAD, {"kind": "correlated-vertices", "vertices": [[[0, "1"]]]}, {})
COMMITMENT = certificate(
    *LEAD,
    {"kind": "commitment", "row": ["1/2", "1/2"], "reply": 1, "payoffs": ["7/2", "1/2"]},
    {"swaps": [[1, 1, [[0, "1/2"]]]]},
)
# True of correlated equilibria, but a leader may disobey.
NASH_BOUND = certificate(
    *LEAD,
    {"kind": "obedience-bound", "weights": ["1", "0"], "bound": "2"},
    {"swaps": [[0, 1, [[0, "9"]]], [1, 1, [[0, "2"]]]]},
)
ELIMINATION = certificate(
    *LEAD,
    {"kind": "elimination", "how": "strictly", "remaining": [[0], [0]]},
    {"rounds": [[[0, 1, [[0, "1"]]]], [[1, 1, [[0, "1"]]]]], "beliefs": [[[[0, "1"]]]] * 2},
)
TIED = certificate(
    [[1, 1], [1, 0]],
    [[0, 0], [0, 0]],
    {"kind": "elimination", "how": "weakly", "remaining": [[0], [0, 1]]},
    {"rounds": [[[0, 1, [[0, "1"]]]]], "beliefs": [[[]], [[], []]]},
)
AHEAD = {"side": "row", "strategy": ["1", "0"], "rivals": [2], "replies": [1, 2], "advantage": "1"}
ADVANTAGE = certificate(*LEAD, {"kind": "own-advantage", "player": 0, "claim": AHEAD}, {})
SAID = {"side": "row", "strategy": ["1", "0"], "how": "strictly"}
DOMINATES = verdict(
    LEAD, {"kind": "own-dominance", "player": 0, "claim": SAID}, "proved", ADVANTAGE
)
FREE = {"kind": "correlated", "distribution": [None] * 4}
TOO_HIGH = verdict(CHICKEN, {**FREE, "payoffs": ["5.26", "5.26"]}, "refuted", BOUND)
PAYS = verdict(CHICKEN, {**FREE, "payoffs": ["5.25", "5.25"]}, "proved", ONE)
TOTAL = verdict(CHICKEN, {"kind": "correlated-total", "total": "10.5"}, "proved", BEST)
LEADS = {"kind": "commitment", "row": [None, None], "payoffs": [None, None]}
NOT_LEFT = verdict(LEAD, {**LEADS, "reply": 0}, "refuted", COMMITMENT)
NASH = {"claim.row": ["1", "0"], "claim.reply": 0, "claim.payoffs": ["2", "1"]}
NO_REMOVAL = {"proof.rounds": [], "claim.remaining": [[0, 1], [0, 1]]}

FORGERIES = [
    (BEST, {"claim.distribution": [[1, "1"]], "claim.payoffs": ["2", "7"]}, "bound on the total"),
    (BEST, {"proof.swaps.0.2.0.1": "-1"}, "must be positive"),
    (BEST, {"proof.swaps.0.0": 2}, "from 0 to 1"),
    (ONE, {"claim.distribution": [[0, "1"]], "claim.payoffs": ["6", "6"]}, "player 1, told"),
    (ONE, {"claim.distribution": [[1, "2"]], "claim.payoffs": ["4", "14"]}, "sum to 1"),
    (ONE, {"claim.distribution.2.0": 1}, "twice"),
    (ONE, {"claim.payoffs.1": "6"}, "not claim.payoffs"),
    (BOUND, {"claim.bound": "10"}, "greatest score"),
    (VERTICES, {"claim.vertices": []}, "incomplete"),
    (VERTICES, {"claim.vertices": [[[0, "1"]], [[1, "1"]]]}, "not a vertex"),
    (COMMITMENT, {"claim.row": ["1", "0"], "claim.payoffs": ["4", "0"]}, "player 2, told"),
    (COMMITMENT, NASH, "bound on the leader"),
    (COMMITMENT, {**NASH, "proof": NASH_BOUND["proof"]}, "only the follower"),
    (COMMITMENT, {"game": {"kind": "lowest-bid", "players": 3}}, "two players"),
    (ELIMINATION, {"claim.remaining.1": [1]}, "not what the removals leave"),
    (ELIMINATION, {"proof.rounds": [[[0, 1, [[0, "1"]]], [1, 1, [[0, "1"]]]]]}, "not dominated"),
    (ELIMINATION, {"proof.rounds.1.0": [0, 1, [[0, "1"]]]}, "a removal uses"),
    (ELIMINATION, {"proof.rounds.1.0": [0, 0, [[1, "1"]]]}, "a mix uses"),
    (ELIMINATION, {"proof.beliefs.0": [[[1, "1"]]]}, "a belief uses"),
    (ELIMINATION, {**NO_REMOVAL, "proof.beliefs": [[[], []]] * 2}, "empty"),
    (TIED, {"claim.how": "strictly"}, "not dominated"),
    (TIED, {"proof.rounds.0.0.2": [[1, "1"]]}, "not dominated"),
    (TIED, {**NO_REMOVAL, "proof.beliefs.0": [[], [[0, "99"]]]}, "no best reply"),
    (ADVANTAGE, {"claim.player": 1}, "side that receives"),
    (DOMINATES, {"claim.printed.player": 1}, "side that receives"),
    (DOMINATES, {"claim.printed.player": 1, "claim.printed.claim.side": "column"}, "undecided"),
    (TOO_HIGH, {"claim.printed.payoffs": ["5.3", "5.3"]}, "undecided"),
    (TOO_HIGH, {"claim.printed.payoffs": ["11", None]}, "undecided"),
    (PAYS, {"claim.printed.distribution.3": "0.1"}, "undecided"),
    (PAYS, {"claim.printed.payoffs.0": "5.3"}, "is rounded"),
    (TOTAL, {"proof.steps": PAYS["proof"]["steps"]}, "the best total"),
    (NOT_LEFT, {"claim.printed.reply": 1}, "is proved"),
    (verdict(LEAD, {**LEADS, "row": ["0", "1"]}, "refuted", COMMITMENT, NASH_BOUND), {}, "undecid"),
]


@pytest.mark.parametrize(("honest", "changes", "words"), FORGERIES)
def test_forgery(honest, changes, words):
    if changes:
        verify(honest)
    with pytest.raises(Rejected, match=words):
        verify(forged(honest, changes))


@pytest.mark.parametrize("place", ["game.constant_sum", "claim.weights.0"])
def test_a_long_number_is_not_spread_over_many_cells(place):
    game = {"kind": "matrix", "payoffs_for": "row", "payoffs": [["0"] * 400] * 400}
    with pytest.raises(Undecided, match="word operations"):
        verify(forged({**BOUND, "game": game}, {place: "7" * 20_000}))
