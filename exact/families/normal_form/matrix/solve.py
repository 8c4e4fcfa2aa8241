"""Zero-sum matrix games."""

from fractions import Fraction
from itertools import chain

from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.base.tables import Table
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers, Optimum, integer_array
from exact.engine.dense.minimax import minimax
from exact.families.normal_form.matrix.game import MatrixGame


def clear_denominators(table: Table) -> tuple[Integers, int]:
    """The table as integers, and the positive number that it was multiplied by."""
    if all(set(map(type, row)) == {int} for row in table):
        return integer_array(table), 1  # type: ignore[arg-type]
    numerators, denominator = as_integers(list(chain.from_iterable(table)))
    return integer_array([numerators]).reshape(len(table), -1), denominator


def row_payoffs(game: MatrixGame) -> tuple[Integers, Fraction]:
    """Integers that the row player maximises, and the game's payoff for each unit of them."""
    matrix, denominator = clear_denominators(game.scaled.rows)
    sign = 1 if game.payoffs_for == "row" else -1
    return sign * matrix, Fraction(sign, denominator * game.scaled.denominator)


def optimum(game: MatrixGame) -> Optimum:
    matrix, unit = row_payoffs(game)
    found = minimax(matrix)
    return found._replace(value=found.value * unit)


def solve(game: MatrixGame) -> Proposal:
    value, row, column = optimum(game)
    proof = {"row": list(map(text, row)), "column": list(map(text, column))}
    return Proposal({"value": text(value)}, proof)
