"""A printed table, or a corner of one, against the game's rules."""

from collections.abc import Sequence
from fractions import Fraction

from exact.base.errors import InputError, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES
from exact.base.rationals import with_size
from exact.base.tables import move_names
from exact.claims.context import Context, Finding
from exact.claims.labels import find_moves
from exact.claims.printed import Printed, read_printed
from exact.families.normal_form.matrix.game import MatrixGame
from exact.formats.options import ReadOptions
from exact.formats.sheets.grid import split_text
from exact.formats.sheets.layout import Layout, find_layout

_ERRORS_SHOWN = 10


def audit_table(context: Context[MatrixGame]) -> Finding:
    """Each printed cell has the digits of the game's own."""
    layout = _read_layout(context)
    owner = context.fields.get("table_for", context.game.payoffs_for)
    if owner not in SIDES:
        raise InputError("'table_for' must be 'row' or 'column'")
    row_names, column_names = map(move_names, context.game.labels, context.game.shape)
    rows = _positions("row", row_names, layout.row_labels, len(layout.body))
    columns = _positions("column", column_names, layout.column_labels, len(layout.body[0].cells))
    total: Fraction = getattr(context.game, "constant_sum", Fraction(0))
    fits, errors, notes, spelling = set(), [], [], list[list[str]]()
    for i, line in zip(rows, layout.body, strict=True):
        spelling.append([])
        for j, cell in zip(columns, line.cells, strict=True):
            row, column, entry = row_names[i], column_names[j], Fraction(context.game.payoffs[i][j])
            printed = _read_cell(cell, row, column)
            spelling[-1].append(printed.json_form)
            true = entry if owner == context.game.payoffs_for else total - entry
            fit = printed.fit(true)
            fits.add(fit)
            if fit is None:
                errors.append(
                    {"row": row, "column": column, "printed": cell.strip(), "exact": true}
                )
                notes.append(
                    f"Row {row}, column {column} is printed {printed} and is {with_size(true)}."
                )
    cells, shape = len(rows) * len(columns), f"{len(rows)}×{len(columns)} cells"
    stated = {
        "kind": "table",
        "side": owner,
        "rows": [i + 1 for i in rows],
        "columns": [j + 1 for j in columns],
        "payoffs": spelling,
    }
    if errors:
        notes = [*notes[:_ERRORS_SHOWN], f"{cells - len(errors)} of the {cells} cells are right."]
        return Finding("refuted", notes, {"cells": errors}, shape, f"{len(errors)} wrong", stated)
    how = "rounded or truncated" if "truncated" in fits else "rounded"
    verdict, ending = ("proved", "") if fits == {"exact"} else ("rounded", f", some of them {how}")
    return Finding(verdict, [f"All {cells} cells are right{ending}."], printed=shape, stated=stated)


def _read_layout(context: Context[MatrixGame]) -> Layout:
    table = context.fields.get("table")
    if not isinstance(table, str):
        raise InputError("'table' must be the table's text, or the name of a file that holds it")
    if "\n" not in table:
        table = decode(read_bytes(context.folder / table))
    # Each cell is compared with the game's, so no other reading could pass unseen.
    options = ReadOptions(format="table", floats=False)
    return find_layout(split_text(table, options), options)


def _positions(side: str, names: Sequence[str], labels: list[str] | None, count: int) -> list[int]:
    """An unlabelled table is the game's top left corner."""
    if labels is None and count > len(names):
        raise InputError(f"the table has {count} {side}s and the game {len(names)}")
    moves = list(range(count)) if labels is None else find_moves(labels, names)
    if len(moves) != count or len(set(moves)) != count:
        raise InputError(f"the table's {side} labels must name different strategies")
    return moves


def _read_cell(cell: str, row: str, column: str) -> Printed:
    try:
        return read_printed(cell)
    except InputError as error:
        raise InputError(f"row {quote(row)}, column {quote(column)}: {error}") from None
