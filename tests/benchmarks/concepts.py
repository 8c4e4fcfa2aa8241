"""Correlated equilibria, commitment and dominance in random tables."""

from functools import partial

import numpy as np

import exact
from tests.benchmarks.measure import Table, seconds, timed

CORRELATED = partial(exact.solve, concept="correlated")
CASES = [
    ("A correlated equilibrium", CORRELATED, [(20, 20), (50, 50), (17, 17, 17), (2,) * 10]),
    ("Commitment", partial(exact.solve, concept="commitment"), [(100, 100), (200, 200)]),
    ("Strict dominance", exact.dominance, [(100, 100), (200, 200)]),
    ("Weak dominance", partial(exact.dominance, weak=True), [(100, 100)]),
]


def random_game(shape):
    tables = np.random.default_rng(1).integers(-100, 101, (len(shape), *shape))
    return exact.BimatrixGame(*tables) if len(shape) == 2 else exact.StrategicGame(tables)


def row(name, work, shape):
    size = "×".join(map(str, shape)) if len(shape) < 4 else f"{len(shape)} players of 2"
    return [name, size, seconds(timed(partial(work, random_game(shape))).seconds)]


def tables():
    CORRELATED(random_game((3, 3)))  # the imports
    yield Table(
        "Other concepts",
        ["Concept", "Size", "Solve and check"],
        [row(name, work, shape) for name, work, shapes in CASES for shape in shapes],
        "One table of each size, with payoffs within ±100.",
    )
