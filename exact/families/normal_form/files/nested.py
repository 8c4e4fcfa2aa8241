"""Payoffs in nested lists or arrays: one table, a table for each player, or a table of pairs."""

from collections.abc import Iterable

from exact.base.errors import InputError, quote
from exact.base.game import Game, Raw
from exact.base.rationals import to_rational
from exact.base.tables import frame_labels, require_size
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.normal_form.matrix.game import MatrixGame
from exact.formats.options import ReadOptions
from exact.formats.sheets.diagonal import fill_diagonal, is_mark
from exact.formats.sheets.pairs import is_pair, split_pair

Names = Iterable[object] | None


def nested_game(payoffs: Raw, advice: str, rows: Names = None, columns: Names = None) -> Game:
    """`advice` says how to settle an input that can be read both ways."""
    lengths, cell = _first_cell(payoffs)
    if len(lengths) == 2 and isinstance(cell, str) and is_pair(cell):
        return pairs_game(payoffs, rows, columns)
    if len(lengths) > 3 and lengths[0] > 2:
        raise InputError(
            "these lists are nested too deeply for two players; if they are "
            "payoffs[player][s1][s2][s3]..., write exact.StrategicGame(payoffs)"
        )
    if len(lengths) != 3:
        return MatrixGame(payoffs, rows, columns)
    two_tables = lengths[0] == 2 and not hasattr(payoffs, "iloc")
    if two_tables and lengths[2] == 2:
        two_tables = _are_two_tables(payoffs, advice)
    if two_tables:
        return two_player_game(payoffs[0], payoffs[1], rows, columns)
    return pairs_game(payoffs, rows, columns)


def with_diagonal(payoffs: Raw, options: ReadOptions) -> Raw:
    """A table with its empty or marked mirror matches filled in; anything else as it is."""
    lengths, first = _first_cell(payoffs)
    if len(lengths) != 2 or not (is_mark(first) or options.diagonal is not None):
        return payoffs
    require_size(*lengths)
    is_frame = hasattr(payoffs, "iloc")
    if not (is_frame or isinstance(payoffs, list | tuple) or hasattr(payoffs, "nbytes")):
        return payoffs  # a sparse or an exact matrix has no marks
    source = payoffs.to_numpy(object) if is_frame else payoffs
    rows = [list(row) if _is_sequence(row) else [] for row in source]
    if not fill_diagonal(rows, options, to_rational):
        return payoffs
    return type(payoffs)(rows, payoffs.index, payoffs.columns, object) if is_frame else rows


def pairs_game(payoffs: Raw, rows: Names = None, columns: Names = None) -> Game:
    """The game whose cells each hold the row player's payoff and then the column player's."""
    if hasattr(payoffs, "iloc"):
        rows, columns = frame_labels(payoffs, "index"), frame_labels(payoffs, "columns")
        payoffs = payoffs.to_numpy()
    if getattr(payoffs, "shape", ())[2:] == (2,):
        return two_player_game(payoffs[:, :, 0], payoffs[:, :, 1], rows, columns)
    if not _is_sequence(payoffs) or not all(map(_is_sequence, payoffs)):
        raise InputError("a table of pairs must be a list of rows, each a list of pairs")
    require_size(len(payoffs), max(map(len, payoffs), default=0))
    cells = [[_pair(c, i, j) for j, c in enumerate(row, 1)] for i, row in enumerate(payoffs, 1)]
    first, second = ([[cell[k] for cell in row] for row in cells] for k in (0, 1))
    return two_player_game(first, second, rows, columns)


def _shape(node: Raw) -> tuple[int, ...]:
    """An array's or a matrix's. FLINT's have no such attribute, and iterate over their entries."""
    return (node.nrows(), node.ncols()) if hasattr(node, "nrows") else getattr(node, "shape", ())


def _is_sequence(node: Raw) -> bool:
    return isinstance(node, list | tuple) or bool(_shape(node))


def _first_cell(node: Raw) -> tuple[list[int], Raw]:
    """The length at each level of nesting, and the first entry at the bottom."""
    lengths: list[int] = []
    while _is_sequence(node) and len(lengths) < 4:
        shape = list(_shape(node)) or [len(node)]
        lengths += shape
        if not all(shape):
            break
        indexed: Raw = getattr(node, "iloc", node)
        node = indexed[(0,) * len(shape) if len(shape) > 1 else 0]
    return lengths, node


def _are_two_tables(payoffs: Raw, advice: str) -> bool:
    """A 2×n×2 nest is settled only by its types: `(A, B)`, or lists of tuples."""
    if isinstance(payoffs, list | tuple):
        if len(_shape(payoffs[0])) == 2:
            return True
        if isinstance(payoffs, tuple) != isinstance(next(iter(payoffs[0])), tuple):
            return isinstance(payoffs, tuple)
    size = len(payoffs[0])
    raise InputError(
        f"these payoffs may be two {size}×2 tables, or one 2×{size} table of pairs; {advice}"
    )


def _pair(cell: Raw, i: int, j: int) -> Raw:
    try:
        if isinstance(cell, str):
            return split_pair(cell)
        if _is_sequence(cell) and len(cell) == 2:
            return list(cell)
        raise InputError(f"{quote(cell)} is not a pair of payoffs, such as (3, 1)")
    except InputError as error:
        raise InputError(f"row {i}, column {j}: {error}") from None
