"""The sparse interior-point method, alone and as the start of an exact solution."""

from random import Random

import pytest

from exact.engine.sparse.lp import Constraint, Infeasible, maximise, maximise_roughly


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_the_simplex_method(seed):
    random = Random(seed)
    ends = [(None, 2), (-1, None), (0, 0), (-1, 1)]
    rows = [
        Constraint({j: random.randint(-2, 2) for j in range(5)}, *random.choice(ends))
        for _ in range(random.randint(0, 4))
    ]
    objective = {j: random.randint(-2, 2) * 10 ** (seed % 2 * 12) for j in range(5)}
    programme = objective, rows, [random.choice([(0, 3), (-2, 1)]) for _ in range(5)]
    value = maximise(*programme).value
    assert maximise(*programme, interior=True).value == value
    primal, _ = maximise_roughly(*programme)
    found = sum(objective[j] * x for j, x in enumerate(primal))
    assert abs(found - value) <= 1e-6 * max(1, *map(abs, objective.values()))


def test_an_infeasible_programme():
    programme = {0: 1}, [Constraint({0: 1, 1: 1}, None, -1)], [(0, None)] * 2
    assert maximise_roughly(*programme) is None
    with pytest.raises(Infeasible):
        maximise(*programme, interior=True)
