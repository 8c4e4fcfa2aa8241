"""Zero-sum matrix games."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from math import prod

import numpy as np

from exact.base.game import SIDES, Document
from exact.base.mixes import spread
from exact.base.progress import notify, report
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.base.scaled import PACKED_CELLS, ScaledTable
from exact.base.tables import Table
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers, Optimum, integer_array
from exact.engine.dense.minimax import minimax
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.matrix.sketch import Sketch, sketch_of

_MOST_CELLS_AT_ONCE = 10_000  # of a larger table, floats first choose the part that matters
_SHORT = 2**31  # for a numerator
_HUGE_DIGITS, _LONG_DIGITS = 1_000_000, 3000  # in all of an answer, and in each denominator
_NEAR, _CLEAR = 1e-9, 1e-11  # relative to the largest payoff; floats err by far less than either


def clear_denominators(table: Table) -> tuple[Integers, int]:
    """The table as integers, and the positive number that it was multiplied by."""
    if all(set(map(type, row)) == {int} for row in table):
        return integer_array(table), 1  # type: ignore[arg-type]
    numerators, denominator = as_integers(list(chain.from_iterable(table)))
    return integer_array([numerators]).reshape(len(table), -1), denominator


def row_payoffs(game: MatrixGame, part: ScaledTable | None = None) -> tuple[Integers, Fraction]:
    """Integers that the row player maximises, and the game's payoff for each unit of them."""
    table = part or game.scaled
    matrix, denominator = clear_denominators(table.rows)
    sign = 1 if game.payoffs_for == "row" else -1
    return sign * matrix, Fraction(sign, denominator * table.denominator)


def optimum(game: MatrixGame) -> Optimum:
    """The exact value and strategies. A large table is first solved in floats."""
    if _is_worth_a_sketch(game.scaled) and (sketch := sketch_of(game)):
        if sketch.answer_digits > _HUGE_DIGITS and sketch.fraction_digits > _LONG_DIGITS:
            count = 2 * len(sketch.guess.basis.rows)
            notify(
                f"the exact answer will be long: about {count:,} fractions of "
                f"{sketch.fraction_digits:,} digits; `solve --digits 9` (in Python, digits=9) "
                "proves bounds far sooner"
            )
        if found := _from_part(game, sketch):
            return found
    matrix, unit = row_payoffs(game)
    found = minimax(matrix)
    return found._replace(value=found.value * unit)


def _is_worth_a_sketch(table: ScaledTable) -> bool:
    """Short integers are cheap to solve whole. The first row stands for all."""
    cells = prod(table.shape)
    if _MOST_CELLS_AT_ONCE < cells <= PACKED_CELLS:  # a packed table's rows are dear to read
        return not all(type(entry) is int and abs(entry) < _SHORT for entry in table.rows[0])
    return cells > _MOST_CELLS_AT_ONCE


def _from_part(game: MatrixGame, sketch: Sketch) -> Optimum | None:
    """The optimum of the strategies that look like best replies, if the rest fall clearly short."""
    basis, (gains, losses) = sketch.guess.basis, sketch.replies
    level = sketch.guess.row @ gains
    rows = np.union1d(basis.rows, np.flatnonzero(gains > level - _NEAR)).tolist()
    columns = np.union1d(basis.columns, np.flatnonzero(losses < level + _NEAR)).tolist()
    report(f"solving {len(rows):,}×{len(columns):,} of the table exactly")
    matrix, unit = row_payoffs(game, game.scaled.part(rows, columns))
    found = minimax(matrix, basis.within(rows, columns))
    row, column = spread(found.row, rows, len(gains)), spread(found.column, columns, len(losses))
    x, y = np.zeros(len(row)), np.zeros(len(column))
    x[rows], y[columns] = list(map(float, found.row)), list(map(float, found.column))
    gains, losses = sketch.payoffs @ y, x @ sketch.payoffs
    level = x @ gains
    if (np.delete(gains, rows) > level - _CLEAR).any():
        return None
    if (np.delete(losses, columns) < level + _CLEAR).any():
        return None
    return Optimum(found.value * unit, row, column)


def solve(game: MatrixGame) -> Proposal:
    """The value, with an optimal strategy for each player."""
    value, *pair = optimum(game)
    return Proposal({"value": text(value)}, profile_document(pair))


def profile_document(profile: Iterable[Iterable[Fraction]]) -> Document:
    """Two strategies, as a certificate spells them."""
    return {side: list(map(text, mix)) for side, mix in zip(SIDES, profile, strict=True)}
