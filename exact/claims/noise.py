"""A floating-point solver's probabilities, taken at face value and repaired."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exact.base.errors import InputError, quote
from exact.base.rationals import Rational, decimal_text
from exact.check.core.numerals import as_integers
from exact.check.core.shapes import Json
from exact.check.verdicts.within import NOISE, ROUNDING
from exact.claims.printed import Printed, exactly

_ZERO = Fraction(0)
SLIGHT = Fraction(1, 10**9)  # a miss this small is more likely a float's than a mistake


class Repaired(NamedTuple):
    """One player's strategy."""

    printed: Json  # as the certificate holds it
    numbers: list[Fraction]  # in a tree, for the actions of one set after another
    moved: Fraction  # the most that the repair changed any of them
    trees: Sequence[Sequence[int]] = ()  # what a guesser's numbers are the probabilities of


def short(number: Rational) -> str:
    """A decimal of three digits."""
    return decimal_text(number, 3)


def repair(names: Sequence[str], entries: Sequence[Printed]) -> Repaired:
    """Noise in the sum goes to the largest entry. Scaling would give each information set a long
    denominator of its own, and a tree's payoff would have all their digits.
    """
    for name, entry in zip(names, entries, strict=True):
        if entry.value.numerator < 0 and entry.value < -NOISE:
            raise InputError(
                f"the probability of {quote(name)} is {entry}, too negative to be noise"
            )
    has_fractions = any(e.meant is not e.value and e.meant != e.value for e in entries)
    if has_fractions and sum(entry.meant for entry in entries) == 1:
        entries = [exactly(entry.meant) for entry in entries]  # such as three floats 1/3
    numbers = [entry.value if entry.value.numerator >= 0 else _ZERO for entry in entries]
    weights, scale = as_integers(numbers)
    if (total := sum(weights)) == scale:
        return as_repaired(entries, numbers)
    if (miss := Fraction(abs(total - scale), scale)) <= NOISE:
        largest = weights.index(max(weights))
        numbers[largest] = Fraction(weights[largest] + scale - total, scale)
        return as_repaired(entries, numbers)
    finest = min((entry.unit for entry in entries if entry.unit), default=0)
    if miss > ROUNDING or 2 * miss >= len(entries) * finest:
        shown = decimal_text(Fraction(total, scale))
        raise InputError(f"the probabilities sum to {shown}, which is too far from 1 to be noise")
    numbers = [Fraction(weight, total) for weight in weights]
    return as_repaired(entries, numbers)


def as_repaired(entries: Sequence[Printed], numbers: list[Fraction]) -> Repaired:
    """Printed entries with the numbers that replace them, and the most that any moved."""
    require_decimals(entries)
    pairs = zip(entries, numbers, strict=True)
    moved = max((abs(e.value - x) for e, x in pairs if x is not e.value), default=_ZERO)
    return Repaired([entry.json_form for entry in entries], numbers, moved)


def require_decimals(entries: Iterable[Printed]) -> None:
    """Refuse a root, which has no face value in rationals."""
    for entry in entries:
        if entry.is_irrational:
            raise InputError(f"a tolerance is for decimals and fractions, and {entry} is neither")


def repair_notes(strategies: Sequence[Repaired]) -> list[str]:
    """A sentence on how far the numbers were moved, if they were."""
    moved = max((strategy.moved for strategy in strategies), default=0)
    note = (
        "Negative entries or inexact sums were repaired first, which moved no number by more than"
    )
    return [f"{note} about {short(moved)}."] if moved else []


def slight_notes(miss: Rational) -> list[str]:
    """To lead a refutation, if the claim fails by no more than a float's error."""
    note = (
        f"It misses by only about {decimal_text(miss, 2)}, as a floating-point answer may; "
        "to allow that, use --within 1e-9 (in Python, within=1e-9)."
    )
    return [note] if 0 < miss <= SLIGHT else []
