"""A table or a tree whose entries are formulas, with what is assumed of its symbols."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from exact.base.game import Document, Game
from exact.base.tables import Labels, move_names
from exact.check.numbers.multivariate import Point, Ratio
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, FlatTree, InformationSet, Move, Node
from exact.numbers.conditions.algebra import conditions_document, ratio_document

if TYPE_CHECKING:
    from exact.formats.assumptions import Assumptions

Formulas = Sequence[Ratio]
Strategies = Sequence[Sequence[Formulas]]  # by player and information set


@dataclass(frozen=True, repr=False, eq=False)
class SymbolicGame(Game):
    """`frame` is a tree with the game's moves, whose numbers mean nothing.

    `entries` has, in preorder, each chance node's probabilities and each end's payoffs. A table's
    frame has one information set for each player, so its entries are its cells, in reading order.
    """

    family = "symbolic"
    assumptions: "Assumptions"
    frame: GameTree
    entries: Sequence[Formulas]
    shape: tuple[int, ...] = ()  # of a table
    labels: tuple[Labels, ...] = ()
    payoffs_for: str = "row"  # whose payoff is the value, if the payoffs have a constant sum

    @property
    def player_count(self) -> int:
        return self.frame.player_count

    def _idle_symbols(self) -> list[str]:
        return self.assumptions.idle(x for own in self.entries for f in own for x in f.symbols)

    def _with_entries(self) -> Iterator[tuple[Node, Formulas]]:
        entries = iter(self.entries)
        return (
            (node, () if isinstance(node, Move) else next(entries)) for node in self.frame.nodes
        )

    @cached_property
    def chances(self) -> dict[int, Formulas]:
        """By the chance node's position."""
        nodes = enumerate(self._with_entries())
        return {n: own for n, (node, own) in nodes if isinstance(node, Draw)}

    @cached_property
    def is_constant_sum(self) -> bool:
        """Do two players' payoffs add up to one formula at every end?"""
        ends = [own for node, own in self._with_entries() if isinstance(node, End)]
        return self.player_count == 2 and all(
            (a + b).same(ends[0][0] + ends[0][1]) for a, b in ends
        )

    @cached_property
    def is_symmetric(self) -> bool:
        """Is this a table of two players, each of whose payoffs are the other's transposed?"""
        if len(self.shape) != 2 or self.shape[0] != self.shape[1]:
            return False
        size, cells = self.shape[0], self.entries
        pairs = product(range(size), repeat=2)
        return all(cells[i * size + j][0].same(cells[j * size + i][1]) for i, j in pairs)

    def at(self, point: Point) -> GameTree:
        """The game in numbers, as a tree."""
        flat = FlatTree([], list(map(list, self.frame.sets)))
        for node, own in self._with_entries():
            numbers = tuple(formula.at(point) for formula in own)
            if isinstance(node, Draw):
                node = Draw(node.names, numbers)
            flat.add(End(numbers) if isinstance(node, End) else node)
        return GameTree(flat, players=self.frame.players)

    def document(self) -> Document:
        assumed = conditions_document(self.assumptions.conditions)
        head = {"symbols": list(self.assumptions.names), "assume": assumed}
        rows = map(formulas_document, self.entries)
        if not self.shape:
            tree = self.frame.document()
            nodes = [[k, next(rows) if k in ("chance", "end") else own] for k, own in tree["nodes"]]
            return {**tree, "kind": "symbolic-tree", **head, "nodes": nodes}
        table: Document = {"kind": "symbolic-table", **head, "shape": list(self.shape)}
        if any(self.labels):
            table["labels"] = [own and list(own) for own in self.labels]
        if self.payoffs_for != "row":
            table["payoffs_for"] = self.payoffs_for
        return {**table, "payoffs": list(rows)}

    def __repr__(self) -> str:
        size = "×".join(map(str, self.shape))
        what = f"{size} table" if self.shape else f"tree of {len(self.frame.nodes):,} nodes"
        return f"<a {what} in {', '.join(self.assumptions.names)}>"


def table_frame(shape: Sequence[int], labels: Sequence[Labels]) -> GameTree:
    """The players move in turn, and nobody sees an earlier move."""
    nodes: list[Node] = [End((0,) * len(shape))]
    for player in reversed(range(len(shape))):
        nodes = [Move(player, 0), *nodes * shape[player]]
    names = (tuple(move_names(own, size)) for own, size in zip(labels, shape, strict=True))
    flat = FlatTree(nodes, [[InformationSet("move", own)] for own in names])
    return GameTree(flat, players=None if len(shape) == 2 else range(1, len(shape) + 1))


def formulas_document(formulas: Formulas) -> list[object]:
    """As a certificate spells them."""
    return list(map(ratio_document, formulas))


def strategies_document(strategies: Strategies) -> list[object]:
    """A mix of formulas for each information set of each player."""
    return [list(map(formulas_document, own)) for own in strategies]
