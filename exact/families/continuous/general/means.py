"""The mean of one random draw as a formula, with the cuts and antiderivatives that prove it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import sympy

from exact.base.game import Document
from exact.check.games.continuous.general.integrals import Draw, Spread
from exact.families.continuous.general.antiderivatives import U, antiderivative, at_end
from exact.families.continuous.general.spelling import json_form
from exact.families.continuous.general.splitting import Known, first_piece
from exact.families.continuous.general.symbolic import (
    Expr,
    Root,
    Values,
    coefficients,
    factors_of,
    tidy,
    to_expr,
    to_formula,
)

Z = sympy.Symbol("_z")


def written(expr: Expr) -> object:
    """A SymPy expression, as a certificate spells it."""
    return json_form(to_formula(expr))


class Interval(NamedTuple):
    """An interval in symbols. None is an infinite end."""

    low: Expr | None
    high: Expr | None

    @staticmethod
    def of(spread: Spread, values: Values) -> "Interval":
        """The one on which a distribution is spread."""
        return Interval(*(None if end is None else to_expr(end, values) for end in spread.ends))

    @property
    def middle(self) -> Expr:
        """A point inside it."""
        low, high = self
        if low is None:
            return sympy.S.Zero if high is None else high - 1
        return low + 1 if high is None else (low + high) / 2


class _Cut(Exception):
    def __init__(self, at: Expr) -> None:
        self.at = at


def _outcome(
    draw: Draw, values: Values, holds: Callable[[Expr, str], bool]
) -> tuple[list[int], Expr]:
    positions = []
    for name, pieces in draw.stages:
        positions.append(first_piece(pieces, values, holds))
        values = {**values, name: to_expr(pieces[positions[-1]].value, values)}
    return positions, values[name]


def _zeros(known: Known, factor: Expr) -> Iterator[Expr]:
    """Those that are formulas. If others are in the way, the proof fails later."""
    terms = coefficients(factor, U)
    if len(terms) == 2:
        if known.holds(terms[0], "!="):
            yield tidy(-terms[1] / terms[0])
        return
    yield from (
        x for x in sorted(factor.free_symbols - {U}, key=str) if tidy(factor.subs(U, x)) == 0
    )
    if factor.free_symbols != {U}:
        return
    for root in factor.atoms(Root):
        line, inner = coefficients(factor.subs(root, Z), Z), coefficients(root.args[0], U)
        if len(line) == len(inner) == 2 and not any(c.has(U) for c in line):
            yield tidy(((-line[1] / line[0]) ** root.args[1] - inner[1]) / inner[0])
    if len(terms) == 3 and known.holds(square := terms[1] ** 2 - 4 * terms[0] * terms[2], ">"):
        yield from ((side * Root(square, 2) - terms[1]) / (2 * terms[0]) for side in (-1, 1))
    elif len(terms) > 3 and not any(terms[1:-1]) and known.holds(-terms[-1] / terms[0], ">"):
        yield Root(-terms[-1] / terms[0], len(terms) - 1)


def parts(known: Known, draw: Draw, span: Interval) -> list[tuple[Interval, list[int], Expr]]:
    """The interval, cut so that on each part one piece of each stage applies."""

    def holds(expr: Expr, relation: str) -> bool:
        for factor in factors_of(expr):
            for zero in _zeros(known, factor) if factor.has(U) else ():
                is_above = span.low is None or known.holds(zero - span.low, ">")
                if is_above and (span.high is None or known.holds(span.high - zero, ">")):
                    raise _Cut(zero)
        return known.holds(expr.subs(U, span.middle), relation)

    try:
        return [(span, *_outcome(draw, {**known.values, draw.variable: U}, holds))]
    except _Cut as cut:
        halves = Interval(span.low, cut.at), Interval(cut.at, span.high)
        return [part for half in halves for part in parts(known, draw, half)]


def integrate(known: Known, outcome: Expr, spread: Spread, span: Interval) -> tuple[Expr, Expr]:
    """An antiderivative of the outcome times the density, and the integral."""
    density = to_expr(spread.formula, known.values)
    if spread.kind == "cdf" and not tidy(outcome).has(U):
        primitive = tidy(outcome) * density
    else:
        density = density.diff(U) if spread.kind == "cdf" else density
        primitive = antiderivative(
            outcome * density, lambda argument: known.holds(argument.subs(U, span.middle), ">")
        )
    return primitive, at_end(primitive, span.high) - at_end(primitive, span.low)


def mean(known: Known, draw: Draw) -> tuple[Expr, Document]:
    """The mean outcome of a draw, and its proof."""
    total, atoms, spreads = sympy.S.Zero, [], []
    for at, chance in draw.lottery.atoms:
        values = {**known.values, draw.variable: to_expr(at, known.values)}
        positions, outcome = _outcome(draw, values, known.holds)
        total += to_expr(chance, known.values) * outcome
        atoms.append(positions)
    for spread in draw.lottery.spreads:
        found, proofs = parts(known, draw, Interval.of(spread, known.values)), []
        for span, positions, outcome in found:
            primitive, integral = integrate(known, outcome, spread, span)
            total += integral
            proofs.append({"pieces": positions, "primitive": written(primitive)})
        spreads.append({"cuts": [written(span.low) for span, _, _ in found[1:]], "parts": proofs})
    return tidy(total), {"atoms": atoms, "spreads": spreads}
