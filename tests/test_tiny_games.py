"""Every request of every family, on tiny games full of zeros, ties, duplicates and single moves."""

import os
from contextlib import suppress
from fractions import Fraction as F
from itertools import product
from random import Random

import numpy as np
import pytest

import exact
from exact import Chance, Decision, GameTree, Pay, StochasticGame, StrategicGame, Undecided
from tests.general_trees import general_tree, random_profile
from tests.random_trees import play, pure_strategies, random_tree
from tests.strategic_games import assert_equilibrium, near

seeds = pytest.mark.parametrize("seed", range(int(os.environ.get("EXACT_TINY_GAMES", "12"))))
HOLDS = {"proved", "rounded"}


def tables(random, players, most=3):
    shape = [players, *(random.randint(1, most) for _ in range(players))]
    return np.reshape(random.choices([0, 0, 0, 1, 1, -1, 2], k=int(np.prod(shape))), shape)


def mix(random, size):
    weights = [random.randint(0, 2) for _ in range(size)]
    weights[random.randrange(size)] += 1
    return [F(weight, sum(weights)) for weight in weights]


def move_payoffs(paid, profile, player):
    """What each of the player's moves earns, cell by cell."""
    earned = [F(0)] * len(profile[player])
    for cell in np.ndindex(paid.shape[1:]):
        others = [
            own[move]
            for k, (own, move) in enumerate(zip(profile, cell, strict=True))
            if k != player
        ]
        earned[cell[player]] += int(paid[player][cell]) * np.prod([F(1), *others])
    return earned


def verdicts(game, **claim):
    audit = exact.audit(game, **claim)
    assert str(audit) and audit.to_json()
    return {claim.verdict for claim in audit}


def shown(result, tmp_path):
    """Every way to look at a result."""
    assert str(result) and result.to_json()
    result.save(path := tmp_path / "it.cert.json")
    assert exact.verify(path, game=result.game).statement == result.theorem.statement
    for to in ("latex", "lean"):
        with suppress(Undecided):
            exact.export(path, tmp_path / "out", to=to)
    return result


def require_table_requests(game, paid, random, tmp_path):
    found = shown(exact.solve(game), tmp_path)
    assert_equilibrium(paid, found)
    assert_equilibrium(paid, exact.solve(game, simplest=True))
    profile = [mix(random, size) for size in paid.shape[1:]]
    earned = [move_payoffs(paid, profile, k) for k in range(len(paid))]
    payoffs = [np.dot(own, each) for own, each in zip(profile, earned, strict=True)]
    gains = [max(each) - payoff for each, payoff in zip(earned, payoffs, strict=True)]
    assert list(shown(exact.payoff(game, strategies=profile), tmp_path).payoffs) == payoffs
    assert exact.best_reply(game, strategies=[None, *profile[1:]]).payoffs[0] == max(earned[0])
    assert list(exact.exploitability(game, profile).gains) == gains
    assert (verdicts(game, strategies=profile) == {"proved"}) == (not any(gains))
    digits = [[f"{near(p):.3f}" for p in own] for own in found.strategies]
    assert "refuted" not in verdicts(game, strategies=digits)
    with suppress(Undecided):
        for each in shown(exact.equilibria(game), tmp_path):
            assert_equilibrium(paid, each)
    for weak in (False, True):
        assert all(shown(exact.dominance(game, weak), tmp_path).remaining)
    best = shown(exact.solve(game, concept="correlated"), tmp_path)
    assert sum(best.payoffs) >= sum(map(near, found.payoffs)) - 1e-9
    if len(paid) == 2:
        assert (
            shown(exact.solve(game, concept="commitment"), tmp_path).payoffs[0] >= found.payoffs[0]
        )


@seeds
@pytest.mark.parametrize("players", [0, 1, 2, 3])
def test_tables(seed, players, tmp_path):
    paid = tables(random := Random(seed), players or 2, most=2 if players == 3 else 3)
    if not players:
        paid[1] = -paid[0]
    require_table_requests(exact.load(StrategicGame(paid.tolist())), paid, random, tmp_path)


@seeds
def test_symmetric_games(seed, tmp_path):
    random, known = Random(seed), {}
    size = random.randint(1, 3)
    game = StrategicGame.symmetric(
        3, range(size), lambda *key: known.setdefault(key, random.choice([0, 0, 1, 2]))
    )
    cells = list(product(range(size), repeat=3))
    flat = [[known[c[k], tuple(sorted(c[:k] + c[k + 1 :]))] for c in cells] for k in range(3)]
    paid = np.reshape(flat, [3] + [size] * 3)
    assert_equilibrium(paid, shown(exact.solve(game), tmp_path))
    profile = [mix(random, size) for _ in range(3)]
    assert exact.best_reply(game, strategies=[None, *profile[1:]]).payoffs[0] == max(
        move_payoffs(paid, profile, 0)
    )


@seeds
def test_zero_sum_trees(seed, tmp_path):
    game = GameTree(root := random_tree(random := Random(seed), 3))
    for simplest in (False, True):
        found = shown(exact.solve(game, simplest=simplest), tmp_path)
        replies = pure_strategies(game.sets[1])
        assert min(play(root, {"row": found.row, "column": y}) for y in replies) == found.value
    row, column = random_profile(game, random, 0.5)
    assert exact.payoff(game, row, column).value == play(root, {"row": row, "column": column})
    least = min(play(root, {"row": row, "column": y}) for y in pure_strategies(game.sets[1]))
    assert shown(exact.best_reply(game, row=row), tmp_path).value == least
    assert verdicts(game, row=row) == {"proved" if least == found.value else "refuted"}
    assert shown(exact.equilibria(game), tmp_path).value == found.value


@seeds
def test_general_sum_trees(seed, tmp_path):
    game = general_tree(random := Random(seed), 3, spread=1)
    for concept in ("nash", "subgame-perfect", "sequential"):
        found = shown(exact.solve(game, concept=concept), tmp_path)
        for k in (0, 1):
            for pure in pure_strategies(game.sets[k]):
                pair = [pure if j == k else found.strategies[j] for j in (0, 1)]
                assert exact.payoff(game, *pair).payoffs[k] <= found.payoffs[k]
        assert verdicts(game, strategies=found.strategies, concept=concept) == {"proved"}
    profile = random_profile(game, random, 0.5)
    is_stable = not exact.exploitability(game, profile).value
    assert (verdicts(game, strategies=profile) == {"proved"}) == is_stable
    assert len(shown(exact.equilibria(game), tmp_path))


@seeds
def test_polytopes_and_formulas(seed, tmp_path):
    table = tables(random := Random(seed), 2)[0].tolist()
    value, (m, n) = exact.solve(table).value, np.shape(table)
    polytope = exact.PolytopeGame(table, [[1] * m], [1], [[1] * n], [1])
    found = shown(exact.solve(polytope), tmp_path)
    assert found.value == value and verdicts(polytope, row=found.row, value=value) == {"proved"}
    row = mix(random, m)
    assert exact.best_reply(polytope, row=row).value == min(np.dot(row, table))
    formulas = [[f"{entry} + {random.choice([0, 0, 1, -1])}*t" for entry in line] for line in table]
    over = shown(exact.solve(formulas, parameter="t=-1..1"), tmp_path)
    assert over.value.subs(dict.fromkeys(over.value.free_symbols, 0)) == value
    assert verdicts(formulas, value=value + 5, parameter="t=-1..1") == {"refuted"}


@seeds
@pytest.mark.parametrize("discount", ["1/2", 1])
def test_stochastic_games(seed, discount, tmp_path):
    random, names, states = Random(seed), "abc"[: 1 + seed % 3], {}
    for name in names:
        paid = tables(random, 2, most=2)[0].tolist()
        later = [
            [{n: F(1, 4) for n in names if random.random() < 0.4} for _ in row] for row in paid
        ]
        states[name] = {"payoffs": paid, "next": later}
    values = dict.fromkeys(names, F(0))
    for _ in range(50):  # Shapley's iteration, rounded to keep the fractions short
        for name, state in states.items():
            table = [
                [
                    a + F(discount) * sum(p * values[n] for n, p in to.items())
                    for a, to in zip(*rows, strict=True)
                ]
                for rows in zip(state["payoffs"], state["next"], strict=True)
            ]
            values[name] = exact.solve(table).value.limit_denominator(10**9)
    game = StochasticGame(states, discount=discount)
    found = shown(exact.solve(game), tmp_path)
    assert near(found.value) == pytest.approx(float(values["a"]), abs=1e-5)
    assert verdicts(game, value=f"{near(found.value):.8f}") <= HOLDS
    held = shown(exact.best_reply(game, row="uniform"), tmp_path).value
    assert near(held) <= near(exact.payoff(game, "uniform", "uniform").value) + 1e-12
    assert near(held) <= near(found.value) + 1e-12
    assert verdicts(game, row="uniform") <= {"proved", "refuted", "undecided"}


@pytest.mark.parametrize("n", [1, 2, 3])
def test_search(n, tmp_path):
    found = shown(exact.solve(f"search:{n}", simplest=True), tmp_path)
    assert found.value == [1, F(3, 2), F(9, 5)][n - 1]
    assert verdicts(f"search:{n}", row=found.row, column=found.column) == {"proved"}


BUILDERS = pytest.mark.parametrize("build", [GameTree.from_rules, StochasticGame.from_rules])


@BUILDERS
def test_both_builders_take_the_same_steps(build):
    def step(state):
        if state == [2]:
            return 0
        later = [state[0] + 1]
        return Decision(0, None, {"stop": 1, "on": Chance([(0.5, Pay(3, later)), (0.5, later)])})

    def steps_only(state):  # a number as a branch is a state, so the ends are spelled out
        return 1 if state == 1 else step(state)

    assert exact.solve(build([0], steps_only)).value == 3


@BUILDERS
@pytest.mark.parametrize(
    "step",
    [lambda s: None, lambda s: s["x"], lambda s: Decision(0, None, {}), lambda s: Chance([1, 2])],
)
def test_a_slip_in_a_step_gets_a_message(build, step):
    with pytest.raises(exact.InputError):
        build(0, step)
