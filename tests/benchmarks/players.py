"""Three or more players: one equilibrium beside pygambit's, complete lists, and built-ins."""

from importlib.util import find_spec
from multiprocessing import Value, get_context
from resource import RLIMIT_CPU, setrlimit
from statistics import median
from time import process_time

import exact
from tests.benchmarks.measure import Table, seconds
from tests.strategic_games import without_pure_equilibrium
from tests.support import SHARED

GAMES = {(3,) * 3: 21, (5,) * 3: 31, (7,) * 3: 15, (10,) * 3: 9, (2,) * 5: 15, (2,) * 10: 7}
PEER_LIMIT = 2  # seconds
LISTED = ("2x2x2", "2x2x2x2", "3x3x3", "5x4x3", "g3")


def cpu(work, *arguments):
    start = process_time()
    try:
        result = work(*arguments)
    except exact.Undecided:
        result = None
    return result, process_time() - start


def peer_seconds(tables):
    """In a child process, since pygambit's path may not end."""
    import pygambit

    def work():
        setrlimit(RLIMIT_CPU, (PEER_LIMIT, PEER_LIMIT))
        taken.value = cpu(pygambit.nash.logit_solve, pygambit.Game.from_arrays(*tables))[1]

    taken = Value("d", PEER_LIMIT, lock=False)
    child = get_context("fork").Process(target=work)
    child.start()
    child.join()
    return taken.value


def random_row(shape, count):
    games = [without_pure_equilibrium(shape, seed) for seed in range(count)]
    results, times = zip(*(cpu(exact.solve, exact.StrategicGame(t)) for t in games), strict=True)
    solved = [result for result in results if result is not None]
    in_boxes = sum("centre" in result._proved.certificate["proof"] for result in solved)
    peer = median(map(peer_seconds, games)) if find_spec("pygambit") else None
    name = "×".join(map(str, shape)) if len(shape) < 4 else f"{len(shape)} players of 2"
    row = [name, f"{len(solved)} of {count}", len(solved) - in_boxes, seconds(median(times))]
    return [*row, seconds(peer) if peer else "not installed"]


def tables():
    exact.solve("lowest-bid:3")  # loads the libraries
    yield Table(
        "One equilibrium of three or more players",
        ["Game", "Solved", "Exactly", "With the check", "pygambit's `logit_solve`"],
        [random_row(*entry) for entry in GAMES.items()],
        "Median CPU time on seeded games with payoffs from 0 to 100 and no pure equilibrium. "
        f"pygambit proves nothing, and is stopped after {PEER_LIMIT} seconds.",
    )
    rows = [
        [f"`{name}`", 1, seconds(cpu(exact.solve, name)[1])] for name in ("kuhn:3", "lowest-bid:10")
    ]
    for path in (SHARED / "gambit-more" / f"{name}.nfg" for name in LISTED):
        if path.exists():
            listed, time = cpu(exact.equilibria, path)
            rows.append([f"Gambit's `{path.name}`, `--all`", len(listed), seconds(time)])
    yield Table("Particular games of many players", ["Game", "Equilibria", "CPU time"], rows)
