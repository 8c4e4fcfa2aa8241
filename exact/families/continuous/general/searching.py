"""Where to look for a deviation: at the best of a grid in floats, or where a proof failed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import isfinite
from typing import Any

import numpy as np

from exact.base.errors import Undecided
from exact.base.proving import Proposal
from exact.base.rationals import simplest
from exact.check.games.continuous.general.game import GeneralGame, Profile
from exact.check.games.continuous.general.integrals import Lottery
from exact.families.continuous.general import floats
from exact.families.continuous.general.counterexamples import deviation, sample_points
from exact.families.continuous.general.means import Z
from exact.families.continuous.general.payoffs import Deviator
from exact.families.continuous.general.proofs import (
    Point,
    assumed,
    fixed,
)
from exact.families.continuous.general.symbolic import (
    approximately,
    tidy,
    to_expr,
    to_formula,
)

# As shares of the payoffs: above the usual error of numerical integration, and well above it.
LIKELY_GAIN, _PLAIN_GAIN = 0.002, 0.02


def _rational(number: float, error: float) -> Fraction:
    return Fraction(simplest(Fraction(number - error), Fraction(number + error)))


def _grid(low: float, high: float, steps: int) -> list[Fraction]:
    """Simple fractions, about evenly spaced, from the simplest to the longest."""
    places = np.linspace(low, high, steps + 1) if isfinite(high - low) else ()
    found = {_rational(float(x), (high - low) / (2 * steps)) for x in places}
    inside = (x for x in found if low - 1e-12 <= x <= high + 1e-12)
    return sorted(inside, key=lambda x: (x.denominator, abs(x)))


def _on_curves(deviator: Deviator, at: Point) -> list[Fraction]:
    """Against a curved bid function, its own rational bids have the simplest payoffs."""
    bids = [
        tidy(formula.subs(Z, to_expr(z)))
        for formula, (low, high) in deviator.curves(fixed(at))
        for z in _grid(approximately(low), approximately(high), 24)
    ]
    return [
        number
        for bid in bids
        if bid.is_Rational and isinstance(number := to_formula(bid), Fraction)
    ]


def _types(deviator: Deviator, at: Point) -> Iterator[Point]:
    if (own := deviator.player.type) is None:
        yield at
        return
    low, high = floats.quantiles(Lottery((), (own.spread,)), at, [0.0001, 0.99])
    ends = floats.bounds(own.spread.ends, at)
    for number in _grid(*(ends if isfinite(ends[1] - ends[0]) else (low, high)), 4):
        yield {**at, own.variable: number}


def _support(deviator: Deviator, at: Point) -> list[Fraction]:
    strategy = deviator.profile[deviator.index]
    spreads = strategy.spreads if isinstance(strategy, Lottery) else ()
    likely = [floats.nodes(spread, at) for spread in spreads]
    inner = [points[weights > 0.01 * weights.max()] for points, weights in likely]
    return [x for p in inner if len(p) for x in _grid(float(p[0]), float(p[-1]), 8)]


def _suggestions(deviator: Deviator, at: Point) -> Iterator[tuple[float, Point, Any, Any]]:
    """For each of some types: the gain as a share of the payoffs' size, and how to get it."""
    game, profile, index = deviator.game, deviator.profile, deviator.index
    strategy, support = profile[index], _support(deviator, at)
    anywhere = _grid(*floats.window(game, profile, index, at), 60)
    for typed in _types(deviator, at):
        replies = _on_curves(deviator, typed) + anywhere
        if isinstance(strategy, Lottery):
            atoms = [[floats.evaluate(part, at) for part in atom] for atom in strategy.atoms]
            played = [*support, *(number for number, chance in atoms if chance > 0)]
        else:
            played = [floats.piecewise(strategy, typed)]
        paid = floats.expected(game, profile, index, typed, [*replies, *played])
        paid, own = np.nan_to_num(paid[: len(replies)], nan=-np.inf), paid[len(replies) :]
        if replies and played and (gain := paid.max() - own.min()) > 1e-12:
            good = [
                x for x, each in zip(replies, paid, strict=True) if each >= paid.max() - gain / 4
            ]
            size = np.abs(paid[np.isfinite(paid)]).max(initial=gain)
            worst = [support[k] for k in np.argsort(own[: len(support)], kind="stable")[:3]]
            yield gain / size, typed, good[:2], worst


def seems_beaten(game: GeneralGame, profile: Profile, at: Point) -> bool:
    """Does numerical integration show a plain gain?"""
    deviators = (Deviator(game, profile, index) for index in game.deviators(profile))
    with np.errstate(all="ignore"), suppress(OverflowError, Undecided):
        return any(gain > _PLAIN_GAIN for own in deviators for gain, *_ in _suggestions(own, at))
    return False


def search(
    game: GeneralGame, profile: Profile, points: Iterable[Point], least: float
) -> Proposal | None:
    """A deviation at one of these values of the symbols, among those that seem to gain `least`."""
    deviators = [Deviator(game, profile, index) for index in game.deviators(profile)]
    for at in points:
        with np.errstate(all="ignore"), suppress(OverflowError, Undecided):
            found = [(own, *each) for own in deviators for each in _suggestions(own, at)]
            for own, gain, typed, replies, played in sorted(found, key=lambda f: -f[1])[:3]:
                if gain > least and (proposal := deviation(own, typed, replies, played)):
                    return proposal
    return None


def from_hint(game: GeneralGame, profile: Profile, hint: Point) -> Proposal | None:
    """A deviation near the point at which a sign of the proof failed."""
    for index in game.deviators(profile):
        own = Deviator(game, profile, index)
        for at in islice(sample_points(own.informed(assumed(game)), hint), 1):
            numbers = [hint[own.player.variable]] if own.player.variable in hint else []
            for formula, _ in own.curves(fixed(at)) if Z.name in hint else ():
                bid = to_formula(tidy(formula.subs(Z, to_expr(hint[Z.name]))))
                if isinstance(bid, Fraction):
                    numbers.append(bid)
            numbers += _support(own, at)[:3]
            if proposal := deviation(own, at, numbers, numbers):
                return proposal
    return None
