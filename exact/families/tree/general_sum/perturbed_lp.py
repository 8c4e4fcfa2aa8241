"""A constant-sum tree in which a sequence of k choices has a weight of at least ε^k.

One linear programme gives both players' weights above those lower bounds. It is solved for a small
ε, which shrinks until the basis is optimal for every smaller one (Farina, Gatti and Sandholm).
"""

from fractions import Fraction

from flint import fmpq

from exact.base.rationals import as_fraction
from exact.engine.lemke import Series
from exact.engine.sparse.proposal import propose_vertex, refine_vertex
from exact.engine.sparse.simplex import Programme, Simplex
from exact.engine.sparse.systems import Vector, subtract
from exact.families.tree.general_sum.complementarity import Plans
from exact.families.tree.general_sum.sequence_form import Form
from exact.numbers.algebraic import to_fmpq

_FIRST_BITS = 16  # of 1/ε


class _Basis(Simplex):
    """Values are linear in the row player's lower bounds, and prices in the column player's."""

    def values_for(self, lower_bounds: Vector) -> Vector:
        return self._extend(lower_bounds)

    def prices_for(self, objective: Vector) -> Vector:
        return self._prices(objective)


def solve_by_lp(form: Form) -> Plans:
    """The variables are the row player's weights, then the value of each of the opponent's sets."""
    own, opposing = form.sequences
    root, width = own.size, own.size + 1 + len(opposing.actions)
    replies: list[Vector] = [{} for _ in range(opposing.size)]  # what each gives away: at least 0
    for (i, j), weighted_payoff in form.weighted_payoffs[0].items():
        if weighted_payoff:
            replies[j][i] = to_fmpq(weighted_payoff)
    replies[0][root] = fmpq(-1)
    for action, set_value, sign in opposing.value_terms(root + 1):
        replies[action][set_value] = fmpq(sign)
    flows = [{b: fmpq(-1), **dict.fromkeys(a, fmpq(1))} for a, b in zip(*own, strict=True)]
    rows = dict(enumerate([*replies, *flows], width))
    objectives: list[Vector] = [{} for _ in range(max(form.depths[1]) + 1)]  # by power of ε
    objectives[0][root] = fmpq(1)
    for reply, depth in zip(replies[1:], form.depths[1][1:], strict=True):
        subtract(objectives[depth], -1, reply)

    def programme(epsilon: fmpq) -> Programme:
        objective: Vector = {}
        for k, part in enumerate(objectives):
            subtract(objective, -(epsilon**k), part)
        lower_bounds = [epsilon**depth for depth in form.depths[0]]
        lower = [*lower_bounds, *[None] * (width - root), *[fmpq()] * len(rows)]
        upper = [fmpq(1), *[None] * (width + len(replies) - 1), *[fmpq()] * len(flows)]
        return Programme({j: c for j, c in objective.items() if c}, rows, lower, upper)

    bits = _FIRST_BITS + max(map(len, [*own.actions, *opposing.actions])).bit_length()
    held = propose_vertex(programme(fmpq(1, 2**bits)))
    while True:
        now = programme(fmpq(1, 2**bits))
        basis = _Basis(now, {j: now.resting_place(j) for j in held})
        basis.optimum(refine_vertex)
        if plans := _for_small_epsilon(form, basis, objectives):
            return plans
        held, bits = basis.held, 2 * bits


def _for_small_epsilon(form: Form, basis: _Basis, objectives: list[Vector]) -> Plans | None:
    """Both plans as polynomials, if the basis stays feasible and optimal as ε falls to 0."""
    (_, rows, lower, upper), depths = basis.programme, form.depths
    lower_bounds = [
        {j: fmpq(1) for j, depth in enumerate(depths[0]) if depth == k}
        for k in range(max(depths[0]) + 1)
    ]
    values = [
        basis.values_for({j: part[j] for j in part if j in basis.held}) for part in lower_bounds
    ]
    prices = list(map(basis.prices_for, objectives))
    for j, (low, high) in enumerate(zip(lower, upper, strict=True)):
        room = next(
            filter(
                None, (v.get(j, 0) - f.get(j, 0) for v, f in zip(values, lower_bounds, strict=True))
            ),
            0,
        )
        price = next(filter(None, (part.get(j, 0) for part in prices)), 0)
        is_sound = room >= 0 >= price if high is None else not room
        if price if low is None else not is_sound:
            return None
    first = [_series([part.get(j, 0) for part in values]) for j in range(len(depths[0]))]
    second = [
        _series([(k == depth) - part.get(j, 0) for k, part in enumerate(prices)])
        for j, depth in zip(rows, depths[1], strict=False)
    ]
    return [first, [{0: Fraction(1)}, *second[1:]]]


def _series(coefficients: list[fmpq]) -> Series:
    return {k: as_fraction(c) for k, c in enumerate(coefficients) if c}
