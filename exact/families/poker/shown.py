"""A strategy as a claim gives it: for each history, the hands that take each move."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from exact.families.poker.hands import Key, mixes_above
from exact.families.poker.tree import Amount, Tree


class Names(NamedTuple):
    """One player's histories."""

    moves: Mapping[str, Sequence[str]]  # by history
    before: Sequence[int]  # the player's last move before each, numbered from 1 across them all

    @classmethod
    def of(cls, tree: Tree, player: int) -> "Names":
        """Those of one player's histories and moves."""
        moves = {each.name: [a.name for a in each.actions] for each in tree.histories[player]}
        return cls(moves, tree.players[player].before)


class Stretch(NamedTuple):
    """A range of hands, with the chance of each move that it uses."""

    low: Amount
    high: Amount
    chances: dict[str, Amount]


Stretches = dict[str, list[Stretch]]  # by history, from the lowest hands up


def stretches(names: Names, strategy: Any, key: Key) -> Stretches:
    """Only the hands that reach a history are listed there."""
    ends = {key(cut): cut for choice in strategy for cut in choice.cuts} | {0: 0, 1: 1}
    found: Stretches = {history: [] for history in names.moves}
    for low, high in pairwise(ends[place] for place in sorted(ends)):
        is_reached = [True]
        choices = zip(
            names.moves.items(), names.before, mixes_above(strategy, low, key), strict=True
        )
        for (history, moves), before, mix in choices:
            is_reached += [is_reached[before] and bool(chance) for chance in mix]
            if is_reached[before]:
                chances = {move: chance for move, chance in zip(moves, mix, strict=True) if chance}
                _add(found[history], Stretch(low, high, chances), key)
    return {history: own for history, own in found.items() if own}


def _add(own: list[Stretch], new: Stretch, key: Key) -> None:
    if own and own[-1].high is new.low:
        old, now = ({move: key(p) for move, p in s.chances.items()} for s in (own[-1], new))
        if old == now:
            new = new._replace(low=own.pop().low)
    own.append(new)


def as_claimed(found: Stretches, spell: Callable[[Any], str]) -> dict[str, dict[str, str]]:
    """By history and move, the ranges of hands as text."""
    claimed: dict[str, dict[str, str]] = {}
    for history, own in found.items():
        ranges: dict[str, list[str]] = {}
        for low, high, chances in own:
            for move, chance in chances.items():
                share = f" at {spell(chance)}" if len(chances) > 1 else ""
                ranges.setdefault(move, []).append(f"{spell(low)}..{spell(high)}{share}")
        claimed[history] = {move: ", ".join(parts) for move, parts in ranges.items()}
    return claimed


def in_words(claimed: Mapping[str, Mapping[str, str]]) -> str:
    """The same on one line."""
    parts = []
    for history, moves in claimed.items():
        play = " and ".join(f"{move} with {ranges}" for move, ranges in moves.items())
        parts.append(play if history == "start" else f"{play}, after “{history}”")
    return "; ".join(parts) or "no move"
