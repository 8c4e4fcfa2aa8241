"""Probabilities of a player's moves, as lists."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

_ZERO, _ONE = Fraction(0), Fraction(1)


def pure_mix(move: int, size: int) -> list[Fraction]:
    """The mix that always takes one move."""
    mix = [_ZERO] * size
    mix[move] = _ONE
    return mix


def spread(probabilities: Sequence[Fraction], places: Sequence[int], size: int) -> list[Fraction]:
    """A whole strategy, with these probabilities in these places and 0 elsewhere."""
    strategy = [_ZERO] * size
    for place, probability in zip(places, probabilities, strict=True):
        strategy[place] = probability
    return strategy


def filled(box: Sequence[tuple[Fraction, Fraction]], order: Iterable[int]) -> list[Fraction]:
    """A corner of the mixes within these ranges: each move in turn takes all that it can."""
    mix = [low for low, _ in box]
    spare = 1 - sum(mix)
    for move in order:
        extra = min(spare, box[move][1] - mix[move])
        mix[move], spare = mix[move] + extra, spare - extra
    return mix
