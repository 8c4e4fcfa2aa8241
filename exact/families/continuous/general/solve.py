"""Pure equilibria as formulas: guessed from first-order conditions, then proved globally."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import sympy

from exact.base.errors import Undecided
from exact.base.game import Game
from exact.base.progress import report
from exact.base.proving import Proposal, Prover
from exact.base.rationals import brief
from exact.check.games.continuous.general.equilibria import Case
from exact.check.games.continuous.general.expressions import Comparison, Piece, between
from exact.check.games.continuous.general.game import GeneralGame, Profile
from exact.families.continuous.general.candidates import Numbers, candidates
from exact.families.continuous.general.counterexamples import sample_points
from exact.families.continuous.general.game import comparison_of
from exact.families.continuous.general.payoffs import Deviator
from exact.families.continuous.general.proofs import (
    Point,
    assumed,
    equilibrium_proposal,
    fixed,
    true_payoff,
)
from exact.families.continuous.general.rules import rules_of
from exact.families.continuous.general.searching import seems_beaten
from exact.families.continuous.general.splitting import Known, When, cleared, first_piece
from exact.families.continuous.general.symbolic import CALLS, tidy, to_expr, to_formula
from exact.numbers.conditions.proving import simplified
from exact.numbers.regions import counterexample


def _shortest(known: Known, when: When) -> When:
    polynomial = [c for c in when if not to_expr(c.formula).has(*CALLS)]
    conditions = simplified(known.region.given, known.region.conditions(polynomial))
    return *map(comparison_of, conditions), *(
        c
        for c in dict.fromkeys(when)
        if c not in polynomial and not known.where([c.negated()]).is_empty
    )


def _conditions(game: GeneralGame, known: Known, numbers: Numbers) -> Iterator[When]:
    """Where the numbers may be an equilibrium: wherever they are in range; or else only where
    the conditions of first and second order hold too.
    """
    values = {player.variable: x for player, x in zip(game.players, numbers, strict=True)}
    in_range = [
        cleared(sympy.denom(x), "!=") for x in numbers if not sympy.denom(x).has(*_types(game))
    ]
    for player, number in zip(game.players, numbers, strict=True):
        extremes = [number]
        if player.type:  # a guess, which is right for a monotone strategy
            ends = (end for end in player.type.spread.ends if end is not None)
            extremes = [
                number.subs(sympy.Symbol(player.type.variable), to_expr(end)) for end in ends
            ]
        for extreme in extremes:
            bounds = between(to_formula(extreme), player.low, player.high, ">=")
            in_range += [cleared(to_expr(formula), relation) for formula, relation in bounds]
    yield tuple(in_range)
    if _types(game):
        return

    def local(inner: Known) -> list[Comparison]:
        found = []
        for player, number in zip(game.players, numbers, strict=True):
            own = sympy.Symbol(player.variable)
            payoff = to_expr(player.payoff[first_piece(player.payoff, values, inner.holds)].value)
            slope, bend = (to_expr(to_formula(payoff.diff(own, k)), values) for k in (1, 2))
            ends = {
                tidy(to_expr(end)): sign
                for end, sign in ((player.low, "<="), (player.high, ">="))
                if end is not None
            }
            found.append(cleared(slope, ends[number]) if number in ends else cleared(bend, "<="))
        return found

    for when, found in known.where(in_range).cases(local):
        yield (*in_range, *when, *found)


def _types(game: GeneralGame) -> list[sympy.Symbol]:
    return [sympy.Symbol(name) for player in game.players for name in player.private]


def _uncovered(known: Known, cases: list[Case], within: When = ()) -> Point | None:
    """A point that no case covers; an empty one where that is not known."""
    region = known.where(within).region
    try:
        given, covered = region.obligation([region.conditions(case.when) for case in cases])
        return counterexample(given, covered)
    except Undecided:
        return {}


def _case(game: GeneralGame, profile: Profile, when: When) -> Case | None:
    """With its payoffs, if the profile is proved to be an equilibrium wherever `when` holds."""
    narrowed = replace(game, assume=(*game.assume, *when))
    known = assumed(narrowed)
    if any(seems_beaten(game, profile, at) for at in islice(sample_points(known), 2)):
        return None
    payoffs = {k: true_payoff(Deviator(game, profile, k), known) for k in game.deviators(profile)}
    paid = tuple(payoffs.get(k, payoffs[0]) for k in range(len(profile)))
    with suppress(Undecided):
        equilibrium_proposal(narrowed, [Case((), profile, paid)])
        return Case(when, profile, paid)
    return None


def solve(played: Game) -> Proposal:
    """A pure equilibrium, in as many cases as it takes to cover the assumptions."""
    game = rules_of(Prover(played))
    known, cases, tried = assumed(game), list[Case](), set[Numbers]()
    for numbers in candidates(game, fixed(next(sample_points(known), {})).values):
        if numbers in tried:
            continue
        tried.add(numbers)
        report(f"trying candidate {len(tried)}")
        with suppress(Undecided):
            profile = tuple((Piece((), to_formula(number)),) for number in numbers)
            for when in (_shortest(known, each) for each in _conditions(game, known, numbers)):
                if _uncovered(known, cases, when) is not None and (
                    case := _case(game, profile, when)
                ):
                    cases.append(case)
        if cases and _uncovered(known, cases) is None:
            for case in reversed(cases[:]):
                others = [other for other in cases if other is not case]
                cases = others if _uncovered(known, others) is None else cases
            return equilibrium_proposal(game, cases)
    point = _uncovered(known, cases) if cases else None
    named = ", ".join(f"{x} = {brief(n)}" for x, n in (point or {}).items() if x in game.symbols)
    if _types(game):
        tries = "the standard auctions' bid functions, and strategies linear in the types"
    else:
        tries = "the first-order conditions, the ends of the ranges and the kinks"
    raise Undecided(
        f"no pure equilibrium was proved{' at ' + named if named else ''}, after trying {tries}. "
        "Densities are not searched for; to check a guess, give it to `exact audit`, as in "
        """--row '{density = "1/v", on = [0, "v"]}'"""
    )
