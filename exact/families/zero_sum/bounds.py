"""Bounds on the value, from strategies that are short and nearly optimal."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor
from typing import Any

from exact.base.errors import InputError
from exact.base.proving import G, Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.numerals import read_rational
from exact.check.lemmas.bounds import Bounded
from exact.check.numbers.enclosures import Enclosure
from exact.claims.context import Context
from exact.families import family
from exact.families.zero_sum.model import Estimate, StrategyModel

_SPARE = 100  # the ends are rounded outwards to at least this much less than the width
_AUDITED = Fraction(1, 10**9)  # relative to the largest payoff: coarser bounds save no time
_SECOND_TRY = Fraction(1, 10**20)  # relative to the first


def prove_bounds(prover: Prover[G], digits: int) -> Proved:
    """Bounds at most 10^-digits of the largest payoff apart. Solving exactly comes last."""
    own = family(prover.game.family)
    if own.solution(prover.game) != "value":
        raise InputError(f"--digits bounds a zero-sum game's value; {prover.description} has none")
    model: StrategyModel[Any] = own.model(prover)
    width = model.largest_payoff / 10**digits
    if (estimate := _first_within(model, width)) is None:
        claim, proof = own.solve(prover.game)
        value = read_rational(claim["value"], "the value")
        estimate = Estimate(value, value, proof)
    return _prove(model, estimate, width)


def _first_within(model: StrategyModel[Any], width: Fraction) -> Estimate | None:
    for estimate in model.estimates(width) if width else ():
        if estimate.high - estimate.low <= width * 9 / 10:
            return estimate
    return None


def _prove(model: StrategyModel[Any], estimate: Estimate, width: Fraction) -> Proved:
    """The ends are rounded outwards, to short decimals."""
    low, high, proof = estimate
    if width:
        unit = Fraction(10) ** (len(text(width.numerator)) - len(text(width.denominator)) + 1)
        while unit * _SPARE > width:
            unit /= 10
        low, high = floor(low / unit) * unit, ceil(high / unit) * unit
    claim = {"kind": "bounds", "low": text(low), "high": text(high)}
    return model.prove(Proposal(claim, proof), kind="bounds")


def bounds_apart_from(
    context: Context[G], model: StrategyModel[Any], marks: Iterable[Fraction], width: Fraction
) -> Proved | None:
    """Bounds with none of the marks between them, kept as evidence; None if the exact value is
    as quick to find, or is needed.
    """
    if not width or model.is_solved or not model.is_slow:
        return None
    marks, width = list(marks), min(width, _AUDITED * model.largest_payoff)
    for wanted in (width, width * _SECOND_TRY):
        if model.narrowest is None or _width(enclosure(model.narrowest)) > wanted:
            if (found := _first_within(model, wanted)) is None:
                return None
            if found.low == found.high:
                model.adopt(found.low, found.proof)
                return None
            model.narrowest = _prove(model, found, wanted)
        value = enclosure(model.narrowest)
        if not any(value.low <= mark <= value.high for mark in marks):
            context.keep(model.narrowest)
            return model.narrowest
    return None


def enclosure(bounds: Proved) -> Enclosure:
    """The interval in which the value is proved to lie."""
    value: Enclosure = bounds.theorem.facts_as(Bounded).value
    return value


def _width(value: Enclosure) -> Fraction:
    return value.high - value.low
