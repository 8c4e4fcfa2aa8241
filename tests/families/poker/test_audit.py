"""Printed thresholds: how they are read, and their verdicts."""

import json
import random
from fractions import Fraction
from itertools import product

import pytest

import exact

GAME = exact.PokerGame("check, bet 2")
RAISE = exact.PokerGame("check, bet 2(fold, call, raise 6)")


def bets(hands):
    return {"start": {"bet 2": hands}}


def calls(hands):
    return {"bet 2": {"call": hands}}


def judged(game=GAME, **claimed):
    (claim,) = exact.audit(game, **claimed)
    return claim


@pytest.mark.parametrize(
    ("side", "strategy", "verdict"),
    [
        ("row", bets("0..1/9, 7/9..1"), "proved"),
        ("row", bets(["7/9..1", (0, Fraction(1, 9))]), "proved"),
        ("row", 'start = { "raise 4/2" = "0 .. 1/18, 1/18..1/9, 7/9..1" }', "proved"),
        ("row", bets("0..0.111, 0.778..1.0"), "rounded"),
        ("row", bets("0..11%, 0.777.....1"), "rounded"),
        ("row", bets("0..0.112, 0.778..1"), "refuted"),
        ("row", bets("1/9..2/9, 7/9..1"), "refuted"),
        ("column", calls("5/9..1"), "proved"),
        ("column", calls("1/3..4/9, 2/3..1"), "proved"),  # another optimum
        ("column", calls("1/9..1/3, 7/9..1"), "refuted"),  # as many calls, too low
        ("column", calls("0.43..0.51, 0.64..1"), "rounded"),
        ("column", calls("1/9..7/9 at 1/3, 7/9..1"), "proved"),
        ("column", calls("0.11..0.78 at 0.33, 0.78..1"), "rounded"),
        ("column", calls("1/9..7/9 at 0.35, 7/9..1"), "refuted"),
        ("column", {"bet 2": "call"}, "refuted"),
    ],
)
def test_verdicts(side, strategy, verdict):
    assert judged(**{side: strategy}).verdict == verdict


def test_a_refutation_gives_the_loss_and_the_hands():
    shown = exact.audit(GAME, column=calls("1/2..1"))
    assert shown.to_json()["claims"][0]["loss"] == "1/72"
    assert "row player gains with the hands 0..1/9, 3/4..7/9" in str(shown)


@pytest.mark.parametrize("places", [2, 3, 5])
def test_a_rounded_solution_fits_and_a_slip_does_not(places):
    def column(slip):
        a, b, c = (f"{x:.{places}f}" for x in (1 / 42, 4 / 7 + slip / 10**places, 20 / 21))
        return {"bet 2": {"raise 6": f"0..{a}, {c}..1", "call": f"{b}..{c}"}}

    assert judged(RAISE, column=column(0)).verdict == "rounded"
    assert judged(RAISE, column=column(3)).verdict == "refuted"


def test_within():
    row = bets("0..0.111, 0.778..1")
    assert judged(row=row, within="1e-6").verdict == "proved"
    assert judged(row=row, within="1e-7").verdict == "refuted"
    mixed = {"bet 2": {"call": "0..1 at 0.6666667", "fold": "0..1 at 0.3333334"}}
    assert judged(column=mixed, within=1).verdict == "proved"
    assert exact.exploitability(GAME, [bets("0..1/9, 7/9..1"), calls("1/2..1")]).value > 0


@pytest.mark.parametrize("seed", range(6))
def test_no_plan_on_a_grid_beats_the_best_reply(seed):
    rng, quarters = random.Random(seed), [f"{k}/4..{k + 1}/4" for k in range(4)]
    column = calls([f"{hands} at {rng.choice(['0', '1/2', '1'])}" for hands in quarters])
    best = exact.best_reply(GAME, column=column)
    assert exact.payoff(GAME, best.reply, column).value == best.value
    for chosen in product([False, True], repeat=4):
        row = bets([hands for hands, bet in zip(quarters, chosen, strict=True) if bet])
        assert exact.payoff(GAME, row, column).value <= best.value


def test_other_kinds_of_claim(tmp_path):
    (tmp_path / "g.toml").write_text('kind = "poker"\nbetting = "check, bet 2"\n')
    (tmp_path / "s.json").write_text(json.dumps(exact.solve(GAME).to_json()))
    tight = 'column = { "bet 2" = { call = "3/5..1" } }'
    claims = [
        ("payoff", 'row = "s.json"\ncolumn = "s.json"\nvalue = "0.11"', "rounded"),
        ("payoff", f'row = {{ start = "bet 2" }}\n{tight}\nvalue = 0', "refuted"),
        ("guarantee", f'{tight}\nvalue = "3/25"', "proved"),
        ("guarantee", f'{tight}\nvalue = "1/9"', "refuted"),
        ("best-reply", f'{tight}\nreply = {{ start = {{ check = "1/5..4/5" }} }}', "proved"),
        ("best-reply", f'{tight}\nreply = "s.json"', "refuted"),
    ]
    parts = (f'[[claim]]\nkind = "{kind}"\n{keys}\n' for kind, keys, _ in claims)
    (path := tmp_path / "c.claims.toml").write_text('game = "g.toml"\n' + "".join(parts))
    assert [claim.verdict for claim in exact.audit(path)] == [each[2] for each in claims]


@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ("B(B + 3)/((B + 1)(B + 4))..1", "proved"),
        ("B/(B + 2)..1", "refuted"),
        ("5/9..1", "refuted"),  # right only at B = 2
        ("B/3..1", "refuted"),  # above 1 from B = 3
        ("B(B + 3)(B - 3)/((B + 1)(B + 4)(B - 3))..1", "refuted"),
        ("0.556..1", "undecided"),
    ],
)
def test_formulas(call, verdict):
    game, column = exact.PokerGame("check, bet B"), {"bet B": {"call": call}}
    assert judged(game, column=column, parameter="B=1..inf").verdict == verdict


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"start": {"bet 2": "0..1/2", "check": "1/3..1"}}, "'start': the hands 1/3..1/2 overlap"),
        (bets("0..1/2, 1/3..1"), "1/3..1/2 overlap"),
        ({"start": {"bet 2": "0..1/3", "check": "1/2..1"}}, "1/3..1/2 are given no move"),
        (bets("0..1/9"), "'bet 2, raise 6': the hands 0..1/9 are given no move"),
        ({"start": {"bet 2": "0..1 at 1/3", "check": "0..1 at 1/3"}}, "less than 1"),
        (bets("1/2..1/3"), "upwards"),
        (bets("0..2"), "upwards"),
        (bets("0..1 at 2"), "chance 2"),
        (bets("0-1/9"), "no range of hands"),
        ({"start": {"bet 3": "0..1"}}, "not one of its moves: check, bet 2"),
        ({"start": {"bet 2": "0..1", "raise 2": ""}}, "twice"),
        ({"bet 2": "call"}, "not a history at which the row player moves"),
        ("1/9", "each history's hands"),
    ],
)
def test_bad_strategies(row, message):
    with pytest.raises(exact.InputError, match=message):
        exact.audit(RAISE, row=row)


def test_a_history_beside_a_whole_strategy_is_not_dropped():
    both = {"row": bets("0..1/9, 7/9..1"), "column": calls("5/9..1")}
    assert judged(row=both).verdict == "proved"
    with pytest.raises(exact.InputError, match="unknown key 'start'"):
        judged(row=both | bets("0..1"))
