"""Stochastic games. `python -m tests.benchmarks.stochastic pig:100` times the built-ins given."""

import sys
from functools import partial
from random import Random
from time import process_time

import numpy as np

import exact
from tests.benchmarks.measure import Table, seconds, timed
from tests.families.stochastic.games import pig, showdown


def random_game(states):
    random = Random(0)

    def table(cell):
        return [[cell() for _ in range(5)] for _ in range(5)]

    def state():
        payoffs = table(lambda: random.randint(-9, 9))
        following = table(lambda: dict.fromkeys(random.sample(range(states), 3), "1/3"))
        return {"payoffs": payoffs, "next": following}

    return exact.StochasticGame({k: state() for k in range(states)}, 0, discount="0.99")


def row(name, build):
    solution, spent = timed(lambda: exact.solve(build()))
    answer = "Enclosed" if isinstance(solution.value, exact.Enclosure) else "Exact"
    return [name, answer, seconds(spent)]


def value_iteration(goal=100):
    """The first player's chance in Pig, unproved: by total score, until no value moves by 1e-14."""
    wins = np.ones((goal, goal, goal + 6))  # by the mover's score, the other's and the turn's total
    for score in reversed(range(2 * goal - 1)):
        own, total = np.nonzero(np.add.outer(np.arange(goal), np.arange(goal)) < goal)
        keep = (score - own >= 0) & (score - own < goal)
        own, other, total = own[keep], score - own[keep], total[keep]
        change = 1.0
        while change > 1e-14:
            rolls = sum(wins[own, other, total + face] for face in range(2, 7))
            hold = np.where(total > 0, 1 - wins[other, own + total, 0], 0)
            best = np.maximum((1 - wins[other, own, 0] + rolls) / 6, hold)
            change = np.abs(best - wins[own, other, total]).max()
            wins[own, other, total] = best
    return wins[0, 0, 0]


def cpu(work):
    start = process_time()
    work()
    return process_time() - start


def to_twelve_digits():
    base = cpu(value_iteration)
    runs = {
        "`pig:100`": lambda: exact.solve("pig:100", digits=12),
        "`goofspiel:7`": lambda: exact.solve("goofspiel:7", digits=12),
        "Pig to 100, from rules in Python": lambda: exact.solve(pig(100), digits=12),
    }
    rows = [["Pig to 100, by unproved value iteration in NumPy", seconds(base), "1.0"]]
    for name, work in runs.items():
        rows.append([name, seconds(spent := cpu(work)), f"{spent / base:.1f}"])
    return Table(
        "Stochastic games to 12 digits",
        ["Game", "Build, solve and check", "Ratio"],
        rows,
        "The times are CPU seconds.",
    )


def tables(names=()):
    exact.solve("pig:2")  # the imports
    games = {f"`{name}`": lambda name=name: name for name in names or ("pig:30", "goofspiel:5")}
    if not names:
        games["1,000 random states of 5×5, at discount 0.99"] = partial(random_game, 1000)
        games["Showcase Showdown for three, from rules"] = lambda: exact.StochasticGame.from_rules(
            *showdown(), players=range(3)
        )
    yield Table(
        "Stochastic games",
        ["Game", "Answer", "Build, solve and check"],
        list(map(row, games, games.values())),
        "In the random game, payoffs are from -9 to 9, and each cell leads to three random states "
        "with equal chances.",
    )
    if not names:
        yield to_twelve_digits()


if __name__ == "__main__":
    for table in tables(sys.argv[1:]):
        print(table.markdown())
