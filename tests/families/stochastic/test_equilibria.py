"""Games with a payoff for each player."""

import json
from fractions import Fraction as F

import numpy as np
import pytest

import exact
from exact import Decision, InputError, Pay, StochasticGame, Undecided
from tests.families.stochastic import games
from tests.families.stochastic.test_claims import audit

TRUEL = games.truel([F(1, 3), F(2, 3), 1])
DISCOUNT = F(9, 10)
BOXED = games.game_of(games.random_graph(0, size=4, at_once=True, paid_on=True), discount=DISCOUNT)
ENTRY = StochasticGame(
    {
        "enter": {
            "payoffs": [[[0, 2]], [[0, 0]]],
            "next": [[{}], [{"reply": 1}]],
            "row_labels": ["out", "in"],
        },
        "reply": {"payoffs": [[[-1, -1], [1, 1]]], "labels": [None, ["fight", "share"]]},
    }
)


def test_the_weakest_of_three_shoots_in_the_air():
    solution = exact.solve(TRUEL)
    assert solution.payoffs == (F(25, 63), F(8, 21), F(2, 9))
    assert solution.states[(0, 1, 2), 0]["strategies"][0]["air"] == 1
    assert exact.payoff(TRUEL, strategies=solution.strategies).payoffs == solution.payoffs
    assert exact.payoff(TRUEL, strategies=["air"] * 3).payoffs == (0, 0, 0)
    reply = exact.best_reply(TRUEL, strategies=[None, "air", "air"])
    assert reply.payoffs == (1, 0, 0)


def test_showcase_showdown():
    solution = exact.solve(StochasticGame.from_rules(*games.showdown(), players=range(3)))
    assert solution.payoffs == (F(6311, 20480), F(42188819, 128000000), F(46367431, 128000000))
    assert [solution.strategies[0][0, 0, (), spin]["stay"] for spin in (13, 14)] == [0, 1]


def test_a_huge_tree_of_few_states_points_to_graphs():
    with pytest.raises(Undecided, match="StochasticGame.from_rules"):
        exact.GameTree.from_rules(*games.showdown(), players=range(3))


@pytest.mark.slow
def test_pig_for_three():
    paid = exact.solve(games.pig(10, 3)).payoffs
    assert paid == tuple(F(n, 95376961) for n in (60466176, 24766560, 10144225))


def test_alternating_offers():
    def step(state):
        proposer, offer = state
        if offer is None:
            return Decision(proposer, None, {k: (proposer, k) for k in range(101)})
        if proposer == "end":
            return offer
        shares = (F(100 - offer, 100), F(offer, 100))[:: 1 - 2 * proposer]
        return Decision(1 - proposer, None, {"yes": ("end", shares), "no": (1 - proposer, None)})

    paid = exact.solve(StochasticGame.from_rules((0, None), step, discount="19/20")).payoffs
    assert sum(paid) == F(19, 20) and F(1, 2) <= paid[0] / sum(paid) <= F(56, 100)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("kind", "discount"),
    [
        ({"players": 3, "size": 4}, 1),
        ({"at_once": True}, 1),
        ({"at_once": True, "paid_on": True, "size": 4}, DISCOUNT),
    ],
)
def test_no_pure_strategy_gains_from_any_state(seed, kind, discount):
    states = games.random_graph(seed, **kind)
    solution = exact.solve(games.game_of(states, discount=discount))
    profile = list(map(games.floats, solution.strategies))
    paid = games.totals(states, profile, discount, 25)
    if solution.payoffs:
        assert list(map(games.near, solution.payoffs)) == pytest.approx(paid[0], abs=1e-6)
    for player in range(len(profile)):
        best = games.best_totals(states, profile, player, discount, 25)
        assert best == pytest.approx(paid[:, player], abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_replies_and_audits_agree_with_brute_force(seed):
    states = games.random_graph(seed, players=3, size=3, at_once=seed % 2)
    game, profile = (
        games.game_of(states),
        [[np.ones(s[k]) / s[k] for s, _ in states] for k in range(3)],
    )
    paid, best = games.totals(states, profile, 1, 20), []
    for player in range(3):
        best.append(games.best_totals(states, profile, player, 1, 20))
        found = exact.best_reply(game, strategies=["uniform"] * 3, player=player).payoffs[player]
        assert found == pytest.approx(best[-1][0], abs=1e-6)
    is_best = np.isclose(np.transpose(best), paid, atol=1e-6)
    for concept, holds in (("nash", is_best[0].all()), ("subgame-perfect", is_best.all())):
        assert exact.audit(game, strategies=["uniform"] * 3, concept=concept).ok == holds


def test_an_irrational_equilibrium_lies_in_a_box_and_its_digits_are_rounded(tmp_path):
    solution = exact.solve(BOXED)
    assert any(isinstance(paid, exact.Enclosure) for paid in solution.payoffs)
    solution.save(tmp_path / "box.cert.json")
    assert "within the stated box" in exact.verify(tmp_path / "box.cert.json", game=BOXED).statement
    profile = list(map(games.floats, solution.strategies))
    digits = [{k: [f"{p:.5f}" for p in mix] for k, mix in enumerate(own)} for own in profile]
    paid = [f"{games.near(x):.3f}" for x in solution.payoffs]
    assert audit(BOXED, strategies=digits, payoffs=paid).verdict == "rounded"
    assert audit(BOXED, strategies=digits, payoffs=["99.000", paid[1]]).verdict == "refuted"


@pytest.mark.parametrize(
    ("kind", "fields", "verdict"),
    [
        (None, {"row": "out", "column": "fight"}, "proved"),
        (None, {"row": "out", "column": "fight", "concept": "subgame-perfect"}, "refuted"),
        (None, {"row": "in", "column": "share", "concept": "subgame-perfect"}, "proved"),
        (None, {"row": "in", "column": "share", "payoffs": "1,2"}, "refuted"),
        (None, {"row": "out", "column": "0.333,0.667"}, "refuted"),
        (None, {"row": "out", "column": "0.667,0.334"}, "rounded"),
        (None, {"payoffs": "1,1"}, "proved"),
        (None, {"payoffs": "0,2"}, "undecided"),
        ("payoff", {"row": "in", "column": "0.333,0.667", "payoffs": "1/3,1/3"}, "rounded"),
        ("payoff", {"row": "in", "column": "0.333,0.667", "payoffs": "0.30,0.33"}, "refuted"),
        (
            "reach",
            {"row": "1/3,2/3", "column": "share", "state": "reply", "value": "2/3"},
            "proved",
        ),
        ("reach", {"row": "out", "column": "share", "state": "reply", "value": "1"}, "refuted"),
    ],
)
def test_verdicts(kind, fields, verdict):
    claim = audit(ENTRY, kind, **fields)
    assert claim.verdict == verdict, claim.explanation


def test_a_refutation_names_the_deviation():
    claim = audit(ENTRY, row="in", column="fight")
    assert "plays 'out' in the state 'enter'" in claim.explanation


def test_ties_are_reported_only_if_they_matter_to_another():
    def ties(other):
        table = {"payoffs": [[[1, 0]], [[1, other]]], "row_labels": ["keep", "give"]}
        return exact.solve(StochasticGame({"a": table})).to_json()["ties"]

    assert ties(0) == [] and ties(5) == [{"state": "a", "player": "row", "move": "give"}]


def test_three_may_move_at_once_in_any_order():
    """The only equilibrium of this table is irrational."""
    table = {
        (0, 0, 0): (3, 0, 2), (0, 1, 0): (0, 2, 0), (1, 0, 0): (0, 1, 0), (1, 1, 0): (1, 0, 0),
        (0, 0, 1): (1, 0, 0), (0, 1, 1): (0, 1, 0), (1, 0, 1): (0, 3, 0), (1, 1, 1): (2, 0, 3),
    }  # fmt: skip

    def step(moves):
        if len(moves) == 3:
            return table[moves[1], moves[2], moves[0]]
        return Decision((len(moves) + 2) % 3, "now", {k: (*moves, k) for k in (0, 1)})

    found = exact.solve(StochasticGame.from_rules((), step, players=range(3))).payoffs
    wanted = exact.solve(exact.StrategicGame.from_rule([(0, 1)] * 3, lambda *m: table[m])).payoffs
    assert list(map(games.near, found)) == pytest.approx(list(map(games.near, wanted)))


def test_costs_on_the_way_are_escaped_and_endless_gains_are_undecided():
    def game(paid):
        moves = {"wait": Pay((paid, 1), "a"), "go": "end"}
        return StochasticGame.from_rules(
            "a", lambda s: Decision(0, None, moves) if s == "a" else (-5, 0)
        )

    assert exact.solve(game(-1)).payoffs == (-5, 0)
    with pytest.raises(Undecided, match="may be infinite"):
        exact.solve(game(1))


@pytest.mark.parametrize(
    ("states", "words"),
    [
        ({"a": {"payoffs": [[[1, 2, 3]]]}}, "every cell lists 2 payoffs"),
        (
            {"a": {"payoffs": [[[1, 2]]]}, "b": {"payoffs": [[1]]}},
            "'b': its payoffs nest otherwise",
        ),
        ({"a": {"payoffs": [[[[1, 2, 3]]]], "next": [[{}, {}]]}}, "next must be a 1×1×1 table"),
        ({"a": {"payoffs": [[[[1, 2, 3]]]], "row_labels": ["x"]}}, "give 'labels'"),
    ],
)
def test_faulty_files(tmp_path, states, words):
    (path := tmp_path / "g.json").write_text(json.dumps({"start": "a", "states": states}))
    with pytest.raises(InputError, match=words):
        exact.load(path)
