"""Pure strategies that may be an equilibrium. Nothing here is believed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from math import lcm, prod

import sympy

from exact.base.errors import Undecided
from exact.check.games.continuous.general.game import GeneralGame, Player
from exact.check.games.continuous.general.integrals import DRAWN
from exact.families.continuous.general.antiderivatives import U, antiderivative, at_end
from exact.families.continuous.general.means import Interval
from exact.families.continuous.general.symbolic import (
    CALLS,
    Expr,
    Root,
    Values,
    approximately,
    coefficients,
    factors_of,
    tidy,
    to_expr,
    to_formula,
)

Numbers = tuple[Expr, ...]  # by player
MAX_SYSTEMS = 400
_MAX_SOLUTIONS = 16  # of one system, by Bézout's bound


def _one_root(expr: Expr) -> Expr:
    """With the roots in each product under one sign, which gives the proof fewer unknowns."""
    if expr.is_Add:
        return sympy.Add(*map(_one_root, expr.args))
    roots = [p for p in sympy.Mul.make_args(expr) if p.is_Pow and p.exp.is_Rational and p.exp.q > 1]
    if len(roots) < 2:
        return expr
    index = lcm(*(int(root.exp.q) for root in roots))
    return expr / prod(roots) * Root(prod(root.base ** (root.exp * index) for root in roots), index)


def _solutions(equations: Sequence[Expr], unknowns: Sequence[Expr]) -> Iterator[Numbers]:
    """Isolated solutions in square roots at worst. A root of an unknown is one more unknown."""
    roots = sorted({r for e in equations for r in e.atoms(Root) if r.has(*unknowns)}, key=str)
    stand_ins = {root: sympy.Dummy() for root in roots}
    equations = [
        *(e.xreplace(stand_ins) for e in equations),
        *(r ** root.args[1] - root.args[0] for root, r in stand_ins.items()),
    ]
    every = [*unknowns, *stand_ins.values()]
    if any(call.has(*every) for e in equations for call in e.atoms(*CALLS)):
        return
    tops = [sympy.numer(tidy(equation)) for equation in equations]
    for system in islice(
        product(*([f for f in factors_of(top) if f.has(*every)] for top in tops)), 20
    ):
        if prod(sympy.Poly(e, *every).total_degree() for e in system) > _MAX_SOLUTIONS:
            continue
        with suppress(NotImplementedError):
            plainly = dict.fromkeys(("check", "simplify", "cubics", "quartics"), False)
            for found in sympy.solve(system, every, dict=True, **plainly):
                if all(x in found and not found[x].has(*every) for x in unknowns):
                    with suppress(Undecided):  # it is not real, or no formula
                        yield tuple(
                            tidy(to_expr(to_formula(_one_root(found[x])))) for x in unknowns
                        )


def _options(player: Player) -> list[tuple[int, Expr]]:
    """What may be zero at a best reply: a slope; then the distance to an end, or to a kink."""
    own = sympy.Symbol(player.variable)
    slopes = [to_expr(value).diff(own) for _, value in player.payoff]
    ends = [own - to_expr(end) for end in (player.low, player.high) if end is not None]
    borders = [to_expr(formula) for when, _ in player.payoff for formula, _ in when]
    ranked = [(rank, tidy(e)) for rank, group in enumerate((slopes, ends, borders)) for e in group]
    return [(rank, e) for rank, e in dict.fromkeys(ranked) if e.has(own) or (not rank and e != 0)]


def _within_ranges(game: GeneralGame, equations: list[Expr], at: Values) -> Iterator[Numbers]:
    """Players who would leave their ranges at this point are held at the end, until none would."""
    variables = [sympy.Symbol(player.variable) for player in game.players]
    for numbers in _solutions(equations, variables):
        yield numbers
        held = list(equations)
        for k, (player, number) in enumerate(zip(game.players, numbers, strict=True)):
            for end, side in ((player.low, -1), (player.high, 1)):
                if end is not None and side * approximately((number - to_expr(end)).subs(at)) > 0:
                    held[k] = variables[k] - to_expr(end)
        if held != equations and len(game.players) > 2:  # with two, every system is tried anyway
            yield from islice(_within_ranges(game, held, at), len(game.players))


def stationary_points(game: GeneralGame, at: Values) -> Iterator[Numbers]:
    """Symmetric ones first; then those with few players at an end or a kink."""
    variables = [sympy.Symbol(player.variable) for player in game.players]
    options, alike = list(map(_options, game.players)), dict.fromkeys(variables, variables[0])
    payoffs = [to_expr(value).xreplace(alike) for _, value in game.players[0].payoff]
    # Where the payoff jumps at a tie, as in Bertrand's game, undercutting must gain nothing.
    jumps = [a - b for k, a in enumerate(payoffs) for b in payoffs[:k]]
    for equation in [*(e.xreplace(alike) for rank, e in options[0] if not rank), *jumps]:
        yield from (found * len(variables) for found in _solutions([equation], variables[:1]))
    systems: list[tuple[tuple[int, Expr], ...]] = [()]
    for own in options:
        longer = ((*system, option) for system in systems for option in own)
        systems = sorted(longer, key=lambda system: sum(rank for rank, _ in system))[:MAX_SYSTEMS]
    for system in systems:
        yield from _within_ranges(game, [equation for _, equation in system], at)


def _from_lowest(integrand: Expr, span: Interval) -> Expr:
    primitive = antiderivative(integrand, lambda _: True)
    return primitive - at_end(primitive, span.low)


def bid_functions(game: GeneralGame) -> Iterator[Numbers]:
    """By revenue equivalence a type's expected payment is the same in each standard auction: the
    highest rival value, where that is lower. The guesses charge it always, or on winning.
    """
    types = [player.type for player in game.players if player.type]
    if len(types) < len(game.players) or len({own.spread for own in types}) > 1:
        return
    spread, guesses = types[0].spread, [U]
    wins = to_expr(spread.formula) ** (len(types) - 1)
    with suppress(Undecided):
        payment = _from_lowest(U * wins.diff(U), Interval.of(spread, {}))
        guesses = [payment / wins, payment, U]
    for guess in guesses:
        yield tuple(tidy(guess).subs(U, sympy.Symbol(own.variable)) for own in types)


def linear_in_types(game: GeneralGame) -> Iterator[Numbers]:
    """Where the first-order conditions are linear, as in Cournot's game with private costs."""
    lines, unknowns, means = {}, [], {}
    for player in game.players:
        terms = [sympy.S.One, *map(sympy.Symbol, player.private)]
        weights = [sympy.Dummy() for _ in terms]
        lines[sympy.Symbol(player.variable)] = sympy.Add(*map(sympy.Mul, weights, terms))
        unknowns += weights
        if player.type:
            span, cdf = Interval.of(player.type.spread, {}), to_expr(player.type.spread.formula)
            try:
                means[terms[1]] = at_end(_from_lowest(U * cdf.diff(DRAWN), span), span.high)
            except Undecided:
                return
    for pieces in islice(product(*(player.payoff for player in game.players)), MAX_SYSTEMS):
        equations = []
        for player, (_, value) in zip(game.players, pieces, strict=True):
            slope = to_expr(value).diff(sympy.Symbol(player.variable)).xreplace(lines)
            slope = slope.xreplace({t: m for t, m in means.items() if t.name not in player.private})
            equations += (
                coefficients(slope, sympy.Symbol(player.private[0])) if player.type else [slope]
            )
        for found in _solutions(equations, unknowns) if len(equations) == len(unknowns) else ():
            yield tuple(
                tidy(line.xreplace(dict(zip(unknowns, found, strict=True))))
                for line in lines.values()
            )


def candidates(game: GeneralGame, at: Values) -> Iterator[Numbers]:
    """`at` is one point of the assumptions."""
    if any(player.type for player in game.players):
        yield from bid_functions(game)
        yield from linear_in_types(game)
    else:
        yield from stationary_points(game, at)
