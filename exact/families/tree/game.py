"""Game trees: any number of players, chance, information sets and perfect recall."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Document, Game
from exact.base.rationals import Rational, brief, text
from exact.check.core.work import limit_work
from exact.families.polytope.game import PolytopeGame, Sparse
from exact.families.tree.builder import Chance, Decision, Step, flatten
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


Stakes = dict[tuple[int, ...], Rational]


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

    An end is each player's payoff or, in a zero-sum game, the first player's alone. There are two
    players, unless `players` names another number of them.
    """

    family = "tree"
    nodes: tuple[Node, ...]
    sets: tuple[tuple[InformationSet, ...], ...]  # by player, in the order of first appearance
    players: tuple[str, ...] | None
    sequences: list[Sequences]

    def __init__(self, root: Any, *, players: Iterable[object] | None = None) -> None:
        names = _read_players(players)
        flat = root if isinstance(root, FlatTree) else flatten(root, names)
        sets = tuple(map(_with_distinct_names, flat.sets))
        vars(self).update(nodes=tuple(flat.nodes), sets=sets, players=names)
        vars(self).update(sequences=self._find_sequences())

    @classmethod
    def from_rules(
        cls, start: Any, step: Step, *, players: Iterable[object] | None = None
    ) -> "GameTree":
        """The game in which `step(state)` is an end, or a Decision or Chance among states.

        No state is kept once play has left it. A state equal to one that led to it is a cycle.
        """
        if not callable(step):
            raise InputError(f"step must be a function of a state, not {quote(step)}")
        names = _read_players(players)
        return cls(flatten(start, names, step), players=names)

    @property
    def seats(self) -> int:
        return len(self.sets)

    def title(self, player: int) -> str:
        return f"the {SIDES[player]} player" if len(self.sets) == 2 else f"player {player + 1}"

    def width(self, node: Node) -> int:
        """How many children a node has."""
        if isinstance(node, Move):
            return len(self.sets[node.player][node.place].actions)
        return len(node.chances) if isinstance(node, Draw) else 0

    def _find_sequences(self) -> list[Sequences]:
        found = [Sequences(_number_actions(sets), []) for sets in self.sets]
        pending = [(0,) * len(found)]
        for node in self.nodes:
            last = pending.pop()
            if not isinstance(node, Move):
                pending += [last] * self.width(node)
                continue
            player, place = node
            actions, before = found[player]
            if place == len(before):
                before.append(last[player])
            elif before[place] != last[player]:
                raise Undecided(
                    f"{self.title(player)} has imperfect recall: the nodes of the information "
                    f"set {quote(self.sets[player][place].name)} follow different moves "
                    "of that player; only trees with perfect recall are supported"
                )
            pending += _after(last, player, actions[place])
        return found

    def ends(self) -> Iterator[tuple[End, Rational, tuple[int, ...]]]:
        """Each end, with chance's share in reaching it and each player's last action."""
        pending: list[tuple[Rational, tuple[int, ...]]] = [(1, (0,) * len(self.sets))]
        for node in self.nodes:
            reach, last = pending.pop()
            if isinstance(node, End):
                yield node, reach, last
            elif isinstance(node, Draw):
                limit_work(100 * len(self.nodes), reach.denominator, reach.denominator)
                pending += [(reach * chance, last) for chance in node.chances[::-1]]
            else:
                actions = self.sequences[node.player].actions[node.place]
                pending += [(reach, later) for later in _after(last, node.player, actions)]

    def stakes(self, player: int) -> Stakes:
        """The player's payoff, weighted by chance, for each profile of last actions."""
        if player not in self._stakes:
            stakes: Stakes = {}
            for end, reach, last in self.ends():
                stake = reach * end.payoffs[player]
                stakes[last] = stakes[last] + stake if last in stakes else stake
            self._stakes[player] = stakes
        return self._stakes[player]

    @cached_property
    def _stakes(self) -> dict[int, Stakes]:
        return {}

    @cached_property
    def _sums(self) -> set[Rational]:
        return {sum(end.payoffs) for end in self.nodes if isinstance(end, End)}

    @property
    def constant_sum(self) -> Rational | None:
        """What two players' payoffs add up to at every end, if they do."""
        return min(self._sums) if len(self.sets) == 2 and len(self._sums) == 1 else None

    def require_constant_sum(self) -> Rational:
        if len(self.sets) != 2:
            amount = "three or more players" if len(self.sets) > 2 else "fewer than two players"
            raise Undecided(f"this needs two players, and the tree has {amount}")
        if self.constant_sum is None:
            raise Undecided(
                f"this is a general-sum tree: the payoffs add up to {brief(min(self._sums))} at "
                f"one end and {brief(max(self._sums))} at another; this needs a constant sum"
            )
        return self.constant_sum

    def sequence_form(self) -> PolytopeGame:
        """The game over realisation plans: each action's probability times those that led to it."""
        self.require_constant_sum()
        (B, b), (C, c) = (sequences.equations() for sequences in self.sequences)
        return PolytopeGame(self.stakes(0), B, b, C, c)

    def document(self) -> Document:
        sets = [[{"name": s.name, "actions": list(s.actions)} for s in own] for own in self.sets]
        is_pair = len(sets) == 2
        movers = SIDES if is_pair else range(len(sets))
        return {
            "kind": "tree",
            **({} if self.players is None else {"players": list(self.players)}),
            **({"row_sets": sets[0], "column_sets": sets[1]} if is_pair else {"sets": sets}),
            "nodes": [_node_document(node, movers) for node in self.nodes],
        }

    def __hash__(self) -> int:
        return hash(self.nodes)

    def __repr__(self) -> str:
        return f"<GameTree of {len(self.nodes):,} nodes>"


def _read_players(players: Iterable[object] | None) -> tuple[str, ...] | None:
    if players is None:
        return None
    is_list = isinstance(players, Iterable) and not isinstance(players, str)
    if not is_list or not (names := tuple(map(str, players))):
        raise InputError("players must be a list of names, the row player's first")
    return names


def _with_distinct_names(sets: Sequence[InformationSet]) -> tuple[InformationSet, ...]:
    names = distinct_names([each.name for each in sets])
    return tuple(map(InformationSet, names, (distinct_names(each.actions) for each in sets)))


def _number_actions(sets: Sequence[InformationSet]) -> list[range]:
    starts = accumulate((len(each.actions) for each in sets), initial=1)
    return [range(start, start + len(s.actions)) for start, s in zip(starts, sets, strict=False)]


def _after(last: tuple[int, ...], player: int, actions: range) -> list[tuple[int, ...]]:
    """The players' last actions after each of these, the last of them first."""
    return [(*last[:player], action, *last[player + 1 :]) for action in actions[::-1]]


def _node_document(node: Node, movers: Sequence[object]) -> list[object]:
    if isinstance(node, Move):
        return [movers[node.player], node.place]
    if isinstance(node, Draw):
        return ["chance", list(map(text, node.chances))]
    return ["end", list(map(text, node.payoffs))]
