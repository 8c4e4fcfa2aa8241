"""Values against the literature, and against finite trees with one card for each cell."""

import random
import re
from fractions import Fraction
from itertools import pairwise, product

import pytest
import sympy

import exact
from exact.families.poker import search

CHECK_RAISE = "check(check, bet 2(fold, call, raise 6)), bet 2(fold, call, raise 6)"


@pytest.mark.parametrize(
    ("betting", "antes", "value"),
    [
        ("fold, bet 2", (1, 1), "-1/4"),
        ("fold, raise 9", ("1/2", 1), "-38/121"),
        ("fold, bet 1, bet 3", (1, 1), "-17/225"),
        ("check(check, bet 1(call)), bet 1(call, raise 1(call))", (1, 1), "-1/8"),
        (CHECK_RAISE, (1, 1), "-2/25"),
        ("check", (1, 1), "0"),
        ("fold", (3, 3), "-3"),
        ("check", (2, 1), "-1/8"),
        (" Check ,\n BET (1 + 1)/1 ( fold,call )", (1.0, "1"), "1/9"),
    ],
)
def test_values(betting, antes, value):
    solution = exact.solve(game := exact.PokerGame(betting, antes))
    assert solution.value == Fraction(value)
    assert " at " not in str(solution.strategies)  # both are pure
    assert exact.payoff(game, *solution.strategies).value == solution.value


def test_von_neumann_reads_as_in_the_books():
    solution = exact.solve(exact.PokerGame("check, bet 2"), simplest=True)
    assert solution.row == {"start": {"bet 2": "0..1/9, 7/9..1", "check": "1/9..7/9"}}
    assert solution.column == {"bet 2": {"fold": "0..5/9", "call": "5/9..1"}}
    assert solution.sample(seed=1) == solution.strategies


def random_moves(rng, owes, depth):
    """Pairs of a move and its answers."""
    moves = [("fold", [])] * (rng.random() < 0.7)
    if not moves or rng.random() < 0.8:
        later = random_moves(rng, False, depth - 1) if depth and rng.random() < 0.5 else []
        moves.append(("call" if owes else "check", later))
    for size in rng.sample([0, 1, 2, 5], rng.choice([0, 1, 1, 2]) if depth else 0):
        moves.append((f"bet {size}", random_moves(rng, True, depth - 1)))
    return moves


def spelled(moves):
    return ", ".join(f"{move}({spelled(later)})" if later else move for move, later in moves)


def finite_value(moves, antes, cuts):
    """A card for each cell, where equal cards tie."""

    def node(moves, cards, history, stakes):
        mover, children = len(history) % 2, {}
        for move, later in moves:
            paid = list(stakes)
            paid[mover] = max(stakes) + (int(move[4:]) if move.startswith("bet") else 0)
            if move == "fold":
                children[move] = stakes[1] if mover else -stakes[0]
            elif later:
                children[move] = node(later, cards, (*history, move), paid)
            else:
                children[move] = paid[0] * ((cards[0] > cards[1]) - (cards[0] < cards[1]))
        return exact.Decision(mover, f"{cards[mover]} {history}", children)

    widths = [high - low for low, high in pairwise(cuts)]
    deals = {
        str(cards): (widths[cards[0]] * widths[cards[1]], node(moves, cards, (), antes))
        for cards in product(range(len(widths)), repeat=2)
    }
    return exact.solve(exact.GameTree(exact.Chance(deals))).value


@pytest.mark.parametrize("seed", range(14))
def test_the_finite_tree_on_the_same_cuts_has_the_same_value(seed):
    rng = random.Random(seed)
    antes = rng.choice([(1, 1), (1, 1), (1, 2), (0, 1)])
    moves = random_moves(rng, antes[0] < antes[1], 2)
    solution = exact.solve(exact.PokerGame(spelled(moves), antes))
    strategies = solution.theorem.facts.strategies
    cuts = {0, 1, *(cut for own in strategies for choice in own for cut in choice.cuts)}
    assert finite_value(moves, antes, sorted(cuts)) == solution.value


def test_the_best_bet():
    solution = exact.solve(exact.PokerGame("check, bet B"), parameter="B=1..inf")
    B = sympy.Symbol("B")
    assert solution.value == B / ((B + 1) * (B + 4))
    assert solution.greatest == {"value": Fraction(1, 9), "at": [(2, 2)]}
    assert solution.column["bet B"]["call"] == "B*(B + 3)/((B + 1)*(B + 4))..1"


@pytest.mark.parametrize(
    ("betting", "antes", "pieces"),
    [("check(check, bet B), bet 2", (1, 1), 4), ("fold, raise 1/(B + 1)", ("B", "2B + 1"), None)],
)
def test_pieces_agree_with_numbers(betting, antes, pieces):
    game = exact.PokerGame(betting, antes)
    solution = exact.solve(game, parameter="B=0..inf")
    assert pieces in (None, len(solution.pieces))
    for point in ("0", "1/3", "2", "3", "10"):
        there = solution.value.subs("B", sympy.Rational(point))
        assert there == exact.solve(game, parameter=f"B={point}").value
    for part in solution.to_json()["strategies"]:
        assert part["row"]["start"]


def test_sizes_that_meet_are_one_move():
    game = exact.PokerGame("fold, bet 1, bet B")
    assert exact.solve(game, parameter="B=1").value == Fraction(-1, 9)


def test_bounds_where_the_search_stops(monkeypatch):
    monkeypatch.setattr("exact.families.poker.solve.likely_pattern", lambda *_: None)
    monkeypatch.setattr(search, "_WORK", 300_000)
    with pytest.raises(exact.Undecided, match="--digits") as stop:
        exact.solve(game := exact.PokerGame(CHECK_RAISE))
    digits = int(re.search(r"--digits (\d+)", str(stop.value))[1])
    value = exact.solve(game, digits=digits).value
    assert value.low <= Fraction(-2, 25) <= value.high <= value.low + Fraction(9, 10**digits)


@pytest.mark.parametrize(
    ("betting", "message"),
    [
        ("check, call", "character 8 .* nothing is owed"),
        ("bet 2(check)", "character 7 .* cannot check"),
        ("check, bet -2", "character 8 .* -2 is below 0"),
        ("check, bet 2(fold, call", r"character 13 .* never closed"),
        ("check, bet (2", r"character 12 .* never closed"),
        ("check, bet 2)", "character 13 .* closes nothing"),
        ("check bet 2", "character 7 .* expected ','"),
        ("bet 2 check", "character 7 .* expected ','"),
        ("check,", "at the end .* expected fold"),
        ("bet 2(flod, call)", "character 7 .* expected fold"),
        ("check, bet", "needs a size"),
        ("check, bet 1,5", "character 14 .* expected fold"),
        ("bet 2, bet 2", "character 8 .* already"),
        ("fold(check)", "a fold ends"),
        ("bet 1/0", "character 1 .* zero"),
        ("check, bet pot", "--parameter pot="),
        (3, "is text"),
    ],
)
def test_bad_betting(betting, message):
    with pytest.raises(exact.InputError, match=message):
        exact.solve(exact.PokerGame(betting))


def test_bad_ranges():
    with pytest.raises(exact.InputError, match=r"character 8 .* below 0 at B"):
        exact.solve(exact.PokerGame("check, bet B - 1"), parameter="B=0..2")
    with pytest.raises(exact.InputError, match="pole"):
        exact.solve(exact.PokerGame("check, bet 1/B"), parameter="B=0..2")
    with pytest.raises(exact.InputError, match="each ante"):
        exact.solve(exact.PokerGame("fold, bet 1", ("B", 1)), parameter="B=0..2")


def test_limits():
    for betting in ("check(" * 500, ", ".join(f"bet {k}" for k in range(41))):
        with pytest.raises(exact.Undecided, match="limited to 120 moves"):
            exact.PokerGame(betting)


def test_report_and_latex(tmp_path):
    solution = exact.solve(exact.PokerGame("check, bet B"), parameter="B=1..4")
    exact.export(solution, tmp_path / "r.html")
    assert (tmp_path / "r.html").read_text(encoding="utf-8").count("<figure>") == 2
    exact.export(solution.theorem, tmp_path / "r.tex")
    assert r"start & $0$ to $\frac{B}" in (tmp_path / "r.tex").read_text(encoding="utf-8")
