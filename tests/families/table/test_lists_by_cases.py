"""The cases of a two-player table give the list that all its vertices give."""

from random import Random

import pytest

import exact
from exact.base.proving import Prover
from exact.engine import supports
from exact.families.normal_form.bimatrix import enumeration


def table(random, shape, entries):
    cells = lambda: [random.choices(entries, k=shape[1]) for _ in range(shape[0])]  # noqa: E731
    return exact.BimatrixGame(cells(), cells())


@pytest.mark.parametrize("seed", range(24))
def test_ties_and_payoffs_of_any_size(seed, monkeypatch):
    random = Random(seed)
    entries = [(0, 1), (0, 0, 0, 1, 2), range(-9, 9), (0, 1, 10**400, 10**400 + 1)][seed % 4]
    game = table(random, (random.randint(2, 5), random.randint(2, 5)), entries)
    plain = enumeration.solve(game)
    assert "cases" not in plain.proof
    monkeypatch.setattr(supports, "_FEW_VERTICES", 10**9)
    monkeypatch.setattr(supports, "_RETRIES", ())
    assert Prover(game).prove(enumeration.solve(game)).certificate["claim"] == plain.claim


def test_a_large_table_is_listed_by_cases():
    proved = enumeration.list_all(Prover(table(Random(1), (14, 14), range(1000))))
    assert len(proved.theorem.facts.equilibria) % 2 and "cases" in proved.certificate["proof"]


def test_too_many_cases_leave_the_list_incomplete(monkeypatch):
    monkeypatch.setattr(supports, "MAX_CASES", 10)
    monkeypatch.setattr(supports, "_RETRIES", ())
    with pytest.raises(exact.Incomplete, match="limit of 10 cases"):
        exact.equilibria(table(Random(1), (13, 13), range(1000)))
