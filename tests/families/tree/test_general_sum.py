"""Nash, subgame-perfect and sequential equilibria of trees, and complete lists of them."""

import json
from fractions import Fraction as F
from math import prod
from random import Random

import pytest

import exact
from exact import Chance, Decision, GameTree, Undecided
from exact.engine.sparse.lp import Constraint, maximise
from exact.families.conversions import _plans, as_pair
from exact.families.tree.general_sum import complementarity, enumeration
from exact.families.tree.general_sum import solve as solver
from tests.general_trees import BEER_QUICHE, ENTRY, NO_SUBGAME, general_tree
from tests.random_trees import random_tree
from tests.support import SHARED, needs_shared

CONCEPTS = ("nash", "subgame-perfect", "sequential")
INDEX = SHARED / "gambit-more/expected.json"
GAMBIT = json.loads(INDEX.read_text()) if INDEX.is_file() else {}
TREES = [name for name, entry in GAMBIT.items() if name.endswith("efg") and entry["players"] < 3]


@pytest.mark.parametrize("concept", CONCEPTS)
def test_the_incumbent_accommodates(concept):
    solution = exact.solve(ENTRY, concept=concept)
    assert solution.payoffs == (1, 1) and solution.value is None
    assert solution.strategies == (
        {"start": {"Out": 0, "In": 1}},
        {"entered": {"Fight": 0, "Accommodate": 1}},
    )


def test_beliefs_follow_bayes_rule_on_the_path():
    found = exact.solve(BEER_QUICHE, concept="sequential").to_json()
    meal = next(name for name, chance in found["row"]["strong"].items() if chance == "1")
    assert found["row"]["weak"][meal] == "1" and found["beliefs"][1][meal] == ["9/10", "1/10"]


@pytest.mark.parametrize("concept", CONCEPTS)
def test_the_winning_card_is_not_folded(concept):
    def bet(card):
        raised = Decision(0, "raised", {"fold": -2, "call": 3})
        return Decision(0, "open", {"check": 1, "bet": Decision(1, card, {"f": 1, "r": raised})})

    solution = exact.solve(GameTree(Chance([("1/2", bet(1)), ("1/2", bet(2))])), concept=concept)
    assert solution.value == 1 and solution.row["raised"]["call"] == 1
    assert solution.row["open"]["bet"] == 1  # checking is weakly dominated


def test_a_subgame_that_chance_rules_out_is_played_well():
    pennies = {"h": {"h": (1, 0), "t": (0, 1)}, "t": {"h": (0, 1), "t": (2, 0)}}
    side = Decision(0, "a", {k: Decision(1, "b", ends) for k, ends in pennies.items()})
    game = GameTree(Decision(0, "x", {"stop": (5, 0), "go": Chance([(1, (0, 0)), (0, side)])}))
    assert exact.solve(game, concept="sequential").column["b"]["h"] == F(2, 3)


def test_one_player_and_three():
    def guess(right):
        return Decision(0, "guess", {"l": int(right == "l"), "r": int(right == "r")})

    alone = GameTree(Chance([("1/3", guess("l")), ("2/3", guess("r"))]), players=["Ann"])
    assert exact.solve(alone, concept="sequential").value == F(2, 3)
    assert [each.payoffs for each in exact.equilibria(alone)] == [(F(2, 3),)]
    last = Decision(2, "c", {"l": (0, 0, 0), "r": (2, 2, 1)})
    middle = Decision(1, "b", {"stop": (0, 1, 0), "on": last})
    three = GameTree(Decision(0, "a", {"stop": (1, 0, 0), "on": middle}), players=["A", "B", "C"])
    assert exact.solve(three, concept="sequential").payoffs == (2, 2, 1)
    assert exact.best_reply(three, strategies=["a:on", None, "c:l"]).reply == {"b": "stop"}
    assert exact.payoff(three, strategies=["uniform"] * 3).payoffs == (F(3, 4), F(1, 2), F(1, 8))


def is_undominated(table, against):
    """Does no mix of rows pay at least `against` in each column, and more in some?"""
    columns = [dict(enumerate(column)) for column in zip(*table, strict=True)]
    limits = [Constraint(c, least, None) for c, least in zip(columns, against, strict=True)]
    limits.append(Constraint(dict.fromkeys(range(len(table)), 1), 1, 1))
    totals = dict(enumerate(map(sum, table)))
    return maximise(totals, limits, [(0, None)] * len(table)).value == sum(against)


def reduced_mix(game, player, strategy):
    """The probability of each reduced pure strategy, in the order of the exported table."""
    chances = [1, *(strategy[s.name][a] for s in game.sets[player] for a in s.actions)]
    return [prod(chances[a] for a in plan) for plan in _plans(game.sequences[player])]


@pytest.mark.parametrize("method", ["exact", "floats", "lp"])
@pytest.mark.parametrize("seed", range(12))
def test_no_weakly_dominated_strategy_is_played(seed, method, monkeypatch):
    random = Random(seed)
    game = GameTree(random_tree(random, 3)) if method == "lp" else general_tree(random, 3, 2)
    if method != "exact":
        monkeypatch.setattr(solver if method == "lp" else complementarity, "_FEW_ACTIONS", 0)
    strategies, pair = exact.solve(game, concept="sequential").strategies, as_pair(game)
    for player, table in enumerate(
        [pair.row_payoffs, list(zip(*pair.column_payoffs, strict=True))]
    ):
        mix = reduced_mix(game, player, strategies[player])
        paid = [sum(p * x for p, x in zip(mix, c, strict=True)) for c in zip(*table, strict=True)]
        assert is_undominated(table, paid)


def test_payoffs_too_fine_for_floats(monkeypatch):
    monkeypatch.setattr(complementarity, "_FEW_ACTIONS", 0)
    tiny = F(1, 10**400)
    rows = {"h": {"h": (1, 0), "t": (1 - tiny, tiny)}, "t": {"h": (1 - tiny, 1), "t": (1, 0)}}
    game = GameTree(Decision(0, "a", {k: Decision(1, "b", ends) for k, ends in rows.items()}))
    assert exact.solve(game).row["a"]["t"] == tiny / (1 + tiny)


@pytest.mark.slow
def test_leduc():
    plain, refined = (exact.solve("leduc:3", concept=c) for c in ("nash", "sequential"))
    assert plain.strategies == refined.strategies
    assert exact.solve("leduc", concept="sequential").value == plain.value


def test_the_entry_game_has_two_components():
    found = exact.equilibria(ENTRY)
    fights = sorted((e.payoffs, e.column["entered"]["Fight"]) for e in found)
    assert fights == [((0, 2), F(1, 2)), ((0, 2), 1), ((1, 1), 0)] and len(found.components) == 2
    assert [each["ends"] for each in found.to_json()["outcomes"]] == [
        [[["Out"], "1"]],
        [[["In", "Accommodate"], "1"]],
    ]


def test_kuhns_family():
    found = exact.equilibria("kuhn")
    bets = {(x["J"]["bet"], x["K"]["bet"]) for x in found.row_vertices}
    assert bets == {(0, 0), (F(1, 3), 1)} and len(found.column_vertices) == 1 and len(found) == 2


@pytest.mark.parametrize("seed", range(15))
def test_lists_agree_with_the_strategic_form(seed):
    game = general_tree(Random(seed), 3)
    ours, theirs = exact.equilibria(game), exact.equilibria(as_pair(game))
    assert len(ours.components) == len(theirs.components)
    assert {e.payoffs for e in ours} <= {e.payoffs for e in theirs}
    ranges = [[str(f(e.payoffs[k] for e in theirs)) for f in (min, max)] for k in (0, 1)]
    assert ours.to_json()["payoff_ranges"] == ranges


def test_limits(monkeypatch):
    with pytest.raises(Undecided, match="one sequential one can be solved for"):
        exact.equilibria(ENTRY, concept="sequential")
    with pytest.raises(exact.InputError, match="is for tables"):
        exact.solve(ENTRY, concept="correlated")
    with pytest.raises(Undecided, match="only if nothing is hidden"):
        exact.equilibria("kuhn:3", concept="subgame-perfect")
    monkeypatch.setattr(enumeration, "MAX_EQUILIBRIA", 2)
    with pytest.raises(Undecided, match=r"incomplete: .* more than 2 extreme"):
        exact.equilibria(ENTRY)
    monkeypatch.setattr(complementarity, "MAX_ACTIONS", 4)
    with pytest.raises(Undecided, match="limited to 4 actions"):
        exact.solve(NO_SUBGAME)


def test_exports(tmp_path):
    exact.export(ENTRY, tmp_path / "entry.nfg")
    table = exact.load(tmp_path / "entry.nfg")
    assert table.row_payoffs == ((0, 0), (-1, 1)) and table.column_payoffs == ((2, 2), (-1, 1))
    exact.export(table, tmp_path / "table.efg")
    assert as_pair(exact.load(tmp_path / "table.efg")) == table


@pytest.mark.parametrize("concept", CONCEPTS[::2])
def test_reports(tmp_path, concept):
    exact.export(exact.solve(NO_SUBGAME, concept=concept), path := tmp_path / "page.html")
    assert ("<h2>Beliefs" in path.read_text(encoding="utf-8")) == (concept == "sequential")


@needs_shared
@pytest.mark.parametrize("name", TREES)
def test_gambits_trees(name):
    game = exact.load(INDEX.with_name(name))
    payoffs = exact.solve(game, concept="sequential").payoffs
    if ranges := GAMBIT[name].get("payoff_ranges"):
        assert exact.equilibria(game).to_json()["payoff_ranges"] == ranges
        assert all(F(low) <= x <= F(high) for x, (low, high) in zip(payoffs, ranges, strict=True))


@needs_shared
def test_reported_cases():
    noisy = exact.equilibria(SHARED / "cases/games/noisy-commitment.efg")
    paid = [(4, 4), (F(393, 98), F(397, 100)), (F(489, 98), F(201, 100))]
    assert sorted(each.payoffs for each in noisy) == paid
    poker = exact.solve(SHARED / "cases/games/von-neumann-10.efg")
    calls = [poker.column[str(card)]["call"] for card in range(1, 11)]
    assert poker.value == F(1, 9) and calls == sorted(calls)
