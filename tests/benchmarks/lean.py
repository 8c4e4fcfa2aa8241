"""Lean's time and memory on exported proofs."""

import shutil
import tempfile
from pathlib import Path

import exact
from exact.render.lean import lean_source
from tests import hard_games
from tests.benchmarks.measure import Table, megabytes, run, seconds, verdict

TARGET_SECONDS, TARGET_BYTES = 60, 2e9


def row(name, game, has_target):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Proof.lean")
        size = path.write_bytes(lean_source(exact.solve(game).theorem).encode())
        process = run(["lean", path])
    if process is None or "sorryAx" in process.output:
        raise RuntimeError(f"Lean did not prove {name}")
    is_met = process.seconds < TARGET_SECONDS and process.peak_bytes < TARGET_BYTES
    costs = seconds(process.seconds), megabytes(process.peak_bytes)
    return [name, f"{size / 1000:,.0f} kB", *costs, verdict(is_met) if has_target else ""]


def tables():
    games = [
        ("Numfield, K = 2", "numfield:2", True),
        ("Search, N = 100", "search:100", True),
        ("Random 50×50", hard_games.make(hard_games.dense, 50), False),
    ]
    is_present = shutil.which("lean")
    yield Table(
        "Lean's check of an exported proof",
        ["Game", "File", "Time", "Peak memory", "Under a minute and 2 GB"],
        [row(*game) for game in games] if is_present else [],
        f"{run(['lean', '--version']).output.split(',')[0].replace('(version ', '')}."
        if is_present
        else "Lean was skipped: `lean` is not on PATH.",
    )
