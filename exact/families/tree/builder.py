"""Game trees as users write them in Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from exact.base.errors import InputError, quote
from exact.base.game import SIDES
from exact.base.rationals import to_rational
from exact.base.symbols import or_unread
from exact.families.tree.chance import chances_or_formulas, warn_of_rounding
from exact.families.tree.nodes import Draw, End, FlatTree, InformationSet, Move, Node, limit_nodes
from exact.families.tree.path import Path

Step = Callable[[Any], Any]  # from a user's state to a Decision, a Chance or an end
Children = list[tuple[str, Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Decision:
    """A move by a player who cannot tell apart the nodes of one `information_set`.

    The player is a position from 0, a name, or in a game of two "row" or "column". As the set,
    None gives the node a set of its own. `actions` maps each action's name to what follows it.
    """

    player: str | int
    information_set: object
    actions: Mapping[Any, Any]


@dataclass(frozen=True, eq=False, repr=False)
class Chance:
    """A random move: a list of (probability, what follows), or a dict of such pairs by name."""

    branches: Iterable[tuple[Any, Any]] | Mapping[Any, tuple[Any, Any]]

    def __post_init__(self) -> None:
        if not isinstance(self.branches, Mapping) and isinstance(self.branches, Iterable):
            vars(self).update(branches=list(self.branches))  # a node may be used more than once


def flatten(start: Any, names: Sequence[str] | None, step: Step | None = None) -> FlatTree:
    """Walk nested nodes or, given `step`, states. Only the path to the present one is kept."""
    if step is None:
        _refuse_too_many(start)
    reader, path = _Reader(names), Path()
    add, read = reader.tree.add, reader.read
    pending: list[Iterator[tuple[str, Any]]] = [iter([("", start)])]
    while pending:
        for action, state in pending[-1]:
            given = step(state) if step else state
            try:
                node, children = read(given)
                if children:
                    path.enter(action, state)
            except InputError as error:
                raise InputError(f"{path.place(action)}: {error}") from None
            add(node)
            if children:
                pending.append(iter(children))
                break
        else:
            pending.pop()
            if pending:
                path.leave()
    warn_of_rounding(reader.roundings)
    return reader.tree


def _refuse_too_many(root: Any) -> None:
    """A few objects, used again and again, may stand for more nodes than could be walked."""
    sizes: dict[int, int] = {}
    pending: list[tuple[Any, list[Any] | None]] = [(root, None)]
    while pending:
        node, children = pending.pop()
        if children is not None:
            sizes[id(node)] += sum(sizes.get(id(child), 1) for child in children)
            limit_nodes(sizes[id(node)])
        elif id(node) not in sizes and (children := _children(node)):
            sizes[id(node)] = 1
            pending += [(node, children), *((child, None) for child in children)]


def _children(node: Any) -> list[Any]:
    """Faults are passed over here, and named by the walk."""
    if isinstance(node, Decision) and isinstance(node.actions, dict):
        return list(node.actions.values())
    if isinstance(node, Chance) and isinstance(node.branches, (list, dict)):
        pairs = node.branches.values() if isinstance(node.branches, dict) else node.branches
        return [pair[1] for pair in pairs if _is_pair(pair)]
    return []


class _Reader:
    """Turns what a user wrote into flat nodes."""

    def __init__(self, names: Sequence[str] | None) -> None:
        count = len(names or SIDES)
        self.tree = FlatTree([], [[] for _ in range(count)])
        self.positions: dict[object, int] = {name: k for k, name in enumerate(names or ())}
        self.positions |= {side: k for k, side in enumerate(SIDES) if count == 2}
        self.positions |= {k: k for k in range(count)}
        self.moves: list[dict[str, Move]] = [{} for _ in range(count)]
        self.whole_ends: dict[int, End] = {}
        self.shared: dict[tuple[str, ...], tuple[str, ...]] = {}  # lists of actions
        self.roundings: list[str] = []

    def read(self, given: Any) -> tuple[Node, Children]:
        if type(given) is int:
            if given not in self.whole_ends:
                self.whole_ends[given] = _end(given, len(self.moves))
            return self.whole_ends[given], []
        if isinstance(given, Decision):
            return self._decision(given)
        if isinstance(given, Chance):
            return _chance(given, self.roundings)
        return _end(given, len(self.moves)), []

    def _player(self, given: object) -> int:
        if not isinstance(given, (str, int)) or given not in self.positions:
            named = " or ".join(quote(name) for name in self.positions if isinstance(name, str))
            raise InputError(
                f"the player must be {named}, or a position from 0, not {quote(given)}"
            )
        return self.positions[given]

    def _decision(self, given: Decision) -> tuple[Move, Children]:
        player, offered = self._player(given.player), given.actions
        if not isinstance(offered, (dict, Mapping)) or not offered:
            raise InputError("a Decision needs a dict of one or more actions")
        sets, actions = self.tree.sets[player], tuple(map(str, offered))
        name = "" if given.information_set is None else str(given.information_set)
        move = None if given.information_set is None else self.moves[player].get(name)
        if move and actions == sets[move.place].actions:
            return move, list(zip(actions, offered.values(), strict=True))
        children = dict(zip(actions, offered.values(), strict=True))
        if len(children) < len(actions):
            raise InputError("two actions have the same name")
        if move is None:
            move = Move(player, len(sets))
            sets.append(InformationSet(name, self.shared.setdefault(actions, actions)))
            if given.information_set is not None:
                self.moves[player][name] = move
        usual = sets[move.place].actions
        if children.keys() != set(usual):
            raise InputError(
                f"the information set {quote(name)} has the actions {quote(', '.join(actions))} "
                f"here and {quote(', '.join(usual))} elsewhere"
            )
        return move, [(action, children[action]) for action in usual]


def _chance(given: Chance, roundings: list[str]) -> tuple[Draw, Children]:
    branches: Any = given.branches
    is_named = isinstance(branches, Mapping)
    pairs = list(branches.values()) if is_named else branches
    if not isinstance(pairs, list) or not pairs or not all(map(_is_pair, pairs)):
        raise InputError("a Chance needs one or more pairs of a probability and what follows")
    names = tuple(map(str, branches if is_named else range(1, len(pairs) + 1)))
    chances, rounding = chances_or_formulas([chance for chance, _ in pairs])
    if rounding:
        roundings.append(rounding)
    return Draw(names, chances), [(n, child) for n, (_, child) in zip(names, pairs, strict=True)]


def _end(given: Any, players: int) -> End:
    if isinstance(given, tuple | list) and len(given) == players:
        return End(tuple([or_unread(to_rational, payoff) for payoff in given]))
    if given is None or isinstance(given, Mapping | list | tuple) or players > 2:
        payoffs = "a payoff or a pair of them" if players == 2 else "or a payoff for each player"
        raise InputError(f"{quote(given)} is not a Decision, a Chance, {payoffs}")
    payoff = or_unread(to_rational, given)
    return End((payoff, -payoff)[:players])


def _is_pair(given: Any) -> bool:
    return isinstance(given, tuple | list) and len(given) == 2
