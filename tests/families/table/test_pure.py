"""Pure equilibria of tables, against the definition and pygambit."""

import random
from itertools import product

import numpy as np
import pytest

import exact


def tied_game(seed):
    rng = random.Random(seed)
    shape = [rng.randint(1, 3) for _ in range(rng.choice([2, 2, 3, 4]))]
    tables = np.random.default_rng(seed).integers(-1, 2, (len(shape), *shape))
    if len(shape) == 2 and seed % 3 == 0:
        tables[1] = seed % 2 - tables[0]
    return tables, exact.StrategicGame(tables.tolist())


def by_definition(tables):
    def is_best(player, cell):
        others = (
            (*cell[:player], move, *cell[player + 1 :]) for move in range(tables.shape[player + 1])
        )
        return all(tables[player][other] <= tables[player][cell] for other in others)

    cells = product(*map(range, tables.shape[1:]))
    return [cell for cell in cells if all(is_best(k, cell) for k in range(len(tables)))]


def moves(found):
    return tuple(list(strategy).index(1) for strategy in found.strategies)


def test_lists_solutions_and_verdicts_match_the_definition():
    for tables, game in map(tied_game, range(80)):
        wanted, listed = by_definition(tables), list(exact.equilibria(game, concept="pure"))
        assert list(map(moves, listed)) == wanted
        assert [list(e.payoffs) for e in listed] == [tables[:, *c].tolist() for c in wanted]
        one = exact.solve(game, concept="pure")
        assert moves(one) in wanted if wanted else not one.exists
        for cell in list(product(*map(range, tables.shape[1:])))[::5]:
            strategies = [{str(move + 1): 1} for move in cell]
            (claim,) = exact.audit(game, strategies=strategies, concept="pure")
            assert claim.verdict == ("proved" if cell in wanted else "refuted")


def test_pygambit_finds_as_many():
    gambit = pytest.importorskip("pygambit")
    make = getattr(gambit, "StrategicGame", gambit.Game).from_arrays
    for tables, game in map(tied_game, range(20)):
        theirs = gambit.nash.enumpure_solve(make(*tables)).equilibria
        assert len(exact.equilibria(game, concept="pure")) == len(theirs)


def test_a_mixed_equilibrium_is_not_pure():
    both = {"row": "3/4,1/4", "column": "3/4,1/4"}
    assert exact.audit("stag-hunt", **both).ok
    assert [c.verdict for c in exact.audit("stag-hunt", concept="pure", **both)] == ["refuted"]


@pytest.mark.parametrize(("value", "verdict"), [(2, "proved"), (3, "refuted")])
def test_a_saddle_point_has_a_value(value, verdict):
    (claim,) = exact.audit([[2, 3], [1, 4]], value=value, concept="pure")
    assert claim.verdict == verdict


def test_the_limit_is_on_the_list_and_not_on_the_table():
    game = exact.MatrixGame(np.zeros((3, 3000), dtype=int))
    assert exact.solve(game, concept="pure").payoffs == (0, 0)
    assert exact.audit(game, row="2=1", column="7=1", concept="pure").ok
    with pytest.raises(exact.Undecided, match="a list is limited"):
        exact.equilibria(game, concept="pure")


def test_a_symmetric_rule_is_listed_in_full():
    assert len(exact.equilibria("lowest-bid:3", concept="pure")) == len(
        by_definition(np.array(exact.load("lowest-bid:3").in_full().tables).reshape(3, 3, 3, 3))
    )
