"""Best replies and payoffs of continuous games, as formulas over a range."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from flint import fmpq_poly

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import parse_rational
from exact.check.numbers.polynomials import ANY
from exact.families.continuous.best_replies import Exploitable, PayoffCurve, Reply, Section
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.pieces import Piece, collect, scale
from exact.numbers.algebraic import Number, common_field, evaluate, to_fmpq, to_fraction
from exact.numbers.encoding import Encoder, encode, encode_function
from exact.numbers.rational_functions import Function, Strip

_MAX_STRIPS = 200


class Interval(NamedTuple):
    """An interval. `ends` has its two brackets."""

    low: Number
    high: Number
    ends: str  # [] [) (] or ()


class Formula(NamedTuple):
    """A quotient of polynomials, which a best response is at or approaches."""

    top: Any
    bottom: Any
    approach: str = "at"

    @staticmethod
    def from_document(node: dict[str, list[str]]) -> "Formula":
        """From a certificate's numerator and denominator."""
        parts = (map(parse_rational, reversed(node[key])) for key in ("numerator", "denominator"))
        return Formula(*(fmpq_poly([to_fmpq(c) for c in part]) for part in parts))

    def at(self, point: Any) -> Any:
        """The formula's value, or None at a pole."""
        top, bottom = (evaluate(list(map(to_fraction, p.coeffs())), point) for p in self[:2])
        return top / bottom if bottom.sign() else None


class Segment(NamedTuple):
    """A point or an interval, with what was found to hold on it."""

    low: Number
    high: Number  # `low` itself for a single number
    finding: Any


class Counterexample(Undecided):
    """A formula seems to fail at this number of the fixed player."""

    def __init__(self, at: Number, reason: str) -> None:
        super().__init__(reason)
        self.at = at


def _sweep(interval: Interval, examine: Callable[[Any], Any]) -> list[Segment]:
    """Cut the interval into cells, on each of which one examination is valid throughout."""
    low, high, ends = interval
    cells: list[Segment] = []
    pending = [(low, low)] if low == high else [(high, high), (low, high), (low, low)]
    pending = pending[ends[1] == ")" : len(pending) - (ends[0] == "(")]
    for _ in range(2 * _MAX_STRIPS):
        if not pending:
            return cells
        report(f"proving a formula: {len(cells)} ranges done")
        a, b = pending.pop()
        strip = None if a is b else Strip(a, b)
        finding = failure = None
        try:
            finding = examine(strip.unknown if strip else a)
        except Undecided as error:
            failure = Counterexample(a.middle(b) if strip else a, str(error))
        if strip and (cut := strip.cut()) is not None:
            pending += [(cut, b), (cut, cut), (a, cut)]
        elif failure:
            raise failure
        else:
            cells.append(Segment(a, b, finding))
    raise Undecided(f"the proof of the formula needs more than {_MAX_STRIPS} ranges")


def _sweep_document(interval: Interval, cells: Sequence[Segment]) -> Document:
    proofs = []
    for low, high, breakpoints in cells:
        encoder = Encoder()
        encoder.numbers([low, high])
        proofs.append(encoder.with_field({"breakpoints": encoder.numbers(breakpoints)}))
    cuts = [low for low, high, _ in cells if low is high and interval.low < low < interval.high]
    return {"cuts": list(map(encode, cuts)), "cells": proofs}


def whole_range(game: IntervalGame, player: int) -> Interval:
    """All the numbers that the player can pick."""
    _, low, high = game.axis(player)
    return Interval(Number.of(low), Number.of(high), "[]")


def _prove_reply(game: IntervalGame, player: int, formula: Formula, at: Any) -> list[Any]:
    """The breakpoints that show the formula's reply to be best against `at`."""
    reply, curve = formula.at(at), PayoffCurve(game, player, [(at, 1)])
    if reply is not None:
        for low, high, polynomial in curve.stretches:
            if low is high:
                applies = formula.approach == "at" and reply == low
            else:
                end = {"above": low, "below": high}.get(formula.approach)
                applies = low < reply < high if end is None else reply == end
            if applies:
                return curve.breakpoints(evaluate(polynomial, reply), [reply])
    raise Exploitable("the formula gives no number in the replier's range")


def reply_document(interval: Interval, formula: Formula) -> Document:
    """One piece of a best response, as a certificate spells it."""
    return {
        "range": [encode(interval.low), encode(interval.high)],
        "ends": interval.ends,
        "reply": encode_function(formula.top, formula.bottom),
        "approach": formula.approach,
    }


def reply_proposal(
    game: IntervalGame, player: int, pieces: Sequence[tuple[Interval, Formula]]
) -> Proposal:
    """That each formula is a best reply to the player's numbers in its interval."""
    claims, proofs = [], []
    for interval, formula in pieces:
        cells = _sweep(interval, partial(_prove_reply, game, player, formula))
        proofs.append(_sweep_document(interval, cells))
        claims.append(reply_document(interval, formula))
    claim = {"kind": "reply-formula", "side": SIDES[player], "pieces": claims}
    return Proposal(claim, {"pieces": proofs})


def find_replies(game: IntervalGame, player: int) -> list[tuple[Interval, Formula]]:
    """A best reply to each number of the player, as formulas on intervals that cover its range."""

    def examine(at: Any) -> Reply:
        curve = PayoffCurve(game, player, [(at, 1)])
        reply = curve.best_reply()
        if isinstance(at, Function):
            curve.breakpoints(reply.payoff, [reply.at])
        return reply

    try:
        cells = _sweep(whole_range(game, player), examine)
    except Counterexample:
        raise _not_rational(game, player) from None
    formulas = {
        index: Formula(reply.at.top, reply.at.bottom, reply.approach)
        for index, (low, high, reply) in enumerate(cells)
        if low is not high
    }

    def options(index: int) -> Iterator[Formula]:
        """For a single number: the formulas on either side of it, and else one of its own."""
        at, _, reply = cells[index]
        for formula in (formulas.get(index - 1), formulas.get(index + 1)):
            if formula and (formula.approach == "at") == (reply.approach == "at"):
                with suppress(Exploitable):
                    _prove_reply(game, player, formula, at)
                    yield formula
        if common_field([at, reply.at]) != at.field:
            raise _not_rational(game, player)
        yield Formula(reply.at.within(at.field), fmpq_poly([1]), reply.approach)

    chosen = [formulas.get(index) or next(options(index)) for index in range(len(cells))]
    pieces = []
    for formula, group in groupby(zip(cells, chosen, strict=True), key=lambda pair: pair[1]):
        run = [cell for cell, _ in group]
        ends = "(["[run[0].low is run[0].high] + ")]"[run[-1].low is run[-1].high]
        pieces.append((Interval(run[0].low, run[-1].high, ends), formula))
    return pieces


def _not_rational(game: IntervalGame, player: int) -> Undecided:
    return Undecided(
        f"the {SIDES[1 - player]} player's best reply was not found as a piecewise rational "
        f"function of {game.axis(player).variable}; the best reply to any one number is still "
        "available"
    )


def _errors(game: IntervalGame, claimed: Piece) -> list[Piece]:
    """The game's payoff less the claimed one where the claim applies, and zero elsewhere."""
    outside = [Piece(((p, ANY - signs),), ()) for p, signs in claimed.when]
    negated = scale(claimed.value, -1)
    return outside + [Piece(when, collect(value + negated)) for when, value in game.pieces]


class Mismatch(Exception):
    """The claimed payoff seems wrong at these numbers."""

    def __init__(self, numbers: dict[int, Number]) -> None:
        self.numbers = numbers


def _prove_zero(game: IntervalGame, errors: list[Piece], player: int, at: Any) -> list[Any]:
    curve = PayoffCurve(game, player, [(at, 1)], errors)
    for low, high, polynomial in curve.stretches:
        # Asking for signs moves a strip's sample point off any root of the error.
        for term in [evaluate(polynomial, low)] if low is high else polynomial:
            if term.sign() or term:
                raise Exploitable("the formula differs from the payoff")
    return curve.breakpoints(0)


def payoff_formula_proposal(game: IntervalGame, claimed: Piece) -> Proposal:
    """That the payoff is `claimed.value` wherever `claimed.when` holds; else raise `Mismatch`."""
    errors = _errors(game, claimed)
    for player in PLAYERS[::-1][: 2 if game.players == 2 else 1]:
        interval = whole_range(game, player)
        try:
            cells = _sweep(interval, partial(_prove_zero, game, errors, player))
        except Counterexample as failure:
            _raise_mismatch(game, errors, player, failure.at)
            continue
        proof = {"side": SIDES[player], "sweep": _sweep_document(interval, cells)}
        return Proposal({"kind": "payoff-formula", **claimed.document()}, proof)
    raise Undecided("a payoff formula is proved only where conditions are linear in one variable")


def _raise_mismatch(game: IntervalGame, errors: list[Piece], player: int, at: Number) -> None:
    section = Section(errors, player, at)
    for low, high, polynomial in PayoffCurve(game, player, [(at, 1)], errors).stretches:
        for _ in polynomial:  # one more point than it has roots
            high = high if low is high else low.middle(high)
            if evaluate(section.applying(high), high):
                raise Mismatch({player: at, 1 - player: high})
