"""Families of matrix games that defeat floating point, for tests and benchmarks."""

from fractions import Fraction
from random import Random

import exact


def table(rows, columns, entry):
    return [[entry(i, j) for j in range(columns)] for i in range(rows)]


def dense(n, random):
    return table(n, n, lambda i, j: random.randint(-1000, 1000))


def zero_one(n, random):
    return table(n, n, lambda i, j: random.randint(0, 1))


def duplicated(n, random):
    core = dense(n // 2, random)
    return table(n, n, lambda i, j: core[i % len(core)][j % len(core)])


def rank_three(n, random):
    left, right = (table(n, 3, lambda i, j: random.randint(-9, 9)) for _ in range(2))
    return table(n, n, lambda i, j: sum(a * b for a, b in zip(left[i], right[j], strict=True)))


def blotto(n, random):
    troops = max(2, round((2 * n) ** 0.5) - 1)
    return [list(row) for row in exact.load(f"blotto:{troops},{troops - 1},3").payoffs]


def tournament(n, random):
    wins = table(n, n, lambda i, j: random.choice((-1, 1)))
    return table(n, n, lambda i, j: wins[i][j] if i < j else -wins[j][i] if j < i else 0)


def all_equal(n, random):
    return table(n, n, lambda i, j: 7)


def alternating_hilbert(n, random):
    return table(n, n, lambda i, j: Fraction((-1) ** (i + j), i + j + 1))


def scaled_rows(n, random):
    return [
        [entry * 10 ** (30 * i // (n - 1)) for entry in row]
        for i, row in enumerate(dense(n, random))
    ]


def huge_range(n, random):
    return table(n, n, lambda i, j: random.randint(1, 9) * 10 ** random.randint(0, 399))


def tiny_probability(n, random):
    """A diagonal game whose first strategy is played with probability exactly 10^-20."""
    return table(n, n, lambda i, j: 0 if i != j else n - 1 if i else 10**20 - 1)


def near_ties(n, random):
    return [
        [entry * 10**30 + random.randint(-9, 9) for entry in row] for row in duplicated(n, random)
    ]


def wide(n, random):
    """20×20,000 at n = 100."""
    return table(20, 200 * n, lambda i, j: random.randint(-1000, 1000))


FAMILIES = [
    zero_one,
    duplicated,
    rank_three,
    blotto,
    tournament,
    all_equal,
    alternating_hilbert,
    scaled_rows,
    huge_range,
    tiny_probability,
    near_ties,
    wide,
]


def make(family, n, seed=0):
    return family(n, Random(seed))
