"""Perfect equilibria of two players, against one linear programme for each strategy."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import exact
from exact.engine.sparse.lp import Constraint, maximise

WEAK = exact.BimatrixGame([[1, 0], [0, 0]], [[1, 0], [0, 0]])
# The column player is indifferent. Row 3 weakly dominates an even mix of the others.
SPLIT = exact.BimatrixGame([[2, 0, 0], [0, 2, 0], [1, 1, 1]], [[0] * 3] * 3)


@cache
def is_undominated(lines, strategy):
    paid = np.array(strategy) @ np.array(lines, dtype=object)
    columns = zip(*lines, strict=True)
    rows = [Constraint(dict(enumerate(c)), p, None) for c, p in zip(columns, paid, strict=True)]
    rows.append(Constraint(dict.fromkeys(range(len(lines)), 1), 1, 1))
    totals = dict(enumerate(map(sum, lines)))
    return maximise(totals, rows, [(0, None)] * len(lines)).value == sum(paid)


def is_perfect(game, profile):
    return all(is_undominated(tuple(game.lines(k)), tuple(profile[k])) for k in (0, 1))


def centre(members):
    return [tuple(np.sum([e[k] for e in members], axis=0) / Fraction(len(members))) for k in (0, 1)]


def convex_sets(listing):
    found = list(listing)
    return [{found[k] for k in each} for part in listing.components for each in part.convex_sets]


def tied_game(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.integers(0, 3, (2, *rng.integers(1, 5, 2)))
    return exact.BimatrixGame(first, second if seed % 4 else -first)


@pytest.mark.parametrize("block", range(3))
def test_lists_solutions_and_verdicts_match_the_linear_programmes(block):
    for game in [SPLIT, *map(tied_game, range(15 * block, 15 * block + 15))][bool(block) :]:
        nash, perfect = exact.equilibria(game), exact.equilibria(game, concept="perfect")
        assert set(perfect) == {found for found in nash if is_perfect(game, found)}
        for members in map(sorted, convex_sets(nash)):
            for some in [members, *combinations(members, 2)]:
                is_listed = any(each.issuperset(some) for each in convex_sets(perfect))
                assert is_listed == is_perfect(game, centre(some))
            row, column = map(list, centre(members))
            (claim,) = exact.audit(game, row=row, column=column, concept="perfect")
            assert claim.verdict == ("proved" if is_perfect(game, (row, column)) else "refuted")
        one = exact.solve(game, concept="perfect")
        assert is_perfect(game, one.strategies)


def test_trembles_lead_away_from_a_dominated_equilibrium():
    game = exact.BimatrixGame([[0, 0], [0, 1]], [[0, 0], [0, 1]])
    assert exact.solve(game).payoffs == (0, 0)
    assert exact.solve(game, concept="perfect").payoffs == (1, 1)


def test_a_refutation_gives_the_dominating_mix():
    game = exact.BimatrixGame([[2, 0, 1], [0, 2, 1], [1, 1, 0]], [[0] * 3] * 3)
    claimed = {"row": "0,0,1", "column": "1/2,1/2,0"}
    assert exact.audit(game, **claimed).ok
    (claim,) = exact.audit(game, concept="perfect", **claimed)
    assert (claim.verdict, claim.reply) == ("refuted", (Fraction(1, 2), Fraction(1, 2), 0))
    assert "weakly dominated by (1=1/2, 2=1/2)" in claim.explanation


@pytest.mark.parametrize(
    ("game", "claimed", "verdict"),
    [
        (WEAK, {"value": "1,1"}, "proved"),
        (WEAK, {"value": "0,0"}, "refuted"),
        (WEAK, {"row": "0.00,1.00"}, "refuted"),
        (SPLIT, {"row": "0.50,0.50,0.00"}, "refuted"),
        (SPLIT, {"row": "0.33,0,0.66"}, "rounded"),
        (SPLIT, {"row": "1=1/3", "partial": True}, "proved"),
        (SPLIT, {"row": "1=1/3,2=1/3", "partial": True}, "refuted"),
    ],
)
def test_digits_and_parts(game, claimed, verdict):
    assert [c.verdict for c in exact.audit(game, concept="perfect", **claimed)] == [verdict]


def test_three_players_are_refused():
    with pytest.raises(exact.InputError, match="two-player tables"):
        exact.solve("lowest-bid:3", concept="perfect")
