"""Strategies as functions of the hand, and what they pay.

Lemma. Cut [0, 1] into cells on which the opponent's chances are constant. What any plan of moves
pays is then linear in the player's own hand on each cell, so the trapezoid rule integrates it
exactly. The best plan's payoff is a maximum of these, and so convex: the trapezoid rule bounds from
above what any reply earns. Where one plan is best throughout each cell, that bound is exact.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from operator import mul
from typing import NamedTuple

from ...core.numerals import as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import limit_work, spend_steps
from ...numbers.scalars import sign
from ..tree.game import Sequences
from .betting import Betting, Number, Reader


class Choice(NamedTuple):
    """Play at one history: the cuts part [0, 1] into ranges, each with a chance for each move."""

    cuts: tuple[Number, ...]
    chances: tuple[tuple[Number, ...], ...]


Strategy = tuple[Choice, ...]  # for each history at which the player moves
Totals = list[Number]  # for each of a player's moves, the payoff at the ends where it is the last


def read_shape(own: Sequences, node: Json, where: str, read: Reader) -> Strategy:
    """Cuts and chances for each history, whether or not they make a strategy."""

    def numbers(entries: Json, size: int | None = None) -> tuple[Number, ...]:
        place = f"the cuts and chances of {where}"
        return tuple(read(entry, place) for entry in read_list(entries, place, size))

    choices = []
    for moves, entry in zip(own.numbers, read_list(node, where, len(own.numbers)), strict=True):
        cuts = numbers(read_object(entry, f"each of {where}", "cuts chances")["cuts"])
        rows = read_list(entry["chances"], f"the chances of {where}", len(cuts) + 1)
        choices.append(Choice(cuts, tuple(numbers(row, len(moves)) for row in rows)))
    return tuple(choices)


def is_legal(strategy: Strategy) -> bool:
    """Are the cuts in order within [0, 1], and the chances distributions?"""
    for cuts, chances in strategy:
        if any(sign(high - low) < 0 for low, high in pairwise([0, *cuts, 1])):
            return False
        if any(sign(sum(mix) - 1) or min(map(sign, mix)) < 0 for mix in chances):
            return False
    return True


def read_strategy(own: Sequences, node: Json, where: str, read: Reader) -> Strategy:
    """A legal strategy."""
    strategy = read_shape(own, node, where, read)
    if not is_legal(strategy):
        raise Rejected(f"{where} needs cuts in order from 0 to 1, and chances that add up to 1")
    return strategy


def numbers_of(strategy: Strategy) -> list[Number]:
    """All its cuts and chances."""
    return [n for cuts, chances in strategy for part in (cuts, *chances) for n in part]


def sample(number: Number) -> Number:
    """A formula at one point. It only suggests an order, which signs then confirm."""
    return getattr(number, "sample", number)


def _greatest(numbers: Sequence[Number]) -> Number:
    best = max(numbers, key=sample)
    for number in numbers:
        sign(best - number)  # which rejects a formula that does not keep its sign
    return best


def common_cuts(
    betting: Betting, strategies: Sequence[Strategy], more: Sequence[Number] = ()
) -> list[Number]:
    """All the different cuts in order, with 0 and 1."""
    inner = [cut for strategy in strategies for choice in strategy for cut in choice.cuts]
    _limit_work(betting, strategies, [*inner, *more])
    cuts: list[Number] = [0]
    for cut in sorted([*inner, *more, 1], key=sample):
        if sign(cut - cuts[-1]):
            cuts.append(cut)
    return cuts


def _limit_work(betting: Betting, strategies: Sequence[Strategy], cuts: list[Number]) -> None:
    """A payoff multiplies a stake, two widths, and at most one chance from each history."""

    def length(numbers: Sequence[Number]) -> int:
        integers, denominator = as_integers([1, *map(sample, numbers)])
        return max(denominator, *map(abs, integers))

    steps = 10 * (len(cuts) + 1) * sum(own.size for own in betting.players)
    spend_steps(steps)
    parts = [length(numbers_of((choice,))) for strategy in strategies for choice in strategy]
    longest = prod(set(parts)) * length(cuts) ** 2 * length([end.wins for end in betting.ends])
    limit_work(steps, longest, longest)


def plans(own: Sequences, strategy: Strategy, cuts: Sequence[Number]) -> Iterator[list[Number]]:
    """On each cell: for each move, the product of the player's own chances up to it."""
    places = [0] * len(strategy)
    for low in cuts[:-1]:
        plan: list[Number] = [1]
        for k, (before, (ends, chances)) in enumerate(zip(own.before, strategy, strict=True)):
            while places[k] < len(ends) and sample(ends[places[k]]) <= sample(low):
                places[k] += 1
            plan += [plan[before] * chance for chance in chances[places[k]]]
        yield plan


def totals_at(betting: Betting, mover: int, opposing: Strategy, cuts: list[Number]) -> list[Totals]:
    """The mover's own payoffs with the hand at each cut."""
    other = betting.players[1 - mover]
    below: list[list[Number]] = [[0] * other.size]  # the chance of a lower hand and of each move
    for (low, high), plan in zip(pairwise(cuts), plans(other, opposing, cuts), strict=True):
        below.append([mass + (high - low) * p for mass, p in zip(below[-1], plan, strict=True)])
    found = []
    for masses in below:
        totals: Totals = [0] * betting.players[mover].size
        for last, wins, loses in betting.ends:
            lower = masses[last[1 - mover]]
            higher = below[-1][last[1 - mover]] - lower
            gain = (loses * lower + wins * higher) * -1 if mover else wins * lower + loses * higher
            totals[last[mover]] += gain
        found.append(totals)
    return found


def integral(
    cuts: Sequence[Number], totals: Sequence[Totals], payoffs: Callable[[int, Totals], Number]
) -> Number:
    """The trapezoid rule. `payoffs` takes a cell's position, and the totals at one of its ends."""
    doubled = sum(
        (high - low) * (payoffs(k, totals[k]) + payoffs(k, totals[k + 1]))
        for k, (low, high) in enumerate(pairwise(cuts))
    )
    return doubled * Fraction(1, 2)


def payoff(betting: Betting, row: Strategy, column: Strategy) -> Number:
    """The row player's expected gain."""
    cuts = common_cuts(betting, (row, column))
    own = list(plans(betting.players[0], row, cuts))
    totals = totals_at(betting, 0, column, cuts)
    return integral(cuts, totals, lambda cell, here: sum(map(mul, own[cell], here)))


def secured(
    betting: Betting, player: int, pair: Sequence[Strategy], more: Sequence[Number] = ()
) -> Number:
    """A payoff of the row player's that the player's strategy holds against every reply.

    The other strategy lends only its cuts. If it is a best reply, no better payoff is held.
    """
    cuts, replier = common_cuts(betting, pair, more), betting.players[1 - player]
    totals = totals_at(betting, 1 - player, pair[player], cuts)
    best = [[replier.continuation_values(here, _greatest)[0]] for here in totals]
    return integral(cuts, best, lambda _, here: here[0]) * (1 if player else -1)
