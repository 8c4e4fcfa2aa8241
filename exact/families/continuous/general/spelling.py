"""Formulas and strategies, as certificates spell them."""

from collections.abc import Iterable
from fractions import Fraction

from exact.base.game import Document
from exact.base.rationals import text
from exact.check.core.shapes import Json
from exact.check.games.continuous.general.expressions import Comparison, Formula, Pieces
from exact.check.games.continuous.general.game import Strategy
from exact.check.games.continuous.general.integrals import DRAWN, Lottery


def json_form(formula: Formula | int | None, drawn: str = DRAWN) -> Json:
    """`drawn` is what to call the variable of a density."""
    if isinstance(formula, tuple):
        return [formula[0], *(json_form(part, drawn) for part in formula[1:])]
    if isinstance(formula, Fraction):
        return text(formula)
    return drawn if formula == DRAWN else formula


def when_document(when: Iterable[Comparison]) -> list[Json]:
    """Pairs of a formula and its relation to zero."""
    return [[json_form(formula), relation] for formula, relation in when]


def pieces_document(pieces: Pieces) -> list[Document]:
    """A piecewise function."""
    return [{"when": when_document(when), "value": json_form(value)} for when, value in pieces]


def strategy_document(strategy: Strategy, variable: str) -> Json:
    """A piecewise function, or a lottery in the player's variable."""
    if not isinstance(strategy, Lottery):
        return pieces_document(strategy)
    return {
        "atoms": [list(map(json_form, atom)) for atom in strategy.atoms],
        "spreads": [
            {
                spread.kind: json_form(spread.formula, variable),
                "on": list(map(json_form, spread.ends)),
            }
            for spread in strategy.spreads
        ],
    }
