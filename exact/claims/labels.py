"""Lists of probabilities and of moves, as users type them."""

import csv
import difflib
from collections.abc import Mapping, Sequence
from fractions import Fraction

from exact.base.errors import InputError, quote
from exact.base.game import Raw
from exact.claims.printed import Printed, read_printed

_ZERO = read_printed(0)


def split_list(spelling: str) -> list[str]:
    """Comma-separated items; one in double quotes may hold commas."""
    try:
        items = next(csv.reader([" ".join(spelling.splitlines())], skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"{quote(spelling)}: {error}") from None
    return [item.strip() for item in items]


def find_moves(raw: Raw, names: Sequence[str]) -> list[int]:
    """The moves named by labels, ranges of labels such as `7..99`, or positions such as `#3`."""
    if isinstance(raw, list | tuple):
        return [move for item in raw for move in _find(str(item), names)]
    items = [str(raw)] if str(raw) in names else split_list(str(raw))
    return [move for item in items for move in _find(item, names)]


def _find(label: str, names: Sequence[str]) -> list[int]:
    if names.count(label) > 1:
        raise InputError(f"several strategies are labelled {quote(label)}; give a position, as #2")
    if label in names:
        return [names.index(label)]
    first, dots, last = label.partition("..")
    if dots and ".." not in last:
        (start,), (end,) = _find(first.strip(), names), _find(last.strip(), names)
        if start > end:
            raise InputError(f"the range {quote(label)} runs backwards")
        return list(range(start, end + 1))
    if label in (positions := [f"#{number}" for number in range(1, len(names) + 1)]):
        return [positions.index(label)]
    close = difflib.get_close_matches(label[:100], names[:1000], n=1)
    known = ", ".join(names if len(names) <= 8 else [*names[:3], "...", names[-1]])
    advice = f"did you mean {quote(close[0])}?" if close and not label.isdigit() else ""
    raise InputError(f"there is no strategy {quote(label)}; {advice or f'the labels are {known}'}")


def read_entries(raw: Raw, names: Sequence[str]) -> list[Printed]:
    if hasattr(raw, "tolist"):
        raw = raw.tolist()
    if isinstance(raw, str | int):
        items = [str(raw)] if str(raw) in names else split_list(str(raw))
        if items == ["uniform"] and "uniform" not in names:
            return [read_printed(Fraction(1, len(names)))] * len(names)
        if any("=" in item and item not in names for item in items):
            return _read_pairs([item.rpartition("=")[::2] for item in items], names)
        if len(items) == 1 and (len(names) > 1 or items[0] in names):
            return _read_pairs([(items[0], 1)], names)
        raw = items
    if isinstance(raw, Mapping):
        return _read_pairs(list(raw.items()), names)
    if not isinstance(raw, list | tuple):
        raise InputError(f"{quote(raw)} is not a strategy")
    if len(raw) != len(names):
        raise InputError(
            f"there are {len(raw)} probabilities for {len(names)} strategies; "
            "give one for each, or label=probability pairs"
        )
    return list(map(read_printed, raw))


def _read_pairs(pairs: list[tuple[Raw, Raw]], names: Sequence[str]) -> list[Printed]:
    entries: dict[int, Printed] = {}
    for label, chance in pairs:
        if label == "":
            raise InputError(f"{quote(chance)} needs a label, as in label=probability")
        for move in _find(str(label).strip(), names):
            if move in entries:
                raise InputError(f"the strategy {quote(names[move])} is given twice")
            entries[move] = read_printed(chance)
    return [entries.get(move, _ZERO) for move in range(len(names))]
