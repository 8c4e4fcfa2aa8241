"""Matchup charts, whose mirror matches are left empty or marked."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.rationals import Rational, text, to_rational
from exact.formats.options import ReadOptions

_MARK = re.compile(r"[-–—−*×✕·•.\\/_=#]*|x+|#?n/?a|<na>|nan|none|null|mirror", re.IGNORECASE)
_USUAL_TOTALS = (0, 1, 10, 100)


def is_mark(cell: object) -> bool:
    """Is the cell empty, or a sign that stands for a mirror match?"""
    return not isinstance(cell, int | Fraction) and bool(_MARK.fullmatch(str(cell).strip()))


def fill_diagonal(
    rows: Sequence[list[Any]], options: ReadOptions, read: Callable[[Any], Rational]
) -> list[int]:
    """Write the mirror matches' payoff into a square table, and say in which rows."""
    size = len(rows)
    if any(len(row) != size for row in rows):
        return []
    marked = [i for i in range(size) if is_mark(rows[i][i])]
    if options.diagonal is not None:
        payoff = to_rational(options.diagonal)
    elif len(marked) == size > 1:
        payoff = _settled_payoff(rows, read)
    else:
        return []  # a few empty cells are slips, and are reported as such
    for i in marked:
        rows[i][i] = text(payoff)
    return marked


def _settled_payoff(rows: Sequence[list[Any]], read: Callable[[Any], Rational]) -> Rational:
    """If opposite cells share a total, the players are alike, and a mirror match halves it."""
    unsettled = "the diagonal is empty or marked{}; give a mirror match's payoff with --diagonal V"
    try:
        totals = {read(row[j]) + read(rows[j][i]) for i, row in enumerate(rows) for j in range(i)}
    except (InputError, Undecided) as error:  # which has its place once the diagonal is given
        raise InputError(unsettled.format(f", and {error}")) from None
    total = totals.pop()
    if totals or (len(rows) == 2 and total not in _USUAL_TOTALS):  # one sum alone shows nothing
        raise InputError(unsettled.format(", and opposite cells show no common total"))
    return Fraction(total, 2)
