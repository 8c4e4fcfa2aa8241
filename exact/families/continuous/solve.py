"""Continuous games: floats propose the atoms, and the optimality conditions make them exact."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Any

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.progress import report
from exact.base.proving import PartlyProved, Proposal, Prover
from exact.base.rationals import decimal_text
from exact.check.games.continuous import mixes as checked
from exact.families.continuous import equations
from exact.families.continuous.best_replies import Exploitable, PayoffCurve, payoff
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.grids import (
    GRID,
    MAX_ATOMS,
    Attempt,
    FloatMix,
    Outlook,
    attempts,
    centred,
    safest_on_grid,
)
from exact.numbers.algebraic import Number
from exact.numbers.encoding import Encoder, Mix, to_number
from exact.numbers.recognition import MAX_DEGREE, simple_fraction

# Atoms closer than the first radius are merged, and relations that hold within it are imposed.
# An unknown that the equations leave free moves at most the second, to a simple fraction.
_RADII = ((1e-3, 0.05), (1e-3, 1e-4), (1e-5, 1e-5), (2e-2, 1e-2), (1e-7, 1e-7))
_MAX_RECOGNITIONS = 4


def solve(game: IntervalGame) -> Proposal:
    """The value, with finitely many atoms for each player. Failing that, bounds are proved."""
    if game.players > 2:
        return _symmetric_equilibrium(game)
    pieces = centred(game)
    views = {player: Outlook(pieces, player) for player in PLAYERS}
    history = list(attempts(views))
    if not history:
        raise Undecided("the linear program on a grid failed")
    best = min(history, key=lambda attempt: attempt.gap)
    reason = (
        f"no equilibrium with at most {MAX_ATOMS} atoms a player was found; the game may need a "
        "density, or have no value"
    )
    try:
        for strategies in _candidates(game, views, best):
            with suppress(Exploitable):
                value = payoff(game, strategies[0], strategies[1])
                return _proposal(game, strategies, {"value": value})
    except Undecided as error:
        reason = f"an equilibrium was found only in floating point: {error}"
    raise _with_bounds(game, views, history, reason)


def _proposal(
    game: IntervalGame, strategies: dict[int, Mix], bounds: dict[str, Number]
) -> Proposal:
    """The row player holds the first of the named bounds, and the column player the last."""
    report("finding the breakpoints of the proof")
    levels = list(bounds.values())
    breakpoints = {}
    for player, bound in zip(PLAYERS, (levels[0], levels[-1]), strict=True):
        tight = [at for at, _ in strategies[1 - player]] if "value" in bounds else []
        breakpoints[player] = PayoffCurve(game, player, strategies[player]).breakpoints(
            bound, tight
        )
    encoder = Encoder()
    claim = {key: encoder.number(bound) for key, bound in bounds.items()}
    proof: Document = {SIDES[player]: encoder.strategy(strategies[player]) for player in PLAYERS}
    proof["breakpoints"] = {
        SIDES[player]: encoder.numbers(breakpoints[player]) for player in PLAYERS
    }
    kind = {} if "value" in bounds else {"kind": "bounds"}
    return Proposal({**kind, **claim}, encoder.with_field(proof))


def _strategy(game: IntervalGame, player: int, points: Any, chances: Any) -> Mix:
    """From [-1, 1] back to the player's range."""
    _, low, high = game.axis(player)
    atoms = [(Number.of(x), Number.of(p)) for x, p in zip(points, chances, strict=True) if p]
    return sorted(((x * (high - low) + low + high) / 2, p) for x, p in atoms)


def _is_strategy(game: IntervalGame, player: int, strategy: Mix) -> bool:
    _, low, high = game.axis(player)
    return all(p > 0 and low <= x <= high for x, p in strategy)


def _candidates(
    game: IntervalGame, views: dict[int, Outlook], attempt: Attempt
) -> Iterator[dict[int, Mix]]:
    """Exact pairs of strategies that are optimal as far as floats can tell, the simplest first."""

    def seems_optimal(player: int, points: Any, chances: Any) -> bool:
        mix = FloatMix(np.array(points, dtype=float), np.array(chances, dtype=float))
        legal = min(1 - np.abs(mix.points).max(), mix.chances.min()) > -1e-12
        return legal and views[1 - player].best(mix) < attempt.concedes[player] + 1e-9

    shares = sorted((Fraction(k, GRID) for k in range(GRID + 1)), key=lambda x: x.denominator)
    simple = [2 * share - 1 for share in shares]
    pure = {}
    for player in PLAYERS:
        at = next((x for x in simple if seems_optimal(player, [x], [1])), None)
        if at is not None:
            pure[player] = FloatMix(np.array([float(at)]), np.ones(1)), at
    if len(pure) == 2:
        yield {player: _strategy(game, player, [pure[player][1]], [1]) for player in PLAYERS}

    tried: list[Any] = []
    starts = (
        [{**attempt.mixes, **{player: mix for player, (mix, _) in pure.items()}}] if pure else []
    )
    for mixes, radius, freedom in _variations(views, [*starts, attempt.mixes]):
        system, start = equations.conditions(views, mixes, attempt.concedes[1], radius)
        if (isolated := system.isolate(start, freedom)) is None:
            continue
        system, point = isolated
        near = equations.to_mixes(point, mixes)
        if any(np.array_equal(point.round(9), old) for old in tried):
            continue
        gap = sum(views[1 - player].best(FloatMix(*near[player])) for player in PLAYERS)
        if gap > 1e-10 or not all(seems_optimal(player, *near[player]) for player in PLAYERS):
            continue
        tried.append(point.round(9))
        numbers = system.recognise(point)
        if numbers is None:
            raise Undecided(f"its numbers have a degree above {MAX_DEGREE}, or too many digits")
        exact = equations.to_mixes(numbers, mixes)
        strategies = {player: _strategy(game, player, *exact[player]) for player in PLAYERS}
        if all(_is_strategy(game, player, strategies[player]) for player in PLAYERS):
            yield strategies
        if len(tried) == _MAX_RECOGNITIONS:
            return


def _variations(
    views: dict[int, Outlook], starts: list[dict[int, FloatMix]]
) -> Iterator[tuple[dict[int, FloatMix], float, float]]:
    """Guesses at the shape of the equilibrium. Unused best replies may be what pins it down."""
    for radius, freedom in _RADII:
        for start in starts:
            mixes = {player: mix.clustered(radius) for player, mix in start.items()}
            fuller = {
                player: equations.with_unused_replies(views[player], mix, start[1 - player], radius)
                for player, mix in mixes.items()
            }
            sizes = [[len(mix.points) for mix in guess.values()] for guess in (mixes, fuller)]
            if max(sizes[0]) <= MAX_ATOMS:
                yield mixes, radius, freedom
            if sizes[0] != sizes[1] and max(sizes[1]) <= MAX_ATOMS:
                yield fuller, radius, freedom


def _with_bounds(
    game: IntervalGame, views: dict[int, Outlook], history: list[Attempt], reason: str
) -> Undecided:
    """The failure, with what the best strategies found are proved to guarantee."""
    report("proving bounds on the value")
    borders = views[0].conditions
    options = {}
    for player in PLAYERS:
        grids = (1, 2, GRID if len(borders) <= 4 else 6)
        mixes = [safest_on_grid(views, player, steps) for steps in grids]
        scored = [(views[1 - player].best(mix), mix) for mix in mixes]
        scored += [(attempt.concedes[player], attempt.mixes[player]) for attempt in history]
        options[player] = [mix for _, mix in sorted(scored, key=lambda pair: round(pair[0], 9))]
    # Each atom meets a curved border at an irrational reply, and one field must hold them all.
    curved = any(max(i, j) > 1 for border in borders for _, i, j in border)
    for most_atoms in (160 // max(1, len(borders)), 3, 2)[curved:]:
        chosen = {
            player: next(mix for mix in options[player] if len(mix.points) <= max(2, most_atoms))
            for player in PLAYERS
        }
        with suppress(Undecided):
            proved = Prover(game).prove(_bounds_proposal(game, chosen), kind="bounds")
            bounds = proved.theorem.facts_as(checked.Bounds).bounds
            lower, upper = (decimal_text(to_number(bound).near(), 20) for bound in bounds)
            return PartlyProved(
                f"{reason}. Proved: the row player can secure at least {lower}, and the column "
                f"player can concede at most {upper}",
                proved,
            )
    return Undecided(f"{reason}. No bounds were proved")


def _bounds_proposal(game: IntervalGame, mixes: dict[int, FloatMix]) -> Proposal:
    strategies, guarantees = {}, []
    for player, mix in mixes.items():
        points = [simple_fraction(point, 1e-14) for point in mix.points]
        weights = [round(chance * 10**9) for chance in mix.chances]
        strategies[player] = _strategy(
            game, player, points, [Fraction(w, sum(weights)) for w in weights]
        )
        guarantees.append(PayoffCurve(game, player, strategies[player]).best_reply().payoff.near())
    lower, upper = guarantees
    # Round outwards, to the decimal place that shows the gap.
    scale = max(upper - lower, max(-lower, upper) / 10**6) or Fraction(1)
    unit = Fraction(10) ** (Decimal(decimal_text(scale, 1)).adjusted() - 2)
    bounds = {"lower": floor(lower / unit) * unit, "upper": ceil(upper / unit) * unit}
    return _proposal(game, strategies, {key: Number.of(bound) for key, bound in bounds.items()})


def _symmetric_equilibrium(game: IntervalGame) -> Proposal:
    """A common cutoff at which a lone deviator's chance of winning is stationary, and greatest."""
    terms = game.pieces[0].value
    slope = [Number.of(0)] * max(i + j for _, i, j in terms)
    for coefficient, i, j in terms:
        slope[i + j - 1] += coefficient * i
    while not slope[-1]:
        slope.pop()
    cutoff = next(root for root in Number.roots(slope) if 0 < root < 1)
    curve, encoder = PayoffCurve(game, 1, [(cutoff, 1)]), Encoder()
    claim = {"kind": "equilibrium", "cutoff": encoder.number(cutoff)}
    breakpoints = encoder.numbers(curve.breakpoints(Fraction(1, game.players)))
    return Proposal(claim, encoder.with_field({"breakpoints": breakpoints}))
