import json
from fractions import Fraction
from functools import cache

import pytest

import exact
from exact import StochasticGame
from exact.auditing import Auditor
from exact.claims.document import WrittenClaim
from tests.families.stochastic.test_solve import ROOT_TWO, random_game

AUDITOR = Auditor()
IRRATIONAL = StochasticGame(ROOT_TWO)
BOUNDED = random_game(1, 41, [(2, 2), (2, 1)])


def audit(game, kind=None, **fields):
    return AUDITOR.audit(WrittenClaim("c", game, fields, kind))


@pytest.mark.parametrize(
    ("game", "kind", "fields", "verdict"),
    [
        ("pig:4", None, {"value": "0.8"}, "rounded"),
        ("pig:4", None, {"value": "0.7"}, "refuted"),
        ("pig:4", None, {"state": "(0,0,0,2)", "row": "roll"}, "proved"),
        ("pig:4", None, {"state": [0, 0, 0, 2], "row": "hold"}, "refuted"),
        ("pig:4", "payoff", {"row": "roll", "column": "roll", "value": "0"}, "refuted"),
        (
            "pig:4",
            "guarantee",
            {"row": {"*": "#1", "(0, 0, 0, 2)": "0.5,0.5"}, "value": 0},
            "undecided",
        ),
        (IRRATIONAL, None, {"value": "1.17157287525380990239662255158"}, "rounded"),
        (IRRATIONAL, None, {"state": "a", "row": "0.586,0.414"}, "rounded"),
        (IRRATIONAL, None, {"state": "a", "row": "0.5,0.4"}, "rounded"),
        (IRRATIONAL, None, {"state": "a", "column": "0.50,0.50"}, "refuted"),
        ("pig:4", None, {"row": "roll", "column": "roll"}, "proved"),
        ("pig:4", None, {"column": "hold at 2"}, "refuted"),
        (IRRATIONAL, None, {"row": "uniform"}, "refuted"),
        (BOUNDED, None, {"column": "uniform"}, "refuted"),
        (IRRATIONAL, "guarantee", {"row": "uniform", "value": 1}, "proved"),
    ],
)
def test_verdicts(game, kind, fields, verdict):
    claim = audit(game, kind, **fields)
    assert claim.verdict == verdict, claim.explanation
    if verdict != "undecided":
        assert exact.verify(claim._proofs[0].certificate).facts.verdict == verdict


def test_fine_digits_tighten_the_bounds():
    wide = exact.solve(BOUNDED).value
    assert audit(BOUNDED, value=wide.decimal(10)).verdict == "rounded"
    claim = audit(BOUNDED, value=exact.Enclosure(wide.low, wide.low).decimal(40))
    assert claim.verdict == "refuted" and claim.exact.high - claim.exact.low < Fraction(1, 10**40)
    assert audit(BOUNDED, value=claim.exact.decimal(35)).verdict == "rounded"


def test_moves_where_the_values_are_only_bounded():
    states = exact.solve(BOUNDED).states
    name = next(name for name, state in states.items() if len(state["column"]) == 1)
    for move, chance in states[name]["row"].items():
        assert audit(BOUNDED, state=name, row=move).verdict == ("proved" if chance else "refuted")


def test_hold_at_against_an_independent_recurrence():
    """Against an opponent who holds at 3 too, a whole turn is one draw from a short list."""
    goal = 5

    @cache
    def turn(need, total=0):
        if total >= min(3, need):
            return {total: Fraction(1)}
        found = {0: Fraction(1, 6)}
        for face in range(2, 7):
            for gain, chance in turn(need, total + face).items():
                found[gain] = found.get(gain, 0) + chance / 6
        return found

    @cache
    def wins(own, other):
        def scoring(a, b):
            gains = turn(goal - a).items()
            return sum(p * (1 if a + g >= goal else 1 - wins(b, a + g)) for g, p in gains if g)

        mine, theirs = turn(goal - own)[0], turn(goal - other)[0]
        return (scoring(own, other) + mine * (1 - scoring(other, own) - theirs)) / (
            1 - mine * theirs
        )

    assert exact.payoff("pig:5", "hold at 3", "hold at 3").value == wins(0, 0)
    reply = exact.best_reply("pig:5", row=lambda state: "hold" if state[3] >= 3 else "roll")
    assert (
        reply.value < wins(0, 0)
        and exact.payoff("pig:5", "hold at 3", reply.reply).value == reply.value
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"state": "(0,0,0,1)", "value": 1}, "no state"),
        ({"state": "(0,0,0,2)", "row": "fold"}, "no strategy 'fold'"),
    ],
)
def test_bad_claims(fields, words):
    with pytest.raises(exact.InputError, match=words):
        audit("pig:4", **fields)


@pytest.mark.parametrize("spell", [str, lambda move: {"*": move}, lambda move: [move]])
def test_a_player_with_no_choice_still_needs_a_move_of_the_game(spell):
    assert exact.audit("pig:2", row={"*": "roll"}, column="roll").ok
    with pytest.raises(exact.InputError, match="banana"):
        exact.audit("pig:2", row=spell("banana"))


def test_a_default_that_no_state_needs_is_still_read():
    row = exact.solve("pig:4").to_json()["row"]
    assert exact.audit("pig:4", row=row | {"*": "roll"}).ok
    with pytest.raises(exact.InputError, match="banana"):
        exact.audit("pig:4", row=row | {"*": "banana"})


def test_the_move_of_a_state_named_star_is_also_the_default(tmp_path):
    last = {"payoffs": [[1], [0]], "next": [[{}], [{}]], "row_labels": ["a", "z"]}
    states = {"*": last | {"next": [[{"b": "1/2"}], [{}]]}, "b": last}
    (path := tmp_path / "g.json").write_text(json.dumps({"start": "*", "states": states}))
    assert [claim.verdict for claim in exact.audit(path, row={"*": "a"})] == ["proved"]
