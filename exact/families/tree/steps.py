"""The nodes that users write, and the calls of their `step`. Trees and state graphs share both."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, fields, is_dataclass

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Raw

Step = Callable[[Raw], Raw]  # from a user's state to a node or an end
_SLIPS = (TypeError, ValueError, LookupError, AttributeError)


@dataclass(frozen=True, eq=False, repr=False)
class Decision:
    """A move by a player who cannot tell apart the nodes of one `information_set`.

    The player is a position from 0, a name, or in a game of two "row" or "column". As the set,
    None gives the node a set of its own. `actions` maps each action's name to what follows it.
    """

    player: str | int
    information_set: object
    actions: Mapping[Raw, Raw]


@dataclass(frozen=True, eq=False, repr=False)
class Chance:
    """A random move: a list of (probability, what follows), or a dict of such pairs by name."""

    branches: Iterable[tuple[Raw, Raw]] | Mapping[Raw, tuple[Raw, Raw]]

    def __post_init__(self) -> None:
        if not isinstance(self.branches, Mapping) and isinstance(self.branches, Iterable):
            # A node may be used more than once, and an iterator only once.
            object.__setattr__(self, "branches", list(self.branches))


@dataclass(frozen=True, eq=False, repr=False)
class Pay:
    """The row player receives `amount` from the column player, and play goes on with `then`.

    In a graph of states, `amount` may give a payoff for each player.
    """

    amount: Raw
    then: Raw


NODES = Decision, Chance, Pay


def require_step(step: Raw) -> None:
    """Refuse a `step` that cannot be called."""
    if not callable(step):
        raise InputError(f"step must be a function of a state, not {quote(step)}")


def take_step(step: Step, state: Raw) -> Raw:
    """What happens in a state. A node in place of a state stands for itself."""
    if isinstance(state, NODES):
        return state
    try:
        return step(state)
    except (InputError, Undecided):
        raise
    except _SLIPS as error:
        raise InputError(
            f"step({quote(state)[1:-1]}) raised {type(error).__name__}: {error}; whatever follows "
            "a move is passed to step as a state, so an end needs a state of its own"
        ) from error


def read_players(players: Iterable[object] | None) -> tuple[str, ...] | None:
    """The players' names as text, if any are given."""
    if players is None:
        return None
    is_list = isinstance(players, Iterable) and not isinstance(players, str)
    if not is_list or not (names := tuple(map(str, players))):
        raise InputError("players must be a list of names, the row player's first")
    return names


class Movers:
    """Reads who moves at a Decision."""

    def __init__(self, names: Sequence[str] | None) -> None:
        self.count = len(names or SIDES)
        self._positions: dict[object, int] = {name: k for k, name in enumerate(names or ())}
        self._positions |= {side: k for k, side in enumerate(SIDES) if self.count == 2}
        self._positions |= {k: k for k in range(self.count)}

    def of(self, node: Decision) -> int:
        """The position of the player who moves, at a node that must have actions."""
        try:
            player = self._positions[node.player]
        except (KeyError, TypeError):
            named = " or ".join(quote(name) for name in self._positions if isinstance(name, str))
            raise InputError(
                f"the player must be {named}, or a position from 0 to {self.count - 1}, "
                f"not {quote(node.player)}; players=[...] names any other players"
            ) from None
        if not isinstance(node.actions, dict | Mapping) or not node.actions:
            raise InputError("a Decision needs a dict of one or more actions")
        return player


def chance_pairs(node: Chance) -> list[Sequence[Raw]]:
    """Each branch's probability, and what follows it."""
    branches: Raw = node.branches
    pairs = list(branches.values()) if isinstance(branches, Mapping) else branches
    if not isinstance(pairs, list) or not pairs or not all(map(is_pair, pairs)):
        raise InputError("a Chance needs one or more pairs of a probability and what follows")
    return pairs


def children_of(node: Raw) -> list[Raw]:
    """What follows a node. Faults are passed over here, and named by the walk."""
    if isinstance(node, Pay):
        return [node.then]
    if isinstance(node, Decision) and isinstance(node.actions, dict):
        return list(node.actions.values())
    if isinstance(node, Chance) and isinstance(node.branches, (list, dict)):
        pairs = node.branches.values() if isinstance(node.branches, dict) else node.branches
        return [pair[1] for pair in pairs if is_pair(pair)]
    return []


def is_pair(given: Raw) -> bool:
    """Is it a tuple or a list of two?"""
    return isinstance(given, tuple | list) and len(given) == 2


def end_payoffs(given: Raw, players: int) -> Sequence[Raw]:
    """Each player's payoff as it was given; or, in a zero-sum game, the first player's alone."""
    if getattr(given, "ndim", 0):
        given = list(given)
    if isinstance(given, tuple | list) and len(given) == players:
        return given
    if given is None or isinstance(given, Mapping | list | tuple) or players > 2:
        payoffs = "a payoff or a pair of them" if players == 2 else "or a payoff for each player"
        raise InputError(f"{quote(given)} is not a Decision, a Chance, {payoffs}")
    return [given]


def state_key(state: Raw) -> Hashable:
    """Equal states have equal keys, though lists, dicts and the like have no hash."""
    try:
        hash(state)
    except TypeError:
        return type(state).__qualname__, _contents(state)
    key: Hashable = state
    return key


def _contents(state: Raw) -> Hashable:
    if is_dataclass(state):
        return tuple(state_key(getattr(state, f.name)) for f in fields(state) if f.compare)
    if isinstance(state, Mapping | Set):
        return frozenset(map(state_key, state.items() if isinstance(state, Mapping) else state))
    if isinstance(state, Sequence) or hasattr(state, "tolist"):
        return tuple(map(state_key, state))
    raise InputError(f"the state {quote(state)} cannot be compared quickly; make it a tuple")
