"""Expected payoffs by numerical integration: for pictures, and to suggest counterexamples."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from math import isinf
from typing import Any

import numpy as np

from exact.check.games.continuous.general.expressions import Formula, Pieces
from exact.check.games.continuous.general.game import GeneralGame, Profile
from exact.check.games.continuous.general.integrals import DRAWN, Ends, Lottery, Spread
from exact.check.numbers.polynomials import SIGNS

Array = Any
Values = Mapping[str, Array]
NODES = 2000


def evaluate(formula: Formula, values: Values) -> Array:
    """NaN or infinite where it is not defined."""
    if isinstance(formula, int | Fraction):
        return np.float64(formula)
    if isinstance(formula, str):
        return np.asarray(values[formula], dtype=float)
    parts = [evaluate(part, values) for part in formula[1:]]
    with np.errstate(all="ignore"):
        if formula[0] in ("+", "*"):
            return reduce(np.add if formula[0] == "+" else np.multiply, parts)
        if formula[0] in ("^", "root"):
            return parts[0] ** (parts[1] if formula[0] == "^" else 1 / parts[1])
        return np.exp(parts[0]) if formula[0] == "exp" else np.log(parts[0])


def piecewise(pieces: Pieces, values: Values) -> Array:
    """A piecewise function, at arrays of numbers."""
    result = evaluate(pieces[-1].value, values)
    for when, value in reversed(pieces[:-1]):
        holds: Array = True
        for formula, relation in when:
            signs = np.sign(np.round(evaluate(formula, values), 12))
            holds = holds & np.isin(signs, list(SIGNS[relation]))
        result = np.where(holds, evaluate(value, values), result)
    return result


def bounds(ends: Ends, values: Values) -> tuple[float, float]:
    """An interval's ends, which may be infinite."""
    low, high = (
        missing if end is None else float(evaluate(end, values))
        for end, missing in zip(ends, (-np.inf, np.inf), strict=True)
    )
    return low, high


def nodes(spread: Spread, values: Values) -> tuple[Array, Array]:
    """Numbers in increasing order, and the probability around each."""
    low, high = bounds(spread.ends, values)
    edges = np.linspace(0, 1, NODES + 1)
    if isinf(low) or isinf(high):
        reach = 1 + max((abs(float(x)) for x in values.values() if np.ndim(x) == 0), default=0)
        angles = np.linspace(-1.57 * isinf(low), 1.57 * isinf(high), NODES + 1)
        edges = next((end for end in (low, high) if not isinf(end)), 0) + reach * np.tan(angles)
    else:
        edges = low + (high - low) * edges
    points = (edges[1:] + edges[:-1]) / 2
    if spread.kind == "cdf":
        weights = np.diff(evaluate(spread.formula, {**values, DRAWN: edges}) + 0 * edges)
    else:
        weights = evaluate(spread.formula, {**values, DRAWN: points}) * np.diff(edges)
    return points, np.nan_to_num(weights)


def lottery_nodes(lottery: Lottery, values: Values) -> tuple[Array, Array]:
    """Points and weights for the mean over a lottery."""
    parts = [nodes(spread, values) for spread in lottery.spreads]
    parts += [([evaluate(at, values)], [evaluate(chance, values)]) for at, chance in lottery.atoms]
    points, weights = map(np.concatenate, zip(*parts, strict=True))
    return points, weights


def quantiles(lottery: Lottery, values: Values, shares: list[float]) -> list[float]:
    """The numbers below which a lottery has these shares of its mass."""
    points, weights = lottery_nodes(lottery, values)
    order = np.argsort(points)
    places = np.searchsorted(np.cumsum(weights[order]), shares).clip(0, len(points) - 1)
    return list(map(float, points[order][places]))


def _outcomes(
    game: GeneralGame, profile: Profile, index: int, values: Values
) -> tuple[Values, Array]:
    """A rival's number and type, at each node; and the nodes' probabilities."""
    strategy, rival = profile[index], game.players[index]
    if isinstance(strategy, Lottery):
        points, weights = lottery_nodes(strategy, values)
        return {rival.variable: points}, weights
    if rival.type is None:
        return {rival.variable: piecewise(strategy, values)}, np.ones(1)
    points, weights = nodes(rival.type.spread, values)
    known = {rival.type.variable: points}
    return {**known, rival.variable: piecewise(strategy, {**values, **known}) + 0 * points}, weights


def expected(
    game: GeneralGame, profile: Profile, index: int, values: Values, numbers: Array
) -> Array:
    """What each of the player's numbers pays. `values` has the symbols and the player's type."""
    rivals = [_outcomes(game, profile, k, values) for k in range(len(profile)) if k != index]
    numbers, player = np.asarray(numbers, dtype=float), game.players[index]
    if rule := getattr(game, "rule", None):
        return _in_auction(rule, [bids["b"] for bids, _ in rivals], float(values["v"]), numbers)
    known = {**values, player.variable: numbers[:, None]}
    for outcome, _ in rivals:
        known.update(outcome)
    weights = reduce(np.multiply, (weights for _, weights in rivals))
    with np.errstate(all="ignore"):
        return (piecewise(player.payoff, known) * weights + 0 * numbers[:, None]).sum(axis=1)


def _in_auction(rule: str, rivals: list[Array], value: float, bids: Array) -> Array:
    """Each rival's bids are equally likely."""
    ordered = [np.sort(np.round(own, 12)) for own in rivals]

    def beaten(at: Array, share_of_ties: float) -> Array:
        counts = ([np.searchsorted(own, at, side) for side in ("left", "right")] for own in ordered)
        return np.prod([(a + share_of_ties * (b - a)) / NODES for a, b in counts], axis=0)

    bids = np.round(bids, 12)
    wins = np.mean([beaten(bids, (k + 0.5) / 50) for k in range(50)], axis=0)
    if rule != "second-price":
        return value * wins - bids * (1 if rule == "all-pay" else wins)
    prices = np.unique(ordered)
    paid = np.cumsum([0, *(prices * (beaten(prices, 1) - beaten(prices, 0)))])
    return value * wins - paid[np.searchsorted(prices, bids)] - bids * (wins - beaten(bids, 0))


def window(game: GeneralGame, profile: Profile, index: int, values: Values) -> tuple[float, float]:
    """The player's range; where that is unbounded, somewhat more than anybody plays."""
    low, high = bounds(game.players[index][1:3], values)
    played = [end for end in (low, high) if not isinf(end)]
    for k, (rival, strategy) in enumerate(zip(game.players, profile, strict=True)):
        outcome, weights = _outcomes(game, profile, k, values)
        likely = (outcome[rival.variable] + 0 * weights)[weights > 0.1 / NODES]
        if isinstance(strategy, Lottery):
            likely = np.array(quantiles(strategy, values, [0.01, 0.99]))
        played += list(likely[np.isfinite(likely)])
    least, most = min(played, default=0.0), max(played, default=0.0)
    margin = (most - least) / 2 if most > least else 1 + abs(most)
    return least - margin if isinf(low) else low, most + margin if isinf(high) else high
