"""The search game. `python -m tests.benchmarks.search 2000` times the sizes given instead."""

import sys

import exact
from exact.base.rationals import decimal_text, text
from tests.benchmarks.measure import Table, seconds, split_solve


def tables(sizes=(10, 100, 200, 256, 400, 512, 700, 1000)):
    exact.solve("search:5")  # the imports
    rows = []
    for n in sizes:
        value, solving, checking = split_solve(f"search:{n}")
        times = seconds(solving), seconds(checking), f"{checking / solving:.2f}×"
        rows.append([f"{n:,}", decimal_text(value), len(text(value.denominator)), *times])
    header = ["N", "Value", "Digits", "Solve", "Check", "Check ÷ solve"]
    yield Table("The search game: solving and checking", header, rows)


if __name__ == "__main__":
    print(next(tables(*[list(map(int, sys.argv[1:]))] if sys.argv[1:] else [])).markdown())
