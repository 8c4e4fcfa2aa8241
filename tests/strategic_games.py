"""Games of three or more players, and an independent measure of an answer."""

import numpy as np

import exact

# Each wants to match the next, except the last (Jordan). The only equilibrium is even.
CYCLE = exact.StrategicGame.from_rule([list("HT")] * 3, lambda a, b, c: (a == b, b == c, c != a))
# Agreeing on the first strategy pays 2, and on the second 1: the mixed equilibrium is √2 - 1.
MEETING = exact.StrategicGame.from_rule([[2, 1]] * 3, lambda a, b, c: [a * (a == b == c)] * 3)


def without_pure_equilibrium(shape, seed, top=100):
    generator = np.random.default_rng(seed)
    while True:
        tables = generator.integers(0, top + 1, (len(shape), *shape))
        stable = [table == table.max(axis=k, keepdims=True) for k, table in enumerate(tables)]
        if not np.all(stable, axis=0).any():
            return tables


def zero_sum(shape, seed, top):
    """Few such games have a pure equilibrium, even with many ties."""
    tables = np.random.default_rng(seed).integers(0, top + 1, (len(shape), *shape))
    tables[-1] = -tables[:-1].sum(axis=0)
    return tables


def near(number):
    return float(number.low if isinstance(number, exact.Enclosure) else number)


def assert_equilibrium(tables, found):
    mixes = [np.array(list(map(near, own))) for own in found.strategies]
    for k, table in enumerate(np.asarray(tables, float)):
        others = [part for j, mix in enumerate(mixes) if j != k for part in (mix, [j])]
        earned = np.einsum(table, list(range(len(mixes))), *others, [k])
        slack = 1e-11 * np.abs(table).max()
        assert abs(earned.max() - earned @ mixes[k]) <= slack
        assert abs(earned.max() - near(found.payoffs[k])) <= slack


def as_tree(tables):
    """The players move in turn, and see nothing."""
    tables = np.asarray(tables)

    def step(moves):
        if (k := len(moves)) == len(tables):
            return tuple(tables[:, *moves].tolist())
        return exact.Decision(k, "blind", {i: (*moves, i) for i in range(tables.shape[k + 1])})

    return exact.GameTree.from_rules((), step, players=range(len(tables)))
