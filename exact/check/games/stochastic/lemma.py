"""The bound on a total payoff, on which every theorem about states rests.

Fix the strategies of all players but at most one, whose moves are the options. Give each state a
number w and a rank. An option yields its expected payoff plus the expected w of what follows, and
is level if that equals w.

Lemma. The expected total is at most w from each state, whatever the free player does, if
(1) no option yields more than w, and
(2) each level option may end play, or may reach a lower rank, or has w >= 0 and keeps the rank.

By (1), the expected total of T steps is at most w, less the expected w after them, less a positive
amount for each option used that is not level. If the expected number of those is infinite, the
total falls without limit. Otherwise play ends, or stays for ever in a set of states that level
options connect. Its states of lowest rank keep their rank, so they are all of it; there w >= 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress, product, repeat
from math import lcm
from operator import add, floordiv, mul, not_
from typing import Any, NamedTuple

from ...core.outcomes import Rejected
from ...core.work import spend_steps
from ...numbers.scalars import sign
from .game import Form, Stochastic
from .strategies import Policy

Column = Sequence[Any]  # a number for each state of a group


@dataclass(frozen=True)
class Estimate:
    """The numbers w, times `scale`, for the payoffs of `payee`."""

    numbers: Sequence[Any]
    payee: int = 0
    scale: int = 1

    @cached_property
    def fractions(self) -> tuple[Column, Column] | None:
        """The numerators and denominators, if the numbers are fractions."""
        if set(map(type, self.numbers)) != {Fraction}:
            return None
        return [x.numerator for x in self.numbers], [x.denominator for x in self.numbers]


class Option(NamedTuple):
    """One move of the free player, in states that share their form and the others' pure moves."""

    states: list[int]
    move: int
    cells: dict[int, Column | None]  # each one's weights; None stands for 1
    excess: Column  # what it yields above w, times a positive number

    def used(self, place: int) -> list[int]:
        """The cells that have a positive chance in one of the states."""
        return [cell for cell, weights in self.cells.items() if weights is None or weights[place]]


def options(
    game: Stochastic, w: Estimate, profile: Sequence[Policy], free: int | None
) -> Iterator[Option]:
    """All the options. Whole columns are worked out at once, which is several times faster."""
    fixed = [policy for k, policy in enumerate(profile) if k != free]
    pure_moves = ([mix if type(mix) is int else None for mix in policy] for policy in fixed)
    groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for state, key in enumerate(zip(game.forms, *pure_moves, strict=True)):
        groups[key].append(state)
    for (form, *_), states in groups.items():
        spend_steps(len(states) * (game.players * len(form.cells) + form.cells[-1][2].stop))
        mixes = [_weights(policy, states) for policy in fixed]
        targets = list(zip(*map(game.targets.__getitem__, states), strict=True))
        for move in range(1 if free is None else len(form.moves[free])):
            played = list(mixes)
            if free is not None:
                played.insert(free, [(move, None)])
            cells = dict(_weighted_cells(form, played))
            yield Option(states, move, cells, _excess(form, w, states, targets, cells))


def _weights(policy: Sequence[Any], states: list[int]) -> list[tuple[int, Column | None]]:
    """Each move that some of the states use, with its weights."""
    move = policy[states[0]]
    if type(move) is int:
        return [(move, None)]
    columns = zip(*map(policy.__getitem__, states), strict=True)
    return [(move, column) for move, column in enumerate(columns) if any(column)]


def _weighted_cells(
    form: Form, played: Sequence[Sequence[tuple[int, Column | None]]]
) -> Iterator[tuple[int, Column | None]]:
    for moves in product(*played):
        cell, weights = 0, None
        for own, (move, factors) in zip(form.moves, moves, strict=True):
            cell = cell * len(own) + move
            if factors is not None:
                weights = factors if weights is None else list(map(mul, weights, factors))
        yield cell, weights


def _excess(
    form: Form,
    w: Estimate,
    states: list[int],
    targets: Sequence[Sequence[int]],
    cells: dict[int, Column | None],
) -> Column:
    common: Iterable[int] = repeat(1, len(states))
    if w.fractions:  # integers over each state's common denominator are far faster
        tops, bottoms = w.fractions
        needed = [states, *(later for k in cells for later in targets[form.cells[k][2]])]
        common = list(map(lcm, *(map(bottoms.__getitem__, column) for column in needed)))

    def of(column: Sequence[int]) -> Iterable[Any]:
        if not w.fractions:
            return map(w.numbers.__getitem__, column)
        factors = map(floordiv, common, map(bottoms.__getitem__, column))
        return map(mul, map(tops.__getitem__, column), factors)

    own = list(map(mul, of(states), repeat(-form.denominator)))
    total: Column = []
    for cell, weights in cells.items():
        paid, chances, at = form.cells[cell]
        terms = [
            of(later) if chance == 1 else map(mul, of(later), repeat(chance))
            for chance, later in zip(chances, targets[at], strict=True)
        ]
        if payoff := paid[w.payee] * w.scale:
            terms.append(map(mul, common, repeat(payoff)) if w.fractions else [payoff] * len(own))
        excess = map(sum, zip(own, *terms, strict=True))
        weighted = excess if weights is None else map(mul, excess, weights)
        total = list(map(add, total, weighted) if total else weighted)
    return total


def _signs(column: Column) -> Column:
    """Numbers that have the same signs, and compare with 0."""
    return column if set(map(type, column)) == {int} else list(map(sign, column))


def require_bound(
    game: Stochastic,
    w: Estimate,
    side: int,
    profile: Sequence[Policy],
    free: int | None,
    ranks: Sequence[int],
    fault: str,
) -> list[tuple[int, int]]:
    """The total is at most w if `side` is 1, and at least w if -1. Gives the level options."""
    level = []
    for option in options(game, w, profile, free):
        excess = _signs(option.excess)
        worst = max(excess) if side > 0 else min(excess)
        if side * worst > 0:
            name = game.names[option.states[excess.index(worst)]]
            raise Rejected(f"{fault} in the state {name!r}")
        if worst == 0:
            for place, state in compress(enumerate(option.states), map(not_, excess)):
                level.append((state, option.move))
                is_staying = stays(game, state, option.used(place), ranks)
                if is_staying and side * sign(w.numbers[state]) < 0:
                    raise endless(game, state)
    return level


def stays(game: Stochastic, state: int, cells: list[int], ranks: Sequence[int]) -> bool:
    """False if these cells may end play or reach a lower rank. Otherwise they must keep it."""
    form, later = game.forms[state], set[int]()
    for cell in cells:
        if form.may_end[cell]:
            return False
        later.update(map(ranks.__getitem__, game.targets[state][form.cells[cell][2]]))
    if min(later) < ranks[state]:
        return False
    if max(later) > ranks[state]:
        raise endless(game, state)
    return True


def endless(game: Stochastic, state: int) -> Rejected:
    """The rejection for a state that play is not shown to leave."""
    return Rejected(f"proof.ranks does not show that play leaves the state {game.names[state]!r}")
