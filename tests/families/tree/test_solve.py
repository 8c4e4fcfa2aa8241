from fractions import Fraction
from random import Random

import pytest

import exact
from exact import Chance, Decision, GameTree, InputError, Undecided
from exact.check.certificate import read_game
from exact.families.conversions import as_table, as_tree
from exact.families.tree.chance import read_chances
from exact.families.tree.efg import read_efg, write_efg
from tests.random_trees import play, pure_strategies, random_tree

THIRD = Fraction(1, 3)


def test_kuhn_poker():
    solution = exact.solve("kuhn")
    assert solution.value == Fraction(-1, 18)
    assert solution.row["K"]["bet"] == 3 * solution.row["J"]["bet"]
    assert solution.column["Q bet"] == {"fold": 2 * THIRD, "call": THIRD}
    assert solution.to_json()["column"]["J check"] == {"check": "2/3", "bet": "1/3"}


def test_leduc_poker():
    solution = exact.solve("leduc")
    assert solution.value == Fraction(
        -1454920850547486749701863871533, 16995463438839962469905132501930
    )
    assert 1 + sum(map(len, solution.row.values())) == 1093 and len(solution.column) == 468
    assert "and 428 more" in str(solution)


def test_no_pure_strategy_beats_the_solution_of_a_random_tree():
    random, mixed = Random(3), 0
    for _ in range(120):
        game = GameTree(root := random_tree(random))
        if max(map(len, game.sets)) > 7:
            continue
        solution = exact.solve(game)
        pair = {"row": solution.row, "column": solution.column}
        for side, best in (("row", max), ("column", min)):
            replies = pure_strategies(game.sets[side == "column"])
            assert best(play(root, {**pair, side: reply}) for reply in replies) == solution.value
        assert exact.solve(as_table(game)).value == solution.value
        mixed += any(0 < p < 1 for mix in solution.row.values() for p in mix.values())
    assert mixed > 3


@pytest.mark.parametrize("n", range(1, 7))
def test_the_search_game_as_a_tree(n):
    game = exact.load(f"search:{n}")
    assert exact.solve(as_tree(game)).value == exact.solve(game).value


def test_perfect_information_is_solved_in_every_subgame():
    threat = Decision("column", None, {"fight": (-1, 5), "yield": (3, 1)})
    again = Decision("row", None, {"blunder": (-9, 13), "on": threat})
    solution = exact.solve(GameTree(Decision("row", None, {"stay": (0, 4), "enter": again})))
    assert solution.row == {"1": {"stay": 1, "enter": 0}, "2": {"blunder": 0, "on": 1}}
    assert solution.column == {"1": {"fight": 1, "yield": 0}}
    assert solution.payoffs == (0, 4) and "ruled out by an earlier move" in str(solution)


def test_trees_without_choices():
    assert exact.solve(GameTree("3/4")).value == Fraction(3, 4)
    lottery = exact.solve(GameTree(Chance(("1/2", prize) for prize in (1, 2))))
    assert lottery.value == Fraction(3, 2) and "Row player: never moves" in str(lottery)


def test_actions_are_matched_by_name():
    heads, tails = {"H": 2, "T": -1}, {"T": 1, "H": -1}
    replies = {"H": Decision("column", "guess", heads), "T": Decision("column", "guess", tails)}
    assert exact.solve(GameTree(Decision("row", "hide", replies))).value == Fraction(1, 5)


def test_a_deep_tree_with_hidden_moves():
    node = Decision("row", None, {k: Decision("column", "guess", {k: 1, 1 - k: 0}) for k in (0, 1)})
    for depth in range(3000):
        node = Decision(("row", "column")[depth % 2], None, {"stop": depth % 2, "on": node})
    assert exact.solve(GameTree(node)).value == Fraction(1, 2)


FORGETFUL = Decision("row", "again", {"a": 0, "b": 1})


@pytest.mark.parametrize(
    ("root", "error", "reason"),
    [
        (Decision(2, "x", {"a": 0}), InputError, "at the root: the player must be 'row' or"),
        (Decision("row", "x", {}), InputError, "one or more actions"),
        (Decision("row", "x", {1: 0, "1": 0}), InputError, "same name"),
        (Decision("row", "x", {"a": Chance([1])}), InputError, "after 'a': a Chance needs"),
        (Decision("row", "x", {"a": {"b": 1}}), InputError, "not a Decision, a Chance"),
        (Decision("row", "x", {"a": "lots"}), InputError, "after 'a': 'lots' is not a number"),
        (Chance([(0.5, 0), (0.4, 1)]), InputError, "sum to 9/10"),
        (Chance([(2, 0), (-1, 1)]), InputError, "-1 is negative"),
        (
            Chance([(0.5, FORGETFUL), (0.5, Decision("row", "again", {"a": 0}))]),
            InputError,
            "after '2': the information set 'again' has the actions",
        ),
        (Decision("row", "x", {1: FORGETFUL, 2: FORGETFUL}), Undecided, "imperfect recall"),
        (Decision("row", "again", {"a": 0, "b": FORGETFUL}), Undecided, "imperfect recall"),
    ],
)
def test_faulty_trees(root, error, reason):
    with pytest.raises(error, match=reason):
        exact.solve(GameTree(root))


def test_float_chances_are_read_as_fractions():
    assert exact.solve(GameTree(Chance([(1 / 3, k) for k in (0, 0, 1)]))).value == THIRD


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("0.33333333333333331 " * 3, "1/3 1/3 1/3"),
        ("0.6666666666666666 0.3333333333333333 0.0", "2/3 1/3 0"),
        ("0.333 0.333 0.333", "1/3 1/3 1/3"),
        ("0.012 " * 84, "1/84 " * 84),
        ("0.35 0.15 0.16666666666666666 0.3333333333333333", "7/20 3/20 1/6 1/3"),
        ("1/2 1.66667e-1 0.166667 .166667", "1/2 1/6 1/6 1/6"),
        ("0.1 0.6 0.30000000000000004", "1/10 3/5 3/10"),
        ("0.333 0.667", "333/1000 667/1000"),
    ],
)
def test_rounded_chances(given, meant):
    assert read_chances(given.split()) == tuple(map(Fraction, meant.split()))


def test_arbitrary_floats_move_by_no_more_than_rounding():
    random = Random(4)
    for _ in range(50):
        weights = [random.random() for _ in range(5)]
        floats = [weight / sum(weights) for weight in weights]
        chances = read_chances(floats)
        assert sum(chances) == 1
        assert all(abs(p - f) < 1e-14 for p, f in zip(chances, floats, strict=True))


@pytest.mark.parametrize(
    "given",
    [
        "0.3 0.3 0.3",
        "0.49 0.5",
        "0.25 0.33 0.41",
        "0.12 0.87",
        "1/3 1/3",
        "0.3333 0.3333 0.3332",
        "0 0",
    ],
)
def test_chances_that_rounding_does_not_explain(given):
    with pytest.raises(InputError, match="rounding does not explain|rounding or a slip"):
        read_chances(given.split())


def test_players_are_positions_or_names():
    def game(first, second):
        replies = {a: Decision(second, "s", {"x": (a, 0, 1), "y": (0, a, 2)}) for a in (1, 2)}
        return GameTree(Decision(first, None, replies), players=["Ann", "Bob", "Cy"])

    assert game("Ann", "Cy") == game(0, 2) == read_efg(write_efg(game(0, 2)))
    assert read_game(game(0, 2).document()).payoffs[0] == (1, 0, 1)
    assert exact.solve(game(0, 2)).payoffs == (0, 1, 2)
