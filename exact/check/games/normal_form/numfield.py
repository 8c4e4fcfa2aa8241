"""Numfield's table, from its rules."""

from ...core.shapes import Json, read_integer, read_object
from .matrix import Matrix
from .table import Table


def read_numfield(node: Json) -> Matrix:
    """The 100×100 table for this K."""
    k = read_integer(read_object(node, "game", "kind k")["k"], "game.k", 0)

    def profit(bid: int, other: int) -> int:
        """Receipt less bid. A pass is the bid 0."""
        if bid in (0, other):
            return 0
        if other == 0:
            return k
        return (2 if bid > other else 1) * (bid + other + k) // 3 - bid

    rows = [tuple(profit(i, j) - profit(j, i) for j in range(100)) for i in range(100)]
    names = ("pass", *map(str, range(1, 100)))
    table = Table(rows, 1, max(map(max, rows)), "")
    return Matrix(table, (names, names), 0, k)
