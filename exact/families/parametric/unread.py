"""A table or a tree whose entries hold symbols, until `load` is told what those stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from exact.base.errors import InputError, located, quote
from exact.base.game import Document, Game
from exact.base.rationals import to_rational
from exact.base.symbols import Unread, advice, or_unread, symbols_in
from exact.base.tables import Labels, frame_labels, to_labels, to_rows
from exact.families.tree.nodes import Draw, End, FlatTree

Cells = list[list[Any]]


class UnreadGame(Game):
    family = "unread"

    def entries(self) -> Iterator[Any]:
        raise NotImplementedError

    def formulas(self) -> Iterator[Unread]:
        return (entry for entry in self.entries() if isinstance(entry, Unread))

    def refusal(self) -> InputError:
        first = next(self.formulas())
        return InputError(f"{quote(first)} holds a symbol; {advice(symbols_in(first)[0])}")

    def document(self) -> Document:
        raise self.refusal()

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"a game that holds a symbol has no {name!r} until it is loaded with parameter="
        )

    def __repr__(self) -> str:
        names = sorted({name for entry in self.formulas() for name in symbols_in(entry)})
        return f"<a game in {' and '.join(names)}; load or solve it with parameter=>"


@dataclass(frozen=True, repr=False, eq=False)
class UnreadTable(UnreadGame):
    tables: list[Cells]  # the maximiser's, or one for each player
    labels: tuple[Labels, Labels]
    payoffs_for: str

    def entries(self) -> Iterator[Any]:
        return (cell for table in self.tables for row in table for cell in row)


@dataclass(frozen=True, repr=False, eq=False)
class UnreadTree(UnreadGame):
    flat: FlatTree
    players: tuple[str, ...] | None

    def entries(self) -> Iterator[Any]:
        return (e for node in self.flat.nodes if isinstance(node, Draw | End) for e in node[-1])


def become(game: Game, unread: UnreadGame) -> None:
    """A constructor meets a symbol only as it reads; looking beforehand would slow every game."""
    object.__setattr__(game, "__class__", type(unread))
    vars(game).update(vars(unread))


def become_table(
    game: Game, given: Sequence[Any], rows: Any, columns: Any, payoffs_for: str = "row"
) -> None:
    tables = [[_read_row(row, i) for i, row in enumerate(to_rows(table), 1)] for table in given]
    (height, width), *others = {(len(table), len(table[0])) for table in tables}
    if others:
        raise InputError("the two players' tables differ in their shapes")
    rows = frame_labels(given[0], "index") if rows is None else rows
    columns = frame_labels(given[0], "columns") if columns is None else columns
    labels = to_labels(rows, height, "row"), to_labels(columns, width, "column")
    become(game, UnreadTable(tables, labels, payoffs_for))


def _read_row(row: list[Any], number: int) -> list[Any]:
    cells = []
    for column, cell in enumerate(row, 1):
        with located(f"row {number}, column {column}"):
            cells.append(or_unread(to_rational, cell))
    return cells
