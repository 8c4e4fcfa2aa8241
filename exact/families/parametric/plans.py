"""Optimal plans as polynomials: the equations that hold at one sample, solved for the symbol."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mat, fmpz_poly

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.check.lemmas.polynomials import MAX_DEGREE
from exact.engine.dense.basis import integer_array
from exact.engine.dense.minimax import minimax
from exact.families.parametric.formulas import SYMBOL, Poly, limit_degree
from exact.families.parametric.game import ParametricGame
from exact.families.polytope.game import PolytopeGame
from exact.families.polytope.solve import saddle
from exact.families.table.game import MatrixGame
from exact.numbers.algebraic import to_fmpq, to_fraction
from exact.numbers.rational_functions import Function

Plan = list[Poly]
Equation = dict[int, Poly]  # by unknown; the key -1 holds the right-hand side

_MAX_SAMPLES = 4 * MAX_DEGREE  # common factors often cancel


def optimal_plans(game: ParametricGame, at: Any) -> list[Plan]:
    """They are optimal about this point, unless it is one of finitely many."""
    stakes, denominator = game.form
    here = {key: stake(at) for key, stake in stakes.items()}
    optima = _sample_optima(game, here, 1 if denominator(at) > 0 else -1)
    return [_extend(game, player, at, here, *optima[player]) for player in PLAYERS]


def _sample_optima(game: ParametricGame, here: dict[Any, Any], sign: int) -> list[Any]:
    """Each player's plan, with the prices of the opponent's equations that bound the replies."""
    if isinstance(game.frame, MatrixGame):
        sign *= -1 if game.maximiser else 1
        matrix, scale = fmpq_mat(*game.frame.shape, list(here.values())).numer_denom()
        rows = [list(map(int, row)) for row in (matrix * sign).tolist()]
        value, *mixes = minimax(integer_array(rows))
        return [([Fraction(1), *mix], [value * sign / int(scale)] * 2) for mix in mixes]
    (B, b), (C, c) = (own.equations() for own in game.sequences)
    payoffs = {key: to_fraction(stake * sign) for key, stake in here.items() if stake}
    _, row, row_prices, column, column_prices = saddle(PolytopeGame(payoffs, B, b, C, c))
    pairs = (row, row_prices), (column, column_prices)
    return [(plan, [price * sign for price in prices]) for plan, prices in pairs]


def _extend(
    game: ParametricGame,
    player: int,
    at: Any,
    here: dict[Any, Any],
    plan: Sequence[Fraction],
    prices: Sequence[Fraction],
) -> Plan:
    """Keep the unused actions unused, and the tight replies tight."""
    used = {action: k for k, action in enumerate(a for a, weight in enumerate(plan) if weight)}
    values = [to_fmpq(number) for number in (*(plan[action] for action in used), *prices)]
    flows, totals = game.sequences[player].equations()
    equations: list[Equation] = [{-1: fmpq_poly([total])} for total in totals]
    for (row, action), entry in flows.items():
        if action in used:
            equations[row][used[action]] = fmpq_poly([entry])
    opponent = game.sequences[1 - player]
    replies, slacks = [Equation() for _ in range(opponent.size)], [fmpq(0)] * opponent.size
    for key, stake in game.form[0].items():
        if (k := used.get(key[player])) is not None:
            replies[key[1 - player]][k] = stake
            slacks[key[1 - player]] += here[key] * values[k]
    for (row, action), entry in opponent.equations()[0].items():
        replies[action][len(used) + row] = fmpq_poly([-entry])
        slacks[action] -= values[len(used) + row] * int(entry)
    tight = [reply for reply, slack in zip(replies, slacks, strict=True) if not slack]
    equations += sorted(tight, key=_degree)
    square = _independent(equations, len(values), at)
    if len(square) < len(values):  # what is still free keeps its value
        fixed = [{k: fmpq_poly([1]), -1: fmpq_poly([value])} for k, value in enumerate(values)]
        square = _independent(square + fixed, len(values), at)
    weights = _solve(square, len(used))
    shared = reduce(fmpz_poly.gcd, weights)
    weights = [weight // shared for weight in weights]
    limit_degree(max(weight.degree() for weight in weights))
    sign = 1 if weights[0](at) > 0 else -1
    return [weights[used[a]] * sign if a in used else fmpz_poly() for a in range(len(plan))]


def _degree(equation: Equation) -> int:
    return max([0, *(entry.degree() for entry in equation.values())])


def _independent(equations: list[Equation], size: int, at: Any) -> list[Equation]:
    """The first that are independent at the point."""
    matrix = fmpq_mat(size, len(equations))
    for j, equation in enumerate(equations):
        for k in equation.keys() - {-1}:
            matrix[k, j] = equation[k](at)
    reduced, rank = matrix.rref()
    columns = iter(range(len(equations)))
    return [equations[next(j for j in columns if reduced[i, j])] for i in range(rank)]


def _solve(equations: list[Equation], wanted: int) -> list[Poly]:
    """The first unknowns times the determinant, interpolated from their values at integers."""
    size, degrees = len(equations), list(map(_degree, equations))
    if sum(degrees) > _MAX_SAMPLES:
        raise Undecided(f"the formulas need a determinant of degree above {_MAX_SAMPLES}")
    layers = [fmpq_mat(size, size) for _ in range(max(degrees) + 1)]
    totals = fmpq_mat(size, 1)
    for i, equation in enumerate(equations):
        for k, entry in equation.items():
            for power, coefficient in enumerate(entry.coeffs()):
                (totals if k < 0 else layers[power])[i, max(k, 0)] = coefficient
    points, rows = list[int](), []
    for point in (k // 2 * (-1) ** k for k in count(1)):
        matrix = reduce(lambda total, layer: total * point + layer, reversed(layers))
        if determinant := matrix.det():
            points.append(point)
            rows.append((matrix.solve(totals) * determinant).entries()[:wanted])
        if len(points) > sum(degrees):
            break
    coefficients = (_interpolator(tuple(points)) * fmpq_mat(rows)).numer_denom()[0]
    return list(map(fmpz_poly, coefficients.transpose().tolist()))


@lru_cache(maxsize=64)
def _interpolator(points: tuple[int, ...]) -> Any:
    return fmpz_mat([[point**k for k in range(len(points))] for point in points]).inv()


def guarantee(game: ParametricGame, player: int, plan: Plan, at: Any) -> tuple[Function, Plan]:
    """What a plan yields against the best reply at a point, and that reply's leads."""
    (stakes, denominator), replier = game.form, game.sequences[1 - player]
    worth = [fmpq_poly() for _ in range(replier.size)]
    for key, stake in stakes.items():
        if weight := plan[key[player]]:
            worth[key[1 - player]] += stake * weight
    denominator = denominator * plan[0]
    choose = min if (player == game.maximiser) == (denominator(at) > 0) else max
    leads = []
    for before, actions in zip(replier.before[::-1], replier.actions[::-1], strict=True):
        best = choose((worth[action] for action in actions), key=lambda p: p(at))
        leads += [best - worth[action] for action in actions]
        worth[before] = worth[before] + best
    return Function(SYMBOL.strip, worth[0], denominator), leads
