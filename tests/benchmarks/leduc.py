"""Game trees: the whole command against HiGHS's fastest floating-point solve of the same LP."""

import tempfile
import time
from pathlib import Path

import highspy

import exact
from exact.writing import write_game
from tests.benchmarks.measure import EXACT, Table, megabytes, ratio, run, seconds

GAMES = ["leduc:13", "liars-dice:1,1,6"]
METHODS = {
    "interior point": {"solver": "ipm", "run_crossover": "off"},
    "dual simplex": {"solver": "simplex"},
    "primal simplex": {"solver": "simplex", "simplex_strategy": 4},
}


def fastest_highs(game):
    """Its seconds, method and value. Reading is not timed, and a slower method is cut off."""
    best = 600.0, None, None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.mps")
        path.write_text(write_game(game, "mps"))
        for method, options in METHODS.items():
            model = highspy.Highs()
            for name, value in {"output_flag": False, "time_limit": best[0], **options}.items():
                model.setOptionValue(name, value)
            model.readModel(str(path))
            start = time.process_time()
            model.run()
            if model.getModelStatus() == highspy.HighsModelStatus.kOptimal:
                best = min(best, (time.process_time() - start, method, model.getObjectiveValue()))
    return best


def tables():
    # The commands come first, because a child's peak memory is never below its parent's.
    processes, rows = [run([*EXACT, "solve", name]) for name in GAMES], []
    for name, ours in zip(GAMES, processes, strict=True):
        game = exact.load(name)
        peer, method, value = fastest_highs(game)
        if abs(float(ours.output.partition("≈")[2].split()[0]) - value) > 1e-6:
            raise RuntimeError("HiGHS solved another programme")
        times = seconds(ours.seconds), f"{seconds(peer)}, {method}", ratio(ours.seconds / peer)
        rows.append([f"`{name}`", f"{len(game.nodes):,}", *times, megabytes(ours.peak_bytes)])
    yield Table(
        "Game trees",
        ["Game", "Nodes", "`exact solve`", "HiGHS, floats only", "Ratio", "Peak memory"],
        rows,
        "The command's time is the whole process: starting Python, building the tree, solving and "
        "checking. HiGHS solves the exported LP by the fastest of its three methods.",
    )
