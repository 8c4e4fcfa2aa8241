"""Random dense games. `python -m tests.benchmarks.dense N` times one size, and prints JSON."""

import json
import sys
from typing import Any, NamedTuple

import exact
from exact.base.rationals import parse_rational, text
from tests import hard_games
from tests.benchmarks.measure import Table, megabytes, ratio, run, seconds, split_solve

SIZES = [50, 100, 500, 2000, 3000]  # the sections `decimals` and `shapes` have 200 and 1,000


class Run(NamedTuple):
    value: Any
    solving: float
    checking: float
    peak_bytes: int

    @property
    def total(self):
        return self.solving + self.checking


def game(n):
    return hard_games.make(hard_games.dense, n)


def in_own_process(n):
    process = run([sys.executable, "-m", __name__, n])
    value, solving, checking = json.loads(process.output)
    return Run(parse_rational(value), solving, checking, process.peak_bytes)


def growth(runs):
    rows = [
        [
            f"{n:,}×{n:,}",
            f"{len(text(ours.value.denominator)):,}",
            *map(seconds, (ours.total, ours.solving, ours.checking)),
            ratio(ours.checking / ours.solving),
            megabytes(ours.peak_bytes),
        ]
        for n, ours in runs.items()
    ]
    return Table(
        "Whole numbers, by size",
        ["Size", "Digits", "Total", "Solve", "Check", "Check against solve", "Peak memory"],
        rows,
        "Memory is the whole process's, with the input as Python lists.",
    )


def highs_methods(n, value):
    from tests.benchmarks import peers  # only now, so that HiGHS is not in the figures for memory

    payoffs = game(n)
    limit = round(2 * (fastest := peers.highs(payoffs, value)))
    rows = [[peers.FASTEST_HIGHS, seconds(fastest)]]
    for method in list(peers.HIGHS_METHODS)[1:]:
        taken = peers.highs(payoffs, value, method, limit)
        rows.append([method, seconds(taken) if taken else f"no answer in {limit} s"])
    return Table(f"HiGHS's methods at {n:,}×{n:,}", ["Method", "Time"], rows)


def tables():
    runs = {n: in_own_process(n) for n in SIZES}
    yield growth(runs)
    yield highs_methods(1000, exact.solve(game(1000), digits=9).value.low)


if __name__ == "__main__":
    exact.solve(game(50))  # the imports
    value, *times = split_solve(game(int(sys.argv[1])))
    print(json.dumps([text(value), *times]))
