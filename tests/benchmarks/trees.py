"""Game trees: the whole command against HiGHS in floats on the same LP, and memory.

`python -m tests.benchmarks.trees` leaves out memory, which takes minutes.
"""

import sys
import tempfile
import time
from pathlib import Path

import highspy

import exact
from exact.writing import write_game
from tests.benchmarks.measure import ROUNDS, Table, megabytes, ratio, run, run_exact, seconds

GAMES = ["leduc:13", "liars-dice:1,1,6"]
PREAMBLE = """
import exact
def step(node):
    if node >= 2**19:
        return hash((node, 1)) % 19 - 9
    return exact.Decision(node.bit_length() % 2, None, {"left": 2 * node, "right": 2 * node + 1})
"""
LARGE = {
    "`liars-dice:1,1,8`": "exact.load('liars-dice:1,1,8')",
    "`liars-dice:2,1,5`": "exact.load('liars-dice:2,1,5')",
    "A binary tree of perfect information": "exact.GameTree.from_rules(1, step)",
}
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


def memory():
    def peak(work):
        return run([sys.executable, "-c", f"{PREAMBLE}\n{work}"])

    bare, rows = [peak(f"exact.{verb}('leduc:2')").peak_bytes for verb in ("load", "solve")], []
    for name, source in LARGE.items():
        built = peak(f"print(len({source}.nodes))")
        solved, nodes = peak(f"exact.solve({source})"), int(built.output)
        each = [
            round((p.peak_bytes - b) / nodes) for p, b in zip((built, solved), bare, strict=True)
        ]
        rows.append([name, f"{nodes:,}", seconds(solved.seconds), *each])
    return Table(
        "The memory of large trees",
        ["Tree", "Nodes", "Time", "Bytes a node, built", "Solved and checked too"],
        rows,
        "Peak resident memory, beyond the {} and {} that a small game takes.".format(
            *map(megabytes, bare)
        ),
    )


def fastest(*arguments):
    runs = (run_exact("solve", *arguments) for _ in range(ROUNDS))
    return min(runs, key=lambda process: process.seconds)


def against_highs():
    runs, rows = [(fastest(name), fastest(name, "--digits", 9)) for name in GAMES], []
    for name, (ours, bounds) in zip(GAMES, runs, strict=True):
        game = exact.load(name)
        peer, method, value = min(fastest_highs(game) for _ in range(ROUNDS))
        if abs(float(ours.output.partition("≈")[2].split()[0]) - value) > 1e-6:
            raise RuntimeError("HiGHS solved another programme")
        times = seconds(ours.seconds), f"{seconds(peer)}, {method}", ratio(ours.seconds / peer)
        row = [f"`{name}`", f"{len(game.nodes):,}", *times, seconds(bounds.seconds)]
        rows.append([*row, megabytes(ours.peak_bytes)])
    return Table(
        "Zero-sum trees, against floating point",
        [
            "Game",
            "Nodes",
            "`exact solve`",
            "HiGHS, floats only",
            "Ratio",
            "9 digits",
            "Peak memory",
        ],
        rows,
        "The command's time is the whole process: starting Python, building the tree, solving and "
        "checking. HiGHS solves the exported LP by the fastest of its three methods.",
    )


def tables():
    large = memory()  # first, because a child's peak memory is never below its parent's
    return [against_highs(), large]


if __name__ == "__main__":
    print(against_highs().markdown())
