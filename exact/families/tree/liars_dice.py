"""Liar's dice: one round, with no wild face.

An information set is named after the player's dice and the bids so far, as in `2+5 1x3 2x5`, where
`2x5` bids two fives. The order of a player's dice never matters, and is merged.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from exact.base.errors import InputError
from exact.families.tree.game import Chance, Decision, GameTree
from exact.families.tree.nodes import limit_nodes

Roll = tuple[int, ...]


def liars_dice(first: int, second: int, sides: int) -> GameTree:
    if min(first, second, sides) < 1:
        raise InputError("in liar's dice each player needs a die, and a die needs a side")
    per_deal = 2 ** min((first + second) * sides + 1, 64) - 1
    limit_nodes(per_deal)
    limit_nodes(per_deal * comb(first + sides - 1, first) * comb(second + sides - 1, second))
    rolls = _rolls(first, sides), _rolls(second, sides)
    bids = [(count + 1, face + 1) for count in range(first + second) for face in range(sides)]
    names = [f"{count}x{face}" for count, face in bids]

    def step(state: Any) -> Any:
        """A state is a payoff, or the hands, the mover, the bids so far and the lowest bid left."""
        if type(state) is int:
            return state
        hands, player, history, lowest = state
        if len(hands) < 2:
            own = rolls[len(hands)].items()
            return Chance({name: (p, ((*hands, name), 0, "", 0)) for name, (p, _) in own})
        actions: dict[str, Any] = {
            name: (hands, 1 - player, f"{history} {name}", above)
            for above, name in enumerate(names[lowest:], lowest + 1)
        }
        if lowest:
            count, face = bids[lowest - 1]
            shown = rolls[0][hands[0]][1].count(face) + rolls[1][hands[1]][1].count(face)
            actions["challenge"] = 1 if (shown >= count) == (player == 1) else -1
        return Decision(player, hands[player] + history, actions)

    return GameTree.from_rules(((), 0, "", 0), step)


def _rolls(dice: int, sides: int) -> dict[str, tuple[Fraction, Roll]]:
    """By name, each roll's probability and faces."""
    rolls = {}
    for roll in combinations_with_replacement(range(1, sides + 1), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(roll).values()))
        rolls["+".join(map(str, roll))] = Fraction(orders, sides**dice), roll
    return rolls
