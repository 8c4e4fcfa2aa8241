"""Does any equilibrium of a general-sum game have the printed strategies?"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from exact.base.errors import Undecided
from exact.base.game import SIDES
from exact.base.proving import Proposal
from exact.base.rationals import with_decimal
from exact.check.games.table import bimatrix as checked
from exact.claims.context import Context, Details, Finding
from exact.claims.noise import slight_notes
from exact.claims.strategies import FLOAT_ERROR
from exact.families.table.count import convex_sets, list_all
from exact.families.table.general_sum.box_search import nearest_mixture, search
from exact.families.table.general_sum.game import BimatrixGame
from exact.families.table.general_sum.play import prove_profile
from exact.families.table.general_sum.printed import (
    FITS,
    PrintedProfile,
    accept,
    both,
    prove_equilibrium,
)
from exact.families.table.general_sum.solve import (
    Profile,
    prove_sample,
)

_READINGS_TRIED = 5
_LISTED_AT_ONCE = 24  # strategies in all; in a larger game, advice is not worth a complete list


def audit_strategies(context: Context[BimatrixGame], printed: PrintedProfile) -> Finding:
    is_whole = sum(not digits.is_partial for digits in printed.strategies.values()) == 2
    for fit in FITS:
        if isinstance(found := search(context.game, printed.region(fit)), Proposal):
            emptiness = found
        else:
            found = found if fit == "exact" else _simplified(context, printed, fit, found)
            finding = accept(context, printed, found)
            if is_whole and finding.verdict == "proved":
                finding.data["loss"] = Fraction(0)
            elif is_whole:
                finding.data["loss"] = _deviations(context, printed, printed.readings()[0])[0][
                    "loss"
                ]
            return finding
    context.prove(emptiness, kind="none-within", **printed.region("truncated").document())
    finding = Finding("refuted", ["No equilibrium fits the claim."])
    if is_whole:
        literal, *evident = printed.readings()
        finding.data, words = _deviations(context, printed, literal)
        scaled = any(not digits.is_legal for digits in printed.strategies.values())
        finding.notes.append(f"As printed{' and scaled to sum to 1' * scaled}, {words}.")
        finding.notes[:0] = slight_notes(finding.data.get("gain", 0))
        for reading in evident:
            _, words = _deviations(context, printed, reading)
            finding.notes.append(f"Read as ({printed.show_strategies(reading)}), {words}.")
    if not any(digits.is_partial for digits in printed.strategies.values()):
        with suppress(Undecided):
            _add_nearest(context, printed, finding)
    return finding


def _simplified(
    context: Context[BimatrixGame], printed: PrintedProfile, fit: str, found: Profile
) -> Profile:
    """Swap in the simplest fractions that fit the digits, wherever an equilibrium remains."""
    region = printed.region(fit)
    for player, digits in printed.strategies.items():
        for reading in islice(digits.simple_readings(fit == "truncated"), _READINGS_TRIED):
            boxes = list(region.boxes)
            boxes[player] = [(chance, chance) for chance in reading]
            narrower = replace(region, boxes=boxes)
            with suppress(Undecided):
                if not isinstance(simpler := search(context.game, narrower), Proposal):
                    found, region = simpler, narrower
                    break
    return found


def _deviations(
    context: Context[BimatrixGame], printed: PrintedProfile, profile: Profile
) -> tuple[Details, str]:
    """Who gains by deviating, and how much: as data about the larger gain, and in words."""
    facts = context.keep(prove_profile(context.prover, profile)).facts_as(checked.Profile)
    payoffs, gains, moves = facts.payoffs, facts.gains, facts.deviations
    if not any(gains):
        return {"loss": gains[0]}, f"the strategies are an equilibrium that pays {both(payoffs)}"
    replies = [names[move] for names, move in zip(printed.names, moves, strict=True)]
    k = gains.index(max(gains))
    data: Details = {"player": SIDES[k], "reply": replies[k], "gain": gains[k], "loss": gains[k]}
    data["guarantee"] = payoffs[k] + gains[k]
    return data, ", and ".join(
        f"the {side} player gains {with_decimal(gain)} by switching to {reply!r}"
        for side, gain, reply in zip(SIDES, gains, replies, strict=True)
        if gain
    )


def _add_nearest(context: Context[BimatrixGame], printed: PrintedProfile, finding: Finding) -> None:
    targets = {k: d.evident_reading() or d.literal() for k, d in printed.strategies.items()}

    def distance(profile: Profile) -> Fraction:
        pairs = (zip(profile[k], target, strict=True) for k, target in targets.items())
        return sum((abs(a - b) for pair in pairs for a, b in pair), Fraction(0))

    def closest(members: Sequence[checked.Equilibrium], k: int) -> list[Fraction]:
        vertices = list(dict.fromkeys(member[k] for member in members))
        return nearest_mixture(vertices, targets[k]) if k in targets else list(vertices[0])

    is_small = sum(context.game.shape) <= _LISTED_AT_ONCE
    if not is_small and (close := _close_by(context, printed)):
        candidates = [close]
    else:
        listing = context.prover.once(list_all if is_small else prove_sample).theorem
        candidates = [(closest(group, 0), closest(group, 1)) for group in convex_sets(listing)]
    if candidates:
        facts = prove_equilibrium(context, min(candidates, key=distance))
        finding.exactly, finding.data["nearest"] = printed.show(facts), facts.as_pair()._asdict()
        found = "" if is_small else " that a short search found"
        finding.notes.append(f"The nearest equilibrium{found} is ({finding.exactly}).")


def _close_by(context: Context[BimatrixGame], printed: PrintedProfile) -> Profile | None:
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
        found = search(context.game, replace(region, boxes=boxes, payoffs=[None, None]))
        return None if isinstance(found, Proposal) else found
    return None
