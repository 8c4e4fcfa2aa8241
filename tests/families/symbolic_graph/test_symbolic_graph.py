import json
from fractions import Fraction as F

import pytest
import sympy

import exact
from exact import InputError, Undecided
from exact.auditing import Auditor
from exact.claims.document import WrittenClaim
from tests.families.stochastic import games

p, q = sympy.symbols("p q")
ASSUME = "0 < p < 1, 0 < q < 1"
# Two take turns to shoot, with the chances p and q of winning; the first may settle for 1/2 each.
DUEL = {
    "start": "a",
    "states": {
        "a": {
            "payoffs": [[["p", 0]], [["1/2", "1/2"]]],
            "next": [[{"b": "1 - p"}], [{}]],
            "row_labels": ["shoot", "settle"],
        },
        "b": {"payoffs": [[[0, "q"]]], "next": [[{"a": "1 - q"}]]},
    },
}


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.json").write_text(json.dumps(DUEL))
    return path


def audit(game, kind=None, assume=ASSUME, **fields):
    claim = WrittenClaim("c", exact.load(game, assume=assume), {"column": "1", **fields}, kind)
    return Auditor().audit(claim)


def test_printed_formulas(duel):
    paid = "p/(p + q - p*q), q*(1 - p)/(p + q - p*q)"
    assert audit(duel, "payoff", row="shoot", payoffs=paid).verdict == "proved"
    assert audit(duel, "payoff", row="shoot", value="p/(p + q)").verdict == "refuted"
    assert audit(duel, assume=f"{ASSUME}, p >= q", row="shoot", payoffs=paid).verdict == "proved"
    assert audit(duel, "reach", row="q,1-q", state="b", value="q*(1 - p)").verdict == "proved"
    found = audit(duel, row="shoot")._to_json()
    assert found["verdict"] == "refuted" and not sympy.S(found["when"]).subs(found["at"])
    assert sympy.S(found["when"]).subs({p: F(1, 3), q: F(1, 2)})


def test_cases_agree_with_numbers(duel):
    cases = exact.solve(duel, assume=ASSUME).cases
    for a, b in ((F(1, 5), F(1, 2)), (F(1, 3), F(1, 2)), (F(3, 4), F(1, 9))):
        value = exact.solve(duel, parameter=f"p={a},q={b}").payoffs[0]
        holding = [case for case in cases if case["when"].subs({p: a, q: b})]
        assert holding and all(case["payoffs"][0].subs({p: a, q: b}) == value for case in holding)


def test_a_truel_from_rules():
    game = games.truel([p, F(2, 3), 1])
    known = exact.solve(game, parameter="p=1/3")
    paid = exact.payoff(game, strategies=known.strategies, assume="0 < p < 1").payoffs
    assert [x.subs(p, F(1, 3)) for x in paid] == [F(25, 63), F(8, 21), F(2, 9)]
    keys = {"strategies": known.strategies, "concept": "subgame-perfect"}
    assert exact.audit(game, assume="3/10 <= p <= 1/3", **keys).ok
    assert not exact.audit(game, assume="0 < p < 1", **keys).ok


def test_refusals(duel):
    with pytest.raises(InputError, match="negative at p ="):
        exact.load(duel, assume="0 < p, 0 < q < 1")
    with pytest.raises(InputError, match="--assume"):
        exact.load(games.truel([p, q, 1]))
    with pytest.raises(Undecided, match="at p = 0, q = 0, play need not end"):
        exact.payoff(duel, "shoot", "1", assume="0 <= p <= 1, 0 <= q <= 1")


def test_a_certificate_matches_its_game_with_the_sides_of_assumptions_swapped(duel, tmp_path):
    paid = exact.payoff(duel, row="shoot", column="1", assume=ASSUME)
    paid.save(path := tmp_path / "duel.cert.json")
    assert exact.verify(path, game=duel, assume="1 > p > 0, 1 > q > 0")
    with pytest.raises(exact.Rejected, match="another game"):
        exact.verify(path, game=duel, assume="0 < p < 1, 0 < q < 1/2")
