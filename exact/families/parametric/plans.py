"""Optimal plans as polynomials: the equations that hold at one sample, solved for the symbol."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import count
from typing import Any, NamedTuple

from flint import fmpq_mat, fmpq_poly, fmpz_mat, fmpz_poly

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.check.core.numerals import as_integers
from exact.check.numbers.polynomials import MAX_DEGREE
from exact.engine.dense.basis import Basis, integer_array
from exact.engine.dense.minimax import minimax
from exact.engine.dense.scaling import scale as scaled
from exact.engine.dense.simplex import float_basis
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.parametric.formulas import SYMBOL, Poly, limit_degree
from exact.families.parametric.game import ParametricGame
from exact.families.polytope.game import PolytopeGame
from exact.families.polytope.solve import saddle
from exact.numbers.rational_functions import Function

Plan = list[Poly]
Equation = dict[int, Poly]  # by unknown; the key -1 holds the right-hand side

_MAX_SAMPLES = 4 * MAX_DEGREE  # common factors often cancel


class Sample(NamedTuple):
    """The game at one value of the symbol, in integers."""

    at: Any
    weighted_payoffs: dict[Any, int]  # there, times `scale`
    scale: int


def optimal_plans(game: ParametricGame, at: Any) -> list[Plan]:
    """They are optimal about this point, unless it is one of finitely many."""
    weighted_payoffs, denominator = game.form
    numbers = fmpq_mat(
        1,
        len(weighted_payoffs),
        [weighted_payoff(at) for weighted_payoff in weighted_payoffs.values()],
    )
    whole, scale = numbers.numer_denom()
    here = dict(zip(weighted_payoffs, map(int, whole.entries()), strict=True))
    optima = _sample_optima(game, here, 1 if denominator(at) > 0 else -1)
    return [_extend(game, k, Sample(at, here, int(scale)), *optima[k]) for k in PLAYERS]


def _sample_optima(game: ParametricGame, here: dict[Any, int], sign: int) -> list[Any]:
    """Each player's plan, with the prices of the opponent's equations that bound the replies."""
    if isinstance(game.frame, MatrixGame):
        sign *= -1 if game.maximiser else 1
        matrix = sign * integer_array([list(here.values())]).reshape(game.frame.shape)
        # At these sizes a few float pivots are cheaper than the interior-point method.
        hint = float_basis(scaled(matrix - (int(matrix.min()) - 1)), Basis([], []))
        value, *mixes = minimax(matrix, hint)
        return [([Fraction(1), *mix], [value * sign] * 2) for mix in mixes]
    (B, b), (C, c) = (own.equations() for own in game.sequences)
    payoffs = {
        key: weighted_payoff * sign for key, weighted_payoff in here.items() if weighted_payoff
    }
    _, row, row_prices, column, column_prices = saddle(PolytopeGame(payoffs, B, b, C, c))
    pairs = (row, row_prices), (column, column_prices)
    return [(plan, [price * sign for price in prices]) for plan, prices in pairs]


def _extend(
    game: ParametricGame,
    player: int,
    sample: Sample,
    plan: Sequence[Fraction],
    prices: Sequence[Fraction],
) -> Plan:
    """Keep the unused actions unused, and the tight replies tight."""
    used = {action: k for k, action in enumerate(a for a, weight in enumerate(plan) if weight)}
    values, unit = as_integers([*(plan[action] for action in used), *prices])
    at, here, scale = sample
    flows, totals = game.sequences[player].equations()
    equations: list[Equation] = [{-1: fmpz_poly([total])} for total in totals]
    for (row, action), entry in flows.items():
        if action in used:
            equations[row][used[action]] = fmpz_poly([entry])
    opponent = game.sequences[1 - player]
    replies, slacks = [Equation() for _ in range(opponent.size)], [0] * opponent.size
    for key, weighted_payoff in game.form[0].items():
        if (k := used.get(key[player])) is not None:
            replies[key[1 - player]][k] = weighted_payoff
            slacks[key[1 - player]] += here[key] * values[k]
    for (row, action), entry in opponent.equations()[0].items():
        replies[action][len(used) + row] = fmpz_poly([-entry])
        slacks[action] -= values[len(used) + row] * int(entry)
    tight = [reply for reply, slack in zip(replies, slacks, strict=True) if not slack]
    equations += sorted(tight, key=_degree)
    square = independent(equations, len(values), at)
    if len(square) < len(values):  # what is still free keeps its value
        units = [unit] * len(used) + [unit * scale] * len(prices)
        fixed = [{k: fmpz_poly([units[k]]), -1: fmpz_poly([v])} for k, v in enumerate(values)]
        square = independent(square + fixed, len(values), at)
    weights = solve_square(square, len(used))
    shared = reduce(fmpz_poly.gcd, weights)
    weights = [weight // shared for weight in weights]
    limit_degree(max(weight.degree() for weight in weights))
    sign = 1 if weights[0](at) > 0 else -1
    return [weights[used[a]] * sign if a in used else fmpz_poly() for a in range(len(plan))]


def _degree(equation: Equation) -> int:
    return max([0, *(entry.degree() for entry in equation.values())])


def independent(equations: list[Equation], size: int, at: Any) -> list[Equation]:
    """The first that are independent at the point."""
    matrix = fmpq_mat(size, len(equations))
    for j, equation in enumerate(equations):
        for k in equation.keys() - {-1}:
            matrix[k, j] = equation[k](at)
    reduced, rank = matrix.rref()
    columns = iter(range(len(equations)))
    return [equations[next(j for j in columns if reduced[i, j])] for i in range(rank)]


def solve_square(equations: list[Equation], wanted: int) -> list[Poly]:
    """The first unknowns times the determinant, interpolated from their values at integers."""
    size, degrees = len(equations), list(map(_degree, equations))
    if sum(degrees) > _MAX_SAMPLES:
        raise Undecided(f"the formulas need a determinant of degree above {_MAX_SAMPLES}")
    layers = [fmpz_mat(size, size) for _ in range(max(degrees) + 1)]
    totals = fmpz_mat(size, 1)
    for i, equation in enumerate(equations):
        for k, entry in equation.items():
            for power, coefficient in enumerate(entry.coeffs()):
                (totals if k < 0 else layers[power])[i, max(k, 0)] = coefficient
    points, rows = list[int](), []
    for point in (k // 2 * (-1) ** k for k in count(1)):
        matrix = reduce(lambda total, layer: total * point + layer, reversed(layers))
        if determinant := matrix.det():
            points.append(point)
            solved, below = matrix.solve(totals).numer_denom()
            rows.append((solved * (determinant // below)).entries()[:wanted])
        if len(points) > sum(degrees):
            break
    inverse, below = _interpolator(tuple(points))
    return list(map(fmpz_poly, (inverse * fmpz_mat(rows) / below).transpose().tolist()))


@lru_cache(maxsize=64)
def _interpolator(points: tuple[int, ...]) -> Any:
    powers = fmpz_mat([[point**k for k in range(len(points))] for point in points])
    return powers.inv().numer_denom()


def guarantee(game: ParametricGame, player: int, plan: Plan, at: Any) -> tuple[Function, Plan]:
    """What a plan yields against the best reply at a point, and that reply's advantages."""
    (weighted_payoffs, denominator), replier = game.form, game.sequences[1 - player]
    values = [fmpz_poly() for _ in range(replier.size)]
    for key, weighted_payoff in weighted_payoffs.items():
        if weight := plan[key[player]]:
            values[key[1 - player]] += weighted_payoff * weight
    denominator = denominator * plan[0]
    choose = min if (player == game.maximiser) == (denominator(at) > 0) else max
    best = partial(choose, key=lambda p: p(at))
    values, advantages = replier.continuation_values(values, best), []
    for actions in replier.actions:
        options = values[actions.start : actions.stop]
        most = best(options)
        advantages += [most - option for option in options]
    return Function(SYMBOL.strip, fmpq_poly(values[0]), fmpq_poly(denominator)), advantages
