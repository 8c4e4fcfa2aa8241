"""Complete lists by cases: large and degenerate tables, trees, and three or more players."""

from itertools import product
from random import Random

import numpy as np

import exact
from tests.benchmarks.equilibria import random_game
from tests.benchmarks.measure import Table, seconds, timed
from tests.general_trees import signalling


def ties(n, top):
    random = Random(0)
    tables = ([[random.randint(0, top) for _ in range(n)] for _ in range(n)] for _ in range(2))
    return exact.BimatrixGame(*tables)


def cournot(firms, quantities):
    """Firms of different costs."""

    def profits(*sold):
        return [q * (2 * (17 + k - sum(sold)) - 1) for k, q in enumerate(sold)]

    cells = [profits(*sold) for sold in product(range(quantities), repeat=firms)]
    return exact.StrategicGame(
        [np.reshape(own, [quantities] * firms) for own in zip(*cells, strict=True)]
    )


def random_cube(n):
    return exact.StrategicGame(np.random.default_rng(0).integers(0, 1000, (3, n, n, n)))


def tables():
    games = {
        "Random 20×20": random_game(20, 0),
        "Random 25×25": random_game(25, 0),
        "12×12 of 0s and 1s": ties(12, 1),
        "13×13 of 0 to 4": ties(13, 4),
        **{f"Signalling 4×4×4, seed {k}": signalling(4, Random(k)) for k in range(3)},
        "Cournot, 9×9×9": cournot(3, 9),
        "Random 5×5×5": random_cube(5),
    }
    rows = []
    for name, game in games.items():
        found = timed(lambda game=game: exact.equilibria(game))
        rows.append([name, f"{len(found.result):,}", seconds(found.seconds)])
    header = ["Game", "Extreme equilibria", "Solve and check"]
    return [Table("Every equilibrium of larger games", header, rows)]
