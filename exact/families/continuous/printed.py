"""Numbers and strategies of continuous games, as an article prints them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.rationals import brief, simplest
from exact.check.core.shapes import Json
from exact.check.numbers.algebraic import Real, Root, read_real
from exact.claims.context import Context, Finding, audit_number
from exact.claims.printed import Printed, exactly, read_printed
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.pieces import atom_pairs, require_short
from exact.families.continuous.view import strategy_text
from exact.numbers.algebraic import Number
from exact.numbers.encoding import Mix, encode, to_number, to_real
from exact.render.algebraic import show

_MAX_ATOMS = 200


@dataclass(frozen=True)
class Figure:
    """Printed digits, or a formula for a number, such as `(sqrt(5) - 1)/2`."""

    text: str
    value: Number
    digits: Printed | None = None  # unless the number is meant exactly

    @property
    def reach(self) -> tuple[Number, Number]:
        """The ends of what fits."""
        low, high = self.digits.reach if self.digits else (self.value, self.value)
        return Number.of(low), Number.of(high)

    @property
    def json_form(self) -> Json:
        """As an audit's certificate holds it."""
        return self.digits.json_form if self.digits else encode(self.value)

    @property
    def simplest(self) -> Number:
        """The shortest fraction that rounds to it; or itself, if it is exact."""
        return Number.of(simplest(*self.digits.rounding)) if self.digits else self.value

    def fit(self, number: Number) -> str | None:
        """ "exact", "rounded" or "truncated"; None if the number is not printed so."""
        if self.digits:
            return self.digits.fit(number)
        return "exact" if number == self.value else None

    def meets(self, low: Number, high: Number, ends: str = "[]") -> bool:
        """Does some number of the interval fit?"""
        if low == high:
            return self.fit(low) is not None
        closed = (end for end, mark in zip((low, high), ends, strict=True) if mark in "[]")
        return (self.reach[0] < high and low < self.reach[1]) or any(map(self.fit, closed))

    def within(self, low: Number, high: Number, ends: str) -> Number | None:
        """A number of the interval that fits, and the printed one if possible."""
        if Figure("", self.value).meets(low, high, ends):
            return self.value
        if not self.meets(low, high, ends):
            return None
        low, high = max(low, self.reach[0]), min(high, self.reach[1])
        return low if low == high else low.middle(high)

    def rule(self, real: Real, what: str) -> Finding:
        """Compare with a checked number, which `what` names."""
        number, shown = to_number(real), show(real).lstrip("≈ ")
        if self.digits or self.value.rational is not None:
            printed = self.digits or exactly(self.value.near(), self.text)
            finding = audit_number(printed, number if isinstance(real, Root) else real, what, shown)
        elif number == self.value:
            finding = Finding("proved", [f"{what} is {shown}."], {}, self.text, shown)
        else:
            finding = Finding(
                "refuted", [f"{what} is {shown}, not {self.text}."], {}, self.text, shown
            )
        finding.data["exact"] = real
        return finding


def read_figure(raw: Raw) -> Figure:
    """A decimal, a fraction or a root."""
    printed = read_printed(raw)
    if printed.is_irrational:
        return Figure(printed.text, to_number(read_real(printed.json_form, "a number")))
    require_short(printed.value, quote(raw))
    return Figure(str(printed), Number.of(printed.value), printed if printed.unit else None)


def figure(context: Context[IntervalGame], key: str) -> Figure:
    """The printed number under a key that the claim must have."""
    raw = context.required(key)
    with located(key):
        return read_figure(raw)


@dataclass(frozen=True)
class PrintedMix:
    """A printed strategy: numbers in increasing order, each with its probability."""

    player: int
    pairs: tuple[tuple[Figure, Figure], ...]
    low: Fraction
    high: Fraction
    likely: Callable[[], Iterable[Mix]] = tuple  # what else the digits may stand for

    def __str__(self) -> str:
        if len(self.pairs) == 1:
            return self.pairs[0][0].text
        return ", ".join(f"{at.text}={chance.text}" for at, chance in self.pairs)

    @property
    def json_form(self) -> Json:
        """As an audit's certificate holds it."""
        return [{"at": at.json_form, "probability": chance.json_form} for at, chance in self.pairs]

    def stated(self, kind: str, **keys: object) -> Document:
        """A printed claim about this strategy."""
        return {"kind": kind, "side": SIDES[self.player], "strategy": self.json_form, **keys}

    def chances(self) -> list[Number]:
        """Probabilities that fit and sum to 1: those printed, or else evenly into their ranges."""
        if self.total == 1:
            return [chance.value for _, chance in self.pairs]
        zero = Number.of(0)
        ranges = [(max(chance.reach[0], zero), chance.reach[1]) for _, chance in self.pairs]
        least, most = (sum(ends, zero) for ends in zip(*ranges, strict=True))
        return [low + (high - low) * (least - 1) / (least - most) for low, high in ranges]

    @property
    def is_exact(self) -> bool:
        """Is every number meant exactly?"""
        return not any(entry.digits for pair in self.pairs for entry in pair)

    @property
    def total(self) -> Number:
        """The sum of the probabilities at face value."""
        return sum((chance.value for _, chance in self.pairs), Number.of(0))

    @property
    def is_legal(self) -> bool:
        """Is it a strategy exactly as printed?"""
        return self.total == 1 and all(self.low <= at.value <= self.high for at, _ in self.pairs)

    def strategy(self, pairs: Mix) -> Mix:
        """The pairs moved into the range, and scaled to sum to 1."""
        total = sum((chance for _, chance in pairs), Number.of(0))
        inside = ((Number.of(min(max(at, self.low), self.high)), p) for at, p in pairs)
        return [(at, chance / total) for at, chance in inside if chance]

    def literal(self) -> Mix:
        """The strategy at face value."""
        return self.strategy([(at.value, chance.value) for at, chance in self.pairs])

    def readings(self) -> Iterator[Mix]:
        """Those that fit of the likely ones, the simplest fractions and the digits themselves."""
        simple = [(at.simplest, chance.simplest) for at, chance in self.pairs]
        spread = list(zip((at.value for at, _ in self.pairs), self.chances(), strict=True))
        tries = *self.likely(), self.strategy(simple), self.literal(), self.strategy(spread)
        yield from filter(self.fits, tries)

    def show(self, strategy: Mix) -> str:
        """One of its readings, for a reader."""
        return strategy_text([(to_real(at), to_real(chance)) for at, chance in strategy])

    def fits(self, strategy: Mix) -> list[str]:
        """How each number fits its digits; empty if one does not."""
        used = [pair for pair in self.pairs if pair[1].value or len(strategy) == len(self.pairs)]
        if len(strategy) != len(used):
            return []
        figures = (entry for pair in used for entry in pair)
        numbers = (number for pair in strategy for number in pair)
        fits = [entry.fit(number) or "" for entry, number in zip(figures, numbers, strict=True)]
        return fits if all(fits) else []


def read_mix(context: Context[IntervalGame], player: int, key: str = "") -> PrintedMix:
    """The player's printed strategy, by default under that player's key."""
    with located(key := key or SIDES[player]):
        return to_printed_mix(context.game, player, context.fields[key])


def has_density(raw: Raw) -> bool:
    """Is this strategy a table with `atoms`, a `density` or a `cdf`, or the text of one?"""
    if isinstance(raw, str):
        return bool(re.match(r"\s*\{.*\b(atoms|density|cdf)\b", raw, re.DOTALL))
    return isinstance(raw, Mapping) and bool(raw.keys() & {"atoms", "density", "cdf"})


def to_printed_mix(game: IntervalGame, player: int, raw: Raw) -> PrintedMix:
    """One number, or `number=probability` pairs as text, a table or a list."""
    if has_density(raw):
        raise Undecided("a strategy with a density or a cdf can only be audited, as optimal")
    _, low, high = game.axis(player)
    given = atom_pairs(raw)
    if not 0 < len(given) <= _MAX_ATOMS:
        raise InputError(f"a strategy needs from 1 to {_MAX_ATOMS} numbers")
    pairs = [(read_figure(at), read_figure(chance)) for at, chance in given]
    for at, chance in pairs:
        if not at.meets(Number.of(low), Number.of(high)):
            raise InputError(f"{at.text} is outside the range {brief(low)} to {brief(high)}")
        if chance.value < 0:
            raise InputError(f"the probability of {at.text} is negative")
    atoms = PrintedMix(player, tuple(sorted(pairs, key=lambda pair: pair[0].value)), low, high)
    zero = Number.of(0)
    least, most = (sum((max(p.reach[end], zero) for _, p in pairs), zero) for end in (0, 1))
    if not (least == 1 or least < 1 < most) or not atoms.total:  # the upper ends are open
        raise InputError("the probabilities cannot sum to 1 within their printed precision")
    if game.players > 2 and player == 1 and len(pairs) > 1:
        raise InputError("with more than two players, this is the one cutoff of all the others")
    return atoms


def claims_density(claimed: Mapping[str, Raw]) -> bool:
    """Then the strategies and the value are judged together, as one equilibrium."""
    listed = claimed.get("strategies")
    return any(
        map(has_density, [*claimed.values(), *(listed if isinstance(listed, list | tuple) else ())])
    )
