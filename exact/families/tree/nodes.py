"""A game tree stored flat, in preorder, so that no depth meets the recursion limit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from exact.base.errors import Undecided
from exact.base.rationals import Rational
from exact.base.symbols import Unread

MAX_NODES = 10_000_000


class InformationSet(NamedTuple):
    """The name and the actions that its nodes share."""

    name: str
    actions: tuple[str, ...]


class Move(NamedTuple):
    """A player's node."""

    player: int
    place: int  # of the information set, among the player's


class Draw(NamedTuple):
    """A chance node, with its moves' names and probabilities."""

    names: tuple[str, ...]
    chances: tuple[Fraction, ...]


class End(NamedTuple):
    """A terminal node."""

    payoffs: tuple[Rational, ...]  # by player


Node = Move | Draw | End


@dataclass
class FlatTree:
    """Equal nodes are one object, so that a node costs little more than a pointer."""

    nodes: list[Node]
    sets: list[list[InformationSet]]  # by player, in the order in which they first appear
    _known: dict[Node, Node] = field(default_factory=dict)

    def add(self, node: Node) -> None:
        """The next node in preorder."""
        if len(self.nodes) == MAX_NODES:
            limit_nodes(MAX_NODES + 1)
        self.nodes.append(self._known.setdefault(node, node))

    @property
    def holds_symbols(self) -> bool:
        """Is any payoff or probability a formula?"""
        numbers = (node[-1] for node in self._known if not isinstance(node, Move))
        return any(isinstance(entry, Unread) for own in numbers for entry in own)


def limit_nodes(count: int) -> None:
    """Refuse too many nodes."""
    if count > MAX_NODES:
        raise Undecided(f"a game tree is limited to {MAX_NODES:,} nodes")


def distinct_names(names: Sequence[str], numbers: Iterable[int] | None = None) -> tuple[str, ...]:
    """An empty name becomes its number, and a repeated one gains it. Numbers default to places."""
    uses = Counter(names)
    if len(uses) == len(names) and "" not in uses:
        return tuple(names)
    taken = {name for name in uses if uses[name] == 1}
    result = []
    for name, number in zip(names, numbers or count(1), strict=False):
        if not name or uses[name] > 1:
            name = f"{name} (#{number})" if name else str(number)
            while name in taken:
                name += "'"
            taken.add(name)
        result.append(name)
    return tuple(result)
