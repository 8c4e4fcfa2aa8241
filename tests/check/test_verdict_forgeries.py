"""An audit's certificate proves its verdict on the digits that it holds."""

import pytest

import exact
from exact import check
from exact.base.proving import Prover
from exact.families.tree.profiles import prove_profile
from tests.support import forged

REFUTED = exact.audit([[3, -1], [-2, 1]], value="0.9").claims[0]._proofs[0].certificate
KUHN = exact.solve("kuhn")
PAIR = [[list(mix.values()) for mix in strategy.values()] for strategy in KUHN.strategies]
PROFILE = prove_profile(Prover(KUHN.game), PAIR).certificate


def test_the_verdict_is_stated():
    assert "refuted: the value is printed as 0.9 and is 1/7" in str(check.verify(REFUTED))
    assert check.verify(PROFILE).facts.gains == (0, 0)


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (REFUTED, {"claim.printed.value": "0.14"}, "the verdict is rounded"),
        (REFUTED, {"claim.verdict": "proved"}, "the verdict is refuted"),
        (REFUTED, {"claim.printed": "0.9"}, "must be an object"),
        (REFUTED, {"proof.steps": []}, "no step"),
        (
            REFUTED,
            {"proof.steps.0": {k: REFUTED[k] for k in ("claim", "proof")}},
            "step of another",
        ),
        (PROFILE, {"claim.gains.1": "1"}, "claim.gains"),
    ],
)
def test_forgeries(original, changes, reason):
    with pytest.raises(check.Rejected, match=reason):
        check.verify(forged(original, changes))
