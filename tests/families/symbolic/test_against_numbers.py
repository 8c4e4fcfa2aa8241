"""Seeded games full of ties: what holds in symbols must hold when numbers are put in."""

from fractions import Fraction as F
from itertools import product
from random import Random

import pytest
import sympy

import exact
from exact import Chance, Decision

# A seeded game need not hold all three symbols.
pytestmark = pytest.mark.filterwarnings("ignore:.*(no such symbol|depends on):exact.InputWarning")

a, b, p = sympy.symbols("a b p")
ENTRIES = [0, 0, 1, 1, 2, -1, a, a, b, a - b, 1 - a, 2 * b, a * b, 1 / (a + 1)]
ASSUME = "a >= 0, b >= -1, 0 <= p <= 1"
GRID = [
    {"a": F(x), "b": F(y), "p": F(z)}
    for x, y, z in product(
        ["0", "1/2", "1", "2", "7/3"], ["-1", "0", "1/2", "1", "2"], ["0", "1/3", "1/2", "1"]
    )
]


def seeds(count):
    """So many by default, and three times as many more among the slow tests."""
    more = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(count, 4 * count))
    return pytest.mark.parametrize("seed", [*range(count), *more])


def table(random, is_zero_sum=False, entries=ENTRIES):
    height, width = random.choice([(2, 2), (2, 2), (2, 3), (3, 2), (1, 2)])
    first, second = (
        [[sympy.S(random.choice(entries)) for _ in range(width)] for _ in range(height)]
        for _ in "12"
    )
    first[0][0] += a
    return exact.MatrixGame(first) if is_zero_sum else exact.BimatrixGame(first, second)


def tree(random):
    def end():
        return random.choice(ENTRIES), random.choice(ENTRIES)

    def reply(name):
        return Decision(1, name, {"l": end(), "r": end()})

    if random.random() < 0.5:  # signalling
        types = (Decision(0, name, {"x": reply("X"), "y": reply("Y")}) for name in ("high", "low"))
        return exact.GameTree(Chance(list(zip([p, 1 - p], types, strict=True))))
    inner = Decision(0, "then", {"x": reply("X"), "y": reply("X")})
    if random.random() < 0.5:  # a subgame that may not be reached
        return exact.GameTree(Decision(0, "first", {"out": (a, 1), "in": inner}))
    return exact.GameTree(Decision(0, "first", {"out": (a, 1), "x": reply("X"), "y": reply("X")}))


def setting(point):
    return ",".join(f"{name}={number}" for name, number in point.items())


def in_numbers(game, point):
    return exact.load(game, assume=(), parameter=setting(point))


def holds(when, point):
    return any(all(condition.holds_at(point) for condition in part) for part in when)


def numbers(game, strategies, point):
    """As a claim gives them: a list for a table, and a list for each information set of a tree."""
    mixes = [[[chance.at(point) for chance in mix] for mix in own] for own in strategies]
    return [own[0] for own in mixes] if hasattr(game, "tables") else mixes


def assert_cases(game, concept, random):
    cases = exact.solve(game, concept=concept, assume=ASSUME).theorem.facts.cases
    for point in random.sample(GRID, 4):
        applying = [case for case in cases if holds(case.when, point)]
        assert applying
        for case in applying:
            claim = {"strategies": numbers(game, case.strategies, point), "concept": concept}
            paid = [payoff.at(point) for payoff in case.payoffs]
            numeric = in_numbers(game, point)
            assert {each.verdict for each in exact.audit(numeric, **claim)} == {"proved"}
            assert list(exact.payoff(numeric, strategies=claim["strategies"]).payoffs) == paid


@seeds(3)
def test_cases_of_a_table(seed):
    assert_cases(table(random := Random(seed)), "nash", random)


@seeds(2)
@pytest.mark.parametrize("concept", ["nash", "subgame-perfect", "sequential"])
def test_cases_of_a_tree(seed, concept):
    assert_cases(tree(random := Random(f"{seed}{concept}")), concept, random)


@seeds(3)
def test_the_list_is_the_numeric_one(seed):
    game = table(random := Random(seed), is_zero_sum=seed % 3 == 2)
    listed = exact.equilibria(game, assume=ASSUME).theorem.facts.equilibria
    for point in random.sample(GRID, 8):
        found = [numbers(game, x.strategies, point) for x in listed if holds(x.when, point)]
        numeric = exact.equilibria(in_numbers(game, point))
        assert sorted(found) == sorted([list(x.row), list(x.column)] for x in numeric)


@seeds(2)
@pytest.mark.parametrize("weak", [False, True])
def test_dominance_is_the_numeric_one(seed, weak):
    game = table(random := Random(seed), entries=ENTRIES[:-2])
    cases = exact.dominance(game, weak, assume=ASSUME).theorem.facts.cases
    for point in random.sample(GRID, 8):
        found = {str(outcome.remaining) for when, outcome in cases if holds(when, point)}
        numeric = exact.dominance(in_numbers(game, point), weak).remaining
        assert found == {str(list(map(list, numeric)))}


def assert_region(game, claim, random):
    """Wherever the numeric audit has a verdict, it agrees with the region."""
    (found,) = exact.audit(game, assume=ASSUME, **claim)
    assert found.verdict in ("proved", "refuted"), found.explanation
    where = found.theorems[1].facts.where  # None if it is refuted at one point only
    when = where.when if where else []
    for point in [*random.sample(GRID, 6 if where else 0), *filter(None, [found.at])]:
        (numeric,) = exact.audit(in_numbers(game, point), **claim)
        assert numeric.verdict in ("undecided", "proved" if holds(when, point) else "refuted")


@seeds(4)
def test_where_a_claim_about_a_table_holds(seed):
    game = table(random := Random(seed), is_zero_sum=seed % 4 == 3)
    row, column = (random.choice(["uniform", "#1=1", "#1=1"]) for _ in "12")
    claims = [{"row": row}, {"column": "#1=1/2", "partial": True}]
    whole = [{"row": row, "column": column}] if seed % 4 != 3 else []
    assert_region(game, random.choice(claims + whole), random)


@seeds(2)
@pytest.mark.parametrize("concept", ["nash", "subgame-perfect", "sequential"])
def test_where_a_claim_about_a_tree_holds(seed, concept):
    game = tree(random := Random(f"{seed}{concept}"))
    strategies = [
        {each.name: random.choice([*each.actions, *each.actions, "uniform"]) for each in own}
        for own in game.flat.sets
    ]
    assert_region(game, {"strategies": strategies, "concept": concept}, random)


@seeds(2)
def test_a_best_reply_pays_what_the_numeric_one_does(seed):
    game = (tree if seed % 2 else table)(random := Random(seed))
    cases = exact.best_reply(game, row="uniform", assume=ASSUME).theorem.facts.cases
    for point in random.sample(GRID, 4):
        numeric = exact.best_reply(in_numbers(game, point), row="uniform").payoffs[1]
        assert {x.payoffs[1].at(point) for x in cases if holds(x.when, point)} == {numeric}
