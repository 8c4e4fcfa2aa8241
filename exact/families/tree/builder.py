"""Game trees as users write them in Python."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from exact.base.errors import InputError, quote
from exact.base.game import SIDES
from exact.base.rationals import to_rational
from exact.families.tree.chance import read_chances, warn_of_rounding
from exact.families.tree.nodes import Draw, End, FlatTree, InformationSet, Move, Node

_STEPS_SHOWN = 8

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


def flatten(root: Any, names: Sequence[str] | None) -> FlatTree:
    count = len(names or SIDES)
    tree = FlatTree([], [[] for _ in range(count)])
    positions: dict[object, int] = {name: k for k, name in enumerate(names or ())}
    positions |= {side: k for k, side in enumerate(SIDES) if count == 2}
    positions |= {k: k for k in range(count)}
    known: dict[tuple[int, str], Move] = {}
    roundings: list[str] = []
    path: list[str] = []
    pending = [(0, "", root)]
    node: Node
    while pending:
        depth, step, given = pending.pop()
        path[depth:] = [step]
        try:
            if isinstance(given, Decision):
                node, children = _decision(given, _player(given, positions), tree, known)
            elif isinstance(given, Chance):
                node, children = _chance(given, roundings)
            else:
                node, children = _end(given, count), []
        except InputError as error:
            steps = ["..."] * (depth > _STEPS_SHOWN) + list(map(quote, path[1:][-_STEPS_SHOWN:]))
            place = f"after {', '.join(steps)}" if depth else "at the root"
            raise InputError(f"{place}: {error}") from None
        tree.add(node)
        pending += [(depth + 1, name, child) for name, child in reversed(children)]
    warn_of_rounding(roundings)
    return tree


def _player(given: Decision, positions: dict[object, int]) -> int:
    if not isinstance(given.player, str | int) or given.player not in positions:
        named = " or ".join(quote(name) for name in positions if isinstance(name, str))
        raise InputError(
            f"the player must be {named}, or a position from 0, not {quote(given.player)}"
        )
    return positions[given.player]


def _decision(
    given: Decision, player: int, tree: FlatTree, known: dict[tuple[int, str], Move]
) -> tuple[Move, Children]:
    if not isinstance(given.actions, Mapping) or not given.actions:
        raise InputError("a Decision needs a dict of one or more actions")
    children = {str(action): child for action, child in given.actions.items()}
    if len(children) < len(given.actions):
        raise InputError("two actions have the same name")
    sets = tree.sets[player]
    name = "" if given.information_set is None else str(given.information_set)
    move = known.get((player, name))
    if move is None:
        move = Move(player, len(sets))
        sets.append(InformationSet(name, tuple(children)))
        if given.information_set is not None:
            known[player, name] = move
    actions = sets[move.place].actions
    if children.keys() != set(actions):
        raise InputError(
            f"the information set {quote(name)} has the actions {quote(', '.join(children))} "
            f"here and {quote(', '.join(actions))} elsewhere"
        )
    return move, [(action, children[action]) for action in actions]


def _chance(given: Chance, roundings: list[str]) -> tuple[Draw, Children]:
    branches: Any = given.branches
    is_named = isinstance(branches, Mapping)
    pairs = list(branches.values()) if is_named else branches
    if not isinstance(pairs, list) or not pairs or not all(map(_is_pair, pairs)):
        raise InputError("a Chance needs one or more pairs of a probability and what follows")
    names = tuple(map(str, branches if is_named else range(1, len(pairs) + 1)))
    chances, rounding = read_chances([chance for chance, _ in pairs])
    if rounding:
        roundings.append(rounding)
    return Draw(names, chances), [(n, child) for n, (_, child) in zip(names, pairs, strict=True)]


def _end(given: Any, players: int) -> End:
    if isinstance(given, tuple | list) and len(given) == players:
        return End(tuple(map(to_rational, given)))
    if given is None or isinstance(given, Mapping | list | tuple) or players > 2:
        payoffs = "a payoff or a pair of them" if players == 2 else "or a payoff for each player"
        raise InputError(f"{quote(given)} is not a Decision, a Chance, {payoffs}")
    payoff = to_rational(given)
    return End((payoff, -payoff)[:players])


def _is_pair(given: Any) -> bool:
    return isinstance(given, tuple | list) and len(given) == 2
