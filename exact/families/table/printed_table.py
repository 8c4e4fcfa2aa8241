"""A printed table, or a corner of one, against the game's rules."""

from fractions import Fraction

from exact.base.errors import InputError, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES
from exact.base.rationals import brief, text
from exact.claims.context import Case, Ruling
from exact.claims.printed import Printed, read_printed
from exact.claims.strategies import find_moves
from exact.families.zero_sum.player import Player
from exact.formats.options import ReadOptions
from exact.formats.sheets.grid import split_text
from exact.formats.sheets.layout import Layout, find_layout

_ERRORS_SHOWN = 10


def rule_on_table(case: Case) -> Ruling:
    layout = _read_layout(case)
    owner = case.fields.get("table_for", case.game.payoffs_for)
    if owner not in SIDES:
        raise InputError("'table_for' must be 'row' or 'column'")
    row_player, column_player = (Player(case, side) for side in SIDES)
    rows = _positions(row_player, layout.row_labels, len(layout.body))
    columns = _positions(column_player, layout.column_labels, len(layout.body[0].cells))
    claim = {
        "kind": "entries",
        "rows": [i + 1 for i in rows],
        "columns": [j + 1 for j in columns],
        "payoffs": [[text(case.game.payoffs[i][j]) for j in columns] for i in rows],
    }
    payoffs = case.prove(case.game.certificate(claim, {})).facts["payoffs"]

    total: Fraction = getattr(case.game, "constant_sum", Fraction(0))
    fits, errors, notes = set(), [], []
    for i, line, entries in zip(rows, layout.body, payoffs, strict=True):
        for j, cell, entry in zip(columns, line.cells, entries, strict=True):
            row, column = row_player.names[i], column_player.names[j]
            printed = _read_cell(cell, row, column)
            true = entry if owner == case.game.payoffs_for else total - entry
            fits.add(fit := printed.fit(true))
            if fit is None:
                errors.append(
                    {"row": row, "column": column, "printed": cell.strip(), "exact": true}
                )
                notes.append(
                    f"Row {row}, column {column} is printed {printed} and is {brief(true)}."
                )
    cells, shape = len(rows) * len(columns), f"{len(rows)}×{len(columns)} cells"
    if errors:
        notes = [*notes[:_ERRORS_SHOWN], f"{cells - len(errors)} of the {cells} cells are right."]
        return Ruling("refuted", notes, {"cells": errors}, shape, f"{len(errors)} wrong")
    if fits == {"exact"}:
        return Ruling("proved", [f"All {cells} cells are right."], printed=shape)
    how = "rounded or truncated" if "truncated" in fits else "rounded"
    return Ruling("rounded", [f"All {cells} cells are right, some of them {how}."], printed=shape)


def _read_layout(case: Case) -> Layout:
    table = case.fields.get("table")
    if not isinstance(table, str):
        raise InputError("'table' must be the table's text, or the name of a file that holds it")
    if "\n" not in table:
        table = decode(read_bytes(case.folder / table))
    return find_layout(split_text(table, None), ReadOptions())


def _positions(player: Player, labels: list[str] | None, count: int) -> list[int]:
    """An unlabelled table is the game's top left corner."""
    if labels is None and count > len(player.names):
        raise InputError(f"the table has {count} {player.side}s and the game {len(player.names)}")
    moves = list(range(count)) if labels is None else find_moves(labels, player.names)
    if len(moves) != count or len(set(moves)) != count:
        raise InputError(f"the table's {player.side} labels must name different strategies")
    return moves


def _read_cell(cell: str, row: str, column: str) -> Printed:
    try:
        return read_printed(cell)
    except InputError as error:
        raise InputError(f"row {quote(row)}, column {quote(column)}: {error}") from None
