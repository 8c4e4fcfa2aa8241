"""Tables with entries linear in one symbol, solved and checked over a range."""

import random
import statistics
import time

import exact
from tests.benchmarks.measure import Table, seconds


def linear_table(size, seed):
    draw = random.Random(f"{size} {seed}").randint
    return [[f"{draw(-9, 9)} + {draw(-9, 9)}*t" for _ in range(size)] for _ in range(size)]


def row(size, games):
    times, pieces = [], []
    for seed in range(games):
        table, start = linear_table(size, seed), time.process_time()
        solution = exact.solve(table, parameter="t=0..1")
        times.append(time.process_time() - start)
        pieces.append(len(solution.theorem.facts.pieces))
    spent = seconds(statistics.median(times)), seconds(max(times))
    return f"{size}×{size}", games, f"{min(pieces)} to {max(pieces)}", *spent


def tables():
    row(3, 1)  # imports
    yield Table(
        "Formulas in one symbol",
        ("Table", "Games", "Pieces", "Median", "Slowest"),
        [row(10, 9), row(20, 3), row(30, 3)],
        "Entries a + bt, with integers a and b from -9 to 9, for t from 0 to 1. CPU time includes "
        "reading the cells, the extremes and the check.",
    )
