"""What follows when each probability in a tree is known only to lie in a range.

Lemma (payoffs). Letting each node choose its own mix within its set's box can only widen the range
of a payoff, and that range is found from the ends upwards.

Lemma (unused actions). Where a player must be rational, each action in use is worth at least as
much as any deviation from there on. Group the set's nodes by the moves above them that may have
probability 0. Those are a common factor of a group's weights, so the player's belief is a mixture
of the groups. It leaves out a group that needs all that another needs and an unplayed move too.
A deviation that beats the action in each other group thus shows that the action is unused. In a
Nash equilibrium of a subgame, a player must be rational at the sets that play surely reaches.

Lemma (beliefs). For two nodes of a set, belief(n)·reach(m) = belief(m)·reach(n) under any trembles.
Multiply such equations and cancel the players' moves, which trembles keep positive. What is left
holds in the limit too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import prod

from ...core.numerals import Box, Vector
from ...core.work import spend
from ...lemmas.boxes import best_within
from ...lemmas.printed import Printed
from .nodes import Nodes, Place

Action = tuple[Place, int]
Span = tuple[Fraction, Fraction]
_STEP = 10_000  # word operations
_ONE = Fraction(1)


def least_within(gains: list[Fraction], box: Box) -> Fraction:
    """A lower bound on the average gain of a distribution in the box."""
    return -best_within([-gain for gain in gains], box)[0]


class Ranges:
    """Every box must have room for a distribution."""

    def __init__(self, nodes: Nodes, printed: Printed) -> None:
        self.nodes, self.printed, self.choices = nodes, printed, nodes.game.choices
        self.boxes: dict[Place, Box] = {
            (player, k): printed.strategies[player].box[actions.start - 1 : actions.stop - 1]
            for player, own in enumerate(nodes.game.players)
            for k, actions in enumerate(own.numbers)
        }

    def span(self, action: Action) -> Span:
        """Of one probability, given that its set's add up to 1."""
        box = self.boxes[action[0]]
        spend(_STEP * len(box))
        (low, high), (least, most) = box[action[1]], map(sum, zip(*box, strict=True))
        return max(low, 1 - most + high), min(high, 1 - least + low)

    def least(self, top: int, player: int, sign: int, fixed: Mapping[Place, Vector]) -> Fraction:
        """A lower bound on the player's payoff, times `sign`, from a node on."""
        nodes, bounds = self.nodes, dict[int, Fraction]()
        spend(_STEP * (nodes.stop[top] - top))
        for n in reversed(range(top, nodes.stop[top])):
            below = [bounds.pop(child) for child in nodes.children[n]]
            if n in nodes.payoffs:
                bounds[n] = sign * nodes.payoffs[n][player]
            else:
                mix = nodes.chances.get(n) or fixed.get(nodes.place[n])
                box: Box = [(p, p) for p in mix] if mix else self.boxes[nodes.place[n]]
                bounds[n] = nodes.bounded(least_within(below, box))
        return bounds[top]

    def above(self, n: int, top: int) -> tuple[Fraction, list[Action]]:
        """Chance's share in going from `top` down to a node, and the players' moves on the way."""
        share, actions = _ONE, []
        while n != top:
            spend(_STEP)
            n, move = self.nodes.parent[n]
            if n in self.nodes.chances:
                share *= self.nodes.chances[n][move]
            else:
                actions.append((self.nodes.place[n], move))
        return share, actions

    def gain(self, action: Action, deviation: Mapping[Place, Vector], top: int) -> Fraction:
        """If positive, the least that the deviation gains over the action, at its set."""
        (place, move), members = action, self.nodes.members[action[0]]
        gains = [
            self.least(n, place[0], 1, deviation)
            + self.least(self.nodes.children[n][move], place[0], -1, {})
            for n in members
        ]
        groups: dict[frozenset[Action], list[tuple[Fraction, Fraction]]] = {}
        for n, gain in zip(members, gains, strict=True):
            share, actions = self.above(n, top)
            unsure = frozenset(each for each in actions if not self.span(each)[0])
            sure = [self.span(each) for each in actions if each not in unsure]
            low, high = (prod((ends[k] for ends in sure), start=share) for k in (0, 1))
            if share:
                groups.setdefault(unsure, []).append((min(low * gain, high * gain), high))
        sums: dict[frozenset[Action], list[Fraction]] = {
            key: [sum(ends, Fraction(0)) for ends in zip(*groups[key], strict=True)]
            for key in self._kept(groups)
        }
        held = self.printed.beliefs.get(place)
        believed = least_within(gains, held.box) if held and sums else Fraction(0)
        if frozenset() in sums and all(gain >= 0 for gain, _ in sums.values()):
            return max(believed, sums[frozenset()][0] / sum(weight for _, weight in sums.values()))
        if sums and self.printed.concept == "sequential":
            return max(believed, min(gain / weight for gain, weight in sums.values()))
        return believed

    def _kept(self, groups: Mapping[frozenset[Action], object]) -> Iterator[frozenset[Action]]:
        for needs in groups:
            spend(_STEP * len(groups))
            unplayed = {action for action in needs if not self.span(action)[1]}
            if not any(other <= needs and not unplayed <= other for other in groups):
                yield needs

    def are_inconsistent(self, pairs: list[tuple[int, int]]) -> bool:
        """Must the product of belief(n)·reach(m) exceed that of belief(m)·reach(n)?"""
        left, right, powers = _ONE, _ONE, Counter[Action]()
        for n, m in pairs:
            place = self.nodes.place[n]
            members = self.nodes.members[place]
            box, top = self.printed.beliefs[place].box, self.nodes.top[n]
            (own, raised), (other, lowered) = self.above(n, top), self.above(m, top)
            left = self.nodes.bounded(left * box[members.index(n)][0] * other)
            right = self.nodes.bounded(right * box[members.index(m)][1] * own)
            powers.update(raised)
            powers.subtract(lowered)
        left *= prod(self.span(action)[0] ** power for action, power in (-powers).items())
        right *= prod(self.span(action)[1] ** power for action, power in (+powers).items())
        return left > right
