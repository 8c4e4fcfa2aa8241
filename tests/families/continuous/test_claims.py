from fractions import Fraction

import pytest
from sympy import sqrt

import exact
from exact import ContinuousGame, InputError
from exact.auditing import Auditor
from exact.claims.document import WrittenClaim
from tests.continuous_games import CUBE_ROOT, DISTANCE, DUEL, GOLDEN, NO_VALUE, TWO_ATOMS

REDRAW, ANY_ROW = "redraw:2", ContinuousGame("(y - 1/2)^2")
AUDITOR = Auditor()  # shared, so that each game is solved once


def judge(game, kind, **fields):
    return AUDITOR.audit(WrittenClaim("the claim", game, fields, kind))


@pytest.mark.parametrize(
    ("game", "kind", "fields", "verdict", "words"),
    [
        (DUEL, "value", {"value": "sqrt(5) - 2"}, "proved", "√5 - 2"),
        (DUEL, "value", {"value": "0.2361"}, "rounded", "rounds to"),
        (DUEL, "value", {"value": "0.2360"}, "rounded", "only when truncated"),
        (DUEL, "value", {"value": "0.2362"}, "refuted", "√5 - 2"),
        (DUEL, "value", {"value": "2 - sqrt(3)"}, "refuted", "not 2 - sqrt(3)"),
        (DUEL, "value", {"value": "1/4"}, "refuted", "not 1/4"),
        (NO_VALUE, "value", {"value": "1/2"}, "refuted", "If the game has a value"),
        (NO_VALUE, "value", {"value": "2/5"}, "undecided", "at least 0.333"),
        (NO_VALUE, "optimal", {"row": "0"}, "refuted", "another strategy holds"),
        (NO_VALUE, "optimal", {"row": "0=1/3,1/2=1/3,1=1/3"}, "undecided", "guarantees 1/3"),
        (REDRAW, "optimal", {"row": GOLDEN, "column": "0.62"}, "rounded", "rounds to this"),
        (REDRAW, "optimal", {"row": "618034/1000000"}, "refuted", "worse than the value"),
        (REDRAW, "optimal", {"column": "0.619"}, "refuted", "An optimal strategy is (√5 - 1)/2"),
        ("redraw:3", "optimal", {"row": "0.691153188362"}, "rounded", "rounds to this"),
        ("redraw:3", "optimal", {"row": "0.70"}, "refuted", "0.69115"),
        (CUBE_ROOT, "optimal", {"column": "4^(-1/3)"}, "proved", "It is optimal"),
        (ANY_ROW, "optimal", {"row": "0.37"}, "proved", "It is optimal"),
        (ANY_ROW, "optimal", {"row": "0=0.33,1/2=0.33,1=0.33"}, "rounded", "1/2=1/3"),
        (TWO_ATOMS, "optimal", {"column": {"1": "0.78", "-1": "22%"}}, "proved", "It is optimal"),
        (TWO_ATOMS, "optimal", {"column": "1=0.8,-1=0.2"}, "rounded", "1=39/50"),
        (TWO_ATOMS, "optimal", {"column": "1=0.75,-1=0.25"}, "refuted", "1=39/50"),
        (TWO_ATOMS, "optimal", {"column": "1=0.78,-0.5=0.22"}, "refuted", "1=39/50"),
        (DISTANCE, "optimal", {"row": "0=0.5,1/2=0.0,1=0.5"}, "proved", "It is optimal"),
        (REDRAW, "unique", {"player": "column"}, "proved", "strictly worse"),
        (REDRAW, "unique", {"row": "1/2"}, "refuted", "An optimal strategy"),
        ("redraw:3", "unique", {"row": "0.691"}, "rounded", "No other common cutoff"),
        (ANY_ROW, "unique", {"player": "row"}, "refuted", "Both 0 and 1 are optimal"),
        (DISTANCE, "unique", {"player": "row"}, "undecided", "proved only where"),
        (DUEL, "guarantee", {"column": "3/4", "value": "1/2"}, "proved", "just below 3/4"),
        (DUEL, "guarantee", {"column": "3/4", "value": "1/4"}, "refuted", "not 1/4"),
        (REDRAW, "guarantee", {"row": "0.618", "value": "1/2"}, "rounded", "read as (√5 - 1)/2"),
        (DUEL, "payoff", {"row": "0.2", "column": "0.9", "value": "1"}, "refuted", "-3/5"),
        (DUEL, "payoff", {"row": "0.5", "column": "0.5", "value": "0"}, "undecided", "fractions"),
        (REDRAW, "payoff", {"row": "0.583", "column": "1/2", "value": "97/192"}, "rounded", "7/12"),
        (REDRAW, "payoff", {"row": "0.583", "column": "1/2", "value": "0.6"}, "refuted", "not 0.6"),
        (REDRAW, "best-reply", {"column": "1/2", "reply": "0.583"}, "rounded", "7/12"),
        (REDRAW, "best-reply", {"column": "1", "reply": "3/4"}, "refuted", "best reply: 1/2"),
        (REDRAW, "best-reply", {"column": "0", "value": "5/8"}, "proved", "5/8"),
        (DUEL, "best-reply", {"column": "3/4", "reply": "3/4"}, "refuted", "none, though"),
        (DISTANCE, "best-reply", {"column": "1/2", "reply": "0=1/3,1=2/3"}, "proved", "0 or 1"),
        (
            DISTANCE,
            "best-reply",
            {"column": "1/2", "reply": 1, "strictly": True},
            "refuted",
            "0 or",
        ),
        (DUEL, "payoff-formula", {"when": "x < y", "value": "2x - 1"}, "proved", "wherever"),
        (DUEL, "payoff-formula", {"when": "x = y", "value": "y - x^2"}, "proved", "wherever"),
        (DUEL, "payoff-formula", {"when": "x <= y", "value": "2x - 1"}, "refuted", "x = 0, y = 0"),
        (DISTANCE, "payoff-formula", {"value": "abs(x - y)^2"}, "proved", "everywhere"),
        (DISTANCE, "payoff-formula", {"value": "(x-y)^2 + y(1-y)(1-2y)"}, "refuted", "y = 1/4"),
        (DISTANCE, "payoff-formula", {"when": "y > x^2", "value": "(y - x)^2"}, "proved", ""),
        (
            REDRAW,
            "payoff-formula",
            {"value": "(1-a+b+ab-b²+a²b-ab²)/2"},
            "refuted",
            "the payoff is",
        ),
        (
            REDRAW,
            "reply-formula",
            {"reply": "(a^2+a+1)/(2a+2)"},
            "refuted",
            "1 the formula gives 3/4",
        ),
        (
            REDRAW,
            "reply-formula",
            {"reply": "(a^2+a+1)/(2a+2)", "range": [0, "0.618034"], "ends": "[)"},
            "refuted",
            "A correct formula",
        ),
        (REDRAW, "reply-formula", {"reply": "(a^2-a+1)/(2a)"}, "refuted", "divides by zero"),
        (DISTANCE, "reply-formula", {"player": "column", "reply": "x"}, "proved", "x in [0, 1]"),
        (DISTANCE, "reply-formula", {"player": "column", "reply": "x^2"}, "refuted", "x = 1/2"),
        (DUEL, "reply-formula", {"reply": "y", "range": ["3/4", 1]}, "refuted", "is none"),
        (DUEL, "reply-formula", {"reply": "sqrt(y)"}, "undecided", "without roots"),
    ],
)
def test_verdicts(game, kind, fields, verdict, words):
    claim = judge(game, kind, **fields)
    assert claim.verdict == verdict and words in claim.explanation


def test_exact_numbers_and_exploits():
    rounded, refuted = exact.audit(REDRAW, row="0.618", column="1/2")
    assert rounded.exact == (((sqrt(5) - 1) / 2, 1),)
    assert (refuted.reply, refuted.guarantee) == (Fraction(7, 12), Fraction(97, 192))
    payoff = judge(REDRAW, "payoff", row=GOLDEN, column="1/2", value="50.4%")
    assert payoff.exact == (13 * sqrt(5) - 21) / 16
    assert payoff._to_json()["exact"]["polynomial"] == ["64", "168", "-101"]


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("optimal", {"row": "0=1/2,1=1/3"}, "row: the probabilities cannot sum to 1"),
        ("optimal", {"row": "1.5"}, "outside the range"),
        ("optimal", {"row": True}, "not a number"),
        ("optimal", {"row": []}, "from 1 to 200 numbers"),
        ("value", {"value": "g"}, "value: 'g' is not a number"),
        ("unique", {}, "give 'row' or 'column'"),
        ("payoff", {"row": "0", "value": "1"}, "needs both"),
        ("best-reply", {"row": "0"}, "needs 'reply'"),
        ("payoff-formula", {"when": "a < b and b < a", "value": "0"}, "never holds"),
        ("payoff-formula", {"value": "x"}, "the variables are b and a"),
        ("reply-formula", {}, "needs 'reply'"),
        ("reply-formula", {"reply": "b"}, "unknown name 'b'"),
        ("reply-formula", {"reply": "1/(a - a)"}, "division by zero"),
        ("reply-formula", {"reply": "a", "range": [0, 2]}, "'range' must increase"),
        ("reply-formula", {"reply": "a", "ends": "open"}, "'ends' must be"),
    ],
)
def test_bad_claims(kind, fields, message):
    with pytest.raises(InputError, match=f"claim 'the claim': .*{message}"):
        judge(REDRAW, kind, **fields)


def test_a_formula_may_hold_more_digits_than_python_reads():
    assert judge(DISTANCE, "reply-formula", reply="1e-5000").verdict == "refuted"


def test_a_reply_that_does_not_sum_to_one_is_only_rounded():
    reply = "0=0.33,1=0.66"
    assert judge(DISTANCE, "best-reply", column="1/2", reply=reply).verdict == "rounded"


@pytest.mark.parametrize("digits", [20, 60])
@pytest.mark.parametrize("square", [2, 3, 5])
def test_digits_past_the_working_precision_refute_no_true_claim(digits, square):
    root = f"1/sqrt({square})"
    printed = str((1 / sqrt(square)).evalf(digits))
    claim = judge(ContinuousGame("x*y"), "payoff", row=printed, column="1", value=root)
    assert claim.verdict == "undecided"
    wrong = judge(ContinuousGame("x*y"), "payoff", row=printed, column="1", value=f"{root} + 1e-15")
    assert wrong.verdict == "refuted"

    game = ContinuousGame(f"(3*x - {square}*x^3)*y")  # best at the root, whatever y > 0 is
    assert judge(game, "best-reply", column=printed, value=f"2/{square}").verdict == "undecided"
