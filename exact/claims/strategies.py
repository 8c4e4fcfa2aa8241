"""A printed strategy, and the exact ones that its digits may stand for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import compress
from math import gcd, lcm
from typing import Self

from exact.base.errors import InputError, quote
from exact.base.game import Raw
from exact.base.rationals import simplest, text, with_decimal, with_size
from exact.check.core.numerals import FREE
from exact.check.core.shapes import Json
from exact.check.verdicts.within import NOISE
from exact.claims.labels import ZERO, read_given
from exact.claims.printed import Printed, exactly

Box = list[tuple[Fraction, Fraction]]
Numbers = list[Fraction]

# A float solver's output misses 1 by more than its digits allow, and is still worth measuring.
FLOAT_ERROR = Fraction(1, 10**9)
_COMMON_DENOMINATORS = 1000
_MOVES_SHOWN = 12


@dataclass(frozen=True)
class PrintedStrategy:
    """The numbers of each of `groups` sum to 1. An entry is None where the claim leaves it free."""

    names: Sequence[str]
    entries: Sequence[Printed | None]
    groups: Sequence[range]
    is_partial: bool = field(default=False, kw_only=True)  # may a free entry affect play?

    def __str__(self) -> str:
        pairs = zip(self.names, self.entries, strict=True)
        shown = ((name, e) for name, e in pairs if e and (e.value or self.is_partial))
        return pairs_text([(name, str(entry)) for name, entry in shown])

    @cached_property
    def json_form(self) -> list[Json]:
        """As an audit's certificate holds it."""
        return [entry.json_form if entry else None for entry in self.entries]

    def at_face_value(self) -> Self:
        """With each decimal meant exactly."""
        return replace(self, entries=[entry and entry.at_face_value() for entry in self.entries])

    @property
    def values(self) -> Numbers:
        """Each entry at face value. One that is left free counts as 0."""
        return [entry.value if entry else Fraction(0) for entry in self.entries]

    @cached_property
    def is_exact(self) -> bool:
        """Is every number meant exactly?"""
        return not any(entry and entry.unit for entry in self.entries)

    @cached_property
    def is_legal(self) -> bool:
        """Is it a strategy exactly as printed?"""
        pairs = zip(self.entries, self.literal(), strict=True)
        return all(e is None or e.value is number or e.value == number for e, number in pairs)

    @property
    def adjustment(self) -> str:
        """What `literal` does to the printed numbers, in words."""
        return "" if self.is_legal else " and scaled to sum to 1"

    def show(self, numbers: Sequence[Fraction]) -> str:
        """Numbers in the strategy's names, for a reader."""
        return show_distribution(self.names, numbers)

    def literal(self) -> Numbers:
        """The printed values, each group scaled to sum to 1 unless free entries share the rest."""
        return list(self._literal)

    @cached_property
    def _literal(self) -> Numbers:
        numbers, box = self.values, self.box()
        for group in self.groups:
            part = [numbers[i] for i in group]
            if free := sum(self.entries[i] is None for i in group):
                share = max(1 - sum(part), Fraction(0)) / Fraction(free)
                part = [numbers[i] if self.entries[i] else share for i in group]
            part = part if any(part) else [box[i][1] for i in group]
            if _sum(part) != 1:
                part = _scaled(part, [bool((e := self.entries[i]) and e.unit) for i in group])
            numbers[group.start : group.stop] = part
        return numbers

    def box(self, truncated: bool = True) -> Box:
        """Each number's range. With truncation, a range of positive length is open above."""
        return [entry.ranges[truncated] if entry else FREE for entry in self.entries]

    def box_document(self) -> list[list[str]]:
        """The ranges of its probabilities, as a certificate spells them."""
        return [[text(low), text(high)] for low, high in self.box()]

    def favouring(self, wanted: Sequence[bool]) -> Numbers:
        """A reading of the digits: the printed one, or else one on the wanted moves if any fits."""
        numbers, values, box = self.literal(), self.values, self.box()
        for group in self.groups:
            part = box[group.start : group.stop]
            if sum(values[i] for i in group) == 1 or not _has_room(part, True):
                continue
            spare = 1 - sum(low for low, _ in part)
            rooms = [(box[i][1] - box[i][0]) * wanted[i] for i in group]
            if spare and sum(rooms) <= spare:
                rooms = [high - low for low, high in part]
            share = spare / (sum(rooms) or Fraction(1))
            for i, room in zip(group, rooms, strict=True):
                numbers[i] = box[i][0] + share * room
        return numbers

    def has_room(self, truncated: bool = True) -> bool:
        """Does any strategy fit the digits?"""
        box = self.box(truncated)
        return all(_has_room(box[group.start : group.stop], truncated) for group in self.groups)

    def fits(self, numbers: Sequence[Fraction], truncated: bool = True) -> bool:
        """Do the numbers have these digits, when rounded or perhaps truncated?"""
        return _fits(self.entries, numbers, truncated)

    def truncations(self, numbers: Sequence[Fraction]) -> list[str]:
        """The entries that fit these numbers only by truncation."""
        pairs = zip(self.entries, numbers, strict=True)
        return [str(entry) for entry, p in pairs if entry and entry.fit(p) == "truncated"]

    def readings(self) -> Iterator[Numbers]:
        """Strategies that fit the digits: the simplest fractions, then the digits themselves."""
        simple, literal = next(self.simple_readings(True), None), self.literal()
        yield from [simple] if simple else []
        yield from [literal] if literal != simple and self.fits(literal) else []

    def evident_reading(self) -> Numbers | None:
        """Fractions that fit, if they are too simple to do so by chance: 7/12 for 0.583333."""
        reading = next(self.simple_readings(truncated=False), None)
        unit = max((entry.unit for entry in self.entries if entry), default=0)
        if reading and 4 * unit * lcm(*(number.denominator for number in reading)) ** 2 <= 1:
            return reading
        return None

    def simple_readings(self, truncated: bool) -> Iterator[Numbers]:
        """Strategies of small fractions that fit the digits, simplest first."""
        box = self.box(truncated)

        def of(group: range) -> Iterator[Numbers]:
            entries, seen = self.entries[group.start : group.stop], []
            for part in _simple_distributions(box[group.start : group.stop]):
                if part not in seen and _fits(entries, part, truncated):
                    seen.append(part)
                    yield part

        if len(self.groups) == 1:
            yield from of(self.groups[0])
            return
        numbers = self.literal()
        for group in self.groups:
            place = slice(group.start, group.stop)
            if any(entry and entry.unit for entry in self.entries[place]):
                numbers[place] = next(of(group), numbers[place])
        yield from ([numbers] if self.fits(numbers, truncated) else [])


def _scaled(numbers: Numbers, are_rounded: list[bool]) -> Numbers:
    """To sum to 1. Numbers that are meant exactly stay, if the rounded ones can make that up."""
    rounded = _sum(compress(numbers, are_rounded))
    if not rounded or (room := 1 - _sum(numbers) + rounded) < 0:
        total = _sum(numbers)
        return [number and number / total for number in numbers]
    return [
        n * room / rounded if moves else n for n, moves in zip(numbers, are_rounded, strict=True)
    ]


def _sum(numbers: Iterable[Fraction]) -> Fraction:
    """Most probabilities are 0, and adding Fractions is slow."""
    return sum(filter(None, numbers), Fraction(0))


def _fits(entries: Sequence[Printed | None], numbers: Sequence[Fraction], truncated: bool) -> bool:
    allowed = ("exact", "rounded", "truncated")[: 2 + truncated]
    pairs = zip(entries, numbers, strict=True)
    return all(e.fit(p) in allowed for e, p in pairs if e and (p or e.value))


def _has_room(box: Box, is_open: bool) -> bool:
    low, high = map(_sum, zip(*box, strict=True))
    return bool(low <= 1 < high or (high == 1 and (low == 1 or not is_open)))


def centre_of(box: Box) -> list[Fraction]:
    """The distribution that lies equally far along each range."""
    least, most = (sum(ends[end] for ends in box) for end in (0, 1))
    along = Fraction(1 - least, most - least) if most > least else 0
    return [low + along * (high - low) for low, high in box]


def _simple_distributions(box: Box) -> Iterator[Numbers]:
    """For each small denominator, the lowest fractions in the box; then the simplest of each."""
    used = [move for move, (_, high) in enumerate(box) if high]
    ranges = [(*box[move][0].as_integer_ratio(), *box[move][1].as_integer_ratio()) for move in used]
    for denominator in range(1, _COMMON_DENOMINATORS):
        numerators = []
        for low, under_low, high, under_high in ranges:
            numerators.append(-(-low * denominator // under_low))
            if numerators[-1] * under_high > high * denominator:
                break
        else:
            if sum(numerators) == denominator and gcd(*numerators) == 1:
                numbers = [Fraction(0)] * len(box)
                for move, numerator in zip(used, numerators, strict=True):
                    numbers[move] = Fraction(numerator, denominator)
                yield numbers
    each = [simplest(*ends) for ends in box]
    if sum(each) == 1:
        yield each


def show_distribution(names: Sequence[str], chances: Sequence[Fraction]) -> str:
    """In the spelling of `--row`, with unused moves left out."""
    return pairs_text([(name, with_size(p)) for name, p in zip(names, chances, strict=True) if p])


def pairs_text(pairs: list[tuple[str, str]]) -> str:
    """The first few moves with their probabilities, for a reader."""
    shown = ", ".join(f"{name}={chance}" for name, chance in pairs[:_MOVES_SHOWN])
    return shown + (f" and {len(pairs) - _MOVES_SHOWN} more" if len(pairs) > _MOVES_SHOWN else "")


def read_distribution(raw: Raw, names: Sequence[str], partial: bool = False) -> PrintedStrategy:
    """A probability for each move, a ratio, `label=probability` pairs, one label, or `uniform`.

    A move that is left out gets 0; or, if `partial`, is free.
    """
    return to_distribution(read_given(raw, names), names, partial)


class LeftOut(InputError):
    """Probabilities fall short of 1 where some moves are not given, which `--partial` may allow."""


def left_out(fault: str) -> LeftOut:
    """The error, with the reminder of what a missing move counts as."""
    return LeftOut(f"{fault}; what is left out counts as 0")


def to_distribution(
    given: Sequence[Printed | None], names: Sequence[str], partial: bool
) -> PrintedStrategy:
    """A printed mix. What is left out is 0, or with `partial` free."""
    entries = given if partial else [entry or ZERO for entry in given]
    is_short = not all(given) and _sum(entry.value for entry in given if entry) < 1
    return printed_strategy(names, entries, [range(len(names))], is_short)


def printed_strategy(
    names: Sequence[str],
    entries: Sequence[Printed | None],
    groups: Sequence[range],
    is_short: bool = False,
) -> PrintedStrategy:
    """Refuses numbers that no strategy comes near."""
    for name, entry in zip(names, entries, strict=True):
        if entry and entry.value.numerator < 0:
            raise InputError(
                f"the probability of {quote(name)} is negative: {entry}{noise_advice(-entry.value)}"
            )
    result = PrintedStrategy(names, entries, groups, is_partial=not all(entries))
    box, values = result.box(), result.values
    for group in groups:
        part, total = box[group.start : group.stop], _sum(values[i] for i in group)
        if total == 1 or _has_room(part, True):
            continue
        if all(low == high for low, high in part) or abs(total - 1) > FLOAT_ERROR:
            advice = noise_advice(abs(total - 1))
            fault = (
                f"the probabilities sum to {with_decimal(total)}, "
                f"and cannot sum to 1 within their printed precision{advice}"
            )
            raise left_out(fault) if is_short and not advice else InputError(fault)
    return result


def noise_advice(fault: Fraction) -> str:
    """The way forward, if the fault is as small as a float solver's error."""
    return "; --within (in Python, within=) repairs such noise" if fault <= NOISE else ""


def require_legal(printed: PrintedStrategy) -> Numbers:
    """The strategy, with its decimals taken exactly as written, and floats as they were meant."""
    if any(entry and entry.is_irrational for entry in printed.entries):
        raise InputError("the probabilities must be rational here; `audit` takes radicals")
    meant = replace(
        printed, entries=[e and (exactly(e.meant) if e.unit else e) for e in printed.entries]
    )
    for reading in (meant, printed):
        if reading.is_legal:
            return reading.literal()
    raise InputError("the probabilities must sum to exactly 1; write them as fractions")
