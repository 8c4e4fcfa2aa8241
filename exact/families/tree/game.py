"""Game trees: any number of players, chance, information sets and perfect recall."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from exact.base.errors import Undecided, quote
from exact.base.game import SIDES, Document, Raw, sum_words
from exact.base.rationals import Rational, brief, text
from exact.base.unread import HoldsSymbols, MayHoldSymbols
from exact.claims.fields import player_title
from exact.families.polytope.game import PolytopeGame
from exact.families.tree.builder import flatten
from exact.families.tree.game_view import DisplayedTree
from exact.families.tree.nodes import (
    Draw,
    End,
    FlatTree,
    InformationSet,
    Move,
    Node,
    distinct_names,
)
from exact.families.tree.sequences import Sequences
from exact.families.tree.steps import Chance, Decision, Step, read_players, require_step
from exact.families.tree.unread import UnreadTree

if TYPE_CHECKING:
    from exact.families.tree.layout import Indices, Layout

__all__ = ["Chance", "Decision", "GameTree"]


WeightedPayoffs = dict[tuple[int, ...], Rational]


@dataclass(frozen=True, init=False, repr=False)
class GameTree(DisplayedTree, metaclass=MayHoldSymbols):
    """The game that starts at `root`: a Decision, a Chance, or an end.

    An end is each player's payoff or, in a zero-sum game, the first player's alone. There are two
    players, unless `players` names another number of them.
    """

    family = "tree"
    nodes: tuple[Node, ...]
    sets: tuple[tuple[InformationSet, ...], ...]  # by player, in the order of first appearance
    players: tuple[str, ...] | None
    sequences: list[Sequences] = field(compare=False)
    layout: "Layout" = field(compare=False)

    def __init__(self, root: Raw, *, players: Iterable[object] | None = None) -> None:
        names = read_players(players)
        flat = root if isinstance(root, FlatTree) else flatten(root, names)
        if flat.holds_symbols:
            raise HoldsSymbols(UnreadTree(flat, names))
        sets = tuple(map(_with_distinct_names, flat.sets))
        self._set(nodes=tuple(flat.nodes), sets=sets, players=names)
        self._lay_out()

    @classmethod
    def from_rules(
        cls, start: Raw, step: Step, *, players: Iterable[object] | None = None
    ) -> "GameTree":
        """The game in which `step(state)` is an end, or a Decision or Chance among states.

        No state is kept once play has left it. A state equal to one that led to it is a cycle.
        """
        require_step(step)
        names = read_players(players)
        return cls(flatten(start, names, step), players=names)

    @property
    def player_count(self) -> int:
        return len(self.sets)

    def title(self, player: int) -> str:
        """The player, for a reader."""
        return player_title(player, len(self.sets))

    def width(self, node: Node) -> int:
        """How many children a node has."""
        if isinstance(node, Move):
            return len(self.sets[node.player][node.place].actions)
        return len(node.chances) if isinstance(node, Draw) else 0

    def _lay_out(self) -> None:
        from exact.families.tree.layout import Layout

        actions = list(map(_number_actions, self.sets))
        self._set(layout=Layout(self.nodes, self.width, actions), sequences=[])
        for player, own in enumerate(actions):
            before, forgetful = self.layout.recall[player]
            if forgetful is not None:
                raise Undecided(
                    f"{self.title(player)} has imperfect recall: the nodes of the information "
                    f"set {quote(self.sets[player][forgetful].name)} follow different moves "
                    "of that player; only trees with perfect recall are supported"
                )
            self.sequences.append(Sequences(own, before))

    def ends(self) -> Iterator[tuple[End, Rational, tuple[int, ...]]]:
        """Each end, with chance's share in reaching it and each player's last action."""
        (shares, which), places = self.layout.shares, self.layout.ends
        reaches = map(shares.__getitem__, which[places].data)
        ends = (node for node in self.nodes if isinstance(node, End))
        lasts = zip(*(last.data for last in self.layout.last), strict=True)
        return zip(ends, reaches, lasts, strict=True)

    def weighted_payoffs(self, player: int) -> WeightedPayoffs:
        """The player's payoff, weighted by chance, for each profile of last actions."""
        if player not in self._weighted_payoffs:
            amounts, which = self.layout.weighted_payoffs(player)
            self._weighted_payoffs[player] = add_weighted_payoffs(amounts, which, self.layout.last)
        return self._weighted_payoffs[player]

    @cached_property
    def _weighted_payoffs(self) -> dict[int, WeightedPayoffs]:
        return {}

    @cached_property
    def _sums(self) -> set[Rational]:
        return {sum(end.payoffs) for end in self.layout.kinds if isinstance(end, End)}

    @property
    def constant_sum(self) -> Rational | None:
        """What two players' payoffs add up to at every end, if they do."""
        return min(self._sums) if len(self.sets) == 2 and len(self._sums) == 1 else None

    def require_constant_sum(self) -> Rational:
        """The sum of the payoffs. Any other tree is refused, with the reason."""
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
        return PolytopeGame(self.weighted_payoffs(0), B, b, C, c)

    def _read_as(self) -> str:
        return sum_words(self.constant_sum)

    def document(self) -> Document:
        """Equal parts are one object, to save memory."""
        listed = cache(list[str])
        sets = [[{"name": s.name, "actions": listed(s.actions)} for s in own] for own in self.sets]
        is_pair = len(sets) == 2
        movers = SIDES if is_pair else range(len(sets))
        kinds = [_node_document(node, movers) for node in self.layout.kinds]
        return {
            "kind": "tree",
            **({} if self.players is None else {"players": list(self.players)}),
            **({"row_sets": sets[0], "column_sets": sets[1]} if is_pair else {"sets": sets}),
            "nodes": list(map(kinds.__getitem__, self.layout.codes.data)),
            **({"chance_names": named} if (named := self._chance_names()) else {}),
        }

    def _chance_names(self) -> list[list[object]]:
        """The names of chance's moves, with the nodes that have them. Mere numbers are left out."""
        positions: dict[tuple[str, ...], list[int]] = {}
        for position, code in self.layout.chance_nodes():
            positions.setdefault(cast(Draw, self.layout.kinds[code]).names, []).append(position)
        return [
            [list(distinct), own]
            for names, own in positions.items()
            if (distinct := distinct_names(names)) != distinct_names([""] * len(names))
        ]

    def __hash__(self) -> int:
        return hash(self.nodes)

    def __repr__(self) -> str:
        return f"<GameTree of {len(self.nodes):,} nodes>"


def add_weighted_payoffs(
    amounts: Sequence[Rational], which: "Indices", last: list["Indices"]
) -> WeightedPayoffs:
    """Add up ends with the same last actions. `which` picks each end's amount."""
    weighted_payoffs: WeightedPayoffs = {}
    for key, index in zip(zip(*(own.data for own in last), strict=True), which.data, strict=True):
        weighted_payoffs[key] = (
            weighted_payoffs[key] + amounts[index] if key in weighted_payoffs else amounts[index]
        )
    return weighted_payoffs


def _with_distinct_names(sets: Sequence[InformationSet]) -> tuple[InformationSet, ...]:
    names = distinct_names([each.name for each in sets])
    actions = map(cache(distinct_names), (each.actions for each in sets))
    return tuple(map(InformationSet, names, actions))


def _number_actions(sets: Sequence[InformationSet]) -> list[range]:
    starts = accumulate((len(each.actions) for each in sets), initial=1)
    return [range(start, start + len(s.actions)) for start, s in zip(starts, sets, strict=False)]


def _node_document(node: Node, movers: Sequence[object]) -> list[object]:
    if isinstance(node, Move):
        return [movers[node.player], node.place]
    if isinstance(node, Draw):
        return ["chance", list(map(text, node.chances))]
    return ["end", list(map(text, node.payoffs))]
