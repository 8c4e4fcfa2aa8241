"""Continuous games: floats propose the atoms, and the optimality conditions make them exact."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Any

import numpy as np

from exact import check
from exact.base.errors import Undecided
from exact.base.game import OTHER, SIDES
from exact.base.progress import report
from exact.base.rationals import decimal_text
from exact.families.continuous import equations as optimality
from exact.families.continuous.best_replies import Exploitable, Profile, payoff
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.grids import (
    GRID,
    MAX_ATOMS,
    Mix,
    Proposal,
    View,
    centred,
    proposals,
    safest_on_grid,
)
from exact.numbers.algebraic import Number
from exact.numbers.encoding import Speller, Strategy
from exact.numbers.recognition import MAX_DEGREE, simple_fraction

# Atoms closer than the first radius are merged, and relations that hold within it are imposed.
# An unknown that the equations leave free moves at most the second, to a simple fraction.
_RADII = ((1e-3, 0.05), (1e-3, 1e-4), (1e-5, 1e-5), (2e-2, 1e-2), (1e-7, 1e-7))
_MAX_RECOGNITIONS = 4


class Unsolved(Undecided):
    """No equilibrium was found. `certificate` proves the bounds that the message gives."""

    def __init__(self, reason: str, certificate: dict[str, Any] | None = None) -> None:
        super().__init__(reason)
        self.certificate = certificate


def solve(game: IntervalGame) -> dict[str, Any]:
    if game.players > 2:
        return _symmetric_equilibrium(game)
    pieces = centred(game)
    views = {side: View(pieces, side) for side in SIDES}
    history = list(proposals(views))
    if not history:
        raise Unsolved("the linear program on a grid failed")
    best = min(history, key=lambda proposal: proposal.gap)
    reason = (
        f"no equilibrium with at most {MAX_ATOMS} atoms a player was found; the game may need a "
        "density, or have no value"
    )
    try:
        for strategies in _candidates(game, views, best):
            with suppress(Exploitable):
                value = payoff(game, **strategies)
                return _certificate(game, strategies, {"value": value})
    except Undecided as error:
        reason = f"an equilibrium was found only in floating point: {error}"
    raise _with_bounds(game, views, history, reason)


def _certificate(
    game: IntervalGame, strategies: dict[str, Strategy], bounds: dict[str, Number]
) -> dict[str, Any]:
    """The row player holds the first of the named bounds, and the column player the last."""
    report("finding the breakpoints of the proof")
    levels = list(bounds.values())
    breakpoints = {}
    for side, bound in zip(SIDES, (levels[0], levels[-1]), strict=True):
        tight = [at for at, _ in strategies[OTHER[side]]] if "value" in bounds else []
        breakpoints[side] = Profile(game, side, strategies[side]).breakpoints(bound, tight)
    speller = Speller()
    claim = {key: speller.number(bound) for key, bound in bounds.items()}
    proof: dict[str, Any] = {side: speller.strategy(strategies[side]) for side in SIDES}
    proof["breakpoints"] = {side: speller.numbers(breakpoints[side]) for side in SIDES}
    kind = {} if "value" in bounds else {"kind": "bounds"}
    return game.certificate({**kind, **claim}, speller.with_field(proof))


def _strategy(game: IntervalGame, side: str, points: Any, chances: Any) -> Strategy:
    """From [-1, 1] back to the player's range."""
    _, low, high = game.player(side)
    atoms = [(Number.of(x), Number.of(p)) for x, p in zip(points, chances, strict=True) if p]
    return sorted(((x * (high - low) + low + high) / 2, p) for x, p in atoms)


def _is_strategy(game: IntervalGame, side: str, strategy: Strategy) -> bool:
    _, low, high = game.player(side)
    return all(p > 0 and low <= x <= high for x, p in strategy)


def _candidates(
    game: IntervalGame, views: dict[str, View], proposal: Proposal
) -> Iterator[dict[str, Strategy]]:
    """Exact pairs of strategies that are optimal as far as floats can tell, the simplest first."""

    def seems_optimal(side: str, points: Any, chances: Any) -> bool:
        mix = Mix(np.array(points, dtype=float), np.array(chances, dtype=float))
        legal = min(1 - np.abs(mix.points).max(), mix.chances.min()) > -1e-12
        return legal and views[OTHER[side]].best(mix) < proposal.concedes[side] + 1e-9

    shares = sorted((Fraction(k, GRID) for k in range(GRID + 1)), key=lambda x: x.denominator)
    simple = [2 * share - 1 for share in shares]
    pure = {}
    for side in SIDES:
        at = next((x for x in simple if seems_optimal(side, [x], [1])), None)
        if at is not None:
            pure[side] = Mix(np.array([float(at)]), np.ones(1)), at
    if len(pure) == 2:
        yield {side: _strategy(game, side, [pure[side][1]], [1]) for side in SIDES}

    tried: list[Any] = []
    starts = [{**proposal.mixes, **{side: mix for side, (mix, _) in pure.items()}}] * bool(pure)
    for mixes, radius, freedom in _variations(views, [*starts, proposal.mixes]):
        system, start = optimality.conditions(views, mixes, proposal.concedes["column"], radius)
        if (isolated := system.isolate(start, freedom)) is None:
            continue
        system, point = isolated
        near = optimality.to_mixes(point, mixes)
        if any(np.array_equal(point.round(9), old) for old in tried):
            continue
        gap = sum(views[OTHER[side]].best(Mix(*near[side])) for side in SIDES)
        if gap > 1e-10 or not all(seems_optimal(side, *near[side]) for side in SIDES):
            continue
        tried.append(point.round(9))
        numbers = system.recognise(point)
        if numbers is None:
            raise Undecided(f"its numbers have a degree above {MAX_DEGREE}, or too many digits")
        exact = optimality.to_mixes(numbers, mixes)
        strategies = {side: _strategy(game, side, *exact[side]) for side in SIDES}
        if all(_is_strategy(game, side, strategies[side]) for side in SIDES):
            yield strategies
        if len(tried) == _MAX_RECOGNITIONS:
            return


def _variations(
    views: dict[str, View], starts: list[dict[str, Mix]]
) -> Iterator[tuple[dict[str, Mix], float, float]]:
    """Guesses at the shape of the equilibrium. Unused best replies may be what pins it down."""
    for radius, freedom in _RADII:
        for start in starts:
            mixes = {side: mix.clustered(radius) for side, mix in start.items()}
            fuller = {
                side: optimality.with_unused_replies(views[side], mix, start[OTHER[side]], radius)
                for side, mix in mixes.items()
            }
            sizes = [[len(mix.points) for mix in guess.values()] for guess in (mixes, fuller)]
            if max(sizes[0]) <= MAX_ATOMS:
                yield mixes, radius, freedom
            if sizes[0] != sizes[1] and max(sizes[1]) <= MAX_ATOMS:
                yield fuller, radius, freedom


def _with_bounds(
    game: IntervalGame, views: dict[str, View], history: list[Proposal], reason: str
) -> Unsolved:
    """The failure, with what the best strategies found are proved to guarantee."""
    report("proving bounds on the value")
    borders = views["row"].conditions
    options = {}
    for side in SIDES:
        grids = (1, 2, GRID if len(borders) <= 4 else 6)
        mixes = [safest_on_grid(views, side, steps) for steps in grids]
        scored = [(views[OTHER[side]].best(mix), mix) for mix in mixes]
        scored += [(proposal.concedes[side], proposal.mixes[side]) for proposal in history]
        options[side] = [mix for _, mix in sorted(scored, key=lambda pair: round(pair[0], 9))]
    # Each atom meets a curved border at an irrational reply, and one field must hold them all.
    curved = any(max(i, j) > 1 for border in borders for _, i, j in border)
    for most_atoms in (160 // max(1, len(borders)), 3, 2)[curved:]:
        chosen = {
            side: next(mix for mix in options[side] if len(mix.points) <= max(2, most_atoms))
            for side in SIDES
        }
        with suppress(Undecided):
            certificate = _bounds_certificate(game, chosen)
            facts = check.verify(certificate).facts
            lower, upper = (decimal_text(facts[key], 20) for key in ("lower", "upper"))
            return Unsolved(
                f"{reason}. Proved: the row player can secure at least {lower}, and the column "
                f"player can concede at most {upper}",
                certificate,
            )
    return Unsolved(f"{reason}. No bounds were proved")


def _bounds_certificate(game: IntervalGame, mixes: dict[str, Mix]) -> dict[str, Any]:
    strategies, guarantees = {}, []
    for side, mix in mixes.items():
        points = [simple_fraction(point, 1e-14) for point in mix.points]
        weights = [round(chance * 10**9) for chance in mix.chances]
        strategies[side] = _strategy(
            game, side, points, [Fraction(w, sum(weights)) for w in weights]
        )
        guarantees.append(Profile(game, side, strategies[side]).best_reply().payoff.near())
    lower, upper = guarantees
    # Round outwards, to the decimal place that shows the gap.
    scale = max(upper - lower, max(-lower, upper) / 10**6) or Fraction(1)
    unit = Fraction(10) ** (Decimal(decimal_text(scale, 1)).adjusted() - 2)
    bounds = {"lower": floor(lower / unit) * unit, "upper": ceil(upper / unit) * unit}
    return _certificate(game, strategies, {key: Number.of(bound) for key, bound in bounds.items()})


def _symmetric_equilibrium(game: IntervalGame) -> dict[str, Any]:
    """A common cutoff at which a lone deviator's chance of winning is stationary, and greatest."""
    terms = game.pieces[0].value
    slope = [Number.of(0)] * max(i + j for _, i, j in terms)
    for coefficient, i, j in terms:
        slope[i + j - 1] += coefficient * i
    while not slope[-1]:
        slope.pop()
    cutoff = next(root for root in Number.roots(slope) if 0 < root < 1)
    profile, speller = Profile(game, "column", [(cutoff, 1)]), Speller()
    claim = {"kind": "equilibrium", "cutoff": speller.number(cutoff)}
    breakpoints = speller.numbers(profile.breakpoints(Fraction(1, game.players)))
    return game.certificate(claim, speller.with_field({"breakpoints": breakpoints}))
