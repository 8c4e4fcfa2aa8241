"""Tables shaped like users', exactly and to nine digits, beside HiGHS's fastest method in floats.

`python -m tests.benchmarks.shapes ratings duel` times only the tables named.
"""

import sys
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import exact
from exact.base.rationals import text
from tests.benchmarks import peers
from tests.benchmarks.decimals import win_rates
from tests.benchmarks.measure import Table, seconds, timed

DIGITS = 9


def ratings(random, size):
    """Win rates of agents with a rating each, and three cyclic strengths."""
    rating = random.normal(scale=0.3, size=size)
    attack, defence = random.normal(size=(2, size, 3))
    lead = rating[:, None] - rating + attack @ defence.T - defence @ attack.T
    return 1 / (1 + np.exp(-lead))


def sparse(random, size):
    shape = size, size
    return random.integers(-100, 101, shape) * (random.random(shape) < 0.02)


def silent_duel(_, size):
    """Each fires once, unheard, at a time that is also the chance of a hit."""
    row, column = np.ogrid[1 : size + 1, 1 : size + 1]
    return (size * (row - column) + np.sign(column - row) * row * column) / size**2


class Shape(NamedTuple):
    title: str
    make: Any
    solves_exactly: bool = True


SHAPES = {
    "ratings": Shape("Ratings, 888×888", partial(ratings, size=888)),
    "wide": Shape("Doubles, 50×20,000", lambda random: random.normal(size=(50, 20_000))),
    "sparse": Shape("2% filled, 800×800", partial(sparse, size=800)),
    "duel": Shape("Silent duel, 400×400", partial(silent_duel, size=400)),
    "whole": Shape("Whole numbers, 1,000×1,000", lambda r: r.integers(-1000, 1001, (1000, 1000))),
    "doubles": Shape("Doubles, 1,000×1,000", lambda random: random.normal(size=(1000, 1000))),
    "rates": Shape("Win rates, 1,000×1,000", partial(win_rates, shape=(1000, 1000)), False),
}


def against_highs(shape):
    payoffs = shape.make(np.random.default_rng(1))
    bounds = timed(lambda: exact.solve(payoffs, digits=DIGITS).value)
    method, floats = peers.fastest_highs(payoffs, bounds.result.low)
    row = [shape.title, f"{seconds(floats)}, {method}"]
    row += [seconds(bounds.seconds), f"{bounds.seconds / floats:.2f}×"]
    if not shape.solves_exactly:
        return [*row, "not run", "", ""]
    value, elapsed = timed(lambda: exact.solve(payoffs).value)
    if not bounds.result.low <= Fraction(value) <= bounds.result.high:
        raise RuntimeError("the bounds miss the value")
    return [*row, seconds(elapsed), f"{elapsed / floats:.2f}×", f"{len(text(value.denominator)):,}"]


def tables(names=SHAPES):
    exact.solve(ratings(np.random.default_rng(0), 400), digits=DIGITS)  # the imports
    header = ["Table", "HiGHS", f"{DIGITS} digits", "÷ HiGHS", "Exact", "÷ HiGHS", "Digits"]
    yield Table("Against floating point", header, [against_highs(SHAPES[name]) for name in names])


if __name__ == "__main__":
    print(next(tables(sys.argv[1:] or SHAPES)).markdown())
