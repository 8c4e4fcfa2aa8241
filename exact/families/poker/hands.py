"""Strategies as functions of the hand: their payoffs, and exact best replies."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from exact.base.mixes import pure_mix
from exact.check.core.shapes import Json
from exact.families.poker.tree import Amount, Tree
from exact.families.tree.sequences import Sequences

Row = list[Amount]  # a number for each of a player's sequences
Key = Callable[[Any], Any]  # orders numbers; formulas are ordered at one point
ZERO, ONE = Fraction(0), Fraction(1)


def _itself(number: Amount) -> Amount:
    return number


class Choice(NamedTuple):
    """Play at one history: the cuts part [0, 1] into ranges, each with a chance for each move."""

    cuts: tuple[Any, ...]
    chances: tuple[tuple[Any, ...], ...]


Strategy = tuple[Choice, ...]  # for each history at which the player moves


def mapped(strategy: Strategy, change: Callable[[Any], Any]) -> Strategy:
    """With a function applied to every cut and chance."""
    return tuple(
        Choice(tuple(map(change, cuts)), tuple(tuple(map(change, mix)) for mix in chances))
        for cuts, chances in strategy
    )


def document(strategy: Strategy, spell: Callable[[Any], Json]) -> Json:
    """As a certificate spells it."""
    spelling = mapped(strategy, spell)
    return [{"cuts": list(cuts), "chances": list(map(list, rows))} for cuts, rows in spelling]


def from_document(node: Json, read: Callable[[Json], Any]) -> Strategy:
    """From a certificate's spelling."""
    return mapped(tuple(Choice(entry["cuts"], entry["chances"]) for entry in node), read)


def common_cuts(strategies: Iterable[Strategy], more: Iterable[Fraction] = ()) -> list[Fraction]:
    """In order, with 0 and 1."""
    inner = (cut for strategy in strategies for choice in strategy for cut in choice.cuts)
    return sorted({ZERO, ONE, *inner, *more})


def mixes_above(strategy: Strategy, hand: Amount, key: Key = _itself) -> list[tuple[Any, ...]]:
    """The chances at each history, for hands just above this one."""
    return [chances[bisect_right(cuts, key(hand), key=key)] for cuts, chances in strategy]


def plan_of(own: Sequences, mixes: Sequence[Sequence[Amount]], weight: Amount = ONE) -> Row:
    """The realisation plan of one hand, times a weight."""
    plan = [weight]
    for before, mix in zip(own.before, mixes, strict=True):
        plan += [plan[before] * chance for chance in mix]
    return plan


def cell_masses(
    own: Sequences, strategy: Strategy, cuts: Sequence[Amount], key: Key = _itself
) -> list[Row]:
    """For each cell and sequence, the chance that the hand lies in the cell and plays so."""
    return [
        plan_of(own, mixes_above(strategy, low, key), high - low) for low, high in pairwise(cuts)
    ]


def from_masses(own: Sequences, masses: Sequence[Row]) -> Strategy:
    """Hands that never reach a history play there as their neighbours do."""
    choices = []
    for actions, before in zip(own.actions, own.before, strict=True):
        cuts, mixes, hand = [], list[tuple[Amount, ...]](), masses[0][0] * 0
        first = tuple(hand + int(action == actions.start) for action in actions)
        for cell in masses:
            if cell[before]:
                mix = tuple(cell[action] / cell[before] for action in actions)
                if not mixes or mix != mixes[-1]:
                    cuts.append(hand)
                    mixes.append(mix)
            hand += cell[0]
        choices.append(Choice(tuple(cuts[1:]), tuple(mixes or [first])))
    return tuple(choices)


def totals_at_cuts(tree: Tree, mover: int, opposing: Sequence[Row]) -> list[Row]:
    """Against these masses: the mover's own payoff, by last move, with the hand at each cut."""
    zero = opposing[0][0] * 0
    whole = [sum(column, zero) for column in zip(*opposing, strict=True)]
    totals = [[zero] * tree.players[mover].size]
    for last, wins, loses in tree.ends:  # the lowest hand loses every showdown
        totals[0][last[mover]] += whole[last[1 - mover]] * (wins * -1 if mover else loses)
    for cell in opposing:
        row = list(totals[-1])
        totals.append(row)
        for last, wins, loses in tree.ends:
            if beaten := cell[last[1 - mover]]:
                row[last[mover]] += beaten * (wins - loses)
    return totals


def best_moves(own: Sequences, totals: Row) -> set[int]:
    """The sequences of the best plans."""
    locally_best, best = set(own.best_actions(own.continuation_values(totals))), {0}
    for actions, before in zip(own.actions, own.before, strict=True):
        if before in best:
            best.update(locally_best.intersection(actions))
    return best


def _dot(plan: Row, totals: Row) -> Fraction:
    return sum((weight * total for weight, total in zip(plan, totals, strict=True) if weight), ZERO)


def cell_payoffs(tree: Tree, mover: int, pair: Sequence[Strategy], cuts: Sequence[Fraction]) -> Row:
    """What the mover collects with the hands of each cell."""
    masses = [cell_masses(own, s, cuts) for own, s in zip(tree.players, pair, strict=True)]
    ends = pairwise(totals_at_cuts(tree, mover, masses[1 - mover]))
    cells = zip(masses[mover], ends, strict=True)
    return [(_dot(own, low) + _dot(own, high)) / 2 for own, (low, high) in cells]


def payoff(tree: Tree, pair: Sequence[Strategy]) -> Fraction:
    """The row player's expected gain."""
    return sum(cell_payoffs(tree, 0, pair, common_cuts(pair)), ZERO)


def _best_plan(own: Sequences, totals: Row, others: Row) -> Row:
    """Of the plans that are best for `totals`, one that is best for `others`."""
    values, mixes = list(zip(totals, others, strict=True)), []
    for actions, before in own.backwards():
        best = max(actions, key=values.__getitem__)
        values[before] = values[before][0] + values[best][0], values[before][1] + values[best][1]
        mixes.append(pure_mix(best - actions.start, len(actions)))
    return plan_of(own, mixes[::-1])


def best_reply(tree: Tree, player: int, strategy: Strategy) -> Strategy:
    """To the player's strategy. Each cell is cut where the best plans of its two ends cross."""
    cuts, own = common_cuts([strategy]), tree.players[1 - player]
    totals = totals_at_cuts(tree, 1 - player, cell_masses(tree.players[player], strategy, cuts))
    widths = (high - low for low, high in pairwise(cuts))
    pending = list(zip(widths, totals, totals[1:], strict=False))[::-1]
    masses, plan = [], list[Fraction]()
    while pending:
        width, low, high = pending.pop()
        left, right = _best_plan(own, low, high), _best_plan(own, high, low)
        if behind := _dot(right, high) - _dot(left, high):
            ahead = _dot(left, low) - _dot(right, low)
            share = ahead / (ahead + behind)
            middle = [a + share * (b - a) for a, b in zip(low, high, strict=True)]
            pending += [(width * (1 - share), middle, high), (width * share, low, middle)]
            continue
        if not plan or any(_dot(plan, end) < _dot(left, end) for end in (low, high)):
            plan = left  # a tie keeps the last plan, for fewer thresholds
        masses.append([width * weight for weight in plan])
    return from_masses(own, masses)


def gaining_hands(tree: Tree, mover: int, pair: Sequence[Strategy]) -> list[tuple[Fraction, ...]]:
    """The ranges of hands with which the mover does better by leaving the pair."""
    better = list(pair)
    better[mover] = best_reply(tree, 1 - mover, pair[1 - mover])
    cuts, ranges = common_cuts([*pair, *better]), list[tuple[Fraction, ...]]()
    before, after = (cell_payoffs(tree, mover, each, cuts) for each in (pair, better))
    for (low, high), old, new in zip(pairwise(cuts), before, after, strict=True):
        if new > old:
            ranges.append((ranges.pop()[0] if ranges and ranges[-1][1] == low else low, high))
    return ranges
