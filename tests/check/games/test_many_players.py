"""Each condition on games of three or more players stops a forgery."""

from fractions import Fraction as F

import pytest

import exact
from exact import check
from tests.strategic_games import CYCLE, MEETING
from tests.support import forged, original_of


def certificate(result):
    return result._proved.certificate


def audited(game, **claim):
    return exact.audit(game, **claim).claims[0]._proofs[0].certificate


def step(audit, kind):
    return audit | next(s for s in audit["proof"]["steps"] if s["claim"]["kind"] == kind)


EVEN = original_of("strategic", "EVEN")
ROOTS = original_of("strategic", "ROOTS")
BOX = original_of("strategic", "BOX")
ALL = original_of("strategic", "ALL")
TREE = original_of("strategic", "TREE")
REPLY = original_of("strategic", "REPLY")
WRONG = original_of("strategic", "WRONG")
UNPAID = original_of("strategic", "UNPAID")
LISTED = original_of("strategic", "LISTED")
DEVIATION, RANGE = step(WRONG, "deviation"), step(UNPAID, "payoff-range")

CASES, NEAR = ALL["proof"]["cases"], ALL["proof"]["neighbourhoods"]
EMPTY = next(f"proof.cases.{k}" for k, case in enumerate(CASES) if "weights" in case)
MIXED = next(k for k, near in enumerate(NEAR) if near["inverse"])
INSIDE = f"proof.cases.{CASES.index({'near': MIXED})}"
AROUND = f"proof.neighbourhoods.{MIXED}"
SOME = forged(
    ALL, {"claim.kind": "some-equilibria", "proof": {"equilibria": ALL["proof"]["equilibria"]}}
)
# The bids of BOX, in a game with a fifth that nobody makes.
FIFTH = exact.StrategicGame.symmetric(
    4,
    range(5),
    lambda own, others: own not in others and all(others.count(b) != 1 for b in range(own)),
)
EXTRA = {
    "game": FIFTH.document(),
    "claim.strategies.0": [*BOX["claim"]["strategies"][0], "0"],
    "proof.centre.0": [*BOX["proof"]["centre"][0], "0"],
}
NUDGED = [
    str(F(p) + F(sign, 10**20))
    for p, sign in zip(BOX["proof"]["centre"][0], (1, -1, 0, 0), strict=True)
]


def test_the_originals_hold():
    for original in (
        EVEN,
        ROOTS,
        BOX,
        ALL,
        SOME,
        TREE,
        REPLY,
        WRONG,
        UNPAID,
        LISTED,
        DEVIATION,
        RANGE,
    ):
        assert check.verify(original).statement
    assert "field" in TREE["proof"]


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (EVEN, {"game.payoffs.0.0": 1}, "rationals in strings"),
        (EVEN, {"game.payoffs.0.0": "2"}, "not a best reply"),
        (EVEN, {"claim.strategies.0": ["1", "1"]}, "not a distribution"),
        (EVEN, {"claim.strategies.0": ["3/2", "-1/2"]}, "not a distribution"),
        (EVEN, {"claim.strategies": [["1", "0"]] * 3}, "not a best reply"),
        (EVEN, {"claim.strategies": [["1/2", "1/2"]]}, "needs 3"),
        (EVEN, {"claim.payoffs.2": "1"}, "does not pay"),
        (ROOTS, {"claim.strategies.0": ROOTS["claim"]["strategies"][0][::-1]}, "not a best reply"),
        (BOX, {"proof.radius": "0"}, "positive radius"),
        (BOX, {"proof.radius": "1/1000"}, "only distributions"),
        (BOX, {"proof.moving": [0, 1, 2, 3]}, "only distributions"),
        (BOX, {"proof.radius": "1/2000"}, "holds a solution"),
        (BOX, {"proof.centre.0": NUDGED}, "holds a solution"),
        (BOX, {"proof.inverse.0": ["0"] * 3}, "holds a solution"),
        (BOX, {"proof.tied": [1, 2]}, "as many"),
        (BOX, {"proof.tied": [1], "proof.moving": [1], "proof.inverse": [["0"]]}, "holds a sol"),
        (BOX, EXTRA, "not shown to be a best reply"),
        (BOX, {"claim.strategies.0.0": BOX["proof"]["centre"][0][0]}, "does not hold all"),
        (BOX, {"claim.payoffs.1": {"interval": ["0", "1/10"]}}, "does not hold all"),
        (TREE, {"game.nodes.3.1.0": "10000000"}, "best reply"),
        (REPLY, {"claim.replier": 2}, "does not hold a best reply"),
        (REPLY, {"claim.gains.2": "0"}, "claim.gains"),
        (SOME, {"claim.equilibria.0": SOME["claim"]["equilibria"][1]}, "not shown to differ"),
        (ALL, {"proof.cases": CASES[:-1]}, "leaves a case open"),
        (ALL, {"proof.cases": [*CASES, CASES[-1]]}, "after the last"),
        (ALL, {f"{EMPTY}.weights": []}, "does not rule out"),
        (ALL, {f"{EMPTY}.weights.0.3": "-1"}, "negative weight"),
        (ALL, {"proof.cases": [{"weights": [[0, 1, 1, "1"]], "positive": []}]}, "negative weight"),
        (ALL, {"proof.cases": [{"weights": [[0, 2, 0, "1"]], "positive": []}]}, "another player"),
        (ALL, {"proof.cases": [{"weights": [], "positive": [0]}]}, "used actions"),
        (ALL, {"proof.cases": [{"split": 0}, {"weights": [], "positive": [0, 1]}]}, "used actions"),
        (ALL, {"proof.cases": [{"halve": [0, 0, 1]}, {"near": MIXED}]}, "is not inside"),
        (ALL, {INSIDE: {"near": (MIXED + 1) % len(NEAR)}}, "is not inside"),
        (ALL, {f"{AROUND}.floors.0": "1/2"}, "3 is not inside"),
        (ALL, {f"{AROUND}.floors": ["0"] * 6}, "only one solution"),
        (ALL, {f"{AROUND}.floors": ["0"] * 6, f"{AROUND}.equilibrium": 0}, "does not solve"),
        (DEVIATION, {"claim.lead": "1"}, "the bound on the advantage"),
        (DEVIATION, {"claim.floors.0.1": "0"}, "does not show"),
        (DEVIATION, {"claim.floors.0.0": "-1"}, "does not show"),
        (DEVIATION, {"claim.better": 1, "claim.lead": "0"}, "does not show"),
        (RANGE, {"claim.range.0": "1/2"}, "not what these lower bounds give"),
        (WRONG, {"claim.printed.strategies.0": ["0.50", "0.50"]}, "no step"),
        (WRONG, {"claim.verdict": "rounded"}, "is refuted"),
        (UNPAID, {"claim.printed.payoffs": ["0.50"] * 3}, "is proved"),
        (UNPAID, {"claim.printed.strategies.0": ["1", "0"]}, "no step"),
        (LISTED, {"claim.printed.payoffs.2": "1"}, "is proved"),
        (LISTED, {"proof.steps": [{key: SOME[key] for key in ("claim", "proof")}]}, "no step"),
    ],
)
def test_forgeries(original, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))


def test_two_actions_of_one_player_excuse_nothing():
    """No pure strategy uses both, so every corner would be excused."""
    game = exact.StrategicGame([[0, 0]]).document()
    ends = [{"strategies": [mix], "payoffs": ["0"]} for mix in (["0", "1"], ["1", "0"])]
    near = [{"equilibrium": k, "floors": [None, None], "inverse": []} for k in (0, 1)]
    near[0]["floors"][1] = near[1]["floors"][0] = "0"
    both = {"weights": [], "positive": [0, 1]}
    cases = [{"split": 0}, {"split": 1}, {"near": 0}, {"split": 1}, {"near": 1}, both]
    proof = {"equilibria": [{}, {}], "neighbourhoods": near, "cases": cases}
    with pytest.raises(check.Rejected, match="different players"):
        check.verify(forged(ALL, {"game": game, "claim.equilibria": ends, "proof": proof}))


@pytest.mark.parametrize(
    "game",
    [
        {"kind": "strategic", "shape": [999] * 3, "payoffs": []},
        {"kind": "symmetric", "players": 50, "strategies": 50, "payoffs": []},
        {"kind": "lowest-bid", "players": 11},
    ],
)
def test_large_games_are_refused_at_once(game):
    with pytest.raises(check.Undecided, match="1,100,000"):
        check.verify(forged(BOX, {"game": game}))


def test_a_symmetric_game_is_not_written_out_past_the_limit():
    game = {"kind": "symmetric", "players": 40, "strategies": 2, "payoffs": ["0"] * 80}
    with pytest.raises(check.Undecided, match="1,100,000"):
        check.verify(forged(EVEN, {"game": game}))


def test_a_certificate_is_bound_to_its_game():
    assert exact.verify(EVEN, game=CYCLE)
    for other in (
        MEETING,
        exact.StrategicGame.from_rule([[0, 1]] * 3, lambda a, b, c: (a == b, b == c, c != a)),
    ):
        with pytest.raises(check.Rejected, match="another game"):
            exact.verify(EVEN, game=other)
