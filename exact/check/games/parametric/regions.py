"""The part of the range where a printed value or strategy, in the symbol, is right.

Lemma. Whether it is right at one point follows from the signs of some polynomials there. Cut the
range into points and open cells in which those signs are steady; one judgement then settles each.
A formula is not right where it divides by zero as it is written.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ...core.facts import Facts
from ...core.game import SIDES, Conclusion, read_player
from ...core.shapes import Json, read_list, read_object
from ...numbers.algebraic import Real
from ...numbers.quotients import Varying
from ...numbers.signs import End, Place, Point, combine, cross
from .game import (
    OverRange,
    Parametric,
    Plan,
    Quotient,
    end_words,
    limit_degree,
    over_one_denominator,
    read_quotient,
)
from .values import CellCheck, check_pieces, check_plans

_UNDEFINED = "a printed formula divides by zero"


class Stretch(NamedTuple):
    """An interval. `ends` has its two brackets."""

    low: End
    high: End
    ends: str  # such as "[)"


class Fault(NamedTuple):
    """A value of the symbol at which the printed claim fails, and how."""

    at: Real
    cause: str
    value: Quotient  # the game's, about that point
    found: Quotient | None  # the printed value, or what the printed strategy guarantees


@dataclass(frozen=True)
class Region(Facts):
    """Exactly where a printed claim holds."""

    printed: Json
    subject: str
    holds: list[Stretch]  # exactly where it is right
    fault: Fault | None  # a counterexample


Judge = Callable[[Place], Quotient | str]  # the formula that should be the value, or a fault


def _defined(value: Quotient, place: Place) -> Quotient | str:
    return value if place.sign(value.bottom, "a printed denominator") else _UNDEFINED


def _strategy_judge(game: Parametric, player: int, node: Json) -> Judge:
    own, where = game.players[player], "claim.printed.strategy"
    chances = [read_quotient(p, f"each of {where}") for p in read_list(node, where, own.size - 1)]
    weights, excesses = [Quotient((1,), (1,)).varying()], list[Varying]()
    for before, actions in zip(own.before, own.numbers, strict=True):
        limit_degree(weights[before].top, weights[before].bottom)
        mix = [chances[action - 1].varying() for action in actions]
        excesses.append(sum(mix[1:], mix[0] + -1))
        weights += [weights[before] * chance for chance in mix]
    plan = over_one_denominator(weights)[1:]
    misses = [over_one_denominator([excess])[1] for excess in excesses]

    def judge(place: Place) -> Quotient | str:
        if not all(place.sign(chance.bottom, "a printed denominator") for chance in chances):
            return _UNDEFINED
        if any(place.sign(combine([chance]), "a printed probability") < 0 for chance in chances):
            return "a printed probability is negative"
        if any(place.sign(miss, "a sum of printed probabilities") for miss in misses):
            return "the printed probabilities do not sum to 1"
        scale = (place.sign(plan[0], "a printed denominator"),)
        positive: Plan = [combine([(weight, scale)]) for weight in plan]
        return game.guarantee(player, positive, place)

    return judge


def _read_printed(game: OverRange, node: Json) -> tuple[str, str, Judge]:
    """What is claimed, what is wrong if the two formulas differ, and the judge."""
    if not isinstance(game, Parametric) or (type(node) is dict and "value" in node):
        value = read_quotient(read_object(node, "claim.printed", "value")["value"], "its value")
        claimed = f"the value is {value.words(game.symbol)}"
        return claimed, "the value differs", partial(_defined, value)
    player = read_player(read_object(node, "claim.printed", "side strategy")["side"], "its side")
    claimed = f"the {SIDES[player]} player's printed strategy is optimal"
    return claimed, "it misses the value", _strategy_judge(game, player, node["strategy"])


def _stretches(judged: Sequence[tuple[Place, Fault | None]]) -> list[Stretch]:
    stretches = []
    for is_right, run in groupby(judged, lambda pair: pair[1] is None):
        places = [place for place, _ in run]
        ends = "(["[isinstance(places[0], Point)] + ")]"[isinstance(places[-1], Point)]
        stretches += [Stretch(places[0].low, places[-1].high, ends)] if is_right else []
    return stretches


def check_region(
    game: OverRange, claim: Json, proof: Json, check_cell: CellCheck = check_plans
) -> Conclusion:
    """Find exactly where the printed claim holds, from the value in pieces."""
    subject, mismatch, judge = _read_printed(
        game, read_object(claim, "claim", "pieces printed")["printed"]
    )
    pieces = check_pieces(game, claim, read_object(proof, "proof", "pieces splits"), check_cell)
    places: list[tuple[Place, Quotient]] = []
    if not isinstance(game.range.low, str):
        places.append((Point(game.range.low), pieces[0].value))
    for piece, cuts in zip(
        pieces, read_list(proof["splits"], "proof.splits", len(pieces)), strict=True
    ):
        for cell in piece.span.split(cuts, "proof.splits"):
            places.append((cell, piece.value))
            if not isinstance(cell.high, str):
                places.append((Point(cell.high), piece.value))

    def fault_at(place: Place, value: Quotient) -> Fault | None:
        found = judge(place)
        if isinstance(found, str):
            return Fault(place.inside, found, value, None)
        differs = place.sign(cross(*found, *value), "the difference from the value")
        return Fault(place.inside, mismatch, value, found) if differs else None

    judged = [(place, fault_at(place, value)) for place, value in places]
    faults = [fault for _, fault in judged if fault]
    simplest = min(faults, key=lambda fault: len(end_words(fault.at)), default=None)
    region = Region(claim["printed"], subject, _stretches(judged), simplest)
    return f"In {game.describe()}, {region_words(game, region)}.", region


def region_words(game: OverRange, region: Region) -> str:
    """Where the claim holds and how it fails, for a reader."""
    if region.fault is None:
        return f"{region.subject} for every {game.span()}"
    parts = (
        end_words(low) if low is high else f"{ends[0]}{end_words(low)}, {end_words(high)}{ends[1]}"
        for low, high, ends in region.holds
    )
    holds = f"exactly for {game.symbol} in {', '.join(parts)}" if region.holds else "nowhere"
    fault = f"at {game.symbol} = {end_words(region.fault.at)} {region.fault.cause}"
    return f"of {game.span()}, the claim that {region.subject} holds {holds}; {fault}"
