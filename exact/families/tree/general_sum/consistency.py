"""From beliefs back to trembles that give them, or to a proof that there are none.

Two nodes of a set differ by some unplayed actions. The ratio of their beliefs is then a linear
condition on the orders of those trembles, and a multiplicative one on the coefficients.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from math import prod
from operator import mul
from random import Random
from typing import NamedTuple

from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.claims.strategies import PrintedStrategy
from exact.engine.sparse.lp import Constraint, Infeasible, maximise
from exact.families.tree.general_sum.layout import Action, Layout
from exact.families.tree.general_sum.play import Profile
from exact.families.tree.general_sum.trembles import Assessment, Term, beliefs_of
from exact.families.tree.nodes import Move

Beliefs = Mapping[Move, Sequence[Fraction]]
Pairs = list[tuple[int, int]]

_ATTEMPTS = 6
_LONGEST_CYCLE = 10_000


class _Ratio(NamedTuple):
    """The product of the trembles to these powers tends to `limit`."""

    powers: dict[Action, int]
    limit: Fraction
    pairs: dict[tuple[int, int], int]  # how often each pair of nodes went into it

    def times(self, other: "_Ratio", power: int) -> "_Ratio":
        powers, pairs = Counter(self.powers), Counter(self.pairs)
        powers.update({action: power * k for action, k in other.powers.items()})
        pairs.update({pair: power * k for pair, k in other.pairs.items()})
        return _Ratio(
            {a: k for a, k in powers.items() if k}, self.limit * other.limit**power, pairs
        )


def _reach(layout: Layout, profile: Profile, n: int) -> tuple[Fraction, frozenset[Action]]:
    """The product of the played moves above a node, and the unplayed ones."""
    _, share, actions = layout.history(n)
    chances = {(move, k): profile[move.player][move.place][k] for move, k in actions}
    unplayed = frozenset(action for action in chances if not chances[action])
    return prod(filter(None, chances.values()), start=share), unplayed


def _ratios(layout: Layout, profile: Profile, beliefs: Beliefs) -> Iterator[_Ratio]:
    """Of each node to the likeliest of its set."""
    for move, belief in beliefs.items():
        nodes = zip(layout.members[move], belief, strict=True)
        possible = [(p, n, *reach) for n, p in nodes if (reach := _reach(layout, profile, n))[0]]
        most, first, share, base = max(possible, key=lambda node: node[0])
        for chance, n, factor, unplayed in possible if most else ():
            if n != first:
                powers = dict.fromkeys(unplayed - base, 1) | dict.fromkeys(base - unplayed, -1)
                yield _Ratio(powers, chance / most * share / factor, {(n, first): 1})


def _eliminate(ratios: list[_Ratio]) -> tuple[list[tuple[Action, _Ratio]], list[_Ratio]]:
    """A triangular system for the coefficients, and what is left with no tremble in it."""
    pivots, left = [], [ratio for ratio in ratios if ratio.limit]
    for action in dict.fromkeys(chain.from_iterable(ratio.powers for ratio in left)):
        holding = [ratio for ratio in left if action in ratio.powers]
        left = [ratio for ratio in left if action not in ratio.powers]
        while len(holding) > 1:  # Euclid's algorithm
            first, *rest = sorted(holding, key=lambda ratio: abs(ratio.powers[action]))
            rest = [r.times(first, -(r.powers[action] // first.powers[action])) for r in rest]
            holding = [first, *(ratio for ratio in rest if action in ratio.powers)]
            left += [ratio for ratio in rest if action not in ratio.powers]
        pivots += [(action, ratio) for ratio in holding]
    return pivots, left


def _trembles(ratios: list[_Ratio]) -> dict[Action, Term] | None:
    """None if there are none, or if the coefficients would be roots."""
    actions = {a: k for k, a in enumerate(dict.fromkeys(a for r in ratios for a in r.powers))}
    pivots, left = _eliminate(ratios)
    if any(r.limit != 1 for r in left) or any(abs(r.powers[a]) > 1 for a, r in pivots):
        return None
    factors = dict.fromkeys(actions, Fraction(1))
    for action, ratio in reversed(pivots):
        known = prod(factors[other] ** power for other, power in ratio.powers.items())
        factors[action] = (ratio.limit / known) ** ratio.powers[action]
    constraints = [
        Constraint(
            {actions[a]: k for a, k in r.powers.items()}, *((0, 0) if r.limit else (1, None))
        )
        for r in ratios
    ]
    with suppress(Infeasible):
        found = maximise(
            dict.fromkeys(actions.values(), -1), constraints, [(1, None)] * len(actions)
        )
        return dict(
            zip(
                actions,
                zip(factors.values(), as_integers(found.primal)[0], strict=True),
                strict=True,
            )
        )
    return None


def contradictions(layout: Layout, profile: Profile, beliefs: Beliefs) -> Iterator[Pairs]:
    """Pairs of nodes whose ratios of belief multiply to more than any trembles allow."""
    ratios = list(_ratios(layout, profile, beliefs))
    cycles = [r.times(r, -2) if r.limit < 1 else r for r in _eliminate(ratios)[1] if r.limit != 1]
    counts = [r.pairs for r in sorted(cycles, key=lambda ratio: -ratio.limit)]
    for pairs in [*_orders_clash(ratios), *counts]:
        if sum(map(abs, pairs.values())) <= _LONGEST_CYCLE:
            yield [
                (n, m) if k > 0 else (m, n) for (n, m), k in pairs.items() for _ in range(abs(k))
            ]


def _orders_clash(ratios: list[_Ratio]) -> Iterator[dict[tuple[int, int], int]]:
    """Weights that add the conditions on the orders up to 0 > 0, by Farkas's lemma."""
    rows: dict[Action, dict[int, Rational]] = {}
    for k, ratio in enumerate(ratios):
        for action, power in ratio.powers.items():
            rows.setdefault(action, {})[k] = power
    strict: dict[int, Rational] = {
        k: (not r.limit) - sum(r.powers.values()) for k, r in enumerate(ratios)
    }
    constraints = [*(Constraint(row, None, 0) for row in rows.values()), Constraint(strict, 1, 1)]
    if ratios:
        with suppress(Infeasible):
            found = maximise({}, constraints, [(None if r.limit else 0, None) for r in ratios])
            weights = zip(ratios, as_integers(found.primal)[0], strict=True)
            yield {pair: -weight for ratio, weight in weights for pair in ratio.pairs}


def justify(
    layout: Layout, start: Assessment, printed: Mapping[Move, PrintedStrategy]
) -> Assessment:
    """Trembles whose beliefs fit those printed and make each action rational; or else `start`.

    Beliefs are fixed only at the sets where the trembles so far fail.
    """
    profile, random = start.profile, Random(0)
    values = [layout.values(profile, player) for player in range(len(profile))]
    regrets = {}  # by set: for each action in use and each other, the difference at each node
    for move, members in layout.members.items():
        action_values = [
            [values[move.player][c] for c in by]
            for by in zip(*(layout.children[n] for n in members), strict=True)
        ]
        used = [
            w for w, p in zip(action_values, profile[move.player][move.place], strict=True) if p
        ]
        regrets[move] = [
            [b - a for a, b in zip(x, y, strict=True)]
            for x in used
            for y in action_values
            if y != x
        ]

    def is_sound(move: Move, belief: Sequence[Fraction]) -> bool:
        fits = move not in printed or printed[move].fits(belief)
        return fits and all(sum(map(mul, row, belief)) <= 0 for row in regrets[move])

    for _ in range(_ATTEMPTS):
        found, fixed = start, dict[Move, Sequence[Fraction]]()
        while True:
            beliefs = beliefs_of(layout, found)
            faulty = [m for m in layout.members if not is_sound(m, beliefs[m.player][m.place])]
            if not faulty:
                return found
            for move in faulty:
                held = printed.get(move)
                readings = (held.literal(), *held.readings()) if held else ()
                belief = next((b for b in readings if is_sound(move, b)), None)
                belief = belief or _belief(layout, profile, move, regrets[move], held, random)
                if belief is None or move in fixed:
                    return start
                fixed[move] = belief
            if (trembles := _trembles(list(_ratios(layout, profile, fixed)))) is None:
                break
            found = Assessment(profile, trembles)
    return start


def _belief(
    layout: Layout,
    profile: Profile,
    move: Move,
    regrets: list[list[Fraction]],
    held: PrintedStrategy | None,
    random: Random,
) -> list[Fraction] | None:
    """One that this set alone allows: nodes that need the same trembles keep their ratio."""
    reach = [_reach(layout, profile, n) for n in layout.members[move]]
    needs = list(dict.fromkeys(unplayed for factor, unplayed in reach if factor))
    groups = [unplayed for unplayed in needs if not any(other < unplayed for other in needs)]
    shares = [[factor * (unplayed == group) for factor, unplayed in reach] for group in groups]

    def over_groups(row: Sequence[Rational]) -> dict[int, Rational]:
        return {k: sum(map(mul, row, part)) for k, part in enumerate(shares)}

    constraints = [Constraint(over_groups(row), None, 0) for row in regrets]
    constraints.append(Constraint(over_groups([1] * len(reach)), 1, 1))
    for k, ends in enumerate(held.box(truncated=False) if held else ()):
        constraints.append(Constraint({j: part[k] for j, part in enumerate(shares)}, *ends))
    with suppress(Infeasible):
        aim = over_groups([random.randint(0, 9) for _ in reach])
        weights = maximise(aim, constraints, [(0, None)] * len(groups)).primal
        return [sum(map(mul, weights, column)) for column in zip(*shares, strict=True)]
    return None
