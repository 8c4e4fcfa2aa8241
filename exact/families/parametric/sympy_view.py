"""The value and the strategies as SymPy expressions, each made only when it is asked for."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import sympy
from flint import fmpz_poly

from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.games.parametric.game import OverRange, Parametric, Quotient
from exact.check.games.parametric.values import ValueFormulas
from exact.check.numbers.signs import End
from exact.families.parametric import view
from exact.render.algebraic import ByName, to_python


def _number(end: End) -> Any:
    return {"inf": sympy.oo, "-inf": -sympy.oo}[end] if isinstance(end, str) else to_python(end)


def _expression(formula: Quotient, symbol: Any) -> Any:
    factors = []
    for polynomial, sign in zip(formula, (1, -1), strict=True):
        content, parts = fmpz_poly(list(polynomial)).factor()
        factors.append(sympy.Integer(int(content)) ** sign)
        for part, power in parts:
            terms = (int(c) * symbol**k for k, c in enumerate(part.coeffs()))
            factors.append(sympy.Add(*terms) ** (power * sign))
    return sympy.Mul(*factors)


def python_fields(theorem: Theorem, own_symbol: Any) -> Mapping[str, object]:
    """Each key's value is built when it is first read."""
    facts = theorem.facts_as(ValueFormulas)
    symbol = sympy.Symbol(theorem.game_as(OverRange).symbol) if own_symbol is None else own_symbol
    number = cache(_number)

    def piecewise(parts: Sequence[tuple[End, Quotient]]) -> Any:
        """From each formula with the end of its piece."""
        *first, (_, last) = (list(run)[-1] for _, run in groupby(parts, lambda part: part[1]))
        pairs = [
            (_expression(f, symbol), sympy.Le(symbol, number(end), evaluate=False))
            for end, f in first
        ]
        rest = _expression(last, symbol)
        return sympy.Piecewise(*pairs, (rest, True), evaluate=False) if pairs else rest

    @cache
    def strategy(player: int) -> object:
        game = theorem.game_as(Parametric)
        ends, plans = zip(
            *((c.high, plans[player]) for c, plans in view.cells(theorem)), strict=True
        )
        by_set = zip(*(view.chances(game, player, plan) for plan in plans), strict=True)
        mixes = [
            [piecewise(list(zip(ends, action, strict=True))) for action in zip(*mix, strict=True)]
            for mix in by_set
        ]
        return view.shaped(game, player, mixes)

    def pieces() -> object:
        return tuple(
            {
                "range": (number(p.span.low), number(p.span.high)),
                "value": _expression(p.value, symbol),
            }
            for p in facts.pieces
        )

    def extreme(key: str) -> object:
        if key not in facts.extremes:
            return None
        value, places = facts.extremes[key]
        return {"value": number(value), "at": [tuple(map(number, ends)) for ends in places]}

    makers: dict[str, Callable[[], object]] = {
        "value": lambda: piecewise([(piece.span.high, piece.value) for piece in facts.pieces]),
        "strategies": lambda: tuple(map(strategy, PLAYERS)),
        SIDES[0]: lambda: strategy(0),
        SIDES[1]: lambda: strategy(1),
        "pieces": pieces,
        "greatest": lambda: extreme("greatest"),
        "least": lambda: extreme("least"),
    }
    keys = list(makers)
    return ByName(keys, cache(lambda k: makers[keys[k]]()))
