"""Evolutionary stability in a symmetric game, where x earns xAy against y.

x is stable if every other y earns less against x than x does; or earns as much, and less against
itself than x does (Maynard Smith and Price, 1973).

Lemma (Haigh, 1975; Bomze, 1992). Let x be a best reply to itself. For a best reply y, the second
condition says that z = y - x has zAz < 0. Such z are the directions that sum to 0, and are free on
the support of x, at least 0 on the other best replies (the ties), and 0 elsewhere. So the loss
-zAz is positive definite on the support. Minimise it over those free coordinates; what remains must
be positive wherever the ties are at least 0 and not all 0.

If it is not, take a failure with the fewest ties, fix its last tie at 1, and minimise over the
others. They stay positive, since no failure has fewer. So the loss is positive definite on those
others, or a flat line would lead to a failure with fewer, and elimination finds the minimum.
"""

from collections.abc import Sequence
from operator import mul

from ..core.numerals import Vector, as_integers
from ..core.work import spend_steps

Rows = list[list[int]]
Payoffs = Sequence[Sequence[int]]


def _loss(table: Payoffs, moves: Sequence[int]) -> Rows:
    """Twice the loss, on the directions from the first of the moves to each of the others."""
    base, *others = moves
    spend_steps(len(moves) ** 2)
    with_base = {i: table[i][base] + table[base][i] - table[base][base] for i in others}
    return [
        [with_base[i] + with_base[j] - table[i][j] - table[j][i] for j in others] for i in others
    ]


def _eliminate(rows: Rows, divisor: int) -> Rows:
    """Minimise over the first coordinate. The previous pivot divides exactly (Bareiss)."""
    (pivot, *head), *others = rows
    spend_steps(len(rows) * len(head) * (1 + pivot.bit_length() // 512) ** 2)
    return [
        [(pivot * a - leading * b) // divisor for a, b in zip(rest, head, strict=True)]
        for leading, *rest in others
    ]


def _has_positive_pivots(rows: Rows, divisor: int) -> bool:
    while rows and rows[0][0] > 0:
        rows, divisor = _eliminate(rows, divisor), rows[0][0]
    return not rows


def is_definite(table: Payoffs, moves: Sequence[int]) -> bool:
    """Is zAz < 0 for every z on these moves that sums to 0, and is not 0?"""
    return _has_positive_pivots(_loss(table, moves), 1)


def _is_copositive(rows: Rows, divisor: int) -> bool:
    """Is the form positive wherever its coordinates are at least 0, and not all 0?"""
    # Each row is followed by the coordinates of the direction that it stands for.
    units = [[divisor * (i == j) for j in range(len(rows))] for i in range(len(rows))]
    pending = [([row + unit for row, unit in zip(rows, units, strict=True)], divisor)]
    while pending:
        rows, divisor = pending.pop()
        size = len(rows)
        is_positive = all(row[k] > 0 and min(row[:size]) >= 0 for k, row in enumerate(rows))
        if is_positive or _has_positive_pivots(rows, divisor):
            continue
        for k, row in enumerate(rows):
            if row[k] > 0:
                pending.append((_eliminate([later[k:] for later in rows[k:]], divisor), row[k]))
            elif min(row[size:]) >= 0:
                return False
    return True


def is_stable(table: Payoffs, strategy: Vector) -> bool:
    """Is the strategy evolutionarily stable, by the lemma?"""
    weights, total = as_integers(strategy)
    spend_steps(len(table) ** 2 // 8, total.bit_length())
    payoffs = [sum(map(mul, row, weights)) for row in table]
    best = max(payoffs)
    support = [move for move, weight in enumerate(weights) if weight]
    ties = [move for move, weight in enumerate(weights) if not weight and payoffs[move] == best]
    if any(payoffs[move] < best for move in support):
        return False
    rows, divisor = _loss(table, support + ties), 1
    for _ in support[1:]:
        if rows[0][0] <= 0:
            return False
        rows, divisor = _eliminate(rows, divisor), rows[0][0]
    return _is_copositive(rows, divisor)
