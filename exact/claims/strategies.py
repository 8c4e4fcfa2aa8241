"""A printed probability distribution over named moves, and the exact ones that it may stand for."""

import csv
import difflib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import gcd, lcm
from typing import Any

from exact.base.errors import InputError, quote
from exact.base.rationals import brief, simplest, text, with_decimal
from exact.claims.printed import Printed, read_printed

Box = list[tuple[Fraction, Fraction]]

_ZERO = read_printed(0)
_COMMON_DENOMINATORS = 1000
# A float solver's output misses 1 by more than its digits allow, and is still worth measuring.
FLOAT_ERROR = Fraction(1, 10**9)
_MOVES_SHOWN = 12


@dataclass(frozen=True)
class Distribution:
    names: Sequence[str]
    entries: Sequence[Printed]

    def __str__(self) -> str:
        pairs = zip(self.names, self.entries, strict=True)
        return _pairs_text([(name, str(entry)) for name, entry in pairs if entry.value])

    @property
    def total(self) -> Fraction:
        return sum((entry.value for entry in self.entries), Fraction(0))

    @property
    def is_exact(self) -> bool:
        return not any(entry.unit for entry in self.entries)

    def scaled(self) -> list[Fraction]:
        """The printed values, scaled to sum to 1."""
        total = self.total
        if total == 0:
            return [entry.unit / sum(e.unit for e in self.entries) for entry in self.entries]
        return [entry.value / total for entry in self.entries]

    def box(self, truncated: bool = True) -> Box:
        """Each probability's range. With truncation, a range of positive length is open above."""
        ranges = (entry.reach if truncated else entry.rounding for entry in self.entries)
        return [(max(low, Fraction(0)), high) for low, high in ranges]

    def movable(self) -> Fraction:
        """A bound on the probability that separates the printed strategy from any that fits it."""
        pairs = zip(self.scaled(), self.box(), strict=True)
        return sum((max(chance - low, Fraction(0)) for chance, (low, _) in pairs), Fraction(0))

    def favouring(self, wanted: Sequence[bool]) -> list[Fraction]:
        """A reading of the digits: the printed one, or else one on the wanted moves if any fits."""
        if self.total == 1 or not self.has_room():
            return self.scaled()
        box = self.box()
        spare = 1 - sum(low for low, _ in box)
        rooms = [(high - low) * want for (low, high), want in zip(box, wanted, strict=True)]
        if spare and sum(rooms) <= spare:
            rooms = [high - low for low, high in box]
        share = spare / (sum(rooms) or Fraction(1))
        return [low + share * room for (low, _), room in zip(box, rooms, strict=True)]

    def box_document(self) -> list[list[str]]:
        return [[text(low), text(high)] for low, high in self.box()]

    def has_room(self, truncated: bool = True) -> bool:
        """Does any distribution fit the digits?"""
        low, high = map(sum, zip(*self.box(truncated), strict=True))
        return bool(low <= 1 < high or (high == 1 and (low == 1 or not truncated)))

    def fits(self, chances: Sequence[Fraction], truncated: bool = True) -> bool:
        allowed = ("exact", "rounded", "truncated")[: 2 + truncated]
        return all(e.fit(p) in allowed for e, p in zip(self.entries, chances, strict=True))

    def truncations(self, chances: Sequence[Fraction]) -> list[str]:
        pairs = zip(self.entries, chances, strict=True)
        return [str(entry) for entry, chance in pairs if entry.fit(chance) == "truncated"]

    def evident_reading(self) -> list[Fraction] | None:
        """Fractions that fit, if they are too simple to do so by chance: 7/12 for 0.583333."""
        reading = next(self.simple_readings(truncated=False), None)
        unit = max(entry.unit for entry in self.entries)
        if reading and 4 * unit * lcm(*(chance.denominator for chance in reading)) ** 2 <= 1:
            return reading
        return None

    def simple_readings(self, truncated: bool) -> Iterator[list[Fraction]]:
        """Distributions of small fractions that fit the digits, simplest first."""
        box, seen = self.box(truncated), []
        for chances in chain(_on_common_denominators(box), [[simplest(*ends) for ends in box]]):
            if sum(chances) == 1 and chances not in seen and self.fits(chances, truncated):
                seen.append(chances)
                yield chances


def _on_common_denominators(box: Box) -> Iterator[list[Fraction]]:
    """For each small denominator, the lowest fractions in the box, if they are new and sum to 1."""
    ranges = [(*low.as_integer_ratio(), *high.as_integer_ratio()) for low, high in box]
    for denominator in range(1, _COMMON_DENOMINATORS):
        numerators = []
        for low, under_low, high, under_high in ranges:
            numerators.append(-(-low * denominator // under_low))
            if numerators[-1] * under_high > high * denominator:
                break
        else:
            if sum(numerators) == denominator and gcd(*numerators) == 1:
                yield [Fraction(numerator, denominator) for numerator in numerators]


def show_distribution(names: Sequence[str], chances: Sequence[Fraction]) -> str:
    """In the spelling of `--row`, with unused moves left out."""
    return _pairs_text([(name, brief(p)) for name, p in zip(names, chances, strict=True) if p])


def _pairs_text(pairs: list[tuple[str, str]]) -> str:
    shown = ", ".join(f"{name}={chance}" for name, chance in pairs[:_MOVES_SHOWN])
    return shown + (f" and {len(pairs) - _MOVES_SHOWN} more" if len(pairs) > _MOVES_SHOWN else "")


def split_list(spelling: str) -> list[str]:
    """Comma-separated items; one in double quotes may hold commas."""
    try:
        items = next(csv.reader([" ".join(spelling.splitlines())], skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"{quote(spelling)}: {error}") from None
    return [item.strip() for item in items]


def find_moves(raw: Any, names: Sequence[str]) -> list[int]:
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


def read_distribution(raw: Any, names: Sequence[str]) -> Distribution:
    """One probability for each move, `label=probability` pairs, one label, or `uniform`."""
    entries = read_entries(raw, names)
    for name, entry in zip(names, entries, strict=True):
        if entry.value < 0:
            raise InputError(f"the probability of {quote(name)} is negative: {entry}")
    result = Distribution(names, entries)
    if not result.has_room() and (result.is_exact or abs(result.total - 1) > FLOAT_ERROR):
        raise InputError(
            f"the probabilities sum to {with_decimal(result.total)}, "
            "and cannot sum to 1 within their printed precision"
        )
    return result


def read_entries(raw: Any, names: Sequence[str]) -> list[Printed]:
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


def _read_pairs(pairs: list[tuple[Any, Any]], names: Sequence[str]) -> list[Printed]:
    entries: dict[int, Printed] = {}
    for label, chance in pairs:
        if label == "":
            raise InputError(f"{quote(chance)} needs a label, as in label=probability")
        for move in _find(str(label).strip(), names):
            if move in entries:
                raise InputError(f"the strategy {quote(names[move])} is given twice")
            entries[move] = read_printed(chance)
    return [entries.get(move, _ZERO) for move in range(len(names))]
