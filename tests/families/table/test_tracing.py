"""One equilibrium of tables whose payoffs are largely opposed."""

from operator import mul

import numpy as np
import pytest

import exact
from exact.engine.dense.lemke_howson import MAX_WORK, path_ends
from exact.engine.dense.tracing import trace
from exact.families.normal_form.bimatrix import solve


def correlated(n, correlation, seed):
    first, noise = np.random.default_rng(seed).normal(size=(2, n, n))
    second = correlation * first + (1 - correlation**2) ** 0.5 * noise
    return [np.rint(1000 * table).astype(np.int64) for table in (first, second)]


def assert_equilibrium(first, second, row, column):
    for table, own, other in ((first, row, column), (second.T, column, row)):
        earned = [sum(map(mul, line, other)) for line in table.tolist()]
        assert min(own) >= 0 and sum(own) == 1 and sum(map(mul, own, earned)) == max(earned)


@pytest.mark.parametrize("largest", [1, 3, 1000])
def test_tracing_ends_at_an_equilibrium_of_any_shape_and_with_ties(largest):
    random = np.random.default_rng(largest)
    for _ in range(20):
        tables = random.integers(-largest, largest + 1, (2, *random.integers(1, 12, 2)))
        assert_equilibrium(*tables, *trace(*tables, MAX_WORK // 1000))


def test_tracing_takes_over_from_long_lemke_howson_paths(monkeypatch):
    monkeypatch.setattr(solve, "path_ends", lambda first, second, _: path_ends(first, second, 1))
    solution = exact.solve(exact.BimatrixGame(*(tables := correlated(50, -0.7, 1))))
    assert 1 not in solution.row
    assert_equilibrium(*tables, solution.row, solution.column)


def test_tracing_stops_at_its_limit():
    assert trace(*correlated(100, -0.7, 1), 10**6) is None
