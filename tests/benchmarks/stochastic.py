"""Stochastic games. `python -m tests.benchmarks.stochastic pig:100` times the built-ins given."""

import sys
from functools import partial
from random import Random

import exact
from tests.benchmarks.measure import Table, seconds, timed


def random_game(states):
    random = Random(0)

    def table(cell):
        return [[cell() for _ in range(5)] for _ in range(5)]

    def state():
        payoffs = table(lambda: random.randint(-9, 9))
        following = table(lambda: dict.fromkeys(random.sample(range(states), 3), "1/3"))
        return {"payoffs": payoffs, "next": following}

    return exact.StochasticGame({k: state() for k in range(states)}, 0, discount="0.99")


def row(name, game):
    solution, spent = timed(partial(exact.solve, game))
    answer = "Enclosed" if isinstance(solution.value, exact.Enclosure) else "Exact"
    return [name, answer, seconds(spent)]


def tables(names=()):
    exact.solve("pig:2")  # the imports
    games = {f"`{name}`": name for name in names or ("pig:30", "goofspiel:5")}
    if not names:
        games["1,000 random states of 5×5, at discount 0.99"] = random_game(1000)
    yield Table(
        "Stochastic games",
        ["Game", "Answer", "Solve and check"],
        list(map(row, games, games.values())),
        "In the random game, payoffs are from -9 to 9, and each cell leads to three random states "
        "with equal chances.",
    )


if __name__ == "__main__":
    print(next(tables(sys.argv[1:])).markdown())
