"""A table whose entries hold symbols, until `load` is told what those stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from exact.base.errors import InputError, located
from exact.base.game import Raw
from exact.base.rationals import to_rational
from exact.base.symbols import Unread, or_unread
from exact.base.tables import Labels, frame_labels, to_labels, to_rows
from exact.base.unread import UnreadGame

Cells = list[list[Raw]]


@dataclass(frozen=True, repr=False, eq=False)
class UnreadTable(UnreadGame):
    """One table or two, of numbers and formulas."""

    tables: list[Cells]  # the maximiser's, or one for each player
    labels: tuple[Labels, Labels]
    payoffs_for: str
    assumed: str = ""

    def entries(self) -> Iterator[Raw]:
        return (cell for table in self.tables for row in table for cell in row)


@dataclass(frozen=True, repr=False, eq=False)
class UnreadStrategic(UnreadGame):
    """Of any number of players but two."""

    shape: tuple[int, ...]
    tables: tuple[tuple[Raw, ...], ...]  # flat, by player
    labels: tuple[Labels, ...]
    players: Labels

    def entries(self) -> Iterator[Raw]:
        return (cell for table in self.tables for cell in table)


def hawk_dove() -> UnreadTable:
    """Maynard Smith and Price's contest for a prize V, in which losing a fight costs C."""
    fight, win, share = (Unread(((1, formula),)) for formula in ("(V - C)/2", "V", "V/2"))
    own: Cells = [[fight, win], [0, share]]
    moves = ("Hawk", "Dove")
    return UnreadTable(
        [own, list(map(list, zip(*own, strict=True)))], (moves, moves), "row", "V > 0, C > 0"
    )


def unread_table(
    given: Sequence[Raw], rows: Raw, columns: Raw, payoffs_for: str = "row"
) -> UnreadTable:
    """From tables as a user gives them, with their labels."""
    tables = [[_read_row(row, i) for i, row in enumerate(to_rows(table), 1)] for table in given]
    (height, width), *others = {(len(table), len(table[0])) for table in tables}
    if others:
        raise InputError("the two players' tables differ in their shapes")
    rows = frame_labels(given[0], "index") if rows is None else rows
    columns = frame_labels(given[0], "columns") if columns is None else columns
    labels = to_labels(rows, height, "row"), to_labels(columns, width, "column")
    return UnreadTable(tables, labels, payoffs_for)


def _read_row(row: list[Raw], number: int) -> list[Raw]:
    cells = []
    for column, cell in enumerate(row, 1):
        with located(f"row {number}, column {column}"):
            cells.append(or_unread(to_rational, cell))
    return cells
