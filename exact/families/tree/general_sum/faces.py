"""Equilibria of two players within given ranges, once it is known which actions they use.

The conditions are then linear in each plan, and each player's are separate.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from exact.base.game import PLAYERS
from exact.base.mixes import pure_mix
from exact.base.rationals import text
from exact.check import Theorem
from exact.check.core.numerals import Vector
from exact.check.games.tree.listing import OptimalPlans
from exact.claims.printed import Printed
from exact.claims.strategies import centre_of
from exact.engine.sparse.lp import Bounds, Constraint, Infeasible, maximise
from exact.families.general_sum.counts import convex_sets
from exact.families.general_sum.printed import span
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.play import Profile
from exact.families.tree.general_sum.printed import Boxes, PrintedBySet
from exact.families.tree.general_sum.sequence_form import plain_form, regret_rows
from exact.families.tree.nodes import Move
from exact.families.tree.solve import behaviour

Face = list[list[tuple[Vector, Fraction]]]  # by player: vertices, and what each pays the opponent
_SHAVING = Fraction(1, 10**12)  # of a range that is open at an end, as an LP's is not


def faces_of(game: GameTree, listing: Theorem) -> Iterator[Face]:
    """The maximal convex sets of equilibria."""
    facts = listing.facts
    if isinstance(facts, OptimalPlans):
        paid = game.require_constant_sum() - facts.value, facts.value
        yield [[(plan, paid[k]) for plan in facts.vertices[k]] for k in PLAYERS]
        return
    for members in convex_sets(listing):
        yield [list(dict.fromkeys((e[k], e.payoffs[1 - k]) for e in members)) for k in PLAYERS]


def _opposing_payoff(printed: PrintedBySet, player: int) -> Printed | None:
    return printed.payoffs[1 - player] if 1 - player < len(printed.payoffs) else None


def separation(printed: PrintedBySet, boxes: Boxes, face: Face) -> list[object] | None:
    """A player, and weights on the claim's conditions whose sum fails all over the face."""
    form = plain_form(printed.game)
    for player, vertices in enumerate(face):
        rows = []  # by vertex: each condition's slack, and whether that must be positive
        for plan, payoff in vertices:
            row: list[tuple[Fraction, bool]] = []
            for place, (actions, before) in enumerate(zip(*form.sequences[player], strict=True)):
                for action, (low, high) in zip(actions, boxes[Move(player, place)], strict=True):
                    is_open = bool(plan[before]) and low < high
                    row += [(plan[action] - low * plan[before], False)]
                    row += [(high * plan[before] - plan[action], is_open)]
            if digits := _opposing_payoff(printed, player):
                low, high = digits.reach
                row += [(payoff - low, not digits.fit(low)), (high - payoff, not digits.fit(high))]
            rows.append(row)
        if weights := _weights(rows):
            return [player, list(map(text, weights))]
    return None


def _weights(rows: list[list[tuple[Fraction, bool]]]) -> list[Fraction] | None:
    fails = [[slack < 0 or (not slack and is_open) for slack, is_open in row] for row in rows]
    for k, column in enumerate(zip(*fails, strict=True)):
        if all(column):
            return pure_mix(k, len(rows[0]))
    if not all(map(any, fails)):
        return None
    constraints = []
    for row in rows:
        constraints.append(Constraint({k: slack for k, (slack, _) in enumerate(row)}, None, 0))
        constraints.append(
            Constraint({k: x - is_open for k, (x, is_open) in enumerate(row)}, None, -1)
        )
    with suppress(Infeasible):
        return maximise({}, constraints, [(0, None)] * len(rows[0])).primal
    return None


def within(
    printed: PrintedBySet, unused: Boxes, supports: Sequence[Sequence[bool]], fit: str
) -> Profile | None:
    """An equilibrium that fits so well, uses at most these sequences, and keeps `unused` shut."""
    boxes = printed.boxes(fit)
    for move, box in boxes.items():
        for k, (low, high) in enumerate(box):
            top = min(high - (high - low) * _SHAVING * (fit == "truncated"), unused[move][k][1])
            box[k] = low, min(top, Fraction(1))
    profile = []
    with suppress(Infeasible):
        plans = [_plan(printed, boxes, supports, player, fit) for player in PLAYERS]
        for player, sets in enumerate(printed.game.sets):
            centres = [centre_of(boxes[Move(player, place)]) for place in range(len(sets))]
            profile.append(behaviour(printed.game, player, plans[player], centres))
    return profile if profile and all(min(mix) >= 0 for own in profile for mix in own) else None


def _plan(
    printed: PrintedBySet, boxes: Boxes, supports: Sequence[Sequence[bool]], player: int, fit: str
) -> list[Fraction]:
    """The variables are the plan, the opponent's payoff, and the value of each opposing set."""
    form = plain_form(printed.game)
    own, other = form.sequences[player], form.sequences[1 - player]
    constraints = []
    for place, (actions, before) in enumerate(zip(*own, strict=True)):
        constraints.append(Constraint({**dict.fromkeys(actions, 1), before: -1}, 0, 0))
        for action, (low, high) in zip(actions, boxes[Move(player, place)], strict=True):
            constraints += [Constraint({action: 1, before: -low}, 0, None)] if low > 0 else []
            constraints += [Constraint({action: 1, before: -high}, None, 0)] if high < 1 else []
    lines = zip(regret_rows(form, player), supports[1 - player], strict=True)
    constraints += [Constraint(gain, 0 if is_used else None, 0) for gain, is_used in lines]
    paid: Bounds = None, None
    if digits := _opposing_payoff(printed, player):
        low, high = span(digits, fit)
        shaving = (high - low) * _SHAVING * (fit == "truncated")
        paid = low + shaving, high - shaving
    bounds: list[Bounds] = [(0, None if is_used else 0) for is_used in supports[player]]
    bounds = [(1, 1), *bounds[1:], paid, *[(None, None)] * len(other.actions)]
    return maximise({}, constraints, bounds).primal[: own.size]
