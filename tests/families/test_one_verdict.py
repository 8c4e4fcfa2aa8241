"""A game gets one verdict as a table, as a tree and with a dummy player; digits are decided."""

from fractions import Fraction
from random import Random

import pytest

import exact
from exact import BimatrixGame, Decision, GameTree, StrategicGame


def small_tables(random, size=3):
    return [[[random.randint(0, 3) for _ in range(size)] for _ in range(size)] for _ in "AB"]


def as_tree(first, second):
    def reply(i):
        cells = zip(first[i], second[i], strict=True)
        return Decision(1, "theirs", {f"c{j}": cell for j, cell in enumerate(cells)})

    return GameTree(Decision(0, "mine", {f"r{i}": reply(i) for i in range(len(first))}))


def with_dummy(first, second):
    tables = [first, second, [[0] * len(row) for row in first]]
    return StrategicGame([[[[x] for x in row] for row in table] for table in tables])


def slipped(random, mix):
    hundredths = [round(100 * p) for p in mix]
    if random.random() < 0.7:
        giver = random.choice([k for k, h in enumerate(hundredths) if h > 2])
        hundredths[giver] -= 2
        hundredths[random.randrange(len(mix))] += 2
    return [f"{h / 100:.2f}" for h in hundredths]


def holds(game, strategies):
    (claim,) = exact.audit(game, strategies=strategies)
    assert claim.verdict != "undecided"
    return claim.verdict != "refuted"


@pytest.mark.parametrize("seed", range(25))
def test_table_tree_and_dummy_agree(seed):
    random = Random(seed)
    tables = small_tables(random)
    found = exact.solve(table := BimatrixGame(*tables))
    row, column = slipped(random, found.row), slipped(random, found.column)
    verdict = holds(table, [row, column])
    assert holds(with_dummy(*tables), [row, column, ["1"]]) == verdict
    assert holds(as_tree(*tables), [{"mine": row}, {"theirs": column}]) == verdict


def test_a_volunteer_among_ten():
    def payoff(mine, others):
        return Fraction(10, 11) if mine == "act" else int("act" in others)

    game = StrategicGame.symmetric(10, ["act", "wait"], payoff)
    verdicts = [exact.audit(game, strategies=[mix] * 10) for mix in ("0.234,0.766", "0.30,0.70")]
    assert [claim.verdict for (claim,) in verdicts] == ["rounded", "refuted"]


def test_the_travelers_dilemma_has_one_equilibrium():
    def paid(mine, theirs):
        return min(mine, theirs) + 2 * ((mine < theirs) - (theirs < mine))

    claims = range(2, 41)
    game = BimatrixGame.from_rule(claims, claims, lambda a, b: (paid(a, b), paid(b, a)))
    (only,) = exact.equilibria(game)
    assert only.payoffs == (2, 2)
