"""Each condition on stable strategies under assumptions stops a forgery. The game is hawk-dove."""

import pytest

from exact.check import Rejected, verify
from tests.support import forged, original_of

CASES, AUDIT = (original_of("stable_formulas", name) for name in ("cases", "audit"))
(STEP,) = AUDIT["proof"]["steps"]
HAWKS = {**AUDIT, **STEP}  # all hawks are stable exactly when V >= C
OPEN = {"polynomials": [], "cases": []}


def test_the_originals_hold():
    assert "in 2 cases that cover" in verify(CASES).statement
    assert verify(AUDIT).statement.startswith("refuted")


@pytest.mark.parametrize(
    ("original", "changes", "words"),
    [
        (CASES, {"game.payoffs.1.1": "1"}, "not symmetric"),
        (CASES, {"game.shape": [1, 4], "game.labels": [None, None]}, "square"),
        (CASES, {"proof.defined": OPEN}, "defined.cases leaves a case open"),
        (CASES, {"proof.cover": OPEN}, "cover.cases leaves a case open"),
        (CASES, {"proof.supports": CASES["proof"]["supports"][:2]}, "needs 3"),
        (HAWKS, {"proof.defined": OPEN}, "defined.cases leaves a case open"),
        (HAWKS, {"proof.where.if.0": OPEN}, "leaves a case open"),
        (HAWKS, {"proof.where.never.0.0": OPEN}, "leaves a case open"),
        (HAWKS, {"proof.where.only_if.0": OPEN}, "leaves a case open"),
        (HAWKS, {"proof.where.when.0.0.1": "<"}, "allow a sum of zero"),
        (HAWKS, {"proof.where.at.V": "1"}, "does not fail"),
        (HAWKS, {"claim.printed.strategies": []}, "no strategy"),
        (HAWKS, {"claim.printed.payoffs": ["0"]}, "if"),
        (AUDIT, {"claim.printed.strategies": [["0", "1"]]}, "the verdict is undecided"),
    ],
)
def test_a_forgery_is_rejected(original, changes, words):
    with pytest.raises(Rejected, match=words):
        verify(forged(original, changes))
