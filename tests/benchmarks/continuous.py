"""Continuous games: the share of seeded random polynomial games solved, and the redraw game."""

import itertools
import random
import statistics
import time

import exact
from exact.families.continuous.game import ContinuousGame
from tests.benchmarks.measure import Table, seconds

GAMES = 25


def random_game(seed, degree, total):
    """Integer coefficients from -9 to 9 on [-1, 1]², with both degrees and their sum bounded."""
    generator = random.Random(f"{seed} {degree} {total}")
    powers = (pair for pair in itertools.product(range(degree + 1), repeat=2) if sum(pair) <= total)
    payoff = " + ".join(f"{generator.randint(-9, 9)}*x^{i}*y^{j}" for i, j in powers)
    return ContinuousGame(payoff, ("x", -1, 1), ("y", -1, 1))


def attempt(game):
    """The solution, or None, and the seconds taken."""
    start = time.process_time()
    try:
        solution = exact.solve(game)
    except exact.Undecided:
        solution = None
    return solution, time.process_time() - start


def degree_of(number):
    return len(getattr(number, "polynomial", (0, 1))) - 1


def share(name, degree, total):
    results = [attempt(random_game(seed, degree, total)) for seed in range(GAMES)]
    solved = [solution.theorem for solution, _ in results if solution]
    times = [spent for _, spent in results]
    mixed = sum(sum(map(len, t.facts.strategies)) > 2 for t in solved)
    highest = max(degree_of(theorem.value) for theorem in solved)
    counts = f"{len(solved)} of {GAMES}", str(mixed), str(highest)
    return name, *counts, seconds(statistics.median(times)), seconds(max(times))


def tables():
    families = [
        ("total degree 2", 2, 2),
        ("total degree 3", 3, 3),
        ("total degree 4", 4, 4),
        ("degree 2 in each variable", 2, 4),
        ("degree 3 in each variable", 3, 6),
        ("degree 4 in each variable", 4, 8),
    ]
    yield Table(
        "Random polynomial games",
        ("Payoff", "Solved", "Mixed", "Highest degree of a value", "Median", "Slowest"),
        [share(*family) for family in families],
        "Integer coefficients from -9 to 9, on [-1, 1]². CPU time includes the check.",
    )
    yield Table(
        "The redraw game",
        ("Players", "Solve and check"),
        [(str(n), seconds(attempt(f"redraw:{n}")[1])) for n in (2, 3, 8, 20)],
        "",
    )
