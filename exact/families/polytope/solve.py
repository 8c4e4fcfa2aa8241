"""Polytope games, as one linear programme."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from exact.base.errors import InputError
from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.engine.sparse.lp import (
    Bounds,
    Constraint,
    Infeasible,
    LpSolution,
    Unbounded,
    maximise,
    maximise_roughly,
)
from exact.families.polytope.game import PolytopeGame

ROUGH_ERROR = Fraction(1, 10**13)  # `rough_saddle` does no better, relative to the largest payoff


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


def sign_of(player: int) -> int:
    """1 for the row player, who maximises, and -1 for the column player."""
    return 1 if player == 0 else -1


def equations(game: PolytopeGame, player: int) -> list[Constraint]:
    """Those that define the player's polytope."""
    matrix, totals, _ = game.strategy_set(player)
    rows = [Constraint({}, total, total) for total in totals]
    for (i, j), entry in matrix.items():
        rows[i].terms[j] = entry
    return rows


def programme(game: PolytopeGame, player: int = 0) -> Programme:
    """For the row player: maximise zc, with Bx = b, zC ≤ xA and x ≥ 0. The variables are x, then z.

    The column player's is the same for the game with the roles exchanged.
    """
    size, sign = game.strategy_set(player)[2], sign_of(player)
    matrix, totals, width = game.strategy_set(1 - player)
    replies = [Constraint({}, None, 0) for _ in range(width)]
    for place, entry in game.A.items():
        own, opposing = place[::sign]
        replies[opposing].terms[own] = -entry if sign > 0 else entry
    for (i, j), entry in matrix.items():
        replies[j].terms[size + i] = entry
    bounds: list[Bounds] = [*[(0, None)] * size, *[(None, None)] * len(totals)]
    objective = {size + i: total for i, total in enumerate(totals) if total}
    return Programme(objective, equations(game, player) + replies, bounds)


def saddle(
    game: PolytopeGame, player: int = 0, extra: Iterable[Constraint] = (), **options: bool
) -> Saddle:
    """Solve the game in which `player` must also meet the `extra` constraints.

    The options are those of `maximise`.
    """
    objective, constraints, bounds = programme(game, player)
    value, primal, dual = maximise(objective, [*constraints, *extra], bounds, **options)
    (_, totals, size), sign = game.strategy_set(player), sign_of(player)
    return Saddle(
        sign * value,
        primal[:size],
        [sign * entry for entry in primal[size:]],
        dual[len(totals) : len(constraints)],
        [sign * entry for entry in dual[: len(totals)]],
    )


def rough_saddle(game: PolytopeGame) -> list[list[float]] | None:
    """Both players' optimal points in floats, if they are found."""
    if (found := maximise_roughly(*programme(game))) is None:
        return None
    return [found[0][: game.shape[0]], found[1][len(game.b) :]]


def best_reply(game: PolytopeGame, player: int, strategy: Sequence[Fraction]) -> LpSolution:
    """What the player's strategy guarantees, the reply that holds it to that, and the dual."""
    sign, gains = -sign_of(player), dict[int, Rational]()
    for place, entry in game.A.items():
        own, opposing = place[::-sign]
        gains[opposing] = gains.get(opposing, 0) + sign * entry * strategy[own]
    value, reply, dual = maximise_over(game, 1 - player, gains)
    return LpSolution(sign * value, reply, [sign * entry for entry in dual])


def maximise_over(game: PolytopeGame, player: int, gains: dict[int, Rational]) -> LpSolution:
    """The best of the player's points, for these gains."""
    return maximise(gains, equations(game, player), [(0, None)] * game.strategy_set(player)[2])


def require_polytopes(game: PolytopeGame) -> None:
    """Refuse a strategy set that is empty or unbounded, even if the game has a value."""
    for player, letter, rule in ((0, "x", "Bx = b"), (1, "y", "Cy = c")):
        matrix, _, size = game.strategy_set(player)
        whose = f"the {SIDES[player]} player's strategy set"
        unbound = min(set(range(size)).difference(j for _, j in matrix), default=None)
        if unbound is not None:  # before a programme with a variable for every index up to it
            cause = f"no equation of {rule} involves {letter}[{unbound}], counting from 0"
            raise InputError(f"{whose} is unbounded: {cause}")
        try:
            maximise_over(game, player, dict.fromkeys(range(size), 1))
        except Infeasible:
            raise InputError(f"{whose} is empty: no {letter} ≥ 0 has {rule}") from None
        except Unbounded:
            cause = f"{rule} lets {letter} ≥ 0 grow without limit"
            raise InputError(f"{whose} is unbounded: {cause}") from None


def solve(game: PolytopeGame) -> Proposal:
    """The value, with each player's point and the multipliers that prove it."""
    require_polytopes(game)
    value, *vectors = saddle(game)
    keys = (f"{SIDES[player]}{part}" for player in PLAYERS for part in ("", "_dual"))
    proof = {key: list(map(text, vector)) for key, vector in zip(keys, vectors, strict=True)}
    return Proposal({"value": text(value)}, proof)
