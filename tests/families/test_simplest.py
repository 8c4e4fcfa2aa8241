import random
from fractions import Fraction
from itertools import combinations_with_replacement, count

import numpy as np
import pytest

import exact
from exact import Chance, Decision
from exact.base.proving import Proposal
from exact.families.normal_form.matrix import simplest as tables
from exact.families.simplest import denominator
from tests.support import ROOT

NO_GAIN = "found nothing shorter"


def least_denominator(table, value):
    """Of an optimal row strategy, by trying every multiset of rows."""
    for total in count(1):
        for rows in combinations_with_replacement(table, total):
            if min(map(sum, zip(*rows, strict=True))) >= value * total:
                return total


def test_tables_get_the_least_denominator():
    rng, improved = np.random.default_rng(1), 0
    for _ in range(25):
        table = rng.integers(-1, 2, (6, 5))
        plain, short = exact.solve(table), exact.solve(table, simplest=True)
        assert denominator(short.row) == least_denominator(table.tolist(), short.value)
        assert denominator(short.column) == least_denominator((-table.T).tolist(), -short.value)
        assert (NO_GAIN in str(short)) == (short == plain)
        improved += short != plain
    assert improved


# The row player's optimal set runs from (2/5, 3/5) to (4/7, 3/7), and only its inside is simple.
INSIDE = [[0, 3, -3], [0, -2, 4]]


def test_the_simplest_optimum_need_not_be_a_vertex():
    assert exact.solve(INSIDE, simplest=True).row == (Fraction(1, 2), Fraction(1, 2))
    thirds = np.array([[Fraction(5 - entry, 3) for entry in row] for row in INSIDE])
    assert exact.solve(thirds, simplest=True, payoffs_for="column").row == (0.5, 0.5)


@pytest.mark.parametrize("player", [0, 1])
def test_a_tree(player):
    def reply(payoffs):
        ends = {k: Fraction(paid + 1, 3) * (-1) ** player for k, paid in enumerate(payoffs)}
        return Decision(1 - player, "blind", ends)

    play = Decision(player, "start", {"a": reply(INSIDE[0]), "b": reply(INSIDE[1])})
    game = exact.GameTree(Chance([("1/2", play), ("1/2", 1)]))
    assert denominator(list(exact.solve(game).strategies[player]["start"].values())) > 2
    assert exact.solve(game, simplest=True).strategies[player] == {"start": {"a": 0.5, "b": 0.5}}


def test_general_sum_tables_do_as_well_as_any_extreme_equilibrium():
    rng, improved = random.Random(3), 0
    for _ in range(12):
        first = np.array([[rng.randrange(9) for _ in range(5)] for _ in range(5)])
        game = exact.BimatrixGame(first, [[rng.randrange(6) - x for x in row] for row in first])
        least = min(max(map(denominator, found[:2])) for found in exact.equilibria(game))
        assert max(map(denominator, exact.solve(game, simplest=True).strategies)) <= least
        improved += least < max(map(denominator, exact.solve(game).strategies))
    assert improved


@pytest.mark.parametrize(("n", "trees"), [(16, 20), pytest.param(100, 51, marks=pytest.mark.slow)])
def test_the_guesser_needs_few_trees(n, trees):
    solution = exact.solve(f"search:{n}", simplest=True)
    assert denominator(solution.column) == trees
    assert solution == exact.solve(f"search:{n}", simplest=True)


def test_the_shipped_guesser_has_51_equally_likely_trees():
    _, trees = exact.verify(ROOT / "certificates/search/search-100.cert.json").facts.strategies
    assert [tree.probability for tree in trees] == [Fraction(1, 51)] * 51


def test_a_wrong_proposal_leaves_the_plain_answer(monkeypatch):
    wrong = Proposal({"value": "0"}, {"row": ["1", "0"], "column": ["1", "0", "0"]})
    monkeypatch.setattr(tables, "simpler_optimum", lambda *_: [wrong])
    assert exact.solve(INSIDE, simplest=True) == exact.solve(INSIDE)


def test_the_command_says_when_it_gains_nothing(cli):
    assert NO_GAIN in cli("solve", "search:30", "--simplest").stdout
    result = cli("solve", "rps", "--simplest", "--json")
    assert NO_GAIN in result.stderr and result.stdout == cli("solve", "rps", "--json").stdout
    assert "no method" in cli("solve", "redraw:2", "--simplest").stdout
    assert cli("solve", "rps", "--simplest", "--all").exit_code == 2
