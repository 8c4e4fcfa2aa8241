"""An obedient distribution that has printed digits, or the multipliers that show there is none."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.claims.printed import Printed
from exact.claims.strategies import PrintedStrategy
from exact.engine.sparse.lp import Bounds, Constraint, LpSolution, maximise
from exact.families.normal_form.concepts.cells import Cells, Swap, Terms, swaps_document


class Question(NamedTuple):
    """Printed chances of some cells and printed payoffs, with the conditions of obedience."""

    cells: Cells
    losses: Mapping[Swap, Terms]
    places: Sequence[int]  # the cells that `chances` are of; the others get none
    chances: PrintedStrategy
    payoffs: Sequence[Printed | None]


def bound_proposal(
    question: Question, weights: Sequence[Rational], multipliers: Mapping[Swap, Rational]
) -> Proposal:
    """The bound on weighted payoffs that these multipliers prove."""
    scores = sum(w * table for w, table in zip(weights, question.cells.flat, strict=True) if w)
    scores = scores + 0 * question.cells.flat[0]
    for swap, multiplier in multipliers.items():
        for cell, loss in question.losses[swap].items() if multiplier else ():
            scores[cell] += multiplier * loss
    most = text(Fraction(scores.max(), question.cells.denominator))
    claim = {"kind": "obedience-bound", "weights": list(map(text, weights)), "bound": most}
    return Proposal(claim, {"swaps": swaps_document(multipliers.items())})


def _widest(question: Question, stage: str) -> LpSolution:
    """Maximise a margin, the last variable.

    At the stages "exact" and "closed" it is at most 0, and measures how conditions are missed.
    At the stage "open" they hold, and it is the distance from the ends that the digits leave out.
    """
    cells, losses, places, chances, payoffs = question
    margin, is_open, is_exact = len(places), stage == "open", stage == "exact"

    def row(terms: Sequence[Rational], least: Rational, has_margin: bool) -> Constraint:
        return Constraint({**dict(enumerate(terms)), margin: -int(has_margin)}, least, None)

    rows = [row([loss.get(c, 0) for c in places], 0, not is_open) for loss in losses.values()]
    for table, digits in zip(cells.flat, payoffs, strict=True):
        if digits:
            ends = (digits.value,) * 2 if is_exact else digits.reach
            for sign, end in zip((1, -1), ends, strict=True):
                least, has_margin = (
                    sign * end * cells.denominator,
                    not (is_open and digits.fit(end)),
                )
                rows.append(row((sign * table[places]).tolist(), least, has_margin))
    rows.append(Constraint(dict.fromkeys(range(margin), 1), 1, 1))
    box = (chances.at_face_value() if is_exact else chances).box()
    if is_open:
        ranges = enumerate(box)
        rows += (
            Constraint({k: 1, margin: 1}, None, high) for k, (low, high) in ranges if low < high
        )
    bounds: list[Bounds] = [*box, (None, int(is_open))]
    return maximise({margin: 1}, rows, bounds)


def fit(question: Question) -> list[Fraction] | Proposal:
    """The numbers as printed are preferred, then simple fractions. The digits must have room."""
    chances, payoffs = question.chances, question.payoffs
    if chances.is_legal and (found := _widest(question, "exact")).value == 0:
        return found.primal[:-1]
    found = _widest(question, "closed")
    if found.value == 0:
        if _has_digits(question, found.primal[:-1]):
            return _simplest(question) or found.primal[:-1]
        found = _widest(question, "open")
        if found.value > 0:
            return _simplest(question) or found.primal[:-1]
    prices = (-price for price in found.dual)
    multipliers = {swap: next(prices) for swap in question.losses}
    weights = [next(prices) - next(prices) if digits else 0 for digits in payoffs]
    return bound_proposal(question, weights, multipliers)


def _has_digits(question: Question, chances: Sequence[Fraction]) -> bool:
    paid = map(Fraction, question.cells.paid(zip(question.places, chances, strict=True)))
    fits = (digits.fit(p) for digits, p in zip(question.payoffs, paid, strict=True) if digits)
    return all(fits) and question.chances.fits(chances)


def swap_gains(question: Question, chances: Sequence[Fraction]) -> dict[Swap, Fraction]:
    """What each swap of a recommendation gains, under these chances."""
    used = [(cell, p) for cell, p in zip(question.places, chances, strict=True) if p]
    return {
        swap: Fraction(-sum(loss.get(cell, 0) * p for cell, p in used), question.cells.denominator)
        for swap, loss in question.losses.items()
    }


def _simplest(question: Question) -> list[Fraction] | None:
    for reading in () if question.chances.is_partial else question.chances.readings():
        is_obedient = all(gain <= 0 for gain in swap_gains(question, reading).values())
        if is_obedient and _has_digits(question, reading):
            return reading
    return None
