"""Random tables of each kind of number, from files and beside the exact LP solvers.

`python -m tests.benchmarks.decimals "Win rates" 400` times one kind and size from a file.
"""

import json
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy as np

import exact
from exact.base.rationals import text
from tests.benchmarks import peers
from tests.benchmarks.measure import (
    Table,
    megabytes,
    ratio,
    run_exact,
    seconds,
    split_solve,
)

PEER_LIMIT = 25


def win_rates(random, shape):
    played = random.integers(400, 601, shape)
    won = random.binomial(played, random.uniform(0.2, 0.8, shape))
    return np.frompyfunc(Fraction, 2, 1)(won.astype(object), played.astype(object))


KINDS = {
    "Whole numbers": lambda random, shape: random.integers(-1000, 1001, shape),
    "Six places": lambda random, shape: random.normal(size=shape).round(6),
    "Doubles": lambda random, shape: random.normal(size=shape),
    "Win rates": win_rates,
}


def game(kind, n):
    return KINDS[kind](np.random.default_rng(1), (n, n))


def by_command(payoffs):
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "game.csv")).open("w") as file:
            file.writelines(",".join(map(str, row.tolist())) + "\n" for row in payoffs)
        return run_exact("solve", path, "--json")


def from_files(kinds, n):
    rows = []
    for kind in kinds:
        command = by_command(game(kind, n))
        digits = len(json.loads(command.output)["value"].partition("/")[2])
        rows.append([kind, f"{digits:,}", seconds(command.seconds), megabytes(command.peak_bytes)])
    header = ["Entries", "Digits", "`exact solve`", "Memory"]
    return Table(f"{n:,}×{n:,} from a CSV file", header, rows)


def against_exact_solvers(n):
    rows = []
    for kind in KINDS:
        value, solving, checking = split_solve(payoffs := game(kind, n))
        cells, best = peers.race(exact.load(payoffs).payoffs, value, PEER_LIMIT)
        lead = "over " * (best == PEER_LIMIT) + ratio(best / (solving + checking)) if best else ""
        digits = f"{len(text(value.denominator)):,}"
        rows.append([kind, digits, seconds(solving + checking), *cells, lead])
    header = ["Entries", "Digits", "exact", *peers.PROGRAMS, "Lead over the faster"]
    return Table(f"{n}×{n}, against exact solvers", header, rows, peers.absent().strip())


def tables():
    # The commands come first, because a child's peak memory is never below its parent's.
    yield from_files(["Whole numbers", "Six places", "Doubles"], 1000)
    exact.solve(game("Six places", 50))  # the imports
    yield against_exact_solvers(200)


if __name__ == "__main__":
    print(from_files([sys.argv[1]], int(sys.argv[2])).markdown())
