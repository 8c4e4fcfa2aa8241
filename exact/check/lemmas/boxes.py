"""Distributions whose probabilities lie in given ranges.

Lemma. Among them, an average of gains is greatest when each move gets its least probability and
the rest goes to the moves in order of gain.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from ..core.numerals import Box, brief
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_rationals

# An end is included only if it is nearer to 0 than the other, or equals it. Empty for any payoff.
Range = tuple[Fraction, ...]
_ENDS = {")": "open", "]": "closed"}


def read_box(node: Json, where: str, size: int) -> Box:
    """A low and a high end for each probability."""
    box = [read_rationals(pair, f"each of {where}", 2) for pair in read_list(node, where, size)]
    if not all(0 <= low <= high for low, high in box):
        raise Rejected(f"each range in {where} needs 0 <= low <= high")
    return box


def read_range(node: Json, where: str) -> Range:
    """The two ends of a payoff's range, or none if it is free."""
    ends = read_rationals(node, where)
    if ends and (len(ends) != 2 or ends[0] > ends[1]):
        raise Rejected(f"{where} must be empty, or a low and a high")
    return ends


def is_included(end: Fraction, other: Fraction) -> bool:
    """Does a payoff's range include this end?"""
    return end == other or abs(end) < abs(other)


def require_within(chances: Sequence[Fraction], box: Box) -> None:
    """Reject probabilities that lie outside the box."""
    for index, (chance, (low, high)) in enumerate(zip(chances, box, strict=True)):
        if not (chance == low or low < chance < high):
            raise Rejected(f"probability {index + 1}, {brief(chance)}, is outside the claimed box")


def has_room(box: Box) -> bool:
    """Does any distribution lie in the box?"""
    least, most = sum(low for low, _ in box if low), sum(high for _, high in box if high)
    return least == 1 or least < 1 < most


def best_within(gains: Sequence[Fraction], box: Box) -> tuple[Fraction, bool]:
    """A bound on the average gain of a distribution in the box, and whether one may reach it."""
    spare = 1 - sum(low for low, _ in box)
    total = sum((gain * low for gain, (low, _) in zip(gains, box, strict=True)), Fraction(0))
    reached = True
    ranked = sorted(zip(gains, box, strict=True), reverse=True)
    for gain, moves in groupby(ranked, key=lambda move: move[0]):
        room = sum(high - low for _, (low, high) in moves)
        reached = reached and not 0 < room <= spare  # filling these moves would touch an open end
        total, spare = total + gain * min(room, spare), max(spare - room, Fraction(0))
    return total, reached


def movable(chances: Sequence[Fraction], box: Box) -> Fraction:
    """A bound on the probability that these put where some distribution in the box does not."""
    slack = sum(high for _, high in box if high) - 1
    ranges = zip(chances, box, strict=True)
    losses = (chance - max(low, high - slack) for chance, (low, high) in ranges if chance)
    return sum((loss for loss in losses if loss > 0), Fraction(0))


def box_words(box: Box, upper: str = ")") -> str:
    """Such as `[0, 1/2) x {1}`."""
    ranges = (
        f"{{{brief(a)}}}" if a == b else f"[{brief(a)}, {brief(b)}{upper}" for a, b in box[:8]
    )
    rest = f" x ... ({len(box):,} ranges as stated, each closed below and {_ENDS[upper]} above)"
    return " x ".join(ranges) + (rest if len(box) > 8 else "")
