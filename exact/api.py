"""The public functions."""

from typing import Any

from exact import check, solvers
from exact.base.files import PathLike, read_bytes
from exact.base.game import Game
from exact.formats.options import ReadOptions
from exact.loading import load_game
from exact.numbers.expressions import number_document
from exact.results import Solution


def load(
    source: Any,
    *,
    payoffs_for: str | None = None,
    header: bool | None = None,
    row_labels: bool | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    format: str | None = None,
) -> Game:
    """A game from a file, a built-in's name, nested lists, an array or a DataFrame.

    The options settle an ambiguous table, as the command line's flags of the same names do.
    """
    options = ReadOptions(payoffs_for, header, row_labels, decimal, dates, sheet, format)
    return load_game(source, options)


def solve(game: Any, *, payoffs_for: str | None = None) -> Solution:
    """Solve anything that `load` takes. The answer has passed the checker."""
    loaded = load(game, payoffs_for=payoffs_for)
    return Solution(loaded, solvers.solve(loaded))


def verify(
    certificate: PathLike | bytes | dict[str, Any], *, game: Any = None, value: Any = None
) -> check.Theorem:
    """Say what a certificate proves, or raise `Rejected`.

    With `game` or `value`, reject a certificate about another game or with another value.
    """
    return check.verify(
        certificate if isinstance(certificate, bytes | dict) else read_bytes(certificate),
        None if game is None else load(game).document(),
        None if value is None else number_document(value),
    )
