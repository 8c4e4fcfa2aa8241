"""Linear independence of integer vectors.

Lemma. Elimination with invertible pivots shows a minor that is not 0 modulo a number, so not 0.
"""

from collections.abc import Callable, Sequence
from math import gcd

from ..core.work import limit_work


def independent(
    entry: Callable[[int, int], int], rows: Sequence[int], columns: Sequence[int], modulus: int
) -> bool:
    """Are these rows of a matrix, cut down to these columns, shown to be independent?"""
    limit_work(100 * len(rows) ** 2 * len(columns))
    pending = [[entry(i, j) % modulus for j in columns] for i in rows]
    while pending:
        line = pending.pop()
        k = next((k for k, pivot in enumerate(line) if gcd(pivot, modulus) == 1), None)
        if k is None:
            return False
        inverse = pow(line.pop(k), -1, modulus)
        for row in pending:
            factor = row.pop(k) * inverse % modulus
            row[:] = [(a - factor * b) % modulus for a, b in zip(row, line, strict=True)]
    return True
