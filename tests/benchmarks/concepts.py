"""CPU seconds for correlated equilibria, commitment and dominance, with the check.

python -m tests.benchmarks.concepts
"""

import time
from functools import partial

import numpy as np

import exact

CORRELATED = partial(exact.solve, concept="correlated")
CASES = [
    ("correlated", CORRELATED, [(20, 20), (50, 50), (17, 17, 17), (2,) * 10]),
    ("commitment", partial(exact.solve, concept="commitment"), [(100, 100), (200, 200)]),
    ("strict dominance", exact.dominance, [(100, 100), (200, 200)]),
    ("weak dominance", partial(exact.dominance, weak=True), [(100, 100)]),
]


def random_game(shape):
    tables = np.random.default_rng(1).integers(-100, 101, (len(shape), *shape))
    return exact.BimatrixGame(*tables) if len(shape) == 2 else exact.StrategicGame(tables)


if __name__ == "__main__":
    CORRELATED(random_game((3, 3)))  # imports are not timed
    for name, work, shapes in CASES:
        for shape in shapes:
            game, start = random_game(shape), time.process_time()
            work(game)
            print(f"{name}, {'x'.join(map(str, shape))}: {time.process_time() - start:.2f}")
