"""The claim that nobody gains more than a tolerance. Digits count at face value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import G, Proved, Prover
from exact.base.rationals import decimal_text
from exact.check.lemmas.gains import Gains
from exact.claims.context import ClaimKind, Context, Details, Finding
from exact.claims.fields import read_payoffs
from exact.claims.labels import read_entries
from exact.claims.noise import Repaired, repair, repair_notes, require_decimals, short
from exact.claims.printed import Printed, read_printed

_KINDS = ("optimal", "equilibrium", "value", "first-guess")  # those that take a tolerance


class Miss(NamedTuple):
    """How far one part of a claim is from exact."""

    size: Fraction
    subject: str  # a sentence up to the size
    place: str  # and after it
    data: Details
    player: int | None = None  # whose strategy was measured


class Gauge(ABC):
    """How a family measures strategies. `Family.gauge` gives one."""

    kind = "near-equilibrium"  # of the printed claim, for the checker

    @abstractmethod
    def read(self, player: int, raw: Raw, folder: Path) -> Repaired: ...

    @abstractmethod
    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        """What each player gains by deviating, and the steps that show it."""

    @abstractmethod
    def misses(
        self, context: Context[G], given: Mapping[int, Repaired], worth: Raw, stated: Document
    ) -> list[Miss]:
        """`worth` is the claimed value or payoffs, if any, which this adds to `stated`."""


class GainsGauge(Gauge):
    """For a game with no value. `prove_gains` gives one step, whose facts are `Gains`."""

    @abstractmethod
    def deviation(self, player: int, profile: Sequence[Repaired]) -> tuple[object, str]:
        """The player's best deviation: for JSON, and in words that start with "by"."""

    def misses(
        self, context: Context[G], given: Mapping[int, Repaired], worth: Raw, stated: Document
    ) -> list[Miss]:
        seats = context.game.seats
        profile = whole_profile(given, seats)
        gains, (step,) = self.prove_gains(profile)
        payoffs, misses = context.keep(step).facts_as(Gains).payoffs, []
        for k, gain in enumerate(gains):
            reply, words = self.deviation(k, profile) if gain else (None, "by deviating")
            data: Details = {"player": side(k, seats), "gain": gain, "reply": reply}
            misses.append(Miss(gain, f"{title(k, seats)} gains", f" {words}", data, k))
        if worth is not None:
            printed = read_payoffs(worth, seats)
            stated["payoffs"] = [number.spelled for number in printed]
            for k, pair in enumerate(zip(printed, payoffs, strict=True)):
                misses.append(number_miss(f"{title(k, seats)}'s payoff", *pair))
        return misses


class TableGauge(GainsGauge):
    """For a table of any number of players, from the names of each one's moves.

    `prove` gives a theorem with `Gains` facts; `earnings` gives each move's payoff.
    """

    def __init__(
        self,
        names: Sequence[Sequence[str]],
        prove: Callable[[list[list[Fraction]]], Proved],
        earnings: Callable[[int, list[list[Fraction]]], Sequence[Fraction]],
    ) -> None:
        self.names, self._prove, self._earnings = names, prove, earnings

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        return repair(self.names[player], read_entries(raw, self.names[player]))

    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        proved = self._prove([strategy.numbers for strategy in profile])
        return proved.theorem.facts_as(Gains).gains, [proved]

    def deviation(self, player: int, profile: Sequence[Repaired]) -> tuple[object, str]:
        earned = self._earnings(player, [strategy.numbers for strategy in profile])
        name = self.names[player][earned.index(max(earned))]
        return name, f"by switching to {name!r}"


def side(player: int, seats: int) -> str:
    return SIDES[player] if seats == 2 else f"player {player + 1}"


def title(player: int, seats: int) -> str:
    return f"The {SIDES[player]} player" if seats == 2 else f"Player {player + 1}"


def number_miss(what: str, printed: Printed, number: Fraction) -> Miss:
    require_decimals([printed])
    place = f": it is {decimal_text(number)}, and is given as {printed}"
    return Miss(abs(number - printed.value), f"{what} is missed by", place, {"exact": number})


def read_strategies(
    gauge: Gauge, raws: Sequence[Raw], seats: int, folder: Path
) -> dict[int, Repaired]:
    if not isinstance(raws, list | tuple) or len(raws) > seats:
        raise InputError(f"give a list with one strategy for each of the {seats} players")
    given = {}
    for player, raw in enumerate(raws):
        if raw is not None:
            with located(side(player, seats), InputError):
                given[player] = gauge.read(player, raw, folder)
    return given


def require_whole(strategies: Sequence[object], seats: int) -> None:
    for player in range(seats):
        if player >= len(strategies) or strategies[player] is None:
            who = title(player, seats).lower()
            raise InputError(f"this needs a strategy for each player, and {who} has none")


def whole_profile(given: Mapping[int, Repaired], seats: int) -> list[Repaired]:
    require_whole(list(map(given.get, range(seats))), seats)
    return [given[player] for player in range(seats)]


def read_tolerance(raw: Raw) -> Printed:
    with located("within", InputError):
        if (within := read_printed(raw)).value < 0:
            raise InputError(f"{within} is negative")
        require_decimals([within])
    return within


def claim_kind(
    kind: str, fields: Mapping[str, Raw], gauge: Callable[[Prover[G]], Gauge]
) -> ClaimKind[G]:
    """What audits a claim of this kind when it has the key "within"."""
    if kind not in _KINDS:
        raise InputError(f"'within' is for optimal strategies and values, not for {kind!r} claims")
    if "concept" in fields or fields.get("partial"):
        raise InputError(
            "'within' measures whole strategies against Nash's concept; "
            "it cannot be combined with 'concept' or 'partial'"
        )
    keys = "within row column strategies value payoffs partial"
    return ClaimKind(lambda context: _audit(context, gauge(context.prover)), keys)


def _audit(context: Context[G], gauge: Gauge) -> Finding:
    fields, seats = context.fields, context.game.seats
    within = read_tolerance(fields["within"])
    raws = list(map(context.strategies().get, range(seats)))
    given = read_strategies(gauge, raws, seats, context.folder)
    if "value" in fields and "payoffs" in fields:
        raise InputError("give 'value' or 'payoffs', not both")
    worth = fields.get("value", fields.get("payoffs"))
    if not given and worth is None:
        raise InputError("'within' needs a strategy or a value to measure")
    printed = [given[k].printed if k in given else None for k in range(seats)]
    stated = {"kind": gauge.kind, "within": within.spelled, "strategies": printed}
    misses = sorted(gauge.misses(context, given, worth, stated), key=lambda miss: -miss.size)
    worst, data = misses[0], Details()
    for miss in reversed(misses):
        data.update(miss.data)
    if losses := {miss.player: miss.size for miss in misses if miss.player is not None}:
        data["loss"] = max(losses.values())
    if len(losses) > 1:
        data["losses"] = [losses[k] for k in range(seats)]
    over = [miss for miss in misses if miss.size > within.value]
    notes = [_sentence(miss, within) for miss in over or misses]
    notes += repair_notes(list(given.values()))
    verdict = "refuted" if over else "proved"
    return Finding(verdict, notes, data, f"within {within}", short(worst.size), stated=stated)


def _sentence(miss: Miss, within: Printed) -> str:
    """The size has as many digits as it takes to show on which side of the tolerance it lies."""
    is_over = miss.size > within.value
    spellings = (decimal_text(miss.size, digits) for digits in (3, 6, 10, 20, 40))
    size = next((s for s in spellings if (Fraction(s) > within.value) == is_over), short(miss.size))
    return f"{miss.subject} {size} ({'more than' if is_over else 'within'} {within}){miss.place}."
