"""What lies above each node of a flat tree, found with arrays of a few bytes a node."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul
from typing import cast

import numpy as np
from numpy.typing import NDArray

from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.check.core.work import limit_work
from exact.families.tree.nodes import Draw, End, Move, Node

Indices = NDArray[np.int32]
Mask = NDArray[np.bool_]

_CHANCE, _NOBODY = -1, -2
_ENDS_AT_ONCE = 2**16


class Layout:
    """Equal nodes are one object, so Python sees only the distinct `kinds` and NumPy the rest."""

    def __init__(
        self, nodes: Sequence[Node], width: Callable[[Node], int], actions: list[list[range]]
    ) -> None:
        first, self.codes = _distinct(np.fromiter(map(id, nodes), np.uint64, len(nodes)))
        self.kinds = [nodes[index] for index in first.tolist()]
        self._parent, self._branch = _parents(self._each(width))
        self._mover = self._each(
            lambda n: n.player if type(n) is Move else _CHANCE if type(n) is Draw else _NOBODY
        )
        self.ends = np.flatnonzero(self._mover == _NOBODY).astype(np.int32)
        self.moves = int(np.count_nonzero(self._mover >= 0))
        start = self._each(lambda n: actions[n.player][n.place].start if type(n) is Move else 0)
        taken = start[self._parent] + self._branch
        taken[0] = 0
        places = self._each(lambda node: node.place if type(node) is Move else 0)
        self.last: list[Indices] = []  # by player, the last action before each end
        self.recall = []
        for player in range(len(actions)):
            last, is_own = taken[self._latest(player)], self._mover == player
            self.last.append(last[self.ends])
            self.recall.append(_recall(places[is_own], last[is_own]))
        self._weighted_payoffs: dict[int, tuple[list[Rational], Indices]] = {}

    def _each(self, number: Callable[[Node], int]) -> Indices:
        return np.fromiter(map(number, self.kinds), np.int32, len(self.kinds))[self.codes]

    def chance_nodes(self) -> Iterator[tuple[int, int]]:
        """The position of each, and its place among `kinds`."""
        positions = np.flatnonzero(self._mover == _CHANCE)
        return zip(positions.tolist(), self.codes[positions].tolist(), strict=True)

    def _latest(self, mover: int) -> Indices:
        """For each node, where the mover's latest move on the way to it led; or else the root."""
        is_moved = self._mover[self._parent] == mover
        latest = np.where(is_moved, np.arange(len(is_moved), dtype=np.int32), self._parent)
        while not np.array_equal(latest, further := latest[latest]):
            latest = further
        return latest

    @cached_property
    def shares(self) -> tuple[list[Fraction], Indices]:
        """Chance's shares in reaching nodes, and which of them each node has."""
        latest, draws = self._latest(_CHANCE), np.flatnonzero(self._mover == _CHANCE)
        shares, start = [Fraction(1)], np.zeros(len(latest), np.int32)
        known: dict[tuple[int, int], int] = {}  # where the shares of a draw's children start
        for node, code, above in zip(draws, self.codes[draws].tolist(), latest[draws], strict=True):
            share = int(start[self._parent[above]] + self._branch[above]) if above else 0
            if (share, code) not in known and isinstance(draw := self.kinds[code], Draw):
                known[share, code], reach = len(shares), shares[share]
                limit_work(100 * len(latest), reach.denominator, reach.denominator)
                shares += [reach * chance for chance in draw.chances]
            start[node] = known[share, code]
        own = start[self._parent] + self._branch
        own[0] = 0
        return shares, own[latest]

    def weighted_payoffs(self, player: int) -> tuple[list[Rational], Indices]:
        """The player's payoffs weighted by chance, and which of them each end has."""
        if player not in self._weighted_payoffs:
            shares, which = self.shares
            which, codes = which[self.ends], self.codes[self.ends]
            first, weighted_payoff = _distinct(which.astype(np.int64) * len(self.kinds) + codes)
            pairs = zip(which[first].data, codes[first].data, strict=True)
            amounts = [shares[k] * cast(End, self.kinds[code]).payoffs[player] for k, code in pairs]
            self._weighted_payoffs[player] = list[Rational](amounts), weighted_payoff
        return self._weighted_payoffs[player]

    def action_payoffs(
        self, mover: int, payee: int, others: Mapping[int, Sequence[Rational]], size: int
    ) -> tuple[list[int], int]:
        """For each of the mover's sequences, the payee's payoff at the ends where it is the last.

        Ends are weighted by chance and the others' plans, over a common denominator.
        """
        amounts, which = self.weighted_payoffs(payee)
        factors = [(amounts, which), *((plan, self.last[k]) for k, plan in others.items())]
        columns, denominator, is_live = [], 1, np.ones(len(which), np.bool_)
        for numbers, picks in factors:
            integers, scale = as_integers(numbers)
            column = np.array(integers, object)
            columns.append((column, picks))
            is_live &= column.astype(np.bool_)[picks]
            denominator *= scale
        totals, live = np.zeros(size, object), np.flatnonzero(is_live)
        for part in np.array_split(live, 1 + len(live) // _ENDS_AT_ONCE):
            weights = reduce(mul, (column[picks[part]] for column, picks in columns))
            np.add.at(totals, self.last[mover][part], weights)
        return totals.tolist(), denominator


def _recall(places: Indices, last: Indices) -> tuple[list[int], int | None]:
    """From a player's nodes: the last action before each set, and a set whose nodes disagree."""
    before = last[np.unique(places, return_index=True)[1]]
    forgetful = places[before[places] != last]
    return before.tolist(), int(forgetful[0]) if len(forgetful) else None


def _distinct(keys: NDArray[np.uint64] | NDArray[np.int64]) -> tuple[Indices, Indices]:
    """Where each distinct key first appears, and which of them each key is."""
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return first.astype(np.int32), which.astype(np.int32)


def _parents(widths: Indices) -> tuple[Indices, Indices]:
    """Each node's parent, and which of its children it is. The root is its own parent.

    In preorder each node pops a slot off a stack, and pushes one for each child. At any one height
    pushes and pops alternate, so stable sorts by height pair them off.
    """
    size = len(widths)
    pushed = np.cumsum(widths, dtype=np.int32)
    top = pushed - np.arange(size, dtype=np.int32) - 1  # after each node, and so before the next
    source = np.repeat(np.arange(size, dtype=np.int32), widths)
    place = np.arange(size - 1, dtype=np.int32) - (pushed - widths)[source]
    short = np.min_scalar_type(int(top.max(initial=0)))  # short keys are sorted by radix
    pushes = np.argsort((top[source] - place).astype(short), kind="stable")
    pops = np.argsort(top[:-1].astype(short), kind="stable") + 1
    parent, branch = np.zeros((2, size), np.int32)
    parent[pops], branch[pops] = source[pushes], place[pushes]
    return parent, branch
