"""Does any equilibrium of a general-sum game have the printed strategies?"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from exact import check
from exact.base.errors import Undecided
from exact.base.game import SIDES
from exact.base.rationals import with_decimal
from exact.claims.context import Case, Ruling
from exact.claims.strategies import FLOAT_ERROR
from exact.engine.dense.lemke_howson import Profile
from exact.families.table.count import complete_list, convex_sets
from exact.families.table.general_sum.box_search import nearest_mixture, search
from exact.families.table.general_sum.printed import FITS, PrintedProfile, accept, both
from exact.families.table.general_sum.solve import (
    equilibrium_certificate,
    profile_certificate,
    sample,
)

_READINGS_TRIED = 5
_LISTED_AT_ONCE = 24  # strategies in all; in a larger game, advice is not worth a complete list


def rule_on_strategies(case: Case, printed: PrintedProfile) -> Ruling:
    for fit in FITS:
        found, emptiness = search(case.game, printed.region(fit))
        if found:
            found = found if fit == "exact" else _simplified(case, printed, fit, found)
            return accept(case, printed, found)
    case.prove(emptiness)
    ruling = Ruling("refuted", ["No equilibrium fits the claim."])
    if len(printed.strategies) == 2:
        literal, *evident = printed.readings()
        ruling.data, words = _deviations(case, printed, literal)
        scaled = any(digits.total != 1 for digits in printed.strategies.values())
        ruling.notes.append(f"As printed{' and scaled to sum to 1' * scaled}, {words}.")
        for reading in evident:
            _, words = _deviations(case, printed, reading)
            ruling.notes.append(f"Read as ({printed.show_strategies(reading)}), {words}.")
    with suppress(Undecided):
        _add_nearest(case, printed, ruling)
    return ruling


def _simplified(case: Case, printed: PrintedProfile, fit: str, found: Profile) -> Profile:
    """Swap in the simplest fractions that fit the digits, wherever an equilibrium remains."""
    region = printed.region(fit)
    for player, digits in printed.strategies.items():
        for reading in islice(digits.simple_readings(fit == "truncated"), _READINGS_TRIED):
            boxes = list(region.boxes)
            boxes[player] = [(chance, chance) for chance in reading]
            narrower = replace(region, boxes=boxes)
            with suppress(Undecided):
                if simpler := search(case.game, narrower)[0]:
                    found, region = simpler, narrower
                    break
    return found


def _deviations(
    case: Case, printed: PrintedProfile, profile: Profile
) -> tuple[dict[str, Any], str]:
    """Who gains by deviating, and how much: as data about the larger gain, and in words."""
    theorem = case.prove(profile_certificate(case.game, profile))
    payoffs, gains, moves = (theorem.facts[key] for key in ("payoffs", "gains", "deviations"))
    if not any(gains):
        return {}, f"the strategies are an equilibrium that pays {both(payoffs)}"
    replies = [names[move] for names, move in zip(printed.names, moves, strict=True)]
    k = gains.index(max(gains))
    data = {"player": SIDES[k], "reply": replies[k], "gain": gains[k]}
    data["guarantee"] = payoffs[k] + gains[k]
    return data, ", and ".join(
        f"the {side} player gains {with_decimal(gain)} by switching to {reply!r}"
        for side, gain, reply in zip(SIDES, gains, replies, strict=True)
        if gain
    )


def _add_nearest(case: Case, printed: PrintedProfile, ruling: Ruling) -> None:
    targets = {k: d.evident_reading() or d.scaled() for k, d in printed.strategies.items()}

    def distance(profile: Profile) -> Fraction:
        pairs = (zip(profile[k], target, strict=True) for k, target in targets.items())
        return sum((abs(a - b) for pair in pairs for a, b in pair), Fraction(0))

    def closest(members: Sequence[Any], k: int) -> list[Fraction]:
        vertices = list(dict.fromkeys(member[k] for member in members))
        return nearest_mixture(vertices, targets[k]) if k in targets else list(vertices[0])

    is_small = sum(case.game.shape) <= _LISTED_AT_ONCE
    if not is_small and (close := _close_by(case, printed)):
        candidates = [close]
    else:
        listing = check.verify(complete_list(case) if is_small else sample(case.game))
        candidates = [(closest(group, 0), closest(group, 1)) for group in convex_sets(listing)]
    if candidates:
        theorem = case.prove(equilibrium_certificate(case.game, min(candidates, key=distance)))
        ruling.exactly, ruling.data["nearest"] = printed.show(theorem), dict(theorem.facts)
        found = "" if is_small else " that a short search found"
        ruling.notes.append(f"The nearest equilibrium{found} is ({ruling.exactly}).")


def _close_by(case: Case, printed: PrintedProfile) -> Profile | None:
    """An equilibrium that has the printed strategies, but for a float solver's error."""
    region = printed.region("truncated")
    boxes = [
        [
            (max(low - FLOAT_ERROR, Fraction(0)), high + FLOAT_ERROR) if low < high else (low, high)
            for low, high in box
        ]
        for box in region.boxes
    ]
    with suppress(Undecided):
        return search(case.game, replace(region, boxes=boxes, payoffs=[None, None]))[0]
    return None
