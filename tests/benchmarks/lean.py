"""Lean's time and memory on exported proofs."""

import shutil
import tempfile
from pathlib import Path

import exact
from exact.families import family
from tests import hard_games
from tests.benchmarks.measure import Table, megabytes, run, seconds


def row(name, game):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Proof.lean")
        theorem = exact.solve(game).theorem
        size = path.write_bytes(family(theorem.game.family).lean(theorem).encode())
        process = run(["lean", path])
    if process is None or "sorryAx" in process.output:
        raise RuntimeError(f"Lean did not prove {name}")
    costs = seconds(process.seconds), megabytes(process.peak_bytes)
    return [name, f"{size / 1000:,.0f} kB", *costs]


def tables():
    games = [
        ("Numfield, K = 2", "numfield:2"),
        ("Search, N = 100", "search:100"),
        ("Random 50×50", hard_games.make(hard_games.dense, 50)),
    ]
    is_present = shutil.which("lean")
    yield Table(
        "Lean's check of an exported proof",
        ["Game", "File", "Time", "Peak memory"],
        [row(*game) for game in games] if is_present else [],
        f"{run(['lean', '--version']).output.split(',')[0].replace('(version ', '')}."
        if is_present
        else "Lean was skipped: `lean` is not on PATH.",
    )
