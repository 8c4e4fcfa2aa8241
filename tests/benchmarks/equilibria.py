"""Equilibria of general-sum games beside lrsnash, and the optimal sets of Numfield."""

import shutil
from contextlib import suppress
from random import Random
from statistics import median

import exact
from exact import check
from exact.families.normal_form.bimatrix import enumeration as equilibria
from exact.families.normal_form.matrix import optimal_sets
from tests.benchmarks.lrsnash import lrsnash
from tests.benchmarks.measure import Table, ratio, seconds, solve_and_check, timed
from tests.families.table.test_tracing import correlated
from tests.hard_games import dense

GAMES_OF_A_SIZE = 3


def random_game(n, seed):
    random = Random(seed)
    return exact.BimatrixGame(dense(n, random), dense(n, random))


def list_and_check(solver, game):
    solving = timed(lambda: solver.solve(game).certificate(game.document()))
    return solving, timed(lambda: check.verify(solving.result))


def all_equilibria(sizes=(8, 12, 16)):
    rows = []
    for n in sizes:
        count = solving = checking = peer = 0
        for seed in range(GAMES_OF_A_SIZE):
            game = random_game(n, seed)
            solved, checked = list_and_check(equilibria, game)
            found = {entry[:2] for entry in checked.result.facts.equilibria}
            count += len(found)
            solving += solved.seconds
            checking += checked.seconds
            if shutil.which("lrsnash"):
                listing = lrsnash(game)
                assert listing.result == found
                peer += listing.seconds
        row = [f"{n}×{n}", count, seconds(solving), seconds(checking)]
        if peer:
            factor = peer / (solving + checking)
            rows.append([*row, seconds(peer), ratio(factor)])
        else:
            rows.append([*row, "not installed", ""])
    return Table(
        "Every equilibrium of random general-sum games",
        ["Size", "Equilibria", "Solve", "Check", "lrsnash", "lrsnash ÷ both"],
        rows,
        f"Totals for {GAMES_OF_A_SIZE} games with entries within ±1000. Solve and check leave out "
        "imports; lrsnash is a whole process, and its list is not proved.",
    )


def one_equilibrium(sizes=(100, 300), games=10):
    rows = []
    for n in sizes:
        timings = [solve_and_check(random_game(n, seed)) for seed in range(games)]
        mixed = sum(1 not in checked.result.facts.strategies[0] for _, checked in timings)
        slowest = [max(timing.seconds for timing in step) for step in zip(*timings, strict=True)]
        rows.append([f"{n}×{n}", f"{mixed} of {games}", *map(seconds, slowest)])
    header = ["Size", "Mixed answers", "Slowest solve", "Slowest check"]
    return Table("One equilibrium of random general-sum games", header, rows)


def opposed(n=100, games=20):
    times = []
    for seed in range(games):
        game = exact.BimatrixGame(*correlated(n, -0.7, seed))
        with suppress(exact.Undecided):
            times.append(timed(lambda game=game: exact.solve(game), repeats=1).seconds)
    row = [f"{n}×{n}", f"{len(times)} of {games}", seconds(median(times)), seconds(max(times))]
    title = "One equilibrium where the payoffs' correlation is −0.7"
    return Table(title, ["Size", "Solved", "Median", "Slowest"], [row])


def numfield():
    rows = []
    for k in range(1, 9):
        solved, checked = list_and_check(optimal_sets, exact.load(f"numfield:{k}"))
        vertices = len(checked.result.facts.vertices[0])
        rows.append([k, vertices, seconds(solved.seconds), seconds(checked.seconds)])
    return Table("Every optimum of Numfield", ["K", "Vertices", "Solve", "Check"], rows)


def tables():
    return [all_equilibria(), one_equilibrium(), opposed(), numfield()]


if __name__ == "__main__":
    print("\n\n".join(table.markdown() for table in tables()))
