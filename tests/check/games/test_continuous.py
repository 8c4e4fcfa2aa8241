"""Each condition on continuous games and algebraic numbers has a forgery that only it catches."""

from fractions import Fraction

import pytest

from exact import check
from exact.check import Rejected, Undecided
from exact.check.core import work
from exact.check.games.continuous import piecewise
from exact.check.numbers import algebraic
from tests.support import DELETE, forged


def root(polynomial, low, high):
    return {"polynomial": polynomial.split(), "interval": [low, high]}


def field(generator, *numbers):
    entries = [{"number": number, "equals": equals.split()} for number, equals in numbers]
    return {"generator": generator, "numbers": entries}


def pure(at):
    return [{"at": at, "probability": "1"}]


def mix(*pairs):
    return [{"at": at, "probability": chance} for at, chance in pairs]


def formula(numerator, denominator="1"):
    return {"numerator": numerator.split(), "denominator": denominator.split()}


def cells(*breakpoints):
    return [{"breakpoints": list(points)} for points in breakpoints]


def certificate(game, claim, proof):
    return {"format": "exact/1", "game": game, "claim": claim, "proof": proof}


def game(*pieces):
    players = {"row": "x", "column": "y"}
    ranges = {side: {"variable": name, "range": ["0", "1"]} for side, name in players.items()}
    payoff = [{"when": when, "value": value} for when, value in pieces]
    return {"kind": "continuous", **ranges, "payoff": payoff}


def x_to_y(relation):
    return [{"terms": [["1", 1, 0], ["-1", 0, 1]], "relation": relation}]


G, ROOT_5_LESS_2 = root("1 1 -1", "1/2", "3/4"), root("1 4 -1", "0", "1/4")
REDRAW = {"kind": "redraw", "players": 2}
SQUARED = game(([], [["1", 2, 0], ["-2", 1, 1], ["1", 0, 2]]))
BUMP = game(([], [["-1", 2, 0], ["1", 1, 0]]))  # x - x², which is 0 at both ends
DUEL_GAME = game(
    (x_to_y("<"), [["2", 1, 0], ["-1", 0, 0]]),
    (x_to_y(">"), [["-2", 0, 2], ["1", 0, 0]]),
    ([], [["1", 1, 0], ["-1", 0, 2]]),
)

EQUILIBRIUM = certificate(
    REDRAW,
    {"kind": "equilibrium", "cutoff": G},
    {"breakpoints": [dict(G)], "field": field(dict(G), (dict(G), "1 0"))},
)
DUEL = certificate(
    DUEL_GAME,
    {"value": ROOT_5_LESS_2},
    {
        "row": pure(G),
        "column": pure(G),
        "breakpoints": {"row": [G], "column": [G]},
        "field": field(G, (G, "1 0"), (ROOT_5_LESS_2, "2 -1")),
    },
)
DISTANCE = certificate(
    SQUARED,
    {"value": "1/4"},
    {
        "row": mix(("0", "1/2"), ("1", "1/2")),
        "column": pure("1/2"),
        "breakpoints": {"row": ["1/2"], "column": []},
    },
)
BOUNDS = forged(DISTANCE, {"claim": {"kind": "bounds", "lower": "1/5", "upper": "1/3"}})
GUARANTEE = certificate(
    REDRAW,
    {"kind": "guarantee", "side": "column", "strategy": pure("1/2"), "guarantee": "97/192"},
    {"breakpoints": ["1/2", "7/12"]},
)
PAYOFF = certificate(
    REDRAW, {"kind": "payoff", "row": pure("1/2"), "column": pure("0"), "payoff": "5/8"}, {}
)
REPLY = certificate(
    SQUARED,
    {
        "kind": "reply-formula",
        "side": "row",
        "pieces": [{"range": ["0", "1"], "ends": "()", "reply": formula("1 0"), "approach": "at"}],
    },
    {"pieces": [{"cuts": [], "cells": cells([formula("1 0")])}]},
)
LIMIT = forged(
    REPLY,
    {
        "game": DUEL_GAME,
        "claim.side": "column",
        "claim.pieces.0.range": ["3/4", "1"],
        "claim.pieces.0.approach": "below",
    },
)
FORMULA = certificate(
    DUEL_GAME,
    {"kind": "payoff-formula", "when": x_to_y("<"), "value": [["2", 1, 0], ["-1", 0, 0]]},
    {"side": "column", "sweep": {"cuts": [], "cells": cells([], [formula("1 0")], [])}},
)
PIECE, SWEEP = "claim.pieces.0.", "proof.pieces.0."
NUMBER = "proof.field.numbers.0."
NEAR_G = "309017/500000"


@pytest.mark.parametrize(
    ("original", "words"),
    [
        (EQUILIBRIUM, "0.618033988749895 (rounded; the root of t^2 + t - 1 between 1/2 and 3/4)"),
        (DUEL, "2*x - 1 if x - y < 0, else -2*y^2 + 1 if x - y > 0, else x - y^2) is 0.2360679"),
        (DISTANCE, "concede at most that. The column player's only optimal strategy is 1/2."),
        (BOUNDS, "at least 1/5, and the column player can concede at most 1/3"),
        (GUARANTEE, "at most 97/192; the set of best replies is 7/12."),
        (PAYOFF, "1/2 against 0 pays 5/8"),
        (REPLY, "no reply by the column player to x does better than x for x in (0, 1)"),
        (LIMIT, "the limit from below at y for y in (3/4, 1)"),
        (FORMULA, "the payoff is 2*x - 1 if x - y < 0."),
    ],
)
def test_the_originals_are_accepted(original, words):
    assert words in str(check.verify(original))


def test_uniqueness_is_not_claimed_among_several_best_replies():
    assert "row player's only" not in str(check.verify(DISTANCE))
    flat = forged(DISTANCE, {"game": game(([], [])), "claim.value": "0"})
    theorem = check.verify(flat)
    assert "only" not in str(theorem) and theorem.facts.replies[1] == ((0, 1, "[]"),)


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        # Numbers
        (EQUILIBRIUM, {"claim.cutoff": NEAR_G, "proof.breakpoints": [NEAR_G]}, "not shown to hold"),
        (EQUILIBRIUM, {"proof.field.generator": root("1 1 -1", "-2", "-1")}, "a root outside"),
        (EQUILIBRIUM, {NUMBER + "number": root("1 1 -1", "-2", "-1")}, "a root outside"),
        (EQUILIBRIUM, {NUMBER + "equals": ["5/8"]}, "not a root of the number's polynomial"),
        (EQUILIBRIUM, {NUMBER + "equals": ["0", "1", "0"]}, "starts with a zero"),
        (EQUILIBRIUM, {"proof.field": DELETE}, "not among the numbers of the proof's field"),
        (EQUILIBRIUM, {"proof.field.generator": root("2 2 -2", "0", "1")}, "must start with 1"),
        (EQUILIBRIUM, {"claim.cutoff": root("", "0", "1")}, "must have integer"),
        (EQUILIBRIUM, {"claim.cutoff": root("1 0", "-1", "1")}, "the last not zero"),
        (EQUILIBRIUM, {"claim.cutoff": root("1 1/2 -1", "0", "1")}, "must have integer"),
        (EQUILIBRIUM, {"claim.cutoff": root("1 1 -1", "3/4", "1/2")}, "exactly one root"),
        (EQUILIBRIUM, {"claim.cutoff": root("1 1 -1", "0", "1/2")}, "exactly one root"),
        (EQUILIBRIUM, {"claim.cutoff": root("1 -3 2", "1", "3")}, "exactly one root"),
        (EQUILIBRIUM, {"claim.cutoff": root("1 -6 11 -6", "0", "4")}, "exactly one root"),
        (EQUILIBRIUM, {"claim.cutoff.decimal": "0.7"}, "unknown key"),
        (EQUILIBRIUM, {"proof.field.note": ""}, "unknown key"),
        (EQUILIBRIUM, {NUMBER + "note": ""}, "unknown key"),
        # Games
        (EQUILIBRIUM, {"game.players": 3}, "not shown to hold"),
        (EQUILIBRIUM, {"game.players": 1}, "game.players must be"),
        (EQUILIBRIUM, {"game": SQUARED}, "only of the redraw game"),
        (EQUILIBRIUM, {"claim.cutoff": "2"}, "outside the column player's range"),
        (GUARANTEE, {"game.players": 3, "claim.side": "row"}, "only the row player replies"),
        (PAYOFF, {"game.players": 3, "claim.column": DISTANCE["proof"]["row"]}, "be one number"),
        (DUEL, {"game.row.range": ["1", "1"]}, "range must increase"),
        (DUEL, {"game.row.variable": "y"}, "two different names"),
        (DUEL, {"game.row.variable": "x) is 5. (x"}, "two different names"),
        (DUEL, {"game.payoff": []}, "must end with a piece"),
        (DUEL, {"game.payoff.2": DELETE}, "must end with a piece"),
        (DUEL, {"game.payoff.0.value.0.0": "0"}, "terms that are not zero"),
        (DUEL, {"game.payoff.0.value.1.1": 1}, "descending order"),
        (DUEL, {"game.payoff.0.value.1.1": -1}, "each power"),
        (DUEL, {"game.payoff.0.when.0.relation": "~"}, "relation must be one of"),
        (DUEL, {"game.payoff.0.when.0.note": ""}, "unknown key"),
        (DUEL, {"game.row.note": ""}, "unknown key"),
        (DUEL, {"game.note": ""}, "unknown key"),
        # A tie that pays differently, for either player
        (DUEL, {"game.payoff.2.value": [["1", 0, 0]]}, "column player's .* against x at 0.618"),
        (DUEL, {"game.payoff.2.value": []}, "row player's .* against y at 0.618"),
        # A gap between breakpoints
        (DUEL, {"proof.breakpoints.row": []}, "a condition is not shown to keep its sign"),
        (DISTANCE, {"game": BUMP, "claim.value": "0"}, r"against x at \(0, 1\)"),
        (DISTANCE, {"proof.breakpoints.row": ["1/2", "1/2"]}, "breakpoints must increase"),
        (DISTANCE, {"proof.breakpoints.row": ["1/2", "2"]}, "breakpoints must increase"),
        (DISTANCE, {"proof.breakpoints.note": []}, "unknown key"),
        # Strategies
        (DISTANCE, {"proof.row.0.at": "-1"}, "outside the row player's range"),
        (DISTANCE, {"proof.row.1.at": "2"}, "outside the row player's range"),
        (DISTANCE, {"proof.column": mix(("1/2", "2"), ("1/2", "-1"))}, "not positive"),
        (DISTANCE, {"proof.column": mix(("1/2", "1"), ("1", "0"))}, "not positive"),
        (DISTANCE, {"proof.column.0.probability": "1/2"}, "do not sum to 1"),
        (DISTANCE, {"proof.column": []}, "do not sum to 1"),
        (DISTANCE, {"proof.column.0.note": ""}, "unknown key"),
        # Claims
        (DISTANCE, {"claim.value": "1/5"}, "column player's strategy is not shown"),
        (BOUNDS, {"claim.lower": "1/3"}, "row player's strategy is not shown"),
        (BOUNDS, {"claim.upper": "1/5"}, "column player's strategy is not shown"),
        (GUARANTEE, {"claim.guarantee": "1/2"}, "not shown to hold"),
        (GUARANTEE, {"claim.guarantee": "3/5"}, "no reply attains or approaches"),
        (PAYOFF, {"claim.payoff": "3/8"}, "not the payoff"),
        # Formulas
        (REPLY, {"claim.pieces": [], "proof.pieces": []}, "is empty"),
        (REPLY, {"proof.pieces": []}, "has 0 entries and needs 1"),
        (LIMIT, {PIECE + "reply": formula("1")}, "not shown to be a best reply"),
        (REPLY, {PIECE + "reply": formula("1 0 0")}, "not among the breakpoints"),
        (REPLY, {PIECE + "reply": formula("", "")}, "divides by zero"),
        (REPLY, {PIECE + "reply": formula("2 -1 0", "2 -1")}, "a formula is not shown to keep"),
        (REPLY, {PIECE + "ends": "[]"}, "has 1 entries and needs 3"),
        (REPLY, {PIECE + "ends": "<>"}, "ends must be one of"),
        (REPLY, {PIECE + "approach": "near"}, "approach must be one of"),
        (REPLY, {PIECE + "range": ["1", "0"]}, "cuts must increase"),
        (REPLY, {PIECE + "range": ["1", "2"]}, "outside the row player's range"),
        (REPLY, {PIECE + "range": ["0", "0"], SWEEP + "cells": []}, "an empty range"),
        (REPLY, {SWEEP + "cuts": ["0"], SWEEP + "cells": cells([], [], [])}, "cuts must increase"),
        (REPLY, {SWEEP + "cells.0.breakpoints.0": formula("1 0", "")}, "denominator is zero"),
        (REPLY, {SWEEP + "cells.0.breakpoints.0": formula("2 -1 0", "2 -1")}, "denominator is not"),
        (REPLY, {SWEEP + "cells.0.note": ""}, "unknown key"),
        (REPLY, {SWEEP + "note": ""}, "unknown key"),
        (REPLY, {PIECE + "note": ""}, "unknown key"),
        (REPLY, {PIECE + "reply.note": ""}, "unknown key"),
        (LIMIT, {PIECE + "approach": "at"}, "not shown to be a best reply"),
        (LIMIT, {PIECE + "approach": "above"}, "not shown to be a best reply"),
        (LIMIT, {PIECE + "range": ["1/2", "1"]}, "a formula is not shown to keep"),
        (FORMULA, {"claim.when": x_to_y("<=")}, "differs from the payoff"),
        (FORMULA, {"claim.value.0.0": "3"}, "differs from the payoff"),
        (FORMULA, {"proof.sweep.cells.1.breakpoints": []}, "not shown to keep its sign"),
    ],
)
def test_forgery(original, changes, reason):
    with pytest.raises(Rejected, match=reason):
        check.verify(forged(original, changes))


@pytest.mark.parametrize("original", [EQUILIBRIUM, DUEL, BOUNDS, GUARANTEE, PAYOFF, REPLY, FORMULA])
@pytest.mark.parametrize("part", ["game", "claim", "proof"])
def test_no_field_is_ignored(original, part):
    with pytest.raises(Rejected, match="unknown key 'note'"):
        check.verify(forged(original, {f"{part}.note": ""}))


def test_binding_to_a_value():
    for same in (root("1 4 -1", "1/5", "1"), root("1 3 -5 1", "0", "1/2")):
        check.verify(DUEL, value=same)
    check.verify(DISTANCE, value=root("4 -1", "0", "1"))
    wrong = [root("1 4 -1", "-5", "-4"), root("1 4 -1", "-5", "-1/2"), root("19 0 -1", "0", "1")]
    for other in ("59017/250000", root("1 3 -5 1", "1/2", "2"), *wrong):
        with pytest.raises(Rejected, match="not the expected"):
            check.verify(DUEL, value=other)
    for other in ("1/5", G, root("4 -5 1", "1/2", "2"), root("5 -1", "0", "1")):
        with pytest.raises(Rejected, match="not the expected"):
            check.verify(DISTANCE, value=other)


def test_roots_in_disjoint_intervals_differ():
    cubic = (-6, 11, -6, 1)  # its roots are 1, 2 and 3, so it changes sign between the intervals
    first, third = (algebraic.Root(cubic, n - Fraction(1, 4), n + Fraction(1, 4)) for n in (1, 3))
    assert algebraic.same(first, first) and not algebraic.same(first, third)


def test_binding_to_a_game():
    check.verify(DUEL, game=forged(DUEL_GAME, {"row.variable": "u"}))
    for other in (SQUARED, REDRAW, forged(DUEL_GAME, {"row.range.1": "2"})):
        with pytest.raises(Rejected, match="another game"):
            check.verify(DUEL, game=other)
    with pytest.raises(Rejected, match="another game"):
        check.verify(EQUILIBRIUM, game={"kind": "redraw", "players": 3})


def test_abridged_payoffs_are_told_apart():
    games = (game(([], [[f"1{'0' * 30}{digit}{'0' * 30}", 0, 0]])) for digit in "12")
    first, second = (piecewise.read_piecewise(node).describe() for node in games)
    assert first != second and "fingerprint" in first


def test_a_sign_close_to_zero_is_exact():
    alpha = algebraic.Field(EQUILIBRIUM["proof"], "proof").read(G, "g")
    a, b = 1, 1
    for step in range(120):  # ratios of Fibonacci numbers lie on alternate sides
        assert (alpha - Fraction(a, b)).sign() == (1 if step % 2 else -1)
        a, b = b, a + b


@pytest.mark.parametrize(
    ("original", "changes", "reason"),
    [
        (EQUILIBRIUM, {"game.players": 21}, "up to 20 players"),
        (EQUILIBRIUM, {NUMBER + "equals": ["1"] * 66}, "degree above 64"),
        (DUEL, {"game.payoff.0.value.0.1": 10**9}, "degree above 64"),
    ],
)
def test_limits(original, changes, reason):
    with pytest.raises(Undecided, match=reason):
        check.verify(forged(original, changes))


@pytest.mark.parametrize(("module", "name"), [(work, "MAX_WORK"), (piecewise, "MAX_VISITS")])
def test_work_is_capped(monkeypatch, module, name):
    monkeypatch.setattr(module, name, 5)
    with pytest.raises(Undecided):
        check.verify(DUEL)


def test_a_zero_in_disguise_is_undecided(monkeypatch):
    monkeypatch.setattr(algebraic, "MAX_HALVINGS", 128)
    reducible = root("1 -4 -6 5", "1/2", "3/4")  # (t² + t - 1)(t - 5)
    proof = {"field": field(reducible, (reducible, "1 0"))}
    alpha = algebraic.Field(proof, "proof").read(reducible, "g")
    with pytest.raises(Undecided, match="bisections"):
        (alpha * alpha + alpha - 1).sign()
