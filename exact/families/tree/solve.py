"""Game trees: backward induction where nothing is hidden, and else the sequence form."""

from collections.abc import Sequence
from fractions import Fraction

from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.check.core.work import limit_work
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, Move

Behaviour = list[list[Fraction]]  # a distribution for each information set
Box = list[tuple[Fraction, Fraction]]  # a range for each of a set's actions

_NARROW = Fraction(1, 10**6)


def solve(game: GameTree) -> Proposal:
    game.require_constant_sum()
    moves = sum(isinstance(node, Move) for node in game.nodes)
    is_perfect = moves == sum(map(len, game.sets))
    value, strategies = _backward_induction(game) if is_perfect else _by_sequence_form(game)
    proof = {SIDES[player]: behaviour_document(strategies[player]) for player in PLAYERS}
    return Proposal({"value": text(value)}, proof)


def behaviour_document(strategy: Sequence[Sequence[Fraction]]) -> list[list[str]]:
    return [list(map(text, chances)) for chances in strategy]


def _pure(choice: int, size: int) -> list[Fraction]:
    return [Fraction(action == choice) for action in range(size)]


def _best(player: int, payoffs: Sequence[Rational]) -> int:
    return payoffs.index(max(payoffs) if player == 0 else min(payoffs))


def _backward_induction(game: GameTree) -> tuple[Rational, dict[int, Behaviour]]:
    """A subgame-perfect equilibrium of a game of perfect information."""
    strategies: dict[int, Behaviour] = {player: [[]] * len(game.sets[player]) for player in PLAYERS}
    values: list[Rational] = []
    for node in reversed(game.nodes):
        below = [values.pop() for _ in range(game.width(node))]
        if isinstance(node, End):
            values.append(node.payoffs[0])
        elif isinstance(node, Draw):
            values.append(sum(p * value for p, value in zip(node.chances, below, strict=True)))
            limit_work(100 * len(game.nodes), values[-1].denominator, values[-1].denominator)
        else:
            choice = _best(node.player, below)
            strategies[node.player][node.place] = _pure(choice, len(below))
            values.append(below[choice])
    return values[0], strategies


def _by_sequence_form(game: GameTree) -> tuple[Rational, dict[int, Behaviour]]:
    from exact.families.polytope.solve import saddle

    found = saddle(game.sequence_form())
    plans = found.strategy, found.reply
    strategies = {}
    for player in PLAYERS:
        # Where the player's own moves never lead, any action is optimal; a best reply is sensible.
        _, elsewhere = reply_to_plan(game, 1 - player, plans[1 - player])
        strategies[player] = behaviour(game, player, plans[player], elsewhere)
    return found.value, strategies


def behaviour(
    game: GameTree, player: int, plan: Sequence[Fraction], elsewhere: Behaviour
) -> Behaviour:
    """The strategy with this realisation plan, which follows `elsewhere` where the plan is 0."""
    return [
        [plan[action] / plan[before] for action in actions] if plan[before] else default
        for actions, before, default in zip(*game.sequences[player], elsewhere, strict=True)
    ]


def realisation_plan(game: GameTree, player: int, strategy: Behaviour) -> list[Fraction]:
    plan = [Fraction(1)]
    for before, chances in zip(game.sequences[player].before, strategy, strict=True):
        plan += [plan[before] * chance for chance in chances]
    return plan


def reply_to_plan(
    game: GameTree, player: int, plan: Sequence[Fraction]
) -> tuple[Fraction, Behaviour]:
    """What the player's plan guarantees, and a pure reply that holds it to that."""
    worth, reply = action_worths(game, 1 - player, plan)
    return worth[0], reply


def action_worths(
    game: GameTree, mover: int, opposing: Sequence[Fraction]
) -> tuple[list[Fraction], Behaviour]:
    """Against a plan: what each action yields if best followed up, and a best reply."""
    sequences = game.sequences[mover]
    worth = [Fraction(0)] * sequences.size
    for last, stake in game.stakes(0).items():
        if weight := opposing[last[1 - mover]]:
            worth[last[mover]] += weight * stake
    reply = []
    for actions, before in reversed(list(zip(*sequences, strict=True))):
        choice = _best(mover, worth[actions.start : actions.stop])
        worth[before] += worth[actions[choice]]
        reply.append(_pure(choice, len(actions)))
    return worth, reply[::-1]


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


def centre_of(box: Box) -> list[Fraction]:
    """The distribution that lies equally far along each range."""
    least, most = (sum(ends[end] for ends in box) for end in (0, 1))
    along = Fraction(1 - least, most - least) if most > least else 0
    return [low + along * (high - low) for low, high in box]
