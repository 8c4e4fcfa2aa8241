"""The search game. `python -m tests.benchmarks.search 2000` times the sizes given instead."""

import json
import sys

from exact.base.rationals import decimal_text, to_rational
from exact.families.search.game import SearchGame
from tests.benchmarks.measure import (
    EXACT,
    Table,
    megabytes,
    ratio,
    run,
    seconds,
    solve_and_check,
    timed,
    verdict,
)

BARE_IMPORT = [sys.executable, "-c", "import cvxopt, flint, highspy, numpy"]
TARGETS = {100: 4, 256: 50}  # times the bare import


def whole_processes(sizes):
    bare = timed(lambda: run(BARE_IMPORT)).seconds
    rows = []
    for n in sizes:
        process, elapsed = timed(lambda n=n: run([*EXACT, "solve", f"search:{n}", "--json"]), 3)
        if process is None:
            rows.append([f"{n:,}", "", "over ten minutes", "", "", ""])
            continue
        value = decimal_text(to_rational(json.loads(process.output)["value"]))
        target = f"{TARGETS[n]}×: {verdict(elapsed <= TARGETS[n] * bare)}" if n in TARGETS else ""
        costs = seconds(elapsed), megabytes(process.peak_bytes), ratio(elapsed / bare)
        rows.append([f"{n:,}", value, *costs, target])
    return Table(
        "The search game: `exact solve search:N`, with its check",
        ["N", "Value", "Time", "Memory", "Against a bare import", "Target"],
        rows,
        f"Importing NumPy, FLINT, HiGHS and cvxopt takes {seconds(bare)}.",
    )


def solving_and_checking(sizes):
    rows = []
    for n in sizes:
        solving, checking = solve_and_check(SearchGame(n))
        digits = len(str(checking.result.value.denominator))
        times = seconds(solving.seconds), seconds(checking.seconds)
        rows.append([f"{n:,}", digits, *times, ratio(checking.seconds / solving.seconds)])
    return Table(
        "The search game: solving and checking",
        ["N", "Digits in the value's denominator", "Solve", "Check", "Check against solve"],
        rows,
        "The checker runs the plain cubic recurrence, so at large sizes it is the slower half.",
    )


def tables():
    yield whole_processes([100, 256, 512, 1000])
    yield solving_and_checking([100, 127, 200, 256, 400, 512, 1000])


if __name__ == "__main__":
    for table in [whole_processes(map(int, sys.argv[1:]))] if sys.argv[1:] else tables():
        print(table.markdown(), end="\n\n")
