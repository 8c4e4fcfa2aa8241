"""Each action's least and greatest weight in the optimal plans of a constant-sum tree.

Lemma. An optimal plan uses only best replies to any optimal strategy, and no strategy earns more
than the opponent's value against it. So an action's weight, signed, is at most that plus a multiple
of the value less such payoffs. This is linear in the plan, and so greatest at a pure one.
"""

from dataclasses import dataclass
from fractions import Fraction

from ...core.game import PLAYERS, SIDES, Conclusion
from ...core.numerals import Vector, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object, read_rationals
from ...core.work import spend_steps
from ...lemmas.zero_sum import Optimum, valued
from .game import Behaviour, Tree
from .listing import Side


@dataclass(frozen=True)
class OptimalRanges(Optimum[Behaviour]):
    """Each action's least and greatest weight, over the optimal realisation plans."""

    ranges: tuple[tuple[Vector, ...], ...]  # by player and action, the two ends


def check_ranges(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """Optimal plans attain both ends of each range, and none lies outside it."""
    read_object(claim, "claim", "value ranges")
    read_object(proof, "proof", "row column attained bounds")
    optimum, found = game.read_optimum(claim, proof), []
    sides = [Side(game, k) for k in PLAYERS]
    for k, side in enumerate(sides):
        size = game.players[k].size
        level = optimum.value if k else game.constant_sum - optimum.value
        _, usable = sides[1 - k].answer(game.plan(1 - k, optimum.strategies[1 - k])[0])
        plans = [
            _optimal_plan(side, level, node)
            for node in read_list(read_list(proof["attained"], "proof.attained", 2)[k], "attained")
        ]
        stated = read_list(read_list(claim["ranges"], "claim.ranges", 2)[k], "ranges", size - 1)
        bounds = read_list(read_list(proof["bounds"], "proof.bounds", 2)[k], "bounds", size - 1)
        own = [read_rationals(ends, "each of claim.ranges", 2) for ends in stated]
        found.append(own)
        for action, (ends, pair) in enumerate(zip(own, bounds, strict=True), 1):
            where = f"claim.ranges[{k}][{action - 1}]"
            for sign, end, bound in zip((-1, 1), ends, read_list(pair, "bounds", 2), strict=True):
                if all(plan[action] != end for plan in plans):
                    raise Rejected(f"no listed optimum attains an end of {where}")
                if _most(side, level, usable, action, sign, bound) > sign * end:
                    raise Rejected(f"{where} is not shown to hold every optimal plan")
    return (
        f"{valued(game, optimum.value)}; over the optimal realisation plans, each action's least "
        "and greatest weight are as listed.",
        OptimalRanges(optimum.strategies, optimum.value, tuple(map(tuple, found))),
    )


def _optimal_plan(side: Side, level: Fraction, node: Json) -> list[Fraction]:
    game, k = side.game, side.player
    plan, scale = game.plan(k, game.read_strategy(k, node, f"each of proof.attained[{k}]"))
    if side.answer(plan)[0] > level * scale * side.unit:
        raise Rejected(
            f"proof.attained holds a strategy of the {SIDES[k]} player that is not optimal"
        )
    return [Fraction(weight, scale) for weight in plan]


def _most(
    side: Side, level: Fraction, usable: int, action: int, sign: int, bound: Json
) -> Fraction:
    """`bound` is a multiple and an opposing strategy, or null for the multiple 0."""
    game, k = side.game, side.player
    spend_steps(3 * side.own.size)
    totals, unit, multiple = [0] * side.own.size, 1, Fraction(0)
    if bound is not None:
        factor, node = read_list(bound, "a bound", 2)
        multiple = read_rational(factor, "a bound's multiple")
        if multiple < 0:
            raise Rejected("a bound's multiple is negative")
        opposing = {1 - k: game.read_strategy(1 - k, node, "a bound's strategy")}
        action_payoffs, unit = game.action_payoffs(k, 1 - k, opposing)
        totals, unit = (
            [-multiple.numerator * x for x in action_payoffs],
            unit * multiple.denominator,
        )
    totals[action] += sign * unit
    penalty = 2 * sum(map(abs, totals))  # any will do, for actions that no optimal plan uses
    totals = [x if usable >> a & 1 else x - penalty for a, x in enumerate(totals)]
    return Fraction(game.most(k, totals), unit) + multiple * level
