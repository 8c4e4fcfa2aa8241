"""Game trees: backward induction where nothing is hidden, and else the sequence form."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from exact.base.game import PLAYERS, SIDES, Document
from exact.base.mixes import pure_mix
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.check.core.work import limit_work
from exact.claims.strategies import Box, centre_of
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End

Behaviour = list[list[Fraction]]  # a distribution for each information set

_NARROW = Fraction(1, 10**6)
_ZERO = Fraction(0)


def solve(game: GameTree) -> Proposal:
    """The value, with an optimal behaviour strategy for each player."""
    game.require_constant_sum()
    value, strategies = (
        _backward_induction(game) if is_perfect_information(game) else _by_sequence_form(game)
    )
    return Proposal({"value": text(value)}, pair_document(strategies))


def is_perfect_information(game: GameTree) -> bool:
    """Does each player always know the node?"""
    return game.layout.moves == sum(map(len, game.sets))


def pair_document(strategies: Sequence[Behaviour]) -> Document:
    """Two strategies, as a certificate spells them."""
    return {SIDES[player]: behaviour_document(strategies[player]) for player in PLAYERS}


def behaviour_document(strategy: Sequence[Sequence[Fraction]]) -> list[list[str]]:
    """Sets that share one distribution, as pure choices do, share its spelling."""
    distinct = {id(chances): chances for chances in strategy}
    spelling = {key: list(map(text, chances)) for key, chances in distinct.items()}
    return [spelling[id(chances)] for chances in strategy]


def over(numerators: Sequence[int], denominator: int) -> list[Fraction]:
    """Each numerator over the one denominator."""
    return [Fraction(number, denominator) if number else _ZERO for number in numerators]


def _best(player: int, payoffs: Sequence[Rational]) -> int:
    return payoffs.index(max(payoffs) if player == 0 else min(payoffs))


def _backward_induction(game: GameTree) -> tuple[Rational, list[Behaviour]]:
    """A subgame-perfect equilibrium of a game of perfect information."""
    strategies: list[Behaviour] = [[[]] * len(sets) for sets in game.sets]
    values: list[Rational] = []
    pure = cache(pure_mix)
    for node in reversed(game.nodes):
        below = [values.pop() for _ in range(game.width(node))]
        if isinstance(node, End):
            values.append(node.payoffs[0])
        elif isinstance(node, Draw):
            values.append(sum(p * value for p, value in zip(node.chances, below, strict=True)))
            limit_work(100 * len(game.nodes), values[-1].denominator, values[-1].denominator)
        else:
            choice = _best(node.player, below)
            strategies[node.player][node.place] = pure(choice, len(below))
            values.append(below[choice])
    return values[0], strategies


def _by_sequence_form(game: GameTree) -> tuple[Rational, list[Behaviour]]:
    from exact.families.tree.restriction import optimal_plans

    value, plans = optimal_plans(game)
    return value, behaviours(game, plans)


def behaviours(game: GameTree, plans: Sequence[Sequence[Fraction]]) -> list[Behaviour]:
    """The two strategies with these realisation plans."""
    strategies = []
    for player in PLAYERS:
        # Where the player's own moves never lead, any action is optimal; a best reply is sensible.
        _, elsewhere = reply_to_plan(game, 1 - player, plans[1 - player])
        strategies.append(behaviour(game, player, plans[player], elsewhere))
    return strategies


def behaviour(
    game: GameTree, player: int, plan: Sequence[Fraction], elsewhere: Behaviour
) -> Behaviour:
    """The strategy with this realisation plan, which follows `elsewhere` where the plan is 0."""
    return [
        [plan[action] / plan[before] for action in actions] if plan[before] else default
        for actions, before, default in zip(*game.sequences[player], elsewhere, strict=True)
    ]


def realisation_plan(game: GameTree, player: int, strategy: Behaviour) -> list[Fraction]:
    """For each action, the product of the player's own probabilities up to it."""
    plan = [Fraction(1)]
    for before, chances in zip(game.sequences[player].before, strategy, strict=True):
        weight = plan[before]
        plan += [weight * chance for chance in chances] if weight else [weight] * len(chances)
    return plan


def reply_to_plan(
    game: GameTree, player: int, plan: Sequence[Fraction]
) -> tuple[Fraction, Behaviour]:
    """What the player's plan guarantees, and a pure reply that holds it to that."""
    values, denominator, reply = _best_reply(game, 1 - player, plan)
    return Fraction(values[0], denominator), reply


def values_against(
    game: GameTree, mover: int, opposing: Sequence[Fraction]
) -> tuple[list[Fraction], Behaviour]:
    """Against a plan: what each action yields if best followed up, and a best reply."""
    values, denominator, reply = _best_reply(game, mover, opposing)
    return over(values, denominator), reply


def _best_reply(
    game: GameTree, mover: int, opposing: Sequence[Fraction]
) -> tuple[list[int], int, Behaviour]:
    own, best, pure = game.sequences[mover], min if mover else max, cache(pure_mix)
    totals, denominator = game.layout.action_payoffs(mover, 0, {1 - mover: opposing}, own.size)
    values = own.continuation_values(totals, best)
    reply = list(map(pure, own.best_choices(values, best), map(len, own.actions)))
    return values, denominator, reply


def safest_within(
    game: GameTree, player: int, boxes: Sequence[Box]
) -> tuple[Fraction, Behaviour, Behaviour]:
    """The best guarantee of a strategy in the closed boxes, that strategy, and the answer to it.

    A bound on an action's probability is linear in the plan: low × before ≤ action ≤ high × before.
    Floating point cannot tell the two sides of a narrow range apart, so that becomes one
    constraint, as wide as it is for the least `before`. This leaves out a sliver of the boxes.
    """
    from exact.engine.sparse.lp import Constraint
    from exact.families.polytope.solve import saddle

    limits, least, centres = [], [Fraction(1)], list(map(centre_of, boxes))
    for actions, before, box, centre in zip(*game.sequences[player], boxes, centres, strict=True):
        for action, (low, high), middle in zip(actions, box, centre, strict=True):
            least.append(low * least[before])
            if high - low < _NARROW:
                room = ((end - middle) * least[before] for end in (low, high))
                limits.append(Constraint({action: 1, before: -middle}, *room))
                continue
            if low > 0:
                limits.append(Constraint({action: 1, before: -low}, 0, None))
            if high < 1:
                limits.append(Constraint({action: 1, before: -high}, None, 0))
    found = saddle(game.sequence_form(), player, limits)
    _, elsewhere = reply_to_plan(game, player, found.strategy)
    return (
        found.value,
        behaviour(game, player, found.strategy, centres),
        behaviour(game, 1 - player, found.reply, elsewhere),
    )
