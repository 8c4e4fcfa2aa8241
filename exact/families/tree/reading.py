"""A printed behaviour strategy: a printed distribution for each information set."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from exact.base.errors import InputError, located, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES, Raw
from exact.claims.labels import by_name, read_chance
from exact.claims.printed import Printed
from exact.claims.strategies import PrintedStrategy, to_distribution
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import InformationSet
from exact.formats.json_text import parse_json


def action_labels(sets: Sequence[InformationSet]) -> list[str]:
    """Each action as `set:action`."""
    return [f"{each.name}:{action}" for each in sets for action in each.actions]


def action_groups(game: GameTree, player: int) -> list[range]:
    """Each set's positions in the list of all the player's actions."""
    return [range(each.start - 1, each.stop - 1) for each in game.sequences[player].actions]


def read_behaviour(
    game: GameTree,
    player: int,
    raw: Raw,
    folder: Path,
    partial: bool = False,
    may_pad: bool = True,
) -> PrintedStrategy:
    """A set may be left out if it offers no choice, or if the player's own moves rule it out.

    If `may_pad`, a 0 for each of its actions leaves such a set out too. If `partial`, any set or
    action may be left out, and is free.
    """
    sets, entries, is_reached = game.sets[player], list[Printed | None](), [True]
    parts = zip(sets, by_set(raw, sets, player, folder), game.sequences[player].before, strict=True)
    for each, part, before in parts:
        with located(f"the information set {quote(each.name)}", InputError):
            given = [None if entry is None else read_chance(entry) for entry in part]
            is_padding = may_pad and not is_reached[before] and are_zeros(given)
            if any(given) and not is_padding:
                printed = to_distribution(given, each.actions, partial)
                entries += printed.entries
                is_reached += [is_reached[before] and chance > 0 for chance in printed.literal()]
                continue
        if is_reached[before] and len(each.actions) > 1 and not partial:
            raise needs_probabilities(each)
        entries += [None] * len(each.actions)
        is_reached += [is_reached[before]] * len(each.actions)
    groups, is_partial = action_groups(game, player), partial and not all(entries)
    return PrintedStrategy(action_labels(sets), entries, groups, is_partial=is_partial)


def are_zeros(given: Sequence[Printed | None]) -> bool:
    """Is every probability given, and 0?"""
    return all(entry and not entry.value for entry in given)


def needs_probabilities(each: InformationSet) -> InputError:
    """The error for an information set that is left out."""
    return InputError(
        f"the information set {quote(each.name)} needs probabilities, "
        f"as in {quote(f'{each.name}:{each.actions[0]}=1')}; `audit --partial` leaves it free"
    )


def _read_file(folder: Path, name: str, sets: Sequence[InformationSet], player: int) -> Raw:
    """One strategy, or both as `exact solve --json` prints them."""
    data, side = read_bytes(folder / name), SIDES[player]
    with located(name, InputError):
        node = parse_json(decode(data))
    is_a_set = any(each.name == side for each in sets)
    return node[side] if isinstance(node, dict) and side in node and not is_a_set else node


def by_set(raw: Raw, sets: Sequence[InformationSet], player: int, folder: Path) -> list[list[Raw]]:
    """What is given for each action of each set, still unread; None where nothing is."""
    if isinstance(raw, str) and raw.lower().endswith(".json"):
        raw = _read_file(folder, raw, sets, player)
    if (parts := _parts(raw, sets)) is None:
        entries = iter(by_name(raw, action_labels(sets)))
        return [[next(entries) for _ in each.actions] for each in sets]
    given = []
    for each, part in zip(sets, parts, strict=True):
        with located(f"the information set {quote(each.name)}", InputError):
            given.append(by_name({} if part is None else part, each.actions))
    return given


def _parts(raw: Raw, sets: Sequence[InformationSet]) -> Sequence[Raw] | None:
    """Each set's part of a strategy that is given set by set."""
    if isinstance(raw, str) and raw == "uniform":
        return [[Fraction(1, len(each.actions))] * len(each.actions) for each in sets]
    if isinstance(raw, Mapping):
        parts, names = {str(key): part for key, part in raw.items()}, {each.name for each in sets}
        if len(parts) < len(raw):
            raise InputError("an information set is given twice")
        if parts.keys() <= names:
            return [parts.get(each.name) for each in sets]
        unknown = next(key for key in parts if key not in names)
        if ":" not in unknown and not getattr(raw, "is_default", False):
            known = ", ".join(quote(each.name) for each in sets[:6]) + (
                ", ..." if len(sets) > 6 else ""
            )
            raise InputError(f"there is no information set {quote(unknown)}; the sets are {known}")
    elif isinstance(raw, list | tuple) and all(isinstance(p, list | tuple | None) for p in raw):
        if len(raw) != len(sets):
            raise InputError(f"there are {len(raw)} lists for {len(sets)} information sets")
        return raw
    return None
