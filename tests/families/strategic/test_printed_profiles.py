"""Audits of printed strategies and payoffs with three or more players."""

from fractions import Fraction as F

import pytest

import exact
from tests.strategic_games import CYCLE, MEETING, near, without_pure_equilibrium

BIDS = "0.3582,0.3156,0.1918,0.0968,0.0376"


@pytest.mark.parametrize(
    ("game", "claim", "verdict"),
    [
        (CYCLE, {"strategies": ["uniform"] * 3, "value": "1/2,1/2,1/2"}, "proved"),
        (CYCLE, {"strategies": ["uniform"] * 3, "value": "1/2,1/2,0.6"}, "refuted"),
        (CYCLE, {"strategies": ["0.51,0.49"] * 3}, "refuted"),
        (CYCLE, {"strategies": ["0.51,0.49"] * 3, "within": "0.03"}, "proved"),
        (CYCLE, {"strategies": ["0.51,0.49"] * 3, "within": "0.001"}, "refuted"),
        (MEETING, {"strategies": ["0.414,0.586"] * 3, "value": "0.343,0.343,0.343"}, "rounded"),
        (MEETING, {"strategies": ["0.414,0.585"] * 3}, "rounded"),
        (MEETING, {"strategies": ["0.415,0.585"] * 3}, "refuted"),
        (MEETING, {"strategies": ["0.41,0.59"]}, "rounded"),
        (MEETING, {"value": "1,1,1"}, "proved"),
        (MEETING, {"value": "1,1,2"}, "refuted"),
        ("lowest-bid:3", {"strategies": ["1", "1", "2"]}, "proved"),
        ("lowest-bid:3", {"strategies": ["1/2,1/4,1/4"] * 3}, "refuted"),
        ("lowest-bid:4", {"strategies": ["1=0.4477"], "partial": True}, "proved"),  # in a continuum
        ("lowest-bid:5", {"strategies": [BIDS] * 5}, "rounded"),
        ("lowest-bid:5", {"strategies": [BIDS.replace("82,0.3156", "83,0.3155")] * 5}, "refuted"),
    ],
)
def test_verdicts(game, claim, verdict):
    (found,) = exact.audit(game, **claim)
    assert found.verdict == verdict
    assert verdict == "undecided" or found.theorems[0].facts.verdict == verdict


def test_a_refutation_names_who_deviates():
    (claim,) = exact.audit(CYCLE, strategies=["0.90,0.10"] * 3).to_json()["claims"]
    assert (claim["player"], claim["reply"], claim["gain"]) == ("player 3", "T", "18/25")
    assert "Whatever the digits stand for" in claim["explanation"]


@pytest.mark.parametrize("seed", range(2))
def test_a_rounded_equilibrium_is_never_refuted(seed):
    game = exact.StrategicGame(without_pure_equilibrium((5, 5, 4), seed))
    mixes = exact.solve(game).strategies
    for places in (2, 6):
        printed = [[f"{near(chance):.{places}f}" for chance in mix] for mix in mixes]
        assert exact.audit(game, strategies=printed).claims[0].verdict in ("rounded", "proved")


def test_payoff_claims(tmp_path):
    exact.export(MEETING, tmp_path / "meeting.nfg")
    claims = "".join(
        f'[[claim]]\nname = "{paid}"\ngame = "meeting.nfg"\nkind = "payoff"\n'
        f'strategies = ["0.333,0.667", "#1", "#1"]\npayoffs = {[paid] * 3}\n'
        for paid in ("0.666", "2/3", "0.7100", "0.6655")
    )
    (tmp_path / "a.claims.toml").write_text(claims)
    verdicts = [claim.verdict for claim in exact.audit(tmp_path / "a.claims.toml")]
    assert verdicts == ["proved", "rounded", "refuted", "undecided"]


def test_a_best_reply():
    reply = exact.best_reply(MEETING, strategies=["1/3,2/3", None, "1/3,2/3"])
    assert (reply.reply, reply.payoffs[1]) == ("1", F(4, 9))
