"""The value over the whole range: solve at a sample, extend to the nearest roots, fill the gaps."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from flint import arb_poly, ctx, fmpq_poly

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.proving import Proposal
from exact.check.core.shapes import Json
from exact.families.parametric import formulas
from exact.families.parametric.formulas import Poly, json_form, limit_degree, rational
from exact.families.parametric.game import ParametricGame
from exact.families.parametric.plans import Plan, guarantee, optimal_plans
from exact.families.parametric.roots import Interval, cover, cuts_document, roots_in, spell_point
from exact.formats.notices import warn
from exact.numbers.algebraic import Number, interpolated, root_near, to_fmpq, to_fraction
from exact.numbers.rational_functions import Function


@dataclass(frozen=True)
class Piece:
    """One formula for the value, with optimal plans on each cell of its interval."""

    span: Interval
    value: Function
    cells: list[tuple[Interval, list[Plan]]]

    def claim(self) -> Document:
        """Its part of the claim."""
        return {"range": self.span.json_form(), "value": json_form(self.value)}

    def proof(self) -> Document:
        """Its part of the proof."""
        cells = [dict(zip(SIDES, map(self._spell, plans), strict=True)) for _, plans in self.cells]
        return {"cuts": cuts_document(self.cells), "cells": cells}

    def _spell(self, plan: Plan) -> Json:
        return [list(map(str, reversed(weight.coeffs()))) for weight in plan]

    @classmethod
    def joined(cls, cells: Iterable[tuple[Interval, tuple[Function, list[Plan]]]]) -> list["Piece"]:
        """From cells with their values and plans. Neighbours with one value make one piece."""
        pieces = []
        for value, run in groupby(cells, lambda cell: cell[1][0]):
            own = [(cell, plans) for cell, (_, plans) in run]
            pieces.append(cls(Interval(own[0][0].low, own[-1][0].high), value, own))
        return pieces


def _near(game: ParametricGame, at: Any) -> tuple[tuple[Function, list[Plan]], list[Poly]] | None:
    plans = optimal_plans(game, at)
    (floor, advantages), (ceiling, more) = (guarantee(game, k, plans[k], at) for k in PLAYERS)
    if floor != ceiling:
        return None
    limit_degree(max(floor.top.degree(), floor.bottom.degree()))
    return (floor, plans), [*plans[0], *plans[1], *advantages, *more, *game.chances]


def find_pieces(game: ParametricGame) -> list[Piece]:
    """The pieces from left to right."""
    return Piece.joined(cover(game.range, partial(_near, game)))


def solve(game: ParametricGame) -> Proposal:
    """The value in pieces, with its greatest and least."""
    if all(formulas.rational(entry) is not None for own in game.entries for entry in own):
        warn(f"no payoff or probability of this game depends on {game.name}")
    return value_proposal(find_pieces(game))


def value_proposal(pieces: list[Piece]) -> Proposal:
    """The pieces' formulas, with their extremes."""
    claim: Document = {"pieces": [piece.claim() for piece in pieces]}
    proof: Document = {"pieces": [piece.proof() for piece in pieces], "turns": []}
    with suppress(Undecided):  # the formulas stand, even if the extremes have too high a degree
        turns = [roots_in(_slope(piece.value), piece.span) for piece in pieces]
        proof["turns"] = [list(map(spell_point, own)) for own in turns]
        claim |= _extremes(pieces, turns)
    return Proposal(claim, proof)


def _slope(value: Function) -> Poly:
    return value.top.derivative() * value.bottom - value.top * value.bottom.derivative()


def _extremes(pieces: list[Piece], turns: list[list[Number]]) -> dict[str, Json]:
    points: list[tuple[Function, Number]] = []
    found: dict[str, Json] = {}
    for piece, own in zip(pieces, turns, strict=True):
        points += [(piece.value, at) for at in (*own, *piece.span) if at is not None]
    for piece, side in ((pieces[0], 0), (pieces[-1], 1)):
        top, bottom = piece.value.top, piece.value.bottom
        if piece.span[side] is None:
            leading = top[max(top.degree(), bottom.degree())] / bottom.leading_coefficient()
            if (excess := top.degree() - bottom.degree()) <= 0:
                points.append((piece.value * 0 + to_fraction(leading), Number.of(0)))
            elif (leading > 0) == (side == 1 or excess % 2 == 0):
                found["greatest"] = "inf"
            else:
                found["least"] = "-inf"
    for key, sign in (("greatest", 1), ("least", -1)):
        if key not in found:
            found[key] = spell_point(_value_at(*_highest(points, sign)))
    return found


def _ball(value: Function, at: Number, bits: int) -> Any:
    with ctx.workprec(bits + 64):
        point = at.ball(bits) if at.rational is None else to_fmpq(at.rational)
        return arb_poly(value.top.coeffs())(point) / arb_poly(value.bottom.coeffs())(point)


def _highest(points: list[tuple[Function, Number]], sign: int) -> tuple[Function, Number]:
    """Values that agree to thousands of bits are taken for equal; the checker has the last word."""
    for bits in (60, 500, 4000):
        balls = [_ball(value, at, bits) for value, at in points]
        beaten = [any(o > ball if sign > 0 else o < ball for o in balls) for ball in balls]
        points = [point for point, is_out in zip(points, beaten, strict=True) if not is_out]
        if all(at is points[0][1] for _, at in points):
            break
    return points[0]


def _value_at(value: Function, at: Number) -> Number:
    """The value is a root of a resultant, which is interpolated from its values at integers."""
    if (number := rational(value)) is not None:
        return Number.of(number)
    if at.rational is not None:
        point = to_fmpq(at.rational)
        return Number.of(to_fraction(value.top(point) / value.bottom(point)))
    modulus = fmpq_poly(list(at.field.coefficients)) / at.field.coefficients[-1]
    levels = range(at.field.degree + 1)
    norm = interpolated(modulus.resultant(value.top - value.bottom * level) for level in levels)
    return root_near(norm, partial(_ball, value, at)).generator
