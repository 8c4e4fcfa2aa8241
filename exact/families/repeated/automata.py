"""Strategies with a finite memory: the named ones, and those that users spell out."""

from collections.abc import Mapping, Sequence
from itertools import product

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import SIDES, Document, Raw
from exact.check.games.repeated.game import MAX_STATES
from exact.claims.labels import find_moves, split_labels
from exact.families.repeated.game import RepeatedGame
from exact.formats.json_text import require_keys

# From either state, these patterns lead to cooperation or to defection.
_NAMED = {
    "grim": ({"#1,#1": "calm", "*": "angry"}, {}),
    "tit-for-tat": ({"*,#1": "calm", "*": "angry"},) * 2,
    "win-stay-lose-shift": ({"#1,#1": "calm", "#2,#2": "calm", "*": "angry"},) * 2,
}
_USAGE = f"a strategy is {', '.join(_NAMED)} or always:LABEL, or an automaton's start and states"


def read_automaton(game: RepeatedGame, player: int, raw: Raw) -> list[Document]:
    """Its states as a certificate lists them, from the start."""
    moves = game.moves(player), game.moves(1 - player)
    with located(SIDES[player]):
        if isinstance(raw, str):
            raw = _named(raw, moves)
        if not isinstance(raw, Mapping):
            raise InputError(f"{_USAGE}; not {quote(raw)}")
        require_keys(dict(raw), "the automaton", ["start", "states"], [])
        if not isinstance(raw["states"], Mapping) or not raw["states"]:
            raise InputError("'states' must give one or more states, each with its 'play'")
        states, start = {str(name): node for name, node in raw["states"].items()}, str(raw["start"])
        if len(states) > MAX_STATES:
            raise Undecided(f"an automaton is limited to {MAX_STATES} states")
        if start not in states:
            raise InputError(f"the start, {quote(start)}, is not among the states")
        names, found = [start, *(name for name in states if name != start)], []
        for name in names:
            with located(f"the state {quote(name)}"):
                found.append(_read_state(name, states[name], names, moves))
    return found


def _named(spelling: str, moves: Sequence[Sequence[str]]) -> Document:
    kind, _, label = spelling.strip().partition(":")
    if kind.lower() == "always" and label:
        return {"start": "always", "states": {"always": {"play": label.strip()}}}
    if (name := "-".join(spelling.lower().replace(",", " ").split())) not in _NAMED:
        raise InputError(f"{_USAGE}; not {quote(spelling)}")
    if min(map(len, moves)) < 2:
        raise InputError(f"{name} needs a first move that cooperates and a second that defects")
    calm, angry = _NAMED[name]
    states = {"calm": {"play": "#1", "next": calm}, "angry": {"play": "#2", "next": angry}}
    return {"start": "calm", "states": states}


def _read_state(
    name: str, node: Raw, names: Sequence[str], moves: Sequence[Sequence[str]]
) -> Document:
    require_keys(dict(node) if isinstance(node, Mapping) else node, "it", ["play"], ["next"])
    if isinstance(node["play"], Mapping) or len(play := find_moves(node["play"], moves[0])) != 1:
        raise InputError(f"'play' is one move, not {quote(node['play'])}")
    rules = node.get("next", {})
    if not isinstance(rules, Mapping):
        raise InputError('\'next\' must map patterns, such as "C,D" or "*", to states')
    later: dict[tuple[int, ...], int] = {}
    for pattern, target in rules.items():
        if str(target) not in names:
            raise InputError(f"there is no state {quote(target)}")
        for pair in product(*_matches(pattern, moves)):
            later.setdefault(pair, names.index(str(target)))
    own, other = (range(len(each)) for each in moves)
    table = [[later.get((i, j), names.index(name)) for j in other] for i in own]
    return {"name": name, "play": play[0], "next": table}


def _matches(pattern: Raw, moves: Sequence[Sequence[str]]) -> list[Sequence[int]]:
    """The player's own moves, and the other's, that a pattern names."""
    if isinstance(pattern, tuple):
        parts = list(map(str, pattern))
    else:
        parts = split_labels(str(pattern), [*moves[0], *moves[1]])
    parts = parts * 2 if parts == ["*"] else parts
    if len(parts) != 2:
        raise InputError(
            f"a pattern is the player's own move and the other's, as in C,D; not {quote(pattern)}"
        )
    return [
        range(len(own)) if part == "*" and part not in own else find_moves([part], own)
        for part, own in zip(parts, moves, strict=True)
    ]
