"""Symmetric games of any number of players, in one table for all.

Lemma. The other players matter only as a multiset, whose chance is the sum of those of its orders.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from operator import mul

from ...core.game import fingerprint
from ...core.numerals import Vector, as_integers
from ...core.shapes import Json, read_integer, read_object
from ...core.work import limit_work
from ...lemmas.action_values import ActionValues, Polynomials
from .strategic import MAX_PLAYERS, Simultaneous, Strategic, read_names, read_payoffs, require_size


class Symmetric(Simultaneous):
    """A table for each of one's own strategies, with an entry for each multiset of the others'."""

    family = "symmetric"
    is_symmetric = True

    def describe(self) -> str:
        return f"the symmetric game of {len(self.shape)} players {self.name}"

    @cached_property
    def _opponent_profiles(self) -> list[tuple[int, ...]]:
        return list(combinations_with_replacement(range(self.shape[0]), len(self.shape) - 1))

    @cached_property
    def _rows(self) -> list[list[int]]:
        entries, length = self.tables[0][0], len(self._opponent_profiles)
        return [entries[start : start + length] for start in range(0, len(entries), length)]

    @cached_property
    def action_values(self) -> ActionValues:
        """Of one strategy that all play. A multiset counts once for each of its orders."""
        orders = [
            factorial(len(opponents)) // prod(map(factorial, map(opponents.count, set(opponents))))
            for opponents in self._opponent_profiles
        ]
        rows = [list(map(mul, row, orders)) for row in self._rows]
        table = Polynomials(self._opponent_profiles, rows, self.tables[0][1])
        return ActionValues(self.shape[:1], [table], [0] * len(self.shape))

    @cached_property
    def in_full(self) -> Strategic:
        require_size(len(self.shape) * prod(self.shape))
        columns = dict(zip(self._opponent_profiles, zip(*self._rows, strict=True), strict=True))
        cells = list(product(*map(range, self.shape)))
        tables = tuple(
            ([columns[tuple(sorted(c[:k] + c[k + 1 :]))][c[k]] for c in cells], self.tables[0][1])
            for k in range(len(self.shape))
        )
        return Strategic(self.shape, tables, self.labels, self.names, self.name)

    def lines(self, player: int) -> tuple[Sequence[Sequence[int]], int]:
        return self._rows, self.tables[0][1]

    def move_payoffs(self, player: int, profile: Sequence[Vector]) -> Vector:
        chances, denominator = Counter({tuple[int, ...](): 1}), self.tables[0][1]
        for strategy in (*profile[:player], *profile[player + 1 :]):
            weights, scale = as_integers(strategy)
            limit_work(100 * len(profile) * len(chances) * len(weights), denominator, scale)
            before, chances, denominator = chances, Counter(), denominator * scale
            for (opponents, chance), (move, weight) in product(before.items(), enumerate(weights)):
                if weight:
                    chances[tuple(sorted((*opponents, move)))] += chance * weight
        terms = [chances[opponents] for opponents in self._opponent_profiles]
        return tuple(Fraction(sum(map(mul, row, terms)), denominator) for row in self._rows)


def read_symmetric(node: Json) -> Symmetric:
    """One table for all: a payoff for each move and each multiset of the others' moves."""
    read_object(node, "game", "kind players strategies payoffs", "labels")
    players = read_integer(node["players"], "game.players", 2, MAX_PLAYERS)
    size = read_integer(node["strategies"], "game.strategies", 1)
    length = size * comb(size + players - 2, players - 1)
    require_size(length)
    table = read_payoffs(node["payoffs"], "game.payoffs", length)
    labels = read_names(node.get("labels"), "game.labels", size) or None
    name = f"with fingerprint {fingerprint([players, size, node['payoffs']])}"
    return Symmetric((size,) * players, (table,), (labels,) * players, (), name)


def read_lowest_bid(node: Json) -> Symmetric:
    """A bid wins 1 if nobody else makes it, and nobody is alone on a lower one."""
    read_object(node, "game", "kind players")
    n = read_integer(node["players"], "game.players", 2, MAX_PLAYERS)
    require_size(n * comb(2 * n - 2, n - 1))
    opponent_profiles = list(combinations_with_replacement(range(n), n - 1))
    lone = [
        next((bid for bid in opponents if opponents.count(bid) == 1), n)
        for opponents in opponent_profiles
    ]
    pairs = list(zip(opponent_profiles, lone, strict=True))
    wins = [int(bid < low and bid not in opponents) for bid in range(n) for opponents, low in pairs]
    name = f"who bid 1 to {n}, where the lowest unique bid wins 1"
    return Symmetric((n,) * n, ((wins, 1),), (None,) * n, (), name)
