"""Strategies with the printed digits whose payoff, or guarantee, has the printed value too.

An article rounds its strategies, but computes their payoff before it does. So walk from one
reading towards the edge of the digits, a choice at a time, and stop where the value is passed.
The walk is only a guess, which the audit then checks.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain

from exact.base.errors import Undecided
from exact.base.mixes import filled
from exact.claims.printed import Printed
from exact.claims.strategies import Box, Numbers, centre_of
from exact.families.zero_sum.model import Digits, Weights
from exact.families.zero_sum.optimal_claims import find_optimum

Reading = list[Numbers]  # by strategy
Measure = Callable[[Reading], Fraction]

_INSIDE = 1 - Fraction(1, 10**6)  # a truncated range is open above
_SECANT_STEPS = 8


def paying(given: Sequence[Digits], value: Printed) -> Iterator[Reading]:
    """Readings of a row and a column strategy."""
    model = given[0].notation.model

    def strategies(reading: Reading) -> list[Weights]:
        return [d.notation.strategy(numbers) for d, numbers in zip(given, reading, strict=True)]

    def payoff(reading: Reading) -> Fraction:
        return model.payoff(*strategies(reading))

    for truncated, start in _starts(given):
        end, way = list(start), 1 if payoff(start) < value.value else -1
        for k in (0, 1, 0):
            gains = way == model.sign(k)
            end[k] = _edge(given[k], truncated, strategies(end)[1 - k], gains)
        yield _between(given, start, end, payoff, value)


def guaranteeing(digits: Digits, value: Printed) -> Iterator[Reading]:
    """Readings of one strategy."""
    notation, printed = digits
    model, player = notation.model, notation.player

    def guarantee(reading: Reading) -> Fraction:
        return model.best_reply(player, notation.strategy(reading[0])).payoff

    for truncated, start in _starts([digits]):
        payoff, reply, _ = model.best_reply(player, notation.strategy(start[0]))
        gains = model.sign(player) * (value.value - payoff) > 0
        end = [_edge(digits, truncated, reply, gains)]
        yield _between([digits], start, end, guarantee, value)
        if gains and truncated:  # near an optimum many replies tie, and no one of them is a guide
            with suppress(Undecided):
                best = find_optimum(notation, printed, may_refute=False)
                if isinstance(best, dict):
                    yield _between([digits], start, [notation.numbers(best)], guarantee, value)


def _starts(given: Sequence[Digits]) -> Iterator[tuple[bool, Reading]]:
    """A reading that rounds to the digits, and then one that may need truncating."""
    if not all(notation.is_whole and printed.groups for notation, printed in given):
        return
    for truncated in (False, True):
        boxes = [_boxes(digits, truncated) for digits in given]
        sums = (map(sum, zip(*box, strict=True)) for box in chain(*boxes))
        if all(least <= 1 <= most for least, most in sums):
            yield truncated, [list(chain(*map(centre_of, own))) for own in boxes]


def _boxes(digits: Digits, truncated: bool) -> list[Box]:
    """A closed one for each choice."""
    part = _INSIDE if truncated else 1
    box = [(low, low + part * (high - low)) for low, high in digits.printed.box(truncated)]
    return [box[group.start : group.stop] for group in digits.printed.groups]


def _edge(digits: Digits, truncated: bool, opposing: Weights, gains: bool) -> Numbers:
    """The reading that gains its owner the most against `opposing`, or else the least."""
    box, before = list(chain(*_boxes(digits, truncated))), digits.notation.leads_to()
    numbers: Numbers = [low for low, _ in box]
    costs = digits.notation.regrets(opposing)
    for group in reversed(digits.printed.groups):
        part = slice(group.start, group.stop)
        order = sorted(range(len(group)), key=costs[part].__getitem__, reverse=not gains)
        numbers[part] = filled(box[part], order)
        if group.start in before:
            costs[before[group.start]] += sum(numbers[move] * costs[move] for move in group)
    return numbers


def _between(
    given: Sequence[Digits], start: Reading, end: Reading, measure: Measure, value: Printed
) -> Reading:
    """Where the way passes the value; or else its end, which may help to refute the claim."""
    choices = [(k, group) for k, digits in enumerate(given) for group in digits.printed.groups]

    def along(distance: Fraction) -> Reading:
        reading = list(map(list, start))
        for passed, (k, group) in enumerate(choices):
            if (part := min(distance - passed, Fraction(1))) > 0:
                for move in group:
                    reading[k][move] += part * (end[k][move] - start[k][move])
        return reading

    def miss(distance: Fraction | int) -> Fraction:
        return measure(along(Fraction(distance))) - value.value

    first = miss(0)
    passed = bisect_left(range(len(choices)), True, key=lambda count: miss(count) * first <= 0)
    low, high = Fraction(max(passed - 1, 0)), Fraction(passed)
    below, above = miss(low), miss(high)
    # A payoff is linear within one choice, and a guarantee is so piece by piece.
    for _ in range(_SECANT_STEPS if below * above < 0 else 0):
        middle = low + (high - low) * below / (below - above)
        there = miss(middle)
        if there * below > 0:
            low, below = middle, there
        else:
            high, above = middle, there
        if not there:
            break
    return along(low if abs(below) < abs(above) else high) if below * above <= 0 else end
