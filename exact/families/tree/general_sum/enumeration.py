"""Every extreme equilibrium of a tree of one or two players, in sequence form.

Each player's cone of plans and levels is cut only by the opposing pure strategies that turn out to
matter: at each step, by a best reply to a ray whose level is too low.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES
from exact.base.progress import report
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.numerals import as_integers
from exact.check.lemmas.zero_sum import Optimum
from exact.engine.dense.basis import Integers
from exact.engine.vertices import Cone, Flags, to_bits
from exact.families import solve
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.play import plans_of, profile_document, pure
from exact.families.tree.general_sum.sequence_form import Form, count_plans, plain_form
from exact.families.tree.solve import Behaviour

MAX_ACTIONS = 400  # of each player
_THRIFT = 10  # a tree's cones are far from simple, and each vertex costs more to check
MAX_PLANS = 5_000  # pure ones that the search starts from
MAX_EQUILIBRIA = 10_000


class Vertex(NamedTuple):
    plan: list[str]
    used: int  # a bit for each action
    answers: int  # likewise, the opponent's actions in best replies


def list_all(prover: Prover[GameTree]) -> Proved:
    game = prover.game
    try:
        if game.player_count > 2:
            raise Undecided("it is made for trees of one or two players")
        if max(own.size - 1 for own in game.sequences) > MAX_ACTIONS:
            raise Undecided(f"a player has more than the limit of {MAX_ACTIONS:,} actions")
        if game.constant_sum is None:
            return prover.prove(_equilibria(game), kind="equilibria")
        return prover.prove(_optimal_sets(game, prover.once(solve)), kind="optimal-sets")
    except Undecided as error:
        raise Undecided(f"the list of equilibria is incomplete: {error}") from None


class _Cutter:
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

    def require_few_plans(self, usable: int = -1) -> None:
        if count_plans(self.own, MAX_PLANS, usable) > MAX_PLANS:
            raise Undecided(f"a player has over {MAX_PLANS:,} pure strategies to try, the limit")

    def answer(self, plans: Integers) -> tuple[Integers, Flags]:
        """For the plan in each row: what the opponent's best replies pay, and the best actions."""
        worth = np.zeros((self.other.size, len(plans)), dtype=object)
        for action, reply, weighted_payoff in self.weighted_payoffs:
            worth[reply] += weighted_payoff * plans[:, action]
        is_best = np.ones(worth.shape, dtype=bool)
        for replies, before in reversed(list(zip(*self.other, strict=True))):
            best = worth[replies].max(axis=0)
            worth[before] += best
            is_best[replies] = worth[replies] == best
        return worth[0], is_best

    def answers(self, plans: Integers) -> list[int]:
        _, is_used = self.answer(plans)
        for replies, before in zip(*self.other, strict=True):
            is_used[replies] &= is_used[before]
        return to_bits(is_used.T)

    def vertices(
        self, wanted: Callable[[int], bool], level: Fraction | None = None
    ) -> list[Vertex]:
        size = self.own.size
        cone = Cone(size + 1, lambda used: wanted(used & ~(1 << size)), _THRIFT)
        for equation in self._equations(level):
            cone.cut(equation, is_equation=True)
        sound: set[tuple[int, ...]] = set()
        while fresh := [ray for ray in map(tuple, cone.points.tolist()) if ray not in sound]:
            report(f"listing vertices: {len(cone.points):,} so far")
            rays = np.array(fresh, dtype=object)
            best, is_best = self.answer(rays)
            misses = best + self.shift * rays[:, 0] - rays[:, -1]
            sound.update(ray for ray, miss in zip(fresh, misses, strict=True) if miss <= 0)
            if len(low := np.flatnonzero(misses > 0)):
                worst = max(low, key=lambda k: Fraction(misses[k], rays[k, 0]))
                cone.cut(self._cut(is_best[:, worst]))
        plans = cone.points[cone.points[:, 0] != 0, :-1]
        spelled = ([text(Fraction(weight, plan[0])) for weight in plan] for plan in plans)
        return list(map(Vertex, spelled, to_bits(plans != 0), self.answers(plans)))

    def _equations(self, level: Fraction | None) -> Iterator[Integers]:
        for actions, before in zip(*self.own, strict=True):
            flow = np.zeros(self.own.size + 1, dtype=object)
            flow[before], flow[actions] = 1, -1
            yield flow
        if level is not None:
            high, scale = (level * self.unit + self.shift).as_integer_ratio()
            yield np.array([high, *[0] * (self.own.size - 1), -scale], dtype=object)

    def _cut(self, is_best: Flags) -> Integers:
        reply, played = [], {0}
        for actions, before in zip(*self.other, strict=True):
            reply.append(pure(choice := int(is_best[actions].argmax()), len(actions)))
            played |= {actions[choice]} if before in played else set()
        self.replies.append(reply)
        cut = np.array([-self.shift, *[0] * (self.own.size - 1), 1], dtype=object)
        for action, answer, weighted_payoff in self.weighted_payoffs:
            cut[action] -= weighted_payoff * (answer in played)
        return cut


def _equilibria(game: GameTree) -> Proposal:
    cutters = [_Cutter(plain_form(game), player) for player in PLAYERS]
    first, second = sorted(cutters, key=lambda cutter: cutter.own.size)
    first.require_few_plans()
    xs = first.vertices(lambda _: True)
    answers = {x.answers for x in xs}
    ys = second.vertices(cache(lambda used: any(used & each == used for each in answers)))
    pairs = []
    for y in ys:
        pairs += [[x.plan, y.plan] for x in xs if not (y.used & ~x.answers or x.used & ~y.answers)]
        if len(pairs) > MAX_EQUILIBRIA:
            raise Undecided(f"there are more than the limit of {MAX_EQUILIBRIA:,} extreme ones")
    listed = sorted((pair if first is cutters[0] else pair[::-1] for pair in pairs), reverse=True)
    replies = [profile_document(cutter.replies) for cutter in cutters]
    return Proposal({"kind": "equilibria", "equilibria": listed}, {"replies": replies})


def _optimal_sets(game: GameTree, solution: Proved) -> Proposal:
    optimum = solution.theorem.facts_as(Optimum)
    cutters = [_Cutter(plain_form(game), player) for player in PLAYERS]
    plans = plans_of(game, optimum.strategies)
    levels = game.require_constant_sum() - optimum.value, optimum.value

    def vertices(k: int) -> list[list[str]]:
        (usable,) = cutters[1 - k].answers(np.array([plans[1 - k]], dtype=object))
        cutters[k].require_few_plans(usable)
        found = cutters[k].vertices(lambda used: used & usable == used, levels[k])
        return sorted((vertex.plan for vertex in found), reverse=True)

    claim = {f"{side}_vertices": vertices(k) for k, side in enumerate(SIDES)}
    replies = [profile_document(cutter.replies) for cutter in cutters]
    return Proposal(
        {"kind": "optimal-sets", "value": text(optimum.value), **claim},
        {**solution.certificate["proof"], "replies": replies},
    )
