"""General-sum trees beside pygambit's rational `lcp_solve`, and the cost of a sequential proof."""

import json
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from random import Random

import exact
from exact import GameTree
from exact.families.tree.nodes import End, FlatTree
from tests.benchmarks.measure import Table, ratio, run, seconds
from tests.general_trees import signalling

PATIENCE = 20  # seconds for pygambit; once it runs out, the larger games of that kind are skipped
PEER = """
import sys, time, pygambit
game = pygambit.read_efg(sys.argv[1])
start = time.process_time()
found = pygambit.nash.lcp_solve(game, rational=True, use_strategic=False)
print([time.process_time() - start, len(found.equilibria)])
"""


def seeded_signalling(size):
    return signalling(size, Random(size))


def raked_leduc(ranks):
    """The house takes a tenth of the winner's gain."""
    game = exact.load(f"leduc:{ranks}")
    nodes = [
        End(tuple(min(x, x * Fraction(9, 10)) for x in node.payoffs))
        if isinstance(node, End)
        else node
        for node in game.nodes
    ]
    return GameTree(FlatTree(nodes, list(map(list, game.sets))))


def cpu_seconds(game, concept="nash"):
    start = time.process_time()
    exact.solve(game, concept=concept)
    return time.process_time() - start


def beside_pygambit(kind, build, sizes, folder):
    is_worth_trying = True
    for size in sizes:
        game, path = build(size), Path(folder, "game.efg")
        ours, theirs = cpu_seconds(game), ("not run", "")
        exact.export(game, path)
        if is_worth_trying and (peer := run([sys.executable, "-c", PEER, path], PATIENCE)):
            spent, found = json.loads(peer.output)
            theirs = seconds(spent) + ", none found" * (not found), ratio(spent / ours)
        elif is_worth_trying:
            theirs, is_worth_trying = (f"stopped at {PATIENCE} s", ""), False
        actions = sum(own.size - 1 for own in game.sequences)
        yield [f"{kind}, {size}", f"{len(game.nodes):,}", actions, seconds(ours), *theirs]


def tables():
    for name in ("kuhn", "leduc"):  # so that no row pays for imports
        exact.solve(name, concept="sequential")
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            *beside_pygambit("Signalling", seeded_signalling, (3, 5, 8, 12, 16), folder),
            *beside_pygambit("Raked Leduc", raked_leduc, (2, 3), folder),
        ]
    yield Table(
        "General-sum trees",
        ["Game", "Nodes", "Actions", "`exact.solve`", "pygambit, rational", "Ratio"],
        rows,
        "CPU time. Ours finds a quasi-perfect equilibrium and checks it; pygambit's `lcp_solve` "
        "finds a Nash equilibrium. A signalling game has that many types, messages and answers.",
    )
    plain, refined = (
        min(cpu_seconds(exact.load("leduc"), concept) for _ in range(2))
        for concept in ("nash", "sequential")
    )
    yield Table(
        "A sequential equilibrium of Leduc poker",
        ["Nash", "Sequential", "Ratio"],
        [[seconds(plain), seconds(refined), ratio(refined / plain)]],
        "CPU time of `exact.solve`, with the check.",
    )
