"""Leduc poker, solved and checked, against HiGHS's floating-point solve of the same LP."""

import tempfile
from pathlib import Path

import highspy

import exact
from exact.writing import write_game
from tests.benchmarks.measure import EXACT, Table, megabytes, ratio, run, seconds, timed, verdict


def highs_seconds(game):
    """The best of HiGHS's simplex method with and without presolve. Reading the LP is not timed."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mps")
        path.write_text(write_game(game, "mps"))
        model = highspy.Highs()
        model.setOptionValue("output_flag", False)
        model.readModel(str(path))

    def solve():
        model.clearSolver()
        model.run()
        return model.getObjectiveValue()

    timings = []
    for presolve in ("on", "off"):
        model.setOptionValue("presolve", presolve)
        timings.append(timed(solve))
    return min(timings, key=lambda timing: timing.seconds)


def tables():
    peer = highs_seconds(exact.load("leduc"))
    games = [exact.load("leduc") for _ in range(5)]  # a game remembers its sequence form
    ours = timed(lambda: exact.solve(games.pop()), budget=5)
    if abs(ours.result.value - peer.result) > 1e-7:
        raise RuntimeError("HiGHS solved another programme")
    process, times = run([*EXACT, "solve", "leduc"]), ours.seconds / peer.seconds
    is_small = process.peak_bytes < 1e9
    yield Table(
        "Leduc poker",
        ["Measure", "Result", "Target"],
        [
            ["HiGHS, floats only", seconds(peer.seconds), ""],
            ["Solved and checked", seconds(ours.seconds), ""],
            ["Ratio", ratio(times), f"at most 10×: {verdict(times <= 10)}"],
            ["`exact solve leduc`, whole process", seconds(process.seconds), ""],
            ["Its peak memory", megabytes(process.peak_bytes), f"under 1 GB: {verdict(is_small)}"],
        ],
        "The full game has 9,457 nodes and 1,093 sequences a side. HiGHS solves the exported LP, "
        "with or without presolve, whichever is faster.",
    )
