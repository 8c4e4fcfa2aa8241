"""Polytope games, as one linear programme."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from exact.base.errors import InputError
from exact.base.game import OTHER, SIDES
from exact.base.rationals import Rational, text
from exact.engine.sparse.lp import Bounds, Constraint, Infeasible, LpSolution, Unbounded, maximise
from exact.families.polytope.game import PolytopeGame


class Programme(NamedTuple):
    """The arguments of `maximise`."""

    objective: dict[int, Rational]
    constraints: list[Constraint]
    bounds: list[Bounds]


class Saddle(NamedTuple):
    """A player's best strategy and the opponent's answer, each with the dual that bounds it."""

    value: Fraction
    strategy: list[Fraction]
    dual: list[Fraction]
    reply: list[Fraction]
    reply_dual: list[Fraction]


def sign_of(side: str) -> int:
    return 1 if side == "row" else -1


def equations(game: PolytopeGame, side: str) -> list[Constraint]:
    matrix, totals, _ = game.strategy_set(side)
    rows = [Constraint({}, total, total) for total in totals]
    for (i, j), entry in matrix.items():
        rows[i].terms[j] = entry
    return rows


def programme(game: PolytopeGame, side: str = "row") -> Programme:
    """For the row player: maximise zc, with Bx = b, zC ≤ xA and x ≥ 0. The variables are x, then z.

    The column player's is the same for the game with the roles exchanged.
    """
    size, sign = game.strategy_set(side)[2], sign_of(side)
    matrix, totals, width = game.strategy_set(OTHER[side])
    replies = [Constraint({}, None, 0) for _ in range(width)]
    for place, entry in game.A.items():
        own, opposing = place[::sign]
        replies[opposing].terms[own] = -entry if sign > 0 else entry
    for (i, j), entry in matrix.items():
        replies[j].terms[size + i] = entry
    bounds: list[Bounds] = [*[(0, None)] * size, *[(None, None)] * len(totals)]
    objective = {size + i: total for i, total in enumerate(totals) if total}
    return Programme(objective, equations(game, side) + replies, bounds)


def saddle(game: PolytopeGame, side: str = "row", extra: Iterable[Constraint] = ()) -> Saddle:
    """Solve the game in which `side` must also meet the `extra` constraints."""
    objective, constraints, bounds = programme(game, side)
    value, primal, dual = maximise(objective, [*constraints, *extra], bounds)
    (_, totals, size), sign = game.strategy_set(side), sign_of(side)
    return Saddle(
        sign * value,
        primal[:size],
        [sign * entry for entry in primal[size:]],
        dual[len(totals) : len(constraints)],
        [sign * entry for entry in dual[: len(totals)]],
    )


def best_reply(game: PolytopeGame, side: str, strategy: Sequence[Fraction]) -> LpSolution:
    """What the side's strategy guarantees, the reply that holds it to that, and the dual."""
    sign, gains = -sign_of(side), dict[int, Rational]()
    for place, entry in game.A.items():
        own, opposing = place[::-sign]
        gains[opposing] = gains.get(opposing, 0) + sign * entry * strategy[own]
    value, reply, dual = _maximise_over(game, OTHER[side], gains)
    return LpSolution(sign * value, reply, [sign * entry for entry in dual])


def _maximise_over(game: PolytopeGame, side: str, gains: dict[int, Rational]) -> LpSolution:
    return maximise(gains, equations(game, side), [(0, None)] * game.strategy_set(side)[2])


def require_polytopes(game: PolytopeGame) -> None:
    """Refuse a strategy set that is empty or unbounded, even if the game has a value."""
    for side, letter, rule in (("row", "x", "Bx = b"), ("column", "y", "Cy = c")):
        matrix, _, size = game.strategy_set(side)
        whose = f"the {side} player's strategy set"
        unbound = min(set(range(size)).difference(j for _, j in matrix), default=None)
        try:
            _maximise_over(game, side, dict.fromkeys(range(size), 1))
        except Infeasible:
            raise InputError(f"{whose} is empty: no {letter} ≥ 0 has {rule}") from None
        except Unbounded:
            cause = f"{rule} lets {letter} ≥ 0 grow without limit"
            if unbound is not None:
                cause = f"no equation of {rule} involves {letter}[{unbound}], counting from 0"
            raise InputError(f"{whose} is unbounded: {cause}") from None


def solve(game: PolytopeGame) -> dict[str, Any]:
    require_polytopes(game)
    value, *vectors = saddle(game)
    keys = (f"{side}{part}" for side in SIDES for part in ("", "_dual"))
    proof = {key: list(map(text, vector)) for key, vector in zip(keys, vectors, strict=True)}
    return game.certificate({"value": text(value)}, proof)
