"""A tree node by node, for the claims that speak of subgames and beliefs.

A subgame is a node with all that follows it, where no information set lies partly inside.

Lemma. In preorder a subtree is a run of nodes. So a node starts a subgame exactly when each set
that has a node in its run has its first and its last node there.
"""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from ...core.game import SIDES
from ...core.numerals import Vector, read_rational
from ...core.work import limit_work
from .game import Behaviour, Tree

Place = tuple[int, int]  # a player, and one of that player's information sets
Profile = Sequence[Behaviour]
_STEPS_SHOWN = 8


class Nodes:
    """Nodes are their positions in `game.nodes`, which `read_tree` has checked."""

    def __init__(self, game: Tree) -> None:
        self.game, self.size = game, len(game.nodes)
        self.place: dict[int, Place] = {}  # of each player's node
        self.chances: dict[int, Vector] = {}  # at each chance node
        self.payoffs: dict[int, Vector] = {}  # at each end
        self.members: dict[Place, list[int]] = {}  # in the order of their first nodes
        self.names = [list(player.sets.items()) for player in game.players]
        for n, (kind, content) in enumerate(game.nodes):
            if kind == "end":
                self.payoffs[n] = game.payoffs[len(self.payoffs)]
            elif kind == "chance":
                self.chances[n] = tuple(read_rational(share, "a chance") for share in content)
            else:
                self.place[n] = SIDES.index(kind) if kind in SIDES else kind, content
                self.members.setdefault(self.place[n], []).append(n)
        self.children: list[list[int]] = [[] for _ in game.nodes]
        self.stop = list(range(1, self.size + 1))  # where each node's run ends
        self.parent = [(0, 0)] * self.size  # the node above, and which of its moves leads here
        self.top = [0] * self.size  # where the smallest subgame that holds each node starts
        self._link()

    def _link(self) -> None:
        first, last = list(range(self.size)), list(range(self.size))  # of the sets in each run
        for n in reversed(range(self.size)):
            if n in self.place:
                members = self.members[self.place[n]]
                first[n], last[n] = members[0], members[-1]
            for move in range(len(self.actions(n) or self.chances.get(n, ()))):
                child = self.stop[n]
                self.children[n].append(child)
                self.parent[child], self.stop[n] = (n, move), self.stop[child]
                first[n], last[n] = min(first[n], first[child]), max(last[n], last[child])
        for n in range(self.size):
            is_subgame = first[n] == n and last[n] < self.stop[n]
            self.top[n] = n if is_subgame else self.top[self.parent[n][0]]

    def actions(self, n: int) -> tuple[str, ...]:
        """Their names at a player's node. Other nodes have none."""
        return self.names[self.place[n][0]][self.place[n][1]][1] if n in self.place else ()

    def mix(self, n: int, profile: Profile) -> Vector:
        """The probability of each move at a node that is no end."""
        return self.chances.get(n) or profile[self.place[n][0]][self.place[n][1]]

    def values(self, profile: Profile, player: int) -> list[Fraction]:
        """The player's expected payoff from each node on."""
        values = [Fraction(0)] * self.size
        for n in reversed(range(self.size)):
            if n in self.payoffs:
                values[n] = self.payoffs[n][player]
            else:
                below = zip(self.mix(n, profile), self.children[n], strict=True)
                values[n] = self.bounded(sum((p * values[c] for p, c in below if p), Fraction(0)))
        return values

    def action_values(
        self, place: Place, weights: Vector, values: Sequence[Fraction]
    ) -> list[Fraction]:
        """For each action of a set, the weighted sum of the values that it leads to."""
        by_action = zip(*(self.children[n] for n in self.members[place]), strict=True)
        return [sum(map(mul, weights, (values[c] for c in to)), Fraction(0)) for to in by_action]

    def bounded(self, number: Fraction) -> Fraction:
        """One of the numbers that grow longer with the depth of the tree."""
        limit_work(100 * self.size, number.numerator, number.denominator)
        return number

    def path(self, n: int) -> list[str]:
        """The moves that lead to a node."""
        moves = []
        while n:
            n, move = self.parent[n]
            names = self.actions(n) or self.game.chance_names.get(n)
            moves.append(names[move] if names else f"chance #{move + 1}")
        return moves[::-1]

    def subgame_name(self, n: int) -> str:
        """The subgame that starts at a node, by the last moves that lead to it."""
        moves = self.path(n)
        last = list(map(repr, moves[-_STEPS_SHOWN:]))  # many chance nodes may share a long name
        shown = ", ".join((["..."] if len(moves) > _STEPS_SHOWN else []) + last)
        return f"the subgame after {shown}" if n else "the whole game"

    def set_name(self, place: Place) -> str:
        """An information set, for a reader."""
        return (
            f"{self.game.title(place[0])}'s information set {self.names[place[0]][place[1]][0]!r}"
        )
