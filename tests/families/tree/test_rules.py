"""Trees from rules, the built-in families, and what makes large trees quick."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

import exact
from exact import Chance, Decision, GameTree, InputError, Undecided
from exact.base.proving import Prover
from exact.check.certificate import read_game
from exact.families.polytope.solve import saddle
from exact.families.tree import nodes, path, restriction
from exact.families.tree.solve import solve
from tests.random_trees import random_tree


def take_away(state):
    left, player = state
    if left == 0:
        return 1 if player else -1
    return Decision(player, None, {k: (left - k, 1 - player) for k in (1, 2) if k <= left})


def test_equal_states_on_different_paths_are_no_cycle():
    values = [exact.solve(GameTree.from_rules((n, 0), take_away)).value for n in range(3, 7)]
    assert values == [-1, 1, 1, -1]


def test_rules_give_the_tree_that_nested_nodes_give():
    for seed in range(20):
        root = random_tree(Random(seed))

        def step(state):
            if isinstance(node := state[0], Decision):
                actions = {action: [child] for action, child in node.actions.items()}
                return Decision(node.player, node.information_set, actions)
            is_chance = isinstance(node, Chance)
            return Chance((p, [child]) for p, child in node.branches) if is_chance else node

        assert GameTree.from_rules([root], step) == GameTree(root)


def test_arrays_agree_with_the_checkers_walk():
    for game in [exact.load("kuhn:3"), *(GameTree(random_tree(Random(k), 5)) for k in range(40))]:
        checked = read_game(game.document())
        lasts = zip(*(own.last for own in checked.players), strict=True)
        expected = list(zip(checked.payoffs, checked.chances, lasts, strict=True))
        assert [(end.payoffs, *rest) for end, *rest in game.ends()] == expected
        assert [own.before for own in game.sequences] == [own.before for own in checked.players]


@dataclass
class Counter:
    count: int


@pytest.mark.parametrize(
    ("start", "following"),
    [
        (0, lambda n: (n + 1) % 3),
        ([0], lambda n: [(n[0] + 1) % 700]),
        (Counter(0), lambda n: Counter(min(n.count + 1, 5))),
    ],
)
def test_a_cycle_of_states_is_refused(start, following):
    with pytest.raises(InputError, match=r"'on': the game has a cycle"):
        GameTree.from_rules(start, lambda n: Decision(0, None, {"on": following(n)}))


def test_a_cycle_of_nodes_is_refused():
    actions = {"stop": 0}
    actions["again"] = Chance([(1, Decision("row", None, actions))])
    with pytest.raises(InputError, match="after '1', 'again': the game has a cycle"):
        GameTree(actions["again"])


def test_a_long_game_of_arrays_is_no_cycle():
    def step(state):
        return Decision(0, None, {"on": state + 1}) if state[0] < 600 else 1

    assert len(GameTree.from_rules(np.zeros(2), step).nodes) == 601


def test_limits(monkeypatch):
    root = 0
    for _ in range(100):
        root = Decision(0, None, {"a": root, "b": Chance({"c": (1, root)})})
    with pytest.raises(Undecided, match="limited to 10,000,000 nodes"):
        GameTree(root)
    monkeypatch.setattr(path, "MAX_DEPTH", 50)
    with pytest.raises(Undecided, match="limited to 50 moves"):
        GameTree.from_rules(0, lambda n: Decision(0, None, {"on": n + 1}))
    monkeypatch.setattr(nodes, "MAX_NODES", 100)
    with pytest.raises(Undecided, match="limited to 100 nodes"):
        GameTree.from_rules((20, 0), take_away)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({}, "step must be a function"),
        (lambda state: None, "at the root: .* is not a Decision"),
        (lambda state: "x" if state else Decision(0, "s", {"a": 1}), "after 'a': .* not a number"),
    ],
)
def test_faulty_rules(step, reason):
    with pytest.raises(InputError, match=reason):
        GameTree.from_rules(0, step)


@pytest.mark.parametrize("name", ["kuhn:1", "leduc:1", "liars-dice:0,1,6", "liars-dice:1,1"])
def test_senseless_built_ins(name):
    with pytest.raises(InputError):
        exact.load(name)


@pytest.mark.parametrize(
    "name",
    ["kuhn:7", "leduc:52", "liars-dice:2,1,6", f"kuhn:{10**14}", f"liars-dice:{10**14},1,{10**14}"],
)
def test_huge_built_ins_are_refused_before_they_are_built(name):
    with pytest.raises(Undecided, match="limited to 10,000,000 nodes"):
        exact.load(name)


def test_pokers():
    assert exact.load("kuhn:2") == exact.load("kuhn")
    three = exact.load("kuhn:3")
    assert [len(own) for own in three.sets] == [16] * 3 and len(list(three.ends())) == 312
    assert {sum(end.payoffs) for end, *_ in three.ends()} == {0}
    assert saddle(exact.load("leduc:3").sequence_form(), interior=True).value == Fraction(
        -1454920850547486749701863871533, 16995463438839962469905132501930
    )


def test_liars_dice_is_the_game_of_its_rules():
    """Here the dice are rolled in order, and every deal is walked."""
    bids = list(product((1, 2, 3), (1, 2)))

    def step(state):
        if isinstance(state, int):
            return state
        dice, made = state
        if len(dice) < 3:
            return Chance([("1/2", ((*dice, face), ())) for face in (1, 2)])
        player = len(made) % 2
        actions = {"{}x{}".format(*b): (dice, (*made, b)) for b in bids if not made or b > made[-1]}
        if made:
            is_true = dice.count(made[-1][1]) >= made[-1][0]
            actions["challenge"] = 1 if is_true == (player == 1) else -1
        hand = "+".join(map(str, sorted(dice[2:] if player else dice[:2])))
        return Decision(player, " ".join([hand, *("{}x{}".format(*b) for b in made)]), actions)

    walked, built = GameTree.from_rules(((), ()), step), exact.load("liars-dice:2,1,2")
    assert walked.sets == built.sets and walked.sequence_form() == built.sequence_form()


def test_small_parts_give_the_value_of_the_whole(monkeypatch):
    for name, setting in {"_FEWEST_SEQUENCES": 0, "_SEQUENCES_A_LEVEL": 0, "_SMALL": 1}.items():
        monkeypatch.setattr(restriction, name, setting)
    monkeypatch.setattr(restriction, "_ROUNDS", [1, 2])  # so poor that some need the whole
    for seed in range(25):
        game = GameTree(random_tree(Random(seed), 5))
        assert Prover(game).prove(solve(game)).theorem.value == saddle(game.sequence_form()).value


def test_liars_dice_needs_only_small_parts(monkeypatch):
    monkeypatch.delattr(GameTree, "sequence_form")
    assert exact.solve("liars-dice:1,2,3").value == Fraction(-1, 27)


def test_a_third_player_needs_players():
    with pytest.raises(exact.InputError, match="players="):
        exact.GameTree(exact.Decision(2, "only", {"a": (0, 0, 0)}))
