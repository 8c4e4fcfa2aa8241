"""Random dense games. `python -m tests.benchmarks.dense N` times one size, and prints JSON."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import exact
from exact.base.rationals import parse_rational, text
from tests import hard_games
from tests.benchmarks.measure import (
    EXACT,
    Table,
    megabytes,
    ratio,
    run,
    seconds,
    split_solve,
    timed,
    verdict,
)

SIZES = [50, 100, 200, 500, 1000, 2000, 3000]
PEER_SIZES = [50, 100, 200]
PEER_LIMIT = 20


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
        "Dense games: `exact.solve` on random entries within ±1000",
        ["Size", "Digits", "Total", "Solve", "Check", "Check against solve", "Peak memory"],
        rows,
        "Digits are those of the value's denominator. Times leave out imports. Memory is the whole "
        "process's, with the input as Python lists. The checker multiplies out both strategies in "
        "plain Python, so it costs about as much as solving, and sometimes more.",
    )


def from_csv(n, value):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.csv")
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in game(n)))
        process, elapsed = timed(lambda: run([*EXACT, "solve", path, "--json"]), budget=5)
    if json.loads(process.output)["value"] != text(value):
        raise RuntimeError("the command and the library disagree")
    return process._replace(seconds=elapsed)


def tables():
    runs = {n: in_own_process(n) for n in SIZES}
    yield growth(runs)
    large = runs[1000]
    command = from_csv(1000, large.value)

    from tests.benchmarks import peers  # only now, so that HiGHS is not in the figures for memory

    races = {n: peers.race(game(n), runs[n].value, PEER_LIMIT) for n in PEER_SIZES}
    leads = {n: best and best / runs[n].total for n, (_, best) in races.items()}
    yield Table(
        "Dense games: against exact solvers",
        ["Size", "exact, with its check", *peers.PROGRAMS, "Lead over the faster"],
        [
            [f"{n}×{n}", seconds(runs[n].total), *cells, ratio(leads[n]) if leads[n] else ""]
            for n, (cells, _) in races.items()
        ],
        "The peers' times are whole processes, and each value that they found equals ours."
        + peers.absent(),
    )

    method, floats = peers.fastest_highs(game(1000), large.value)
    lead, overhead = floats / large.total, command.seconds / large.total
    rows = [
        ["200×200, lead over the faster exact solver", "at least 25×"]
        + ([ratio(leads[200]), verdict(leads[200] >= 25)] if leads[200] else ["", "skipped"]),
        ["1,000×1,000, lead over HiGHS", "at least 1.5×", ratio(lead), verdict(lead >= 1.5)],
        ["1,000×1,000, from CSV by command", "at most 2×", ratio(overhead), verdict(overhead <= 2)],
    ]
    for n, cap in ((1000, 1), (2000, 4), (3000, 4)):
        peak = runs[n].peak_bytes
        row = f"{n:,}×{n:,}, memory", f"under {cap} GB", megabytes(peak), verdict(peak < cap * 1e9)
        rows.append(row)
    yield Table(
        "Dense games: targets",
        ["Measure", "Target", "Result", "Verdict"],
        rows,
        f"HiGHS works in floats only. Its fastest method was {method}, at {seconds(floats)}. "
        f"`exact solve game.csv --json` took {seconds(command.seconds)} and "
        f"{megabytes(command.peak_bytes)}, against {seconds(large.total)} in process.",
    )


if __name__ == "__main__":
    exact.solve(game(50))  # the imports
    value, *times = split_solve(game(int(sys.argv[1])))
    print(json.dumps([text(value), *times]))
