"""Lists of probabilities and of moves, as users type them."""

import csv
import difflib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from exact.base.errors import InputError, quote
from exact.base.game import Raw
from exact.claims.containers import Indexed
from exact.claims.printed import Printed, read_printed

ZERO = read_printed(0)
_POSITION = re.compile(r"#[1-9][0-9]{0,17}")
_RATIO = re.compile(r"[0-9./ ]+(:[0-9./ ]+)+")


def split_list(spelling: str) -> list[str]:
    """Comma-separated items; one in double quotes may hold commas."""
    try:
        items = next(csv.reader([" ".join(spelling.splitlines())], skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"{quote(spelling)}: {error}") from None
    return [item.strip() for item in items]


def split_labels(spelling: str, names: Sequence[str]) -> list[str]:
    """As `split_list`, but a label such as `(3,5,5)` keeps its commas, however they are spaced."""
    items, joined = split_list(spelling), []
    commas = {re.sub(" *, *", ",", name): name for name in names if "," in name}
    most = 1 + max((name.count(",") for name in commas), default=0)
    start = 0
    while start < len(items):
        item, size = items[start], 1
        for count in range(2, min(most, len(items) - start) + 1):
            text = ",".join(items[start : start + count])
            label = text if text in commas else text.rpartition("=")[0].rstrip()
            if label in commas:
                written = label if label in names else commas[label]
                item, size = written + text[len(label) :], count
            elif (
                size == 1 and item.count("(") > item.count(")") and ")" in items[start + count - 1]
            ):
                item, size = text, count  # no label, but the error should quote all of it
        joined.append(item)
        start += size
    return joined


def find_moves(raw: Raw, names: Sequence[str]) -> list[int]:
    """The moves named by labels, ranges of labels such as `7..99`, or positions such as `#3`."""
    if isinstance(raw, list | tuple):
        return [move for item in raw for move in _find(str(item), names)]
    items = [str(raw)] if str(raw) in names else split_labels(str(raw), names)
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
    if _POSITION.fullmatch(label) and int(label[1:]) <= len(names):
        return [int(label[1:]) - 1]
    close = difflib.get_close_matches(label[:100], names[:1000], n=1)
    known = ", ".join(names if len(names) <= 8 else [*names[:3], "...", names[-1]])
    advice = f"did you mean {quote(close[0])}?" if close and not label.isdigit() else ""
    raise InputError(f"there is no strategy {quote(label)}; {advice or f'the labels are {known}'}")


def read_entries(raw: Raw, names: Sequence[str]) -> list[Printed]:
    """A number for each name; what is left out is exactly 0."""
    return [entry or ZERO for entry in read_given(raw, names)]


def read_given(raw: Raw, names: Sequence[str]) -> list[Printed | None]:
    """A number for each name, or None where it is left out."""
    return [None if entry is None else read_chance(entry) for entry in by_name(raw, names)]


def by_name(raw: Raw, names: Sequence[str]) -> list[Raw]:
    """What a strategy gives for each name, still unread; None where it gives nothing."""
    if isinstance(raw, Indexed):
        raw = raw.by_label(names)
    if isinstance(raw, str | int) and not isinstance(raw, bool):
        raw = _from_text(str(raw), names)
    if isinstance(raw, Mapping):
        return _from_pairs(list(raw.items()), names)
    if not isinstance(raw, list | tuple):
        raise InputError(f"{quote(raw)} is not a strategy")
    if isinstance(raw, _Placed):
        return list(raw)
    if len(raw) != len(names):
        raise InputError(
            f"there are {len(raw)} probabilities for {len(names)} strategies; "
            "give one for each, or label=probability pairs"
        )
    if any(entry is None for entry in raw):
        raise InputError("None is not a probability; to leave some out, give the others by label")
    return list(raw)


class _Placed(list[Raw]):
    """Entries that were given by label."""


def _from_text(spelling: str, names: Sequence[str]) -> list[Raw]:
    spelling = spelling if spelling in names else spelling.strip()
    items = [spelling] if spelling in names else split_labels(spelling, names)
    if len(items) < len(names) or any(item not in names for item in items):
        is_label = any(item.rpartition("=")[0] in names or item in names for item in items[:1])
        if not is_label and (inside := unbracketed(spelling)) != spelling:
            return _from_text(inside, names)
    if items == ["uniform"] and "uniform" not in names:
        return [Fraction(1, len(names))] * len(names)
    if items and all(":" in item and item in names for item in items):  # a tree's pure choices
        return _from_pairs([(item, 1) for item in items], names)
    if any("=" in item and item not in names for item in items):
        return _from_pairs([item.rpartition("=")[::2] for item in items], names)
    if len(items) == 1 and items[0] not in names and _RATIO.fullmatch(items[0]):
        return _read_ratio(items[0])
    if len(items) == 1 and (len(names) > 1 or items[0] in names):
        return _from_pairs([(items[0], 1)], names)
    return split_list(spelling)


def unbracketed(spelling: str) -> str:
    """A list without the brackets around it all. Those of `(1 - t)/2, (1 + t)/2` stay."""
    inside, depth = spelling.strip(), 0
    if inside[:1] + inside[-1:] not in ("()", "[]") or "," not in inside:
        return spelling
    for mark in re.findall(r"[][()]", inside[:-1]):
        depth += 1 if mark in "([" else -1
        if not depth:
            return spelling
    return inside[1:-1]


def read_chance(raw: Raw) -> Printed:
    """A float solver's -0.0 is 0.0."""
    entry = read_printed(raw)
    if entry.value or not entry.unit or entry.is_irrational:
        return entry
    return read_printed(entry.json_form.lstrip("-"))


def _read_ratio(spelling: str) -> list[Fraction]:
    parts = list(map(read_printed, spelling.split(":")))
    if any(part.unit for part in parts):
        raise InputError(
            f"a ratio is exact, so {quote(spelling)} needs whole numbers or fractions; "
            "give rounded numbers as probabilities"
        )
    if not (total := sum(part.value for part in parts)):
        raise InputError(f"the ratio {quote(spelling)} is all zeros")
    return [part.value / total for part in parts]


def _from_pairs(pairs: list[tuple[Raw, Raw]], names: Sequence[str]) -> _Placed:
    entries: dict[int, Raw] = {}
    counts = Counter(names)
    places = {name: [move] for move, name in enumerate(names) if counts[name] == 1}
    for label, chance in pairs:
        if label == "" and label not in places:
            raise InputError(f"{quote(chance)} needs a label, as in label=probability")
        if chance is None:
            raise InputError(f"{quote(label)} has no probability")
        for move in places.get(str(label)) or _find(str(label).strip(), names):
            if move in entries:
                raise InputError(f"the strategy {quote(names[move])} is given twice")
            entries[move] = chance
    return _Placed(map(entries.get, range(len(names))))
