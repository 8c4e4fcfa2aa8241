"""Margins of totals, minima or means, which a table of payoffs may have beside its strategies."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import isclose
from statistics import fmean

from exact.base.errors import quote
from exact.formats.sheets.doubts import ONE_TABLE, Labels, Line, short_numbers

_FIGURE = r"(min|max)(im(um|a))?s?|sums?|totals?|means?|av(g|erage)s?"
_CERTAIN = re.compile(
    rf"(grand )?totals?|sums?|[Σ∑]|maxi?min|mini?max|(row|col|column)\W?\W?({_FIGURE})"
    rf"|({_FIGURE})\W(of |in )?(row|col|column)s?",
    re.IGNORECASE,
)
_POSSIBLE = re.compile(rf"({_FIGURE}|worst|best|all|security)\b.*", re.IGNORECASE)
_SAMPLE = 25


def named_summaries(labels: Line) -> Iterator[str]:
    """A doubt for each label that can only name a summary."""
    for label in labels:
        if _CERTAIN.fullmatch(label.strip(" :*")):
            yield _doubt(quote(label))


def computed_summaries(rows: Sequence[Line], down: Labels, across: Labels) -> Iterator[str]:
    """A last row or column whose numbers follow from the others'."""
    by_row = [short_numbers(row) for row in rows[:_SAMPLE]]
    last = range(min(len(rows[0]), _SAMPLE))
    by_column = [short_numbers([row[j] for row in rows]) for j in last]
    if _ends_with(sum, by_row) and _ends_with(sum, by_column):
        yield _doubt("each of the last row and the last column")
    for lines, labels in ((by_row, across), (by_column, down)):
        figures: list[Callable[[list[float]], float]] = [sum] if len(lines) > 2 else []
        if labels and _POSSIBLE.fullmatch(labels[-1]):
            figures = [sum, min, max, fmean]
        if labels and any(_ends_with(figure, lines) for figure in figures):
            yield _doubt(quote(labels[-1]))


def _ends_with(figure: Callable[[list[float]], float], lines: list[list[float]]) -> bool:
    if len(lines) < 2 or any(len(line) < 3 for line in lines):
        return False
    slack = 0.051 if figure is fmean else 1e-9  # a mean is usually printed rounded
    is_trivial = figure in [sum] and all(line[:-1].count(0) >= len(line) - 2 for line in lines)
    return not is_trivial and all(isclose(figure(x[:-1]), x[-1], abs_tol=slack) for x in lines)


def _doubt(what: str) -> str:
    return f"{what} may be a summary, or a strategy; remove any summary, {ONE_TABLE}"
