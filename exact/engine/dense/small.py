"""Very small matrix games, where a call to NumPy would cost more than the whole solution."""

from collections.abc import Callable, Sequence
from operator import floordiv
from typing import Any, NamedTuple

Entry = Any  # an integer, Python's or FLINT's; or with another `divide`, any exact real number


class Saddle(NamedTuple):
    """The value and both strategies' weights, all over `total`."""

    value: Entry
    row: list[Entry]
    column: list[Entry]
    total: Entry


def solve_small(
    rows: Sequence[Sequence[Entry]], divide: Callable[[Entry, Entry], Entry] = floordiv
) -> Saddle:
    """By the simplex method with Bland's rule, and pivots that divide without a remainder."""
    m, n = len(rows), len(rows[0])
    shift = min(map(min, rows)) - 1
    one = shift * 0 + 1
    table = [[*(entry - shift for entry in row), one] for row in rows] + [
        [one * -1] * n + [one * 0]
    ]
    basic, free, last = list(range(n, n + m)), list(range(n)), one
    while entering := [j for j in range(n) if table[m][j] < 0]:
        c = min(entering, key=free.__getitem__)
        r, *others = sorted((i for i in range(m) if table[i][c] > 0), key=basic.__getitem__)
        for i in others:
            if table[i][n] * table[r][c] < table[r][n] * table[i][c]:
                r = i
        line, pivot = table[r], table[r][c]
        for i, row in enumerate(table):
            if i != r:
                factor = row[c]
                row[:] = [
                    divide(a * pivot - factor * b, last) for a, b in zip(row, line, strict=True)
                ]
                row[c] = factor * -1
        line[c], last, basic[r], free[c] = last, pivot, free[c], basic[r]
    weights = [one * 0] * (n + m)
    for i, variable in enumerate(basic):
        if variable < n:
            weights[variable] = table[i][n]
    for j, variable in enumerate(free):
        if variable >= n:
            weights[variable] = table[m][j]
    total = table[m][n]
    return Saddle(last + shift * total, weights[n:], weights[:n], total)
