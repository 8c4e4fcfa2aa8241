"""Zero-sum games given by a table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from exact.base.errors import InputError, quote
from exact.base.game import SIDES, Document, Raw
from exact.base.rationals import Rational
from exact.base.scaled import ScaledTable
from exact.base.symbols import HoldsSymbol
from exact.base.tables import (
    Labels,
    Table,
    frame_labels,
    label_document,
    listed_strategies,
    payoffs_document,
    to_labels,
    to_scaled,
)
from exact.base.unread import HoldsSymbols, MayHoldSymbols
from exact.families.normal_form.game_view import DisplayedTable
from exact.families.normal_form.unread import unread_table


@dataclass(frozen=True, init=False, repr=False)
class MatrixGame(DisplayedTable, metaclass=MayHoldSymbols):
    """A zero-sum game. The player named by `payoffs_for` receives the entries and maximises."""

    family = "matrix"
    # Made on demand, yet a field, because `dataclasses.replace` passes the fields to `__init__`.
    payoffs: Table
    if not TYPE_CHECKING:
        payoffs = field(default=property(lambda game: game.scaled.entries), compare=False)
    scaled: ScaledTable = field(init=False)
    row_labels: Labels
    column_labels: Labels
    payoffs_for: str

    def __init__(
        self,
        payoffs: Raw,
        row_labels: Iterable[object] | None = None,
        column_labels: Iterable[object] | None = None,
        *,
        payoffs_for: str = "row",
    ) -> None:
        if payoffs_for not in SIDES:
            raise InputError(f"payoffs_for must be 'row' or 'column', not {quote(payoffs_for)}")
        try:
            scaled = to_scaled(payoffs)
        except HoldsSymbol:
            raise HoldsSymbols(
                unread_table([payoffs], row_labels, column_labels, payoffs_for)
            ) from None
        if row_labels is None:
            row_labels = frame_labels(payoffs, "index")
        if column_labels is None:
            column_labels = frame_labels(payoffs, "columns")
        self._set(
            scaled=scaled,
            row_labels=to_labels(row_labels, scaled.shape[0], "row"),
            column_labels=to_labels(column_labels, scaled.shape[1], "column"),
            payoffs_for=payoffs_for,
        )

    @staticmethod
    def from_rule(
        rows: Iterable[Raw],
        columns: Iterable[Raw],
        payoff: Callable[[Raw, Raw], Raw],
        *,
        payoffs_for: str = "row",
    ) -> "MatrixGame":
        """The game that pays `payoff(row, column)`. The strategies, as text, are its labels."""
        rows, columns = listed_strategies(rows, columns)
        table = [[payoff(row, column) for column in columns] for row in rows]
        return MatrixGame(table, rows, columns, payoffs_for=payoffs_for)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self.scaled.shape

    @property
    def labels(self) -> tuple[Labels, ...]:
        """By player. Each is None if there are none."""
        return self.row_labels, self.column_labels

    def _cell(self, row: int, column: int) -> list[Rational]:
        return list(self.scaled.part([row], [column]).entries[0])

    def _read_as(self) -> str:
        return "one square table, read as zero-sum" if len(set(self.shape)) == 1 else "zero-sum"

    def document(self) -> Document:
        return {
            "kind": "matrix",
            "payoffs_for": self.payoffs_for,
            **label_document(self.row_labels, self.column_labels),
            **payoffs_document(self.scaled),
        }

    def __repr__(self) -> str:
        return f"<MatrixGame {self.shape[0]}×{self.shape[1]}, payoffs for {self.payoffs_for}>"
