"""Probabilities as text: over a short common denominator, or as decimals if too long to read."""

from collections.abc import Iterable, Sequence
from math import lcm

from exact.base.detail import is_full
from exact.base.rationals import Rational, decimal_text, text

_SHORT = 10**4  # a denominator that is worth sharing
_READABLE = 10**12


def is_readable(number: Rational) -> bool:
    """Is the fraction short enough to show, or has `--full` been asked for?"""
    return number.denominator < _READABLE or is_full()


def shared_denominator(chances: Iterable[Rational]) -> int | None:
    """The least common denominator, if it is short."""
    common = 1
    for chance in chances:
        if (common := lcm(common, chance.denominator)) >= _SHORT:
            return None
    return common


def with_chance(move: str, chance: str) -> str:
    """Such as `bet 1/3`; but `2=1/3`, since `2 1/3` would read as a mixed number."""
    if not move[-1:].isdigit():
        return f"{move} {chance}"
    return f"{move}={chance}".replace("=≈", "≈")


def chance_texts(chances: Sequence[Rational]) -> list[str]:
    """One distribution: `10/66, 26/66, ...`, or each in lowest terms, or `≈0.151515, ...`."""
    common = shared_denominator(chances)
    if common and common > 1:
        return [f"{chance * common}/{common}" if chance else "0" for chance in chances]
    return [text(p) if is_readable(p) else f"≈{decimal_text(p, 6)}" for p in chances]
