"""A tree whose entries hold symbols, until `load` is told what those stand for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from exact.base.unread import UnreadGame
from exact.families.tree.nodes import Draw, End, FlatTree


@dataclass(frozen=True, repr=False, eq=False)
class UnreadTree(UnreadGame):
    """A tree of numbers and formulas."""

    flat: FlatTree
    players: tuple[str, ...] | None

    def entries(self) -> Iterator[Any]:
        return (e for node in self.flat.nodes if isinstance(node, Draw | End) for e in node[-1])
