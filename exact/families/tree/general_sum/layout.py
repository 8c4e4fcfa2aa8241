"""A tree's nodes with their children, information sets and subgames, for the solvers."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, Move

Action = tuple[Move, int]


class Layout:
    """Nodes are positions in preorder. An information set is known by its `Move`."""

    def __init__(self, game: GameTree) -> None:
        self.game, self.nodes = game, list(game.nodes)
        self.members: dict[Move, list[int]] = {}
        for n, node in enumerate(self.nodes):
            if isinstance(node, Move):
                self.members.setdefault(node, []).append(n)
        self.children: list[list[int]] = [[] for _ in self.nodes]
        self.stop = [0] * len(self.nodes)  # just past each node's subtree
        self.starts_subgame = [False] * len(self.nodes)
        done: list[tuple[int, int]] = []  # subtrees, each with how many of its links lead outside
        links = self._open_links()
        for n in reversed(range(len(self.nodes))):
            below = [done.pop() for _ in range(game.width(self.nodes[n]))]
            self.children[n] = [child for child, _ in below]
            self.stop[n] = self.stop[below[-1][0]] if below else n + 1
            done.append((n, links[n] + sum(count for _, count in below)))
            self.starts_subgame[n] = not done[-1][1]

    def _open_links(self) -> list[int]:
        """Neighbours in a set are linked: 1 at each of the two, and -2 where their paths part."""
        links, latest = [0] * len(self.nodes), dict[Move, int]()
        path: list[int] = []
        pending = [0]  # depths
        for n, node in enumerate(self.nodes):
            path[pending.pop() :] = [n]
            pending += [len(path)] * self.game.width(node)
            if isinstance(node, Move):
                if node in latest:
                    links[n] += 1
                    links[latest[node]] += 1
                    links[path[bisect_right(path, latest[node]) - 1]] -= 2
                latest[node] = n
        return links

    @cached_property
    def _parents(self) -> dict[int, tuple[int, int]]:
        return {c: (n, k) for n, below in enumerate(self.children) for k, c in enumerate(below)}

    def history(self, n: int, whole: bool = False) -> tuple[int, Fraction, list[Action]]:
        """Where the node's smallest subgame starts, or the whole game; and since then, chance's
        share and the players' moves.
        """
        share, actions = Fraction(1), []
        while n and (whole or not self.starts_subgame[n]):
            n, k = self._parents[n]
            node = self.nodes[n]
            if isinstance(node, Draw):
                share *= node.chances[k]
            elif isinstance(node, Move):
                actions.append((node, k))
        return n, share, actions

    def values(
        self, profile: Sequence[Sequence[Sequence[Fraction]]], player: int
    ) -> list[Fraction]:
        """The player's expected payoff from each node on."""
        values = [Fraction(0)] * len(self.nodes)
        for n, node in reversed(list(enumerate(self.nodes))):
            if isinstance(node, End):
                values[n] = Fraction(node.payoffs[player])
            else:
                mix = node.chances if isinstance(node, Draw) else profile[node.player][node.place]
                below = zip(mix, self.children[n], strict=True)
                values[n] = sum((p * values[child] for p, child in below if p), Fraction(0))
        return values
