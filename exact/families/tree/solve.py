"""Game trees: backward induction where nothing is hidden, and else the sequence form."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.game import OTHER, SIDES
from exact.base.rationals import Rational, text
from exact.check.core.work import limit_work
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, Move

Behaviour = list[list[Fraction]]  # a distribution for each information set
Box = list[tuple[Fraction, Fraction]]  # a range for each of a set's actions

_NARROW = Fraction(1, 10**6)


def solve(game: GameTree) -> dict[str, Any]:
    moves = sum(isinstance(node, Move) for node in game.nodes)
    is_perfect = moves == sum(map(len, game.sets.values()))
    value, strategies = _backward_induction(game) if is_perfect else _by_sequence_form(game)
    proof = {side: behaviour_document(strategies[side]) for side in SIDES}
    return game.certificate({"value": text(value)}, proof)


def behaviour_document(strategy: Sequence[Sequence[Fraction]]) -> list[list[str]]:
    return [list(map(text, chances)) for chances in strategy]


def _pure(choice: int, size: int) -> list[Fraction]:
    return [Fraction(action == choice) for action in range(size)]


def _best(side: str, payoffs: Sequence[Rational]) -> int:
    return payoffs.index(max(payoffs) if side == "row" else min(payoffs))


def _backward_induction(game: GameTree) -> tuple[Rational, dict[str, Behaviour]]:
    """A subgame-perfect equilibrium of a game of perfect information."""
    strategies: dict[str, Behaviour] = {side: [[]] * len(game.sets[side]) for side in SIDES}
    values: list[Rational] = []
    for node in reversed(game.nodes):
        below = [values.pop() for _ in range(game.width(node))]
        if isinstance(node, End):
            values.append(node.row)
        elif isinstance(node, Draw):
            values.append(sum(p * value for p, value in zip(node.chances, below, strict=True)))
            limit_work(100 * len(game.nodes), values[-1].denominator, values[-1].denominator)
        else:
            choice = _best(node.side, below)
            strategies[node.side][node.place] = _pure(choice, len(below))
            values.append(below[choice])
    return values[0], strategies


def _by_sequence_form(game: GameTree) -> tuple[Rational, dict[str, Behaviour]]:
    from exact.families.polytope.solve import saddle

    found = saddle(game.sequence_form())
    plans = {"row": found.strategy, "column": found.reply}
    strategies = {}
    for side in SIDES:
        # Where the player's own moves never lead, any action is optimal; a best reply is sensible.
        _, elsewhere = _reply_to_plan(game, OTHER[side], plans[OTHER[side]])
        strategies[side] = behaviour(game, side, plans[side], elsewhere)
    return found.value, strategies


def behaviour(
    game: GameTree, side: str, plan: Sequence[Fraction], elsewhere: Behaviour
) -> Behaviour:
    """The strategy with this realisation plan, which follows `elsewhere` where the plan is 0."""
    return [
        [plan[action] / plan[before] for action in actions] if plan[before] else default
        for actions, before, default in zip(*game.sequences[side], elsewhere, strict=True)
    ]


def realisation_plan(game: GameTree, side: str, strategy: Behaviour) -> list[Fraction]:
    plan = [Fraction(1)]
    for before, chances in zip(game.sequences[side].before, strategy, strict=True):
        plan += [plan[before] * chance for chance in chances]
    return plan


def expected_payoff(game: GameTree, row: Behaviour, column: Behaviour) -> Rational:
    first, second = realisation_plan(game, "row", row), realisation_plan(game, "column", column)
    return sum(first[i] * stake * second[j] for (i, j), stake in game.stakes.items())


def best_reply(game: GameTree, side: str, strategy: Behaviour) -> tuple[Fraction, Behaviour]:
    """What the side's strategy guarantees, and a pure reply that holds it to that."""
    return _reply_to_plan(game, side, realisation_plan(game, side, strategy))


def _reply_to_plan(
    game: GameTree, side: str, plan: Sequence[Fraction]
) -> tuple[Fraction, Behaviour]:
    sequences = game.sequences[OTHER[side]]
    worth = [Fraction(0)] * sequences.size
    for pair, stake in game.stakes.items():
        own, opposing = pair if side == "row" else pair[::-1]
        if plan[own]:
            worth[opposing] += plan[own] * stake
    reply = []
    for actions, before in reversed(list(zip(*sequences, strict=True))):
        choice = _best(OTHER[side], worth[actions.start : actions.stop])
        worth[before] += worth[actions[choice]]
        reply.append(_pure(choice, len(actions)))
    return worth[0], reply[::-1]


def safest_within(
    game: GameTree, side: str, boxes: Sequence[Box]
) -> tuple[Fraction, Behaviour, Behaviour]:
    """The best guarantee of a strategy in the closed boxes, that strategy, and the answer to it.

    A bound on an action's probability is linear in the plan: low × before ≤ action ≤ high × before.
    Floating point cannot tell the two sides of a narrow range apart, so that becomes one
    constraint, as wide as it is for the least `before`. This leaves out a sliver of the boxes.
    """
    from exact.engine.sparse.lp import Constraint
    from exact.families.polytope.solve import saddle

    limits, least, centres = [], [Fraction(1)], list(map(_centre, boxes))
    for actions, before, box, centre in zip(*game.sequences[side], boxes, centres, strict=True):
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
    found = saddle(game.sequence_form(), side, limits)
    _, elsewhere = _reply_to_plan(game, side, found.strategy)
    return (
        found.value,
        behaviour(game, side, found.strategy, centres),
        behaviour(game, OTHER[side], found.reply, elsewhere),
    )


def _centre(box: Box) -> list[Fraction]:
    """The distribution that lies equally far along each range."""
    least, most = (sum(ends[end] for ends in box) for end in (0, 1))
    along = Fraction(1 - least, most - least) if most > least else 0
    return [low + along * (high - low) for low, high in box]
