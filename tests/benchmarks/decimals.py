"""Random tables of each kind of number, beside HiGHS in floats and the exact LP solvers.

`python -m tests.benchmarks.decimals "Win rates" 400` times one kind and size against HiGHS.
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
    ROUNDS,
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


def against_floats(kinds, n, rounds=ROUNDS):
    # The commands come first, because a child's peak memory is never below its parent's.
    runs = [{kind: by_command(game(kind, n)) for kind in kinds} for _ in range(rounds)]
    rows = []
    for kind in kinds:
        payoffs, own, theirs = game(kind, n), [], []
        command = min((each[kind] for each in runs), key=lambda process: process.seconds)
        for _ in range(rounds):  # in turns, so that a slow spell of the machine hits both
            value, *times = split_solve(payoffs)
            own.append(times)
            theirs.append(peers.highs(payoffs, value))
        if json.loads(command.output)["value"] != text(value):
            raise RuntimeError("the command and the library disagree")
        (solving, checking), floats = min(own, key=sum), min(theirs)
        ours = solving + checking
        rows.append(
            [
                kind,
                f"{len(text(value.denominator)):,}",
                *map(seconds, (ours, checking, floats)),
                f"{ours / floats:.2f}×",
                seconds(command.seconds),
                ratio(command.seconds / ours),
                megabytes(command.peak_bytes),
            ]
        )
    header = ["Entries", "Digits", "exact", "Of which check", "HiGHS", "exact ÷ HiGHS"]
    header += ["From CSV", "CSV ÷ exact", "Memory"]
    return Table(f"{n:,}×{n:,}, against floating point", header, rows)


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
    exact.solve(game("Six places", 50))  # the imports
    yield against_floats(["Whole numbers", "Six places", "Doubles"], 1000)
    yield against_exact_solvers(200)


if __name__ == "__main__":
    exact.solve(game("Six places", 50))
    print(against_floats([sys.argv[1]], int(sys.argv[2]), rounds=1).markdown())
