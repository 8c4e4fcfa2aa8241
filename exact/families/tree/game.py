"""Game trees: two players, constant sum, chance, information sets and perfect recall."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Game
from exact.base.rationals import Rational, brief, text
from exact.check.core.work import limit_work
from exact.families.polytope.game import PolytopeGame, Sparse
from exact.families.tree.builder import Chance, Decision, flatten
from exact.families.tree.nodes import (
    Draw,
    End,
    FlatTree,
    InformationSet,
    Move,
    Node,
    distinct_names,
)

__all__ = ["Chance", "Decision", "GameTree", "Sequences"]


class Sequences(NamedTuple):
    """A player's actions, numbered from 1 across all sets; 0 stands for "no action yet"."""

    actions: list[range]  # of each information set
    before: list[int]  # the player's last action before each set

    @property
    def size(self) -> int:
        return self.actions[-1].stop if self.actions else 1

    def equations(self) -> tuple[Sparse, list[int]]:
        """Sequence 0 has weight 1, and each set's actions share that of the action before it."""
        matrix: Sparse = {(0, 0): 1}
        for row, (actions, before) in enumerate(zip(self.actions, self.before, strict=True), 1):
            matrix[row, before] = -1
            matrix.update({(row, action): 1 for action in actions})
        return matrix, [1] + [0] * len(self.actions)


@dataclass(frozen=True, init=False, repr=False)
class GameTree(Game):
    """The game that starts at `root`: a Decision, a Chance, or an end.

    An end is the row player's payoff, or a pair of both players' payoffs.
    """

    family = "tree"
    nodes: tuple[Node, ...]
    sets: dict[str, tuple[InformationSet, ...]]  # by side, in the order of first appearance
    players: tuple[str, ...] | None
    sequences: dict[str, Sequences]

    def __init__(self, root: Any, *, players: Iterable[object] | None = None) -> None:
        flat = root if isinstance(root, FlatTree) else flatten(root)
        names = None if players is None else tuple(map(str, players))
        if names is not None and (len(names) != 2 or isinstance(players, str)):
            raise InputError("players must be two names, the row player's first")
        sets = {side: _with_distinct_names(flat.sets[side]) for side in SIDES}
        vars(self).update(nodes=tuple(flat.nodes), sets=sets, players=names)
        vars(self).update(sequences=self._find_sequences())
        sums = {node.row + node.column for node in self.nodes if isinstance(node, End)}
        if len(sums) > 1:
            raise Undecided(
                f"this is a general-sum tree: the payoffs add up to {brief(min(sums))} at one end "
                f"and {brief(max(sums))} at another; only constant-sum trees are supported"
            )

    def width(self, node: Node) -> int:
        """How many children a node has."""
        if isinstance(node, Move):
            return len(self.sets[node.side][node.place].actions)
        return len(node.chances) if isinstance(node, Draw) else 0

    def _find_sequences(self) -> dict[str, Sequences]:
        found = {side: Sequences(_number_actions(self.sets[side]), []) for side in SIDES}
        pending = [dict.fromkeys(SIDES, 0)]
        for node in self.nodes:
            last = pending.pop()
            if not isinstance(node, Move):
                pending += [last] * self.width(node)
                continue
            actions, before = found[node.side]
            if node.place == len(before):
                before.append(last[node.side])
            elif before[node.place] != last[node.side]:
                raise Undecided(
                    f"the {node.side} player has imperfect recall: the nodes of the information "
                    f"set {quote(self.sets[node.side][node.place].name)} follow different moves "
                    "of that player; only trees with perfect recall are supported"
                )
            pending += [{**last, node.side: action} for action in actions[node.place][::-1]]
        return found

    def ends(self) -> Iterator[tuple[End, Rational, int, int]]:
        """Each end, with chance's share in reaching it and each player's last action."""
        pending: list[tuple[Rational, int, int]] = [(1, 0, 0)]
        for node in self.nodes:
            reach, row, column = pending.pop()
            if isinstance(node, End):
                yield node, reach, row, column
            elif isinstance(node, Draw):
                limit_work(100 * len(self.nodes), reach.denominator, reach.denominator)
                pending += [(reach * chance, row, column) for chance in node.chances[::-1]]
            else:
                for action in self.sequences[node.side].actions[node.place][::-1]:
                    last = (action, column) if node.side == "row" else (row, action)
                    pending.append((reach, *last))

    @cached_property
    def stakes(self) -> dict[tuple[int, int], Rational]:
        """The row player's payoff, weighted by chance, for each pair of last actions."""
        stakes: dict[tuple[int, int], Rational] = {}
        for end, reach, row, column in self.ends():
            stake = reach * end.row
            stakes[row, column] = stakes[row, column] + stake if (row, column) in stakes else stake
        return stakes

    def sequence_form(self) -> PolytopeGame:
        """The game over realisation plans: each action's probability times those that led to it."""
        (B, b), (C, c) = (self.sequences[side].equations() for side in SIDES)
        return PolytopeGame(self.stakes, B, b, C, c)

    @property
    def constant_sum(self) -> Rational:
        return next(node.row + node.column for node in self.nodes if isinstance(node, End))

    def document(self) -> dict[str, Any]:
        sets = {
            f"{side}_sets": [{"name": s.name, "actions": list(s.actions)} for s in self.sets[side]]
            for side in SIDES
        }
        players = {} if self.players is None else {"players": list(self.players)}
        return {"kind": "tree", **players, **sets, "nodes": list(map(_node_document, self.nodes))}

    def __hash__(self) -> int:
        return hash(self.nodes)

    def __repr__(self) -> str:
        return f"<GameTree of {len(self.nodes):,} nodes>"


def _with_distinct_names(sets: Sequence[InformationSet]) -> tuple[InformationSet, ...]:
    names = distinct_names([each.name for each in sets])
    return tuple(map(InformationSet, names, (distinct_names(each.actions) for each in sets)))


def _number_actions(sets: Sequence[InformationSet]) -> list[range]:
    starts = accumulate((len(each.actions) for each in sets), initial=1)
    return [range(start, start + len(s.actions)) for start, s in zip(starts, sets, strict=False)]


def _node_document(node: Node) -> list[Any]:
    if isinstance(node, Move):
        return list(node)
    if isinstance(node, Draw):
        return ["chance", list(map(text, node.chances))]
    return ["end", list(map(text, node))]
