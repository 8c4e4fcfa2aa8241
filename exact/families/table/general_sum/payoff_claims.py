"""Claims on both payoffs in a general-sum game: of some equilibrium, or of given strategies."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from exact import check
from exact.base.errors import InputError, Undecided
from exact.base.game import SIDES
from exact.base.rationals import brief, simplest
from exact.claims.context import Case, Ruling, combine, rule_on_number
from exact.families.table.count import complete_list, convex_sets
from exact.families.table.general_sum.printed import FITS, PrintedProfile, accept, both, span
from exact.families.table.general_sum.solve import profile_certificate, sample


def rule_on_payoffs(case: Case, printed: PrintedProfile) -> Ruling:
    """Within a convex set, each payoff is linear in the other player's strategy alone."""
    try:
        certificate = complete_list(case)
        listing, stop = check.verify(certificate), None
    except Undecided as error:
        listing, stop = check.verify(sample(case.game)), error
    sets = list(convex_sets(listing))
    for fit, members in product(FITS, sets):
        goals = [_within(members, k, printed, fit) for k in (0, 1)]
        if goals[0] is not None and goals[1] is not None:
            row, column = _paying(members, 1, goals[1]), _paying(members, 0, goals[0])
            return accept(case, printed, (row, column))
    if stop:
        raise stop
    case.prove(certificate)
    wanted = [payoff.value for payoff in printed.payoffs]
    nearest = min(
        (tuple(_clamp(wanted[k], *_reach(members, k)) for k in (0, 1)) for members in sets),
        key=lambda pair: abs(pair[0] - wanted[0]) + abs(pair[1] - wanted[1]),
    )
    note = f"No equilibrium has these payoffs. The nearest equilibrium payoffs are {both(nearest)}."
    shown = f"payoffs: {', '.join(map(brief, nearest))}"
    return Ruling("refuted", [note], {"nearest": {"payoffs": nearest}}, exactly=shown)


def _reach(members: Sequence[Any], player: int) -> tuple[Fraction, Fraction]:
    payoffs = [member.payoffs[player] for member in members]
    return min(payoffs), max(payoffs)


def _clamp(number: Fraction, low: Fraction, high: Fraction) -> Fraction:
    return min(max(number, low), high)


def _within(
    members: Sequence[Any], player: int, printed: PrintedProfile, fit: str
) -> Fraction | None:
    """A payoff of the player in this convex set that fits the digits, the simplest if possible."""
    digits = printed.payoffs[player]
    lows, highs = zip(_reach(members, player), span(digits, fit), strict=True)
    low, high = max(lows), min(highs)
    tries = (simplest(low, high), (low + high) / 2) if low <= high else ()
    return next((payoff for payoff in tries if digits.fit(payoff)), None)


def _paying(members: Sequence[Any], player: int, goal: Fraction) -> list[Fraction]:
    """The opponent's strategy in this convex set that gives the player this payoff."""
    ranked = sorted(members, key=lambda member: member.payoffs[player])
    low, high = _reach(members, player)
    share = (goal - low) / (high - low or 1)
    ends = zip(ranked[0][1 - player], ranked[-1][1 - player], strict=True)
    return [first + share * (last - first) for first, last in ends]


def rule_on_play(case: Case) -> Ruling:
    """What do these two strategies pay, whether or not they are an equilibrium?"""
    printed = PrintedProfile(case)
    if len(printed.strategies) < 2 or not printed.payoffs:
        raise InputError("a payoff claim needs 'row', 'column' and 'payoffs'")
    row, column = printed.strategies.values()
    literal = row.scaled(), column.scaled()
    simple = [next(d.simple_readings(True), d.scaled()) for d in (row, column)]
    for profile in (literal, (simple[0], simple[1])):
        theorem = case.prove(profile_certificate(case.game, profile))
        if fit := printed.fit(theorem):
            shown = printed.show(theorem)
            note = f"Played out exactly, that is ({shown})"
            note += ", which fits only when truncated." if fit == "truncated" else "."
            data = {"exact": theorem.facts["payoffs"]}
            return Ruling(
                "proved" if fit == "exact" else "rounded", [note], data, str(printed), shown
            )

    paid = case.prove(profile_certificate(case.game, literal)).facts["payoffs"]
    names = [f"The {side} player's payoff" for side in SIDES]
    ruling = combine(
        dict(zip(SIDES, map(rule_on_number, printed.payoffs, paid, names), strict=True))
    )
    # No other probabilities with these digits move a payoff by more than this share of its spread.
    movable = row.movable() + column.movable()
    tables = case.game.row_payoffs, case.game.column_payoffs
    if movable and all(
        abs(payoff - _clamp(payoff, *digits.reach))
        <= movable * (max(map(max, table)) - min(map(min, table)))
        for payoff, digits, table in zip(paid, printed.payoffs, tables, strict=True)
    ):
        ruling.verdict = "undecided"
        ruling.notes.append(
            "Other probabilities with these digits may fit; write them as fractions."
        )
    return ruling
