"""Every equilibrium of a tree of one or two players, in realisation plans.

A plan gives each action the product of its player's probabilities up to it, so payoffs are linear
in each plan. Give each player the cone of plans x, to any scale, with levels t that no reply pays
the opponent more than.

Lemma. The replies that the proof lists cut out a cone that holds this one. If at each of its
extreme rays the level is what the best reply pays, the two are equal. Two plans are an equilibrium
when each uses only actions of best replies to the other, and that carries over to the extreme
rays of their faces. So the equilibria are the pairs that mix within sets X and Y of extreme rays,
where every pair from X and Y is an equilibrium. In a constant-sum game an optimal plan is one whose
level is the opponent's value, and it uses only best replies to any one optimal strategy.

A pure reply whose actions a case of lemmas/supports.py calls best pays exactly the level. So a case
is a face of each cone, and the cases may be listed one by one.

Sets of actions are integers, with a bit for each.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...core.game import PLAYERS, SIDES, Conclusion
from ...core.numerals import Vector, as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object, read_rationals
from ...core.work import spend_steps
from ...lemmas.components import find_components
from ...lemmas.lists import AllEquilibria, Equilibrium, require_same
from ...lemmas.rays import extreme_rays
from ...lemmas.supports import Case, Player, cases_to_list
from ...lemmas.zero_sum import OptimalSets, valued
from .game import Behaviour, Sequences, Tree


@dataclass(frozen=True)
class OptimalPlans(OptimalSets[Behaviour]):
    """The vertices of each player's optimal realisation plans."""


class Vertex(NamedTuple):
    """A realisation plan, with the opponent's best responses and what they pay."""

    plan: Vector
    used: int
    answers: int  # the opponent's actions that some best reply uses
    level: Fraction


class Side:
    """One player's plans, and what they pay the opponent. A lone player's opponent never moves."""

    def __init__(self, game: Tree, player: int) -> None:
        both = [*game.players, Sequences(last=[0] * len(game.payoffs))]
        self.game, self.player, self.own, self.other = game, player, both[player], both[1 - player]
        weighted_payoffs: dict[tuple[int, int], Fraction] = {}
        ends = zip(self.own.last, self.other.last, game.chances, game.payoffs, strict=True)
        for action, reply, chance, paid in ends:
            weighted_payoffs[action, reply] = (
                weighted_payoffs.get((action, reply), 0) + chance * (*paid, Fraction(0))[1 - player]
            )
        numerators, self.unit = as_integers(weighted_payoffs.values())
        self.weighted_payoffs = list(zip(weighted_payoffs, numerators, strict=True))
        self.shift = 1 + sum(map(abs, numerators))  # makes every level positive

    def opponent(self) -> Player:
        """The opponent, as lemmas/supports.py takes a player."""
        spend_steps(self.own.size * self.other.size)
        action_payoffs = [[0] * self.own.size for _ in range(self.other.size)]
        for (action, reply), weighted_payoff in self.weighted_payoffs:
            action_payoffs[reply][action] = weighted_payoff
        return Player([*zip(self.other.before, self.other.numbers, strict=True)], action_payoffs)

    def answer(self, plan: Sequence[int]) -> tuple[int, int]:
        """What the opponent's best replies pay, and their actions."""
        spend_steps(len(self.weighted_payoffs) + 3 * self.other.size, max(plan).bit_length())
        totals = [0] * self.other.size
        for (action, reply), weighted_payoff in self.weighted_payoffs:
            totals[reply] += plan[action] * weighted_payoff
        values = self.other.continuation_values(totals)
        answers = self.other.best_actions(values)
        for before, replies in zip(self.other.before, self.other.numbers, strict=True):
            if not answers >> before & 1:
                answers &= ~((1 << replies.stop) - (1 << replies.start))
        return values[0], answers

    def vertices(
        self,
        replies: Json,
        wanted: Callable[[int], bool],
        level: Fraction | None = None,
        best: int = 0,
    ) -> list[Vertex]:
        """Those with a `wanted` set of actions, with the level if one is given, and to which the
        listed replies that keep to the `best` actions are best.
        """
        size, where = self.own.size, f"proof.replies[{self.player}]"
        spend_steps(size * (size + len(read_list(replies, where))))
        equations, cuts = [], list[list[int]]()  # on a plan, and then its level
        for before, actions in zip(self.own.before, self.own.numbers, strict=True):
            equations.append([(k == before) - (k in actions) for k in range(size + 1)])
        if level is not None:
            (high, scale), _ = as_integers([level * self.unit + self.shift, 1])
            equations.append([high, *[0] * (size - 1), -scale])
        for node in replies:
            plan, scale = self._read_reply(node, f"each of {where}")
            cut = [-self.shift * scale, *[0] * (size - 1), scale]
            for (action, reply), weighted_payoff in self.weighted_payoffs:
                cut[action] -= plan[reply] * weighted_payoff
            is_best = all(best >> reply & 1 for reply in range(1, len(plan)) if plan[reply])
            (equations if is_best else cuts).append(cut)
        found = []
        for ray in extreme_rays(
            size + 1, equations + cuts, lambda x: wanted(x & ~(1 << size)), len(equations)
        ):
            *plan, height = ray.point
            if scale := plan[0]:
                most, answers = self.answer(plan)
                if most + self.shift * scale > height:
                    raise Rejected(f"{where} lacks a best reply to some strategy")
                weights = tuple(Fraction(weight, scale) for weight in plan)
                used = sum(1 << k for k, weight in enumerate(plan) if weight)
                found.append(Vertex(weights, used, answers, Fraction(most, scale * self.unit)))
        return found

    def _read_reply(self, node: Json, where: str) -> tuple[list[int], int]:
        other = 1 - self.player
        if other == len(self.game.players):
            return [1], 1
        return self.game.plan(other, self.game.read_strategy(other, node, where))


def read_plans(node: Json, where: str) -> tuple[Vector, ...]:
    """Lists of rationals, to be compared with realisation plans."""
    return tuple(read_rationals(plan, f"each of {where}") for plan in read_list(node, where))


def check_equilibria(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The listed pairs of realisation plans are exactly the extreme Nash equilibria."""
    if len(game.players) > 2:
        raise Rejected("equilibria are listed for trees of one or two players")
    nodes = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    listed = [read_plans(node, f"claim.equilibria[{k}]") for k, node in enumerate(nodes)]
    found: dict[tuple[Vector, ...], Equilibrium] = {
        each.strategies: each for each in extreme_equilibria(game, proof, len(listed))
    }
    require_same(listed, set(found), "claim.equilibria", "an extreme equilibrium")
    equilibria = tuple(found[pair] for pair in listed)
    components = find_components(equilibria)
    words = f"the number of Nash equilibria is exactly {len(listed):,}"
    if len(listed) > len(components):
        words = (
            f"there are infinitely many Nash equilibria, exactly {len(listed):,} of them extreme; "
            f"the number of connected components is {len(components):,}"
        )
    return (
        f"In {game.describe()}, counted by realisation plans, {words}.",
        AllEquilibria(equilibria, components),
    )


def extreme_equilibria(game: Tree, proof: Json, most: int) -> set[Equilibrium]:
    """By the proof's cases, or with its replies in one case. More than `most` are rejected."""
    sides = [Side(game, k) for k in PLAYERS]
    if type(proof) is dict and "cases" in proof:
        steps = read_object(proof, "proof", "cases")["cases"]
        cases = cases_to_list([side.opponent() for side in reversed(sides)], steps)
    else:
        cases = [(Case(), read_object(proof, "proof", "replies")["replies"], "proof.replies")]
    found = set()
    for case, replies, where in cases:
        for x, y in _extreme_pairs(sides, case, read_list(replies, where, 2)):
            found.add(Equilibrium(x.plan, y.plan, (y.level, x.level)))
            if len(found) > most:
                raise Rejected("claim.equilibria is incomplete")
    return found


def _extreme_pairs(
    sides: list[Side], case: Case, replies: list[Json]
) -> Iterator[tuple[Vertex, Vertex]]:
    def face(side: Side, wanted: Callable[[int], bool]) -> list[Vertex]:
        unused, best = case.unused[side.player], case.best[1 - side.player]
        return side.vertices(
            replies[side.player], lambda x: not x & unused and wanted(x), best=best
        )

    first, second = sorted(sides, key=lambda s: s.own.size - case.unused[s.player].bit_count())
    xs = face(first, lambda used: True)

    @cache
    def answered(used: int) -> list[Vertex]:
        spend_steps(len(xs))
        return [x for x in xs if not used & ~x.answers]

    for y in face(second, lambda used: bool(answered(used))):
        spend_steps(len(answered(y.used)))
        for x in answered(y.used):
            if not x.used & ~y.answers:
                yield (y, x) if first.player else (x, y)


def check_optimal_sets(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The listed plans are exactly the vertices of the two optimal sets."""
    read_object(claim, "claim", "value row_vertices column_vertices")
    replies = read_list(read_object(proof, "proof", "row column replies")["replies"], "replies", 2)
    optimum, sides = game.read_optimum(claim, proof), [Side(game, k) for k in PLAYERS]

    def vertices(k: int) -> tuple[Vector, ...]:
        _, usable = sides[1 - k].answer(game.plan(1 - k, optimum.strategies[1 - k])[0])
        level = optimum.value if k else game.constant_sum - optimum.value
        found = sides[k].vertices(replies[k], lambda used: not used & ~usable, level)
        key = f"{SIDES[k]}_vertices"
        listed = read_plans(claim[key], f"claim.{key}")
        require_same(listed, {x.plan for x in found}, f"claim.{key}", "a vertex of the optimal set")
        return listed

    rows, columns = both = vertices(0), vertices(1)
    return (
        f"{valued(game, optimum.value)}; the optimal realisation plans are exactly the mixtures of "
        f"those listed: {len(rows):,} of the row player and {len(columns):,} of the column player.",
        OptimalPlans(optimum.strategies, optimum.value, both),
    )
