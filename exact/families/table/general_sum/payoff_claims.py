"""Claims on both payoffs in a general-sum game: of some equilibrium, or of given strategies."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.proving import PartlyProved
from exact.base.rationals import simplest, with_size
from exact.check.games.table import bimatrix as checked
from exact.claims.context import Context, Finding, audit_number, combine
from exact.claims.readings import judge_printed
from exact.families.table.count import convex_sets, list_all
from exact.families.table.general_sum.game import BimatrixGame
from exact.families.table.general_sum.play import prove_profile
from exact.families.table.general_sum.printed import FITS, PrintedProfile, accept, both, span
from exact.families.table.general_sum.solve import Profile


def audit_payoffs(context: Context[BimatrixGame], printed: PrintedProfile) -> Finding:
    """Within a convex set, each payoff is linear in the other player's strategy alone."""
    try:
        listing, stop = context.prover.once(list_all), None
    except PartlyProved as error:
        listing, stop = error.proved, error
    sets = list(convex_sets(listing.theorem))
    for fit, members in product(FITS, sets):
        goals = [_within(members, k, printed, fit) for k in (0, 1)]
        if goals[0] is not None and goals[1] is not None:
            row, column = _paying(members, 1, goals[1]), _paying(members, 0, goals[0])
            return accept(context, printed, (row, column))
    if stop:
        raise stop
    context.keep(listing)
    wanted = [payoff.value for payoff in printed.payoffs]
    nearest = min(
        (tuple(_clamp(wanted[k], *_reach(members, k)) for k in (0, 1)) for members in sets),
        key=lambda pair: abs(pair[0] - wanted[0]) + abs(pair[1] - wanted[1]),
    )
    note = f"No equilibrium has these payoffs. The nearest equilibrium payoffs are {both(nearest)}."
    shown = f"payoffs: {', '.join(map(with_size, nearest))}"
    return Finding("refuted", [note], {"nearest": {"payoffs": nearest}}, exactly=shown)


def _reach(members: Sequence[checked.Equilibrium], player: int) -> tuple[Fraction, Fraction]:
    payoffs = [member.payoffs[player] for member in members]
    return min(payoffs), max(payoffs)


def _clamp(number: Fraction, low: Fraction, high: Fraction) -> Fraction:
    return min(max(number, low), high)


def _within(
    members: Sequence[checked.Equilibrium], player: int, printed: PrintedProfile, fit: str
) -> Fraction | None:
    """A payoff of the player in this convex set that fits the digits, the simplest if possible."""
    digits = printed.payoffs[player]
    lows, highs = zip(_reach(members, player), span(digits, fit), strict=True)
    low, high = max(lows), min(highs)
    tries = (simplest(low, high), (low + high) / 2) if low <= high else ()
    return next((payoff for payoff in tries if digits.fit(payoff)), None)


def _paying(members: Sequence[checked.Equilibrium], player: int, goal: Fraction) -> list[Fraction]:
    """The opponent's strategy in this convex set that gives the player this payoff."""
    ranked = sorted(members, key=lambda member: member.payoffs[player])
    low, high = _reach(members, player)
    share = (goal - low) / (high - low or 1)
    ends = zip(ranked[0][1 - player], ranked[-1][1 - player], strict=True)
    return [first + share * (last - first) for first, last in ends]


def audit_play(context: Context[BimatrixGame]) -> Finding:
    """What do these two strategies pay, whether or not they are an equilibrium?"""
    printed = PrintedProfile(context)
    if len(printed.strategies) < 2 or not printed.payoffs:
        raise InputError("a payoff claim needs 'row', 'column' and 'payoffs'")

    def judge(profile: Profile) -> Finding:
        paid = (
            context.keep(prove_profile(context.prover, profile)).facts_as(checked.Profile).payoffs
        )
        parts = zip(SIDES, printed.payoffs, paid, strict=True)
        findings = {s: audit_number(p, x, f"The {s} player's payoff") for s, p, x in parts}
        finding = combine(findings)
        if finding.verdict != "refuted":
            finding.data["exact"] = paid
        return finding

    given = list(printed.strategies.values())
    return judge_printed(context, given, judge, printed.stated("payoff"))
