"""Audits of many claims on one game, and of one first guess in a large search game."""

import random
import tempfile
from functools import partial
from pathlib import Path

import exact
from tests.benchmarks.measure import ROUNDS, Table, seconds, timed

GAME, CLAIMS = "numfield:3", 1000


def claims(rng, optimum):
    def mix(spell):
        return ",".join(f"#{move}={spell(p)}" for move, p in enumerate(optimum, 1) if p)

    def rounded():
        places = rng.randint(2, 8)
        return mix(lambda p: f"{float(p):.{places}f}")

    def wrong():
        share = rng.randint(1, 99)
        return f"#{rng.randint(1, 3)}={share}/100,#{rng.randint(4, 9)}={100 - share}/100"

    def pair():
        return f'row = "#{rng.randint(1, 99)}"\ncolumn = "#{rng.randint(1, 99)}"'

    return {
        "Values": lambda: f"value = {rng.random():.3f}",
        "Payoffs": lambda: f'kind = "payoff"\n{pair()}\nvalue = 0',
        "Optimal strategies, in fractions": lambda: f'row = "{mix(str)}"',
        "Optimal strategies, rounded": lambda: f'row = "{rounded()}"',
        "Wrong strategies, each with its nearest optimum": lambda: f'row = "{wrong()}"',
    }


def row(name, claim):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "many.claims.toml")
        lines = (f"[[claim]]\n{claim()}\n" for _ in range(CLAIMS))
        path.write_text(f'game = "{GAME}"\n{"".join(lines)}')
        return [
            f"{name}: {CLAIMS:,}",
            seconds(timed(partial(exact.audit, path), 60, ROUNDS).seconds),
        ]


def tables():
    kinds = claims(random.Random(0), exact.solve(GAME).row)
    guess = timed(partial(exact.audit, "search:100", column="50"))
    yield Table(
        "Audits",
        ["Claims", "Time"],
        [
            *map(row, kinds, kinds.values()),
            ["The first guess 50 in search:100", seconds(guess.seconds)],
        ],
        f"All but the last are on {GAME}, a 100×100 table, and include solving it and every check.",
    )
