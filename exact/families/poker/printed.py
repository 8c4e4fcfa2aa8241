"""A printed strategy: for each history, the hands that take each move."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES, Raw
from exact.families.poker.betting import read_moves
from exact.families.poker.hands import Choice, Strategy
from exact.families.poker.tree import Action, Amount, History, Tree, is_same
from exact.formats.json_text import parse_json, require_keys
from exact.formats.toml_text import parse_toml

MAX_RANGES = 1000

_EXAMPLE = '{ start = { "bet 2" = "0..1/9, 7/9..1" } }'
_DOTS = re.compile(r"(?<!\.)(\.{3})?\.\.(?!\.)")  # a decimal may end in three dots of its own


class Figure(NamedTuple):
    """A threshold or a chance."""

    value: Fraction  # at face value; for a formula, at one point of the range
    unit: Fraction  # of its last digit, or 0
    text: str
    given: Any  # a `Printed`, or a formula as it is written


class Reading(NamedTuple):
    """How a game reads the parts of a strategy."""

    tree: Tree
    size: Callable[[str], Amount]
    figure: Callable[[Raw], Figure]
    # Called with the ends of each range of hands that is left out because it never gets there.
    unreached: Callable[[Figure, Figure], None] = lambda low, high: None


class _Range(NamedTuple):
    move: int
    low: Figure
    high: Figure
    chance: Figure


def read_strategy(reading: Reading, player: int, raw: Raw, folder: Path) -> Strategy:
    """Its numbers are `Figure`s. A chance is None where its move takes what the others leave."""
    histories, own = reading.tree.histories[player], reading.tree.players[player]
    given: dict[int, dict[int, list[_Range]]] = {}
    for name, moves in _table(raw, player, folder).items():
        with located(f"the history {quote(name)}", InputError):
            index = _find_history(reading, player, name)
            if index in given:
                raise InputError("it is given twice")
            given[index] = _read_moves(reading, histories[index], moves)
    ranges = [each for moves in given.values() for part in moves.values() for each in part]
    if len(ranges) > MAX_RANGES:
        raise Undecided(f"a strategy is limited to {MAX_RANGES:,} ranges of hands")
    ends = _in_order([reading.figure(0), reading.figure(1), *(e for r in ranges for e in r[1:3])])
    cells = list(pairwise(ends))
    reached, choices = [[True] * len(cells)], []  # by sequence and cell
    for index, (history, before) in enumerate(zip(histories, own.before, strict=True)):
        moves = given.get(index, {})
        with located(f"the history {quote(history.name)}", InputError):
            mixes = [
                _mix(reading, history, moves, cell, is_reached)
                for cell, is_reached in zip(cells, reached[before], strict=True)
            ]
        for move in range(len(history.actions)):
            pairs = zip(mixes, reached[before], strict=True)
            reached.append(
                [bool(is_reached and mix and _may_use(mix[move])) for mix, is_reached in pairs]
            )
        own_ends = _in_order([end for part in moves.values() for each in part for end in each[1:3]])
        choices.append(_choice(reading, len(history.actions), cells, mixes, own_ends))
    return tuple(choices)


def _may_use(chance: Figure | None) -> bool:
    return chance is None or bool(chance.value)


def _in_order(ends: Sequence[Figure]) -> list[Figure]:
    """Of two spellings of one number, the more precise is kept."""
    kept = {end.value: end for end in sorted(ends, key=lambda end: -end.unit)}
    return [kept[value] for value in sorted(kept)]


Mix = tuple[Figure | None, ...]


def _mix(
    reading: Reading,
    history: History,
    moves: Mapping[int, list[_Range]],
    cell: tuple[Figure, Figure],
    is_reached: bool,
) -> Mix | None:
    """The chances in one cell; None if the cell is left out, and never gets here."""
    low, high = cell
    hands, mix = f"the hands {low.text}..{high.text}", list[Figure | None]()
    here = [r for part in moves.values() for r in part if r.low.value <= low.value < r.high.value]
    total, slack = sum(r.chance.value for r in here), sum(r.chance.unit for r in here)
    left_out = [move for move in range(len(history.actions)) if move not in moves]
    rest = left_out[0] if len(left_out) == 1 else None
    if len({r.move for r in here}) < len(here) or total > 1 + slack / 2 * (rest is None):
        names = " and to ".join(quote(history.actions[r.move].name) for r in here)
        raise InputError(f"{hands} overlap: they are given to {names}")
    if rest is None and not here and not is_reached:
        reading.unreached(low, high)
        return None
    if rest is None and total < 1 and total + slack <= 1:
        cause = "have chances that add up to less than 1" if here else "are given no move"
        names = ", ".join(action.name for action in history.actions)
        raise InputError(f"{hands} {cause}; the moves are {names}, and only one may be left out")
    chances = {r.move: r.chance for r in here}
    for move in range(len(history.actions)):
        if move != rest:
            mix.append(chances.get(move) or reading.figure(0))
        else:
            mix.append(reading.figure(1 - total) if total in (0, 1) and not slack else None)
    return tuple(mix)


def _choice(
    reading: Reading,
    size: int,
    cells: Sequence[tuple[Figure, Figure]],
    mixes: Sequence[Mix | None],
    own_ends: Sequence[Figure],
) -> Choice:
    """Hands that are left out play as their neighbours do."""
    spellings, cuts, kept = {end.value: end for end in own_ends}, [], list[Mix]()
    for (low, _), mix in zip(cells, mixes, strict=True):
        if mix is not None and (not kept or _digits(mix) != _digits(kept[-1])):
            cuts.append(spellings.get(low.value, low))
            kept.append(mix)
    first = tuple(reading.figure(int(move == 0)) for move in range(size))
    return Choice(tuple(cuts[1:]), tuple(kept or [first]))


def _digits(mix: Mix) -> list[object]:
    return [chance and (chance.value, chance.unit) for chance in mix]


def _table(raw: Raw, player: int, folder: Path) -> Mapping[str, Raw]:
    """From a table, its text in TOML or JSON, or a file of either."""
    if isinstance(raw, str | Path) and str(raw).lower().endswith((".json", ".toml")):
        raw = decode(read_bytes(folder / raw))
    if isinstance(raw, str) and re.match(r'\s*\{\s*"[^"]*"\s*:', raw):
        raw = parse_json(raw)
    elif isinstance(raw, str) and ("=" in raw or raw.lstrip().startswith("{")):
        raw = parse_toml(f"{SIDES[player]} = {raw.strip()}" if raw.lstrip()[0] == "{" else raw)
    if isinstance(raw, Mapping) and SIDES[player] in raw:
        if "theorem" not in raw:  # which `solve --json` prints, with much else
            require_keys(dict(raw), "the strategy", [], SIDES)
        raw = raw[SIDES[player]]
    if not isinstance(raw, Mapping):
        raise InputError(
            f"a strategy gives each history's hands, as in {_EXAMPLE}, not {quote(raw)}"
        )
    return raw


def _read_path(reading: Reading, name: Raw) -> list[Action] | None:
    """None if it is no list of moves."""
    try:
        moves = read_moves(name)
        if any(move.answers for move in moves):
            return None
        return [Action(m.verb, reading.size(m.size) if m.size else None, "") for m in moves]
    except InputError:
        return None


def _is_path(path: Sequence[Action] | None, wanted: Sequence[Action]) -> bool:
    return path is not None and len(path) == len(wanted) and all(map(is_same, path, wanted))


def _find_history(reading: Reading, player: int, name: Raw) -> int:
    path = [] if str(name).strip().lower() == "start" else _read_path(reading, name)
    histories = reading.tree.histories[player]
    for index, history in enumerate(histories):
        if _is_path(path, history.path):
            return index
    names = ", ".join(quote(history.name) for history in histories[:12])
    known = f"; those are {names}{', ...' if histories[12:] else ''}" if names else ""
    raise InputError(f"it is not a history at which the {SIDES[player]} player moves{known}")


def _read_moves(reading: Reading, history: History, raw: Raw) -> dict[int, list[_Range]]:
    if isinstance(raw, str) and _read_path(reading, raw):  # one move with every hand
        raw = {raw: "0..1"}
    if not isinstance(raw, Mapping):
        raise InputError(
            f'give the hands of each move, as in {{ call = "5/9..1" }}, not {quote(raw)}'
        )
    moves: dict[int, list[_Range]] = {}
    for name, hands in raw.items():
        path = _read_path(reading, name)
        move = next((k for k, each in enumerate(history.actions) if _is_path(path, [each])), None)
        if move is None or move in moves:
            names = ", ".join(action.name for action in history.actions)
            cause = f"is not one of its moves: {names}" if move is None else "is given twice"
            raise InputError(f"{quote(name)} {cause}")
        with located(f"the move {quote(name)}", InputError):
            moves[move] = list(_read_ranges(reading, move, hands))
    return moves


def _read_ranges(reading: Reading, move: int, raw: Raw) -> Iterator[_Range]:
    items = raw if isinstance(raw, list | tuple) else str(raw).split(",") if raw != "" else []
    if len(items) > MAX_RANGES:
        raise Undecided(f"a strategy is limited to {MAX_RANGES:,} ranges of hands")
    for item in items:
        low, high, chance = map(reading.figure, _parts(item))
        if not 0 <= low.value <= high.value <= 1:
            raise InputError(
                f"{low.text}..{high.text} must run upwards, from 0 at least to 1 at most"
            )
        if not 0 <= chance.value <= 1:
            raise InputError(f"the chance {chance.text} is not from 0 to 1")
        if low.value == high.value and (low.unit or high.unit):
            raise Undecided(
                f"the range {low.text}..{high.text} needs more digits to show its width"
            )
        yield _Range(move, low, high, chance)


def _parts(item: Raw) -> Sequence[Raw]:
    """The two ends and the chance."""
    if isinstance(item, list | tuple) and len(item) in (2, 3):
        return [*item, 1][:3]
    hands, _, chance = " ".join(str(item).split()).partition(" at ")
    parts = _DOTS.split(hands)
    if len(parts) != 3 or not parts[0].strip() or not parts[2].strip():
        raise InputError(f"{quote(item)} is no range of hands, such as 7/9..1 or 0..1/2 at 1/3")
    return parts[0].strip() + (parts[1] or ""), parts[2].strip(), chance or 1
