"""The claim that nobody gains more than a tolerance. Digits count at face value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from exact.base.errors import InputError, located
from exact.base.game import Document, Raw
from exact.base.proving import G, Proved, Prover
from exact.base.rationals import decimal_text
from exact.check.lemmas.profiles import Gains
from exact.claims.context import ClaimKind, Context, Details, Finding
from exact.claims.fields import claimed_payoffs, player_key, player_title, read_payoffs
from exact.claims.noise import Repaired, repair_notes, require_decimals, short
from exact.claims.printed import Printed, read_printed

_KINDS = ("optimal", "equilibrium", "value", "first-guess")  # those that take a tolerance


class Miss(NamedTuple):
    """How far one part of a claim is from exact."""

    size: Fraction
    subject: str  # a sentence up to the size
    place: str  # and after it
    data: Details
    player: int | None = None  # whose strategy was measured


class RegretMeter(ABC):
    """How a family measures strategies. `Family.regret_meter` gives one."""

    kind = "near-equilibrium"  # of the printed claim, for the checker

    @abstractmethod
    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        """One player's strategy, at face value and repaired."""

    @abstractmethod
    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        """What each player gains by deviating, and the steps that show it."""

    @abstractmethod
    def misses(
        self,
        context: Context[G],
        given: Mapping[int, Repaired],
        claimed_value: Raw,
        stated: Document,
    ) -> list[Miss]:
        """`claimed_value` is the claimed value or payoffs, if any, which this adds to `stated`."""


class GainsMeter(RegretMeter):
    """For a game with no value. `prove_gains` gives one step, whose facts are `Gains`."""

    @abstractmethod
    def deviation(self, player: int, profile: Sequence[Repaired]) -> tuple[object, str]:
        """The player's best deviation: for JSON, and in words that start with "by"."""

    def misses(
        self,
        context: Context[G],
        given: Mapping[int, Repaired],
        claimed_value: Raw,
        stated: Document,
    ) -> list[Miss]:
        player_count = context.game.player_count
        profile = whole_profile(given, player_count)
        gains, (step,) = self.prove_gains(profile)
        payoffs, misses = context.keep(step).facts_as(Gains).payoffs, []
        for k, gain in enumerate(gains):
            reply, words = self.deviation(k, profile) if gain else (None, "by deviating")
            data: Details = {"player": player_key(k, player_count), "gain": gain, "reply": reply}
            misses.append(
                Miss(
                    gain,
                    f"{player_title(k, player_count).capitalize()} gains",
                    f" {words}",
                    data,
                    k,
                )
            )
        if claimed_value is not None:
            printed = read_payoffs(claimed_value, player_count)
            stated["payoffs"] = [number.json_form for number in printed]
            for k, pair in enumerate(zip(printed, payoffs, strict=True)):
                misses.append(
                    number_miss(f"{player_title(k, player_count).capitalize()}'s payoff", *pair)
                )
        return misses


def number_miss(what: str, printed: Printed, number: Fraction) -> Miss:
    """How far a printed number is from the true one."""
    require_decimals([printed])
    place = f": it is {decimal_text(number)}, and is given as {printed}"
    return Miss(abs(number - printed.value), f"{what} is missed by", place, {"exact": number})


def read_strategies(
    regret_meter: RegretMeter, raws: Sequence[Raw], player_count: int, folder: Path
) -> dict[int, Repaired]:
    """The repaired strategies, by player, of those that are given."""
    if not isinstance(raws, list | tuple) or len(raws) > player_count:
        raise InputError(f"give a list with one strategy for each of the {player_count} players")
    given = {}
    for player, raw in enumerate(raws):
        if raw is not None:
            with located(player_key(player, player_count), InputError):
                given[player] = regret_meter.read(player, raw, folder)
    return given


def require_whole(strategies: Sequence[object], player_count: int) -> None:
    """Refuse a profile that lacks some player's strategy."""
    for player in range(player_count):
        if player >= len(strategies) or strategies[player] is None:
            who = player_title(player, player_count)
            raise InputError(f"this needs a strategy for each player, and {who} has none")


def whole_profile(given: Mapping[int, Repaired], player_count: int) -> list[Repaired]:
    """The strategies in order, of which none may be missing."""
    require_whole(list(map(given.get, range(player_count))), player_count)
    return [given[player] for player in range(player_count)]


def read_tolerance(raw: Raw) -> Printed:
    """`--within`: a decimal or a fraction that is not negative."""
    with located("within", InputError):
        within = read_printed(raw)
        if within.value < 0:
            raise InputError(f"{within} is negative")
        require_decimals([within])
    return within


def claim_kind(
    kind: str, fields: Mapping[str, Raw], regret_meter: Callable[[Prover[G]], RegretMeter]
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
    return ClaimKind(lambda context: _audit(context, regret_meter(context.prover)), keys)


def _audit(context: Context[G], regret_meter: RegretMeter) -> Finding:
    fields, player_count = context.fields, context.game.player_count
    within = read_tolerance(fields["within"])
    raws = list(map(context.strategies().get, range(player_count)))
    given = read_strategies(regret_meter, raws, player_count, context.folder)
    claimed_value = claimed_payoffs(fields)
    if not given and claimed_value is None:
        raise InputError("'within' needs a strategy or a value to measure")
    printed = [given[k].printed if k in given else None for k in range(player_count)]
    stated = {"kind": regret_meter.kind, "within": within.json_form, "strategies": printed}
    misses = sorted(
        regret_meter.misses(context, given, claimed_value, stated), key=lambda miss: -miss.size
    )
    worst, data = misses[0], Details()
    for miss in reversed(misses):
        data.update(miss.data)
    if losses := {miss.player: miss.size for miss in misses if miss.player is not None}:
        data["loss"] = max(losses.values())
    if len(losses) > 1:
        data["losses"] = [losses[k] for k in range(player_count)]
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
