import pytest

from exact import StochasticGame, check
from tests.support import DELETE, forged, original_of

# In "a" the row player stops for 1, or goes on to "b", which is worth 3/4.
GAME = StochasticGame(
    {
        "a": {"payoffs": [[1], [0]], "next": [[{}], [{"b": 1}]]},
        "b": {"payoffs": [[3, 0], [0, 1]], "next": [[{}, {}], [{}, {}]]},
    }
)
VALUE = original_of("stochastic", "VALUE")
BOUNDS = original_of("stochastic", "BOUNDS")
HELD = original_of("stochastic", "HELD")
PAID = original_of("stochastic", "PAID")
MOVE = original_of("stochastic", "MOVE")
BEST = original_of("stochastic", "BEST")
WORTH = original_of("stochastic", "WORTH")
LOOP = {"game.forms.0.cells.1.1": ["1"], "game.states.0.2": [0]}
PASSING = {"proof.row.0": 1}  # for ever, which meets the equations and earns nothing


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (VALUE, LOOP | PASSING, "does not show that play leaves"),
        (VALUE, {"proof.ranks": [0, "0"]}, "must be an integer"),
        (VALUE, {"proof.row.1": [0, 0]}, "not all 0"),
        (VALUE, {"proof.row.1": [-1, 2]}, "at least 0"),
        (VALUE, {"game.states.0": ["a", 0]}, "a name, a form and targets"),
        (VALUE, {"game.states.0.2": [1, 1]}, "one for each chance"),
        (VALUE, {"game.states.0.1": 2}, "a state's form"),
        (VALUE, {"game.forms.0.cells.1.1": ["9/8"]}, "above 1"),
        (VALUE, {"game.forms.0.cells.1.1": ["-1"]}, "not positive"),
        (VALUE, {"game.discount": "11/10"}, "from 0 to 1"),
        (VALUE, {"game.forms.1.rows": [], "game.forms.1.cells": []}, "needs a move"),
        (VALUE, {"game.states.1.0": "a"}, "different names"),
        (VALUE, {"game.states.0.2": [2]}, "a state's target"),
        (VALUE, {"proof.values.1": "4/5"}, "row strategy does not hold its bound in the state 'b'"),
        (VALUE, {"proof.values.1": "1/2"}, "column strategy does not hold"),
        (VALUE, {"proof.row.1": ["1/2", "1"]}, "not a distribution"),
        (VALUE, {"proof.column.1": ["-1", "2"]}, "not a distribution"),
        (VALUE, {"claim.value": "2"}, "not as claimed"),
        (BOUNDS, {"proof.low.1": str(10 ** BOUNDS["proof"]["scale"])}, "in the state 'b'"),
        (BOUNDS, {"proof.high.1": "0"}, "in the state 'b'"),
        (BOUNDS, {"claim.upper": "1"}, "not as claimed"),
        (HELD, {"proof.column.1": 1}, "column strategy does not hold"),
        (
            HELD,
            {"proof.values": ["1", "1"], "claim.value": "1", "proof.column.1": 1},
            "row strategy",
        ),
        (PAID, {"proof.values": ["0", "0"], "claim.value": "0"}, "does not hold"),
        (MOVE, {"claim.printed.state": "b"}, "in the state's table"),
        (
            MOVE,
            {"claim.printed.printed": {**MOVE["claim"]["printed"]["printed"], "side": "column"}},
            "in the state's table",
        ),
        (BEST, {"claim.printed.strategy": [1, 0]}, "undecided"),
        (WORTH, {"claim.printed.state": "c"}, "no state"),
        (WORTH, {"claim.printed.state": "b"}, "the verdict is refuted"),
        (WORTH, {"proof.steps.0": {k: PAID[k] for k in ("claim", "proof")}}, "undecided"),
        (
            WORTH,
            {"claim.printed.kind": "payoff", "claim.printed.state": DELETE},
            "needs a strategy",
        ),
    ],
)
def test_forgeries(original, changes, reason):
    check.verify(original)
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))
