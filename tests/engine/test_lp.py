"""The sparse LP, held to the optimality conditions on seeded random programmes."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from flint import fmpq, fmpq_mat

from exact.engine.sparse import lp
from exact.engine.sparse.lp import Constraint, Infeasible, Unbounded, maximise
from exact.engine.sparse.systems import SparseSystem


def random_programme(random, scale=lambda: 1):
    def interval():
        low = random.randint(-4, 1)
        high = low + random.choice([0, 2, 5, 7])
        return random.choice([(low, high), (low, None), (None, high), (low, high), (None, None)])

    def terms():
        return {
            j: Fraction(random.randint(-3, 3), random.randint(1, 2)) * scale()
            for j in range(n)
            if random.random() < 0.7
        }

    n = random.randint(0, 6)
    constraints = [Constraint(terms(), *interval()) for _ in range(random.randint(0, 6))]
    return terms(), constraints, [interval() for _ in range(n)]


def rank(rows, n):
    entries = [Fraction(row.get(j, 0)) for row in rows for j in range(n)]
    return fmpq_mat(len(rows), n, [fmpq(x.numerator, x.denominator) for x in entries]).rank()


def outcome(objective, constraints, bounds):
    """The optimum, after checking feasibility, complementary slackness and that it is a vertex."""
    try:
        value, x, y = maximise(objective, constraints, bounds)
    except (Infeasible, Unbounded) as error:
        return type(error)
    assert value == sum(cost * x[j] for j, cost in objective.items())
    reduced = [
        objective.get(j, 0)
        - sum(dual * row.terms.get(j, 0) for dual, row in zip(y, constraints, strict=True))
        for j in range(len(bounds))
    ]
    everything = constraints + [Constraint({j: 1}, *ends) for j, ends in enumerate(bounds)]
    tight = []
    for (terms, lower, upper), price in zip(everything, y + reduced, strict=True):
        level = sum(entry * x[j] for j, entry in terms.items())
        assert (lower is None or lower <= level) and (upper is None or level <= upper)
        assert price == 0 or level == (upper if price > 0 else lower)
        tight += [terms] * (level in (lower, upper))
    binding = [row.terms for row in everything if row[1:] != (None, None)]
    assert rank(tight, len(x)) == rank(binding, len(x))
    return value


def test_duals_are_rates_of_growth():
    constraints = [Constraint({0: 1, 1: 2}, None, 4), Constraint({0: -3, 1: -1}, -6, None)]
    solution = maximise({0: 1, 1: 1}, constraints, [(0, None)] * 2)
    fifth = Fraction(1, 5)
    assert solution == (14 * fifth, [8 * fifth, 6 * fifth], [2 * fifth, -fifth])


def test_crossed_bounds_are_infeasible():
    with pytest.raises(Infeasible):
        maximise({}, [], [(1, 0)])


@pytest.mark.parametrize("exponents", [[0], [0, 0, -30, 400]])
def test_any_proposal_leads_to_the_same_outcome(monkeypatch, exponents):
    random, seen = Random(1), Counter()

    def nonsense(programme, *_):
        held = [j for j in range(len(programme.lower)) if random.random() < 0.5]
        return {j: programme.resting_place(j, random.random() < 0.5) for j in held}

    for _ in range(300):
        programme = random_programme(random, lambda: Fraction(10) ** random.choice(exponents))
        expected = outcome(*programme)
        seen[expected if isinstance(expected, type) else "optimal"] += 1
        with monkeypatch.context() as patch:
            patch.setattr(lp, "propose_vertex", nonsense)
            assert outcome(*programme) == expected
            patch.setattr(lp, "refine_vertex", lambda programme, *_: nonsense(programme))
            assert outcome(*programme) == expected
    assert min(seen[kind] for kind in ("optimal", Infeasible, Unbounded)) > 20


def test_beales_cycling_example_ends(monkeypatch):
    monkeypatch.setattr(lp, "propose_vertex", lambda *_: dict.fromkeys(range(4), fmpq()))
    monkeypatch.setattr(lp, "refine_vertex", lambda _, held, *__: held)
    half, quarter = Fraction(1, 2), Fraction(1, 4)
    constraints = [
        Constraint({0: quarter, 1: -8, 2: -1, 3: 9}, None, 0),
        Constraint({0: half, 1: -12, 2: -half, 3: 3}, None, 0),
        Constraint({2: 1}, None, 1),
    ]
    objective = {0: 3 * quarter, 1: -20, 2: half, 3: -6}
    assert outcome(objective, constraints, [(0, None)] * 4) == Fraction(5, 4)


@pytest.mark.parametrize("density", [0.08, 0.2, 1])
def test_sparse_systems_agree_with_dense_ones(density):
    random, n = Random(2), 20
    for _ in range(20):
        rows = [
            {j: random.choice([-1, 1, 2]) for j in range(n) if random.random() < density or i == j}
            for i in range(n)
        ]
        if random.random() < 0.3:
            rows[3] = rows[7]
        system = SparseSystem({i: {j: fmpq(r[j]) for j in r} for i, r in enumerate(rows)})
        kept = [{j: rows[i].get(j, 0) for j in system.columns} for i in system.rows]
        assert len(system.rows) == len(system.columns) == rank(kept, n) == rank(rows, n)
        if len(kept) == n:
            side = {i: fmpq(random.randint(-2, 2)) for i in range(n)}
            x, y = system.solve(side), system.solve_transposed(side)
            for k in range(n):
                assert sum(rows[k].get(j, 0) * x[j] for j in x) == side[k]
                assert sum(rows[i].get(k, 0) * y[i] for i in y) == side[k]
