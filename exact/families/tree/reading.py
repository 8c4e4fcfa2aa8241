"""A printed behaviour strategy: a printed distribution for each information set."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from exact.base.errors import InputError, located, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES, Raw
from exact.claims.labels import read_given
from exact.claims.printed import Printed
from exact.claims.strategies import PrintedStrategy, read_distribution
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import InformationSet
from exact.formats.json_text import parse_json


def action_labels(sets: Sequence[InformationSet]) -> list[str]:
    return [f"{each.name}:{action}" for each in sets for action in each.actions]


def action_groups(game: GameTree, player: int) -> list[range]:
    """Each set's positions in the list of all the player's actions."""
    return [range(each.start - 1, each.stop - 1) for each in game.sequences[player].actions]


def read_behaviour(
    game: GameTree, player: int, raw: Raw, folder: Path, partial: bool = False
) -> PrintedStrategy:
    """A set may be left out if it offers no choice, or if the player's own moves rule it out.

    If `partial`, any set or action may be left out, and is free.
    """
    sets, entries, is_reached = game.sets[player], list[Printed | None](), [True]
    if isinstance(raw, str) and raw.lower().endswith(".json"):
        raw = _read_file(folder, raw, sets, player)
    parts = zip(sets, _by_set(raw, sets, partial), game.sequences[player].before, strict=True)
    for each, part, before in parts:
        if part is not None:
            with located(f"the information set {quote(each.name)}", InputError):
                printed = read_distribution(part, each.actions, partial)
            entries += printed.entries
            is_reached += [is_reached[before] and chance > 0 for chance in printed.literal()]
        elif is_reached[before] and len(each.actions) > 1 and not partial:
            raise InputError(
                f"the information set {quote(each.name)} needs probabilities, "
                f"as in {quote(f'{each.name}:{each.actions[0]}=1')}; with --partial it is left free"
            )
        else:
            entries += [None] * len(each.actions)
            is_reached += [is_reached[before]] * len(each.actions)
    groups, is_partial = action_groups(game, player), partial and not all(entries)
    return PrintedStrategy(action_labels(sets), entries, groups, is_partial=is_partial)


def _read_file(folder: Path, name: str, sets: Sequence[InformationSet], player: int) -> Raw:
    """One strategy, or both as `exact solve --json` prints them."""
    data, side = read_bytes(folder / name), SIDES[player]
    with located(name, InputError):
        node = parse_json(decode(data))
    is_a_set = any(each.name == side for each in sets)
    return node[side] if isinstance(node, dict) and side in node and not is_a_set else node


def _by_set(raw: Raw, sets: Sequence[InformationSet], partial: bool) -> list[Raw]:
    """Each set's part of a strategy, as `read_distribution` takes it; None if it has none."""
    if isinstance(raw, str) and raw == "uniform":
        return [[Fraction(1, len(each.actions))] * len(each.actions) for each in sets]
    if isinstance(raw, Mapping):
        parts, names = {str(key): part for key, part in raw.items()}, {each.name for each in sets}
        if parts.keys() <= names:
            return [parts.get(each.name) for each in sets]
        unknown = next(key for key in parts if key not in names)
        if ":" not in unknown:
            known = ", ".join(quote(each.name) for each in sets[:6]) + ", ..." * (len(sets) > 6)
            raise InputError(f"there is no information set {quote(unknown)}; the sets are {known}")
    elif isinstance(raw, list | tuple) and all(isinstance(part, list | tuple) for part in raw):
        if len(raw) != len(sets):
            raise InputError(f"there are {len(raw)} lists for {len(sets)} information sets")
        return list(raw)
    entries = iter(read_given(raw, action_labels(sets)))
    given = ({a: entry for a in each.actions if (entry := next(entries))} for each in sets)
    # A set that is all exact zeros is a way to leave it out of a list.
    return [
        part if any(partial or entry.value or entry.unit for entry in part.values()) else None
        for part in given
    ]
