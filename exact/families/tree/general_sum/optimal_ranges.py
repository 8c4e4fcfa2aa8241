"""Each action's range over the optimal plans of a constant-sum tree, by an LP for each end.

This describes optimal sets that have far too many vertices to list, as Le Her's has.
"""

from fractions import Fraction
from itertools import product

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.base.mixes import pure_mix
from exact.base.proving import Proposal, Proved
from exact.base.rationals import text
from exact.check.lemmas.zero_sum import Optimum
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.cones import Cutter
from exact.families.tree.general_sum.play import plans_of
from exact.families.tree.general_sum.sequence_form import Form, count_plans, plain_form, regret_rows
from exact.families.tree.solve import behaviour, behaviour_document

MAX_PROGRAMMES = 200  # ends of ranges that best replies to one optimum leave open


def optimal_ranges(game: GameTree, solution: Proved) -> Proposal:
    """The ranges, with plans that attain their ends and multipliers that bound them."""
    optimum, form = solution.theorem.facts_as(Optimum), plain_form(game)
    plans = plans_of(game, optimum.strategies)
    levels = game.require_constant_sum() - optimum.value, optimum.value
    sides = [_Side(game, form, k, plans, levels[k]) for k in PLAYERS]
    if sum(len(side.open_ends) for side in sides) > MAX_PROGRAMMES:
        raise Undecided(f"more than {MAX_PROGRAMMES} ends of ranges are open, the limit")
    bounds = [side.settle() for side in sides]
    ranges = [
        [[text(min(weights)), text(max(weights))] for weights in zip(*side.plans, strict=True)][1:]
        for side in sides
    ]
    attained = [[_document(game, k, plan) for plan in sides[k].plans] for k in PLAYERS]
    return Proposal(
        {"kind": "optimal-ranges", "value": text(optimum.value), "ranges": ranges},
        {**solution.certificate["proof"], "attained": attained, "bounds": bounds},
    )


def _document(game: GameTree, player: int, plan: list[Fraction]) -> object:
    first = [pure_mix(0, len(actions)) for actions in game.sequences[player].actions]
    return behaviour_document(behaviour(game, player, plan, first))


class _Side:
    """`plans` are the player's optimal ones so far."""

    def __init__(
        self, game: GameTree, form: Form, player: int, plans: list[list[Fraction]], level: Fraction
    ) -> None:
        self.game, self.player, self.plans = game, player, [plans[player]]
        own, other = form.sequences[player], form.sequences[1 - player]
        (usable,) = Cutter(form, 1 - player).answers(np.array([plans[1 - player]], dtype=object))
        # The variables are the plan, the opponent's payoff, and the value of each opposing set.
        self.rows = [Constraint(row, None, 0) for row in regret_rows(form, player)]
        for actions, before in zip(*own, strict=True):
            self.rows.append(Constraint({**dict.fromkeys(actions, 1), before: -1}, 0, 0))
        self.bounds: list[Bounds] = [(0, None if usable >> a & 1 else 0) for a in range(own.size)]
        self.bounds = [
            (1, 1),
            *self.bounds[1:],
            (level, level),
            *[(None, None)] * len(other.before),
        ]
        self.open_ends = [
            (action, sign)
            for action, sign in product(range(1, own.size), (-1, 1))
            if usable >> action & 1
            and (sign > 0 or count_plans(own, 1, usable & ~(1 << action)))
            and not self._is_extreme(action, sign)
        ]

    def _is_extreme(self, action: int, sign: int) -> bool:
        return any(plan[action] == (sign > 0) for plan in self.plans)

    def settle(self) -> list[list[object]]:
        """Find plans that attain the open ends, and give each end's bound."""
        bounds: list[list[object]] = [[None, None] for _ in self.plans[0][1:]]
        replies = self.game.sequences[1 - self.player].size
        for action, sign in self.open_ends:
            if not self._is_extreme(action, sign):
                _, primal, prices = maximise({action: sign}, self.rows, self.bounds)
                if all(plan[action] != primal[action] for plan in self.plans):
                    self.plans.append(primal[: len(self.plans[0])])
                if prices[0]:
                    reply = _document(self.game, 1 - self.player, prices[:replies])
                    bounds[action - 1][sign > 0] = [text(prices[0]), reply]
        return bounds
