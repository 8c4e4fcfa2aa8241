"""The vertices of one player's cone of plans and levels, in a tree of one or two players.

The cone is cut only by the opposing pure strategies that turn out to matter: at each step, by a
best reply to a ray whose level is too low.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

import numpy as np

from exact.base.errors import Undecided
from exact.base.mixes import pure_mix
from exact.base.progress import report
from exact.check.core.numerals import Vector, as_integers
from exact.engine.dense.basis import Integers
from exact.engine.supports import Player
from exact.engine.vertices import Cone, Flags, to_bits
from exact.families.tree.general_sum.sequence_form import Form, count_plans
from exact.families.tree.solve import Behaviour

_THRIFT = 10  # a tree's cones are far from simple, and each vertex costs more to check
MAX_PLANS = 5_000  # pure ones that the search starts from


class Vertex(NamedTuple):
    """A realisation plan, with the opponent's best responses and what they pay."""

    plan: Vector
    level: Fraction  # what the opponent's best replies pay
    used: int  # a bit for each action
    answers: int  # likewise, the opponent's actions in best replies


class Cutter:
    """Lists the vertices, adding the opponent's responses as they prove to be needed."""

    def __init__(self, form: Form, player: int) -> None:
        self.own, self.other = form.sequences[player], form.sequences[1 - player]
        weighted_payoffs = form.weighted_payoffs[1 - player]
        numerators, self.unit = as_integers(weighted_payoffs.values())
        self.weighted_payoffs = [
            (at[player], at[1 - player], x)
            for at, x in zip(weighted_payoffs, numerators, strict=True)
            if x
        ]
        self.shift = 1 + sum(map(abs, numerators))
        self.replies: list[Behaviour] = []
        self.steps = 0  # in all the cones that were finished

    def require_few_plans(self, usable: int = -1) -> None:
        """Refuse a player with too many pure strategies among the usable actions."""
        if count_plans(self.own, MAX_PLANS, usable) > MAX_PLANS:
            raise Undecided(f"a player has over {MAX_PLANS:,} pure strategies to try, the limit")

    def opponent(self) -> Player:
        """The opponent, as the search by cases takes a player."""
        action_payoffs = np.zeros((self.other.size, self.own.size), dtype=object)
        for action, reply, weighted_payoff in self.weighted_payoffs:
            action_payoffs[reply, action] = weighted_payoff
        return Player(list(zip(self.other.before, self.other.actions, strict=True)), action_payoffs)

    def answer(self, plans: Integers) -> tuple[Integers, Flags]:
        """For the plan in each row: what the opponent's best replies pay, and the best actions."""
        values = np.zeros((self.other.size, len(plans)), dtype=object)
        for action, reply, weighted_payoff in self.weighted_payoffs:
            values[reply] += weighted_payoff * plans[:, action]
        is_best = np.ones(values.shape, dtype=bool)
        for replies, before in self.other.backwards():
            best = values[replies].max(axis=0)
            values[before] += best
            is_best[replies] = values[replies] == best
        return values[0], is_best

    def answers(self, plans: Integers) -> list[int]:
        """For each plan, the actions that the opponent's best responses use, as a bit set."""
        _, is_used = self.answer(plans)
        for replies, before in zip(*self.other, strict=True):
            is_used[replies] &= is_used[before]
        return to_bits(is_used.T)

    def vertices(
        self,
        wanted: Callable[[int], bool],
        level: Fraction | None = None,
        known: int = 0,
        thrift: int = 1,
    ) -> list[Vertex]:
        """Those with a `wanted` set of actions, where the `known` opposing actions are best.

        The cuts that were needed are left in `replies`.
        """
        size, self.replies = self.own.size, []
        cone = Cone(size + 1, lambda used: wanted(used & ~(1 << size)), _THRIFT * thrift)
        for equation in chain(self._equations(level), map(self._cut, self._known_replies(known))):
            cone.cut(equation, is_equation=True)
        sound: set[tuple[int, ...]] = set()
        while fresh := [ray for ray in map(tuple, cone.points.tolist()) if ray not in sound]:
            report(f"listing vertices: {len(cone.points):,} so far")
            rays = np.array(fresh, dtype=object)
            best, is_best = self.answer(rays)
            misses = best + self.shift * rays[:, 0] - rays[:, -1]
            sound.update(ray for ray, miss in zip(fresh, misses, strict=True) if miss <= 0)
            low = np.flatnonzero(misses > 0)
            if len(low):
                worst = max(low, key=lambda k: Fraction(misses[k], rays[k, 0]))
                cone.cut(self._cut(is_best[:, worst]))
        self.steps += cone.steps
        plans = cone.points[cone.points[:, 0] != 0, :-1]
        weights = (tuple(Fraction(weight, plan[0]) for weight in plan) for plan in plans)
        levels = map(Fraction, self.answer(plans)[0], plans[:, 0] * self.unit)
        return list(map(Vertex, weights, levels, to_bits(plans != 0), self.answers(plans)))

    def _known_replies(self, known: int) -> Iterator[Integers]:
        """Ranks of actions, for pure replies that keep to the known ones and span all such."""
        ranks = np.array([(known | 1) >> action & 1 for action in range(self.other.size)])
        sets = list(zip(*self.other, strict=True))
        for actions, before in reversed(sets):
            ranks[before] &= ranks[actions].any()
        if not ranks[0] or not known:
            return
        yield ranks
        paths = {0: [0]}
        for actions, before in sets:
            usable = [action for action in actions if ranks[action] and before in paths]
            paths |= {action: [*paths[before], action] for action in usable}
            for action in usable[1:]:
                yield ranks + np.isin(range(len(ranks)), paths[action])

    def _equations(self, level: Fraction | None) -> Iterator[Integers]:
        for actions, before in zip(*self.own, strict=True):
            flow = np.zeros(self.own.size + 1, dtype=object)
            flow[before], flow[actions] = 1, -1
            yield flow
        if level is not None:
            high, scale = (level * self.unit + self.shift).as_integer_ratio()
            yield np.array([high, *[0] * (self.own.size - 1), -scale], dtype=object)

    def _cut(self, ranks: Integers) -> Integers:
        reply, played = [], {0}
        for actions, before in zip(*self.other, strict=True):
            choice = int(ranks[actions].argmax())
            reply.append(pure_mix(choice, len(actions)))
            played |= {actions[choice]} if before in played else set()
        self.replies.append(reply)
        cut = np.array([-self.shift, *[0] * (self.own.size - 1), 1], dtype=object)
        for action, answer, weighted_payoff in self.weighted_payoffs:
            cut[action] -= weighted_payoff * (answer in played)
        return cut
