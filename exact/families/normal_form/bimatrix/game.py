"""Two-player games given by a table for each player."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import add

from exact.base.errors import InputError, located, quote
from exact.base.game import SIDES, Document, Game, Raw, sum_words
from exact.base.rationals import Rational, text
from exact.base.symbols import HoldsSymbol
from exact.base.tables import (
    Labels,
    Table,
    frame_labels,
    label_document,
    listed_strategies,
    table_document,
    to_labels,
    to_table,
)
from exact.base.unread import HoldsSymbols, MayHoldSymbols
from exact.families.normal_form.game_view import DisplayedTable
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.unread import UnreadTable, unread_table


@dataclass(frozen=True, init=False, repr=False)
class BimatrixGame(DisplayedTable, metaclass=MayHoldSymbols):
    """A general-sum game. Both tables have the row player's strategies as rows; both maximise."""

    family = "bimatrix"
    row_payoffs: Table
    column_payoffs: Table
    row_labels: Labels
    column_labels: Labels

    def __init__(
        self,
        row_payoffs: Raw,
        column_payoffs: Raw,
        row_labels: Iterable[object] | None = None,
        column_labels: Iterable[object] | None = None,
    ) -> None:
        try:
            first, second = _to_table(row_payoffs, "row"), _to_table(column_payoffs, "column")
        except HoldsSymbol:
            for attribute in ("index", "columns"):
                _shared_labels(row_payoffs, column_payoffs, attribute)
            raise HoldsSymbols(
                unread_table([row_payoffs, column_payoffs], row_labels, column_labels)
            ) from None
        shapes = [f"{len(table)}×{len(table[0])}" for table in (first, second)]
        if shapes[0] != shapes[1]:
            raise InputError(
                f"the row player's table is {shapes[0]} and the column player's is {shapes[1]}; "
                "both need a row for each of the row player's strategies"
            )
        if row_labels is None:
            row_labels = _shared_labels(row_payoffs, column_payoffs, "index")
        if column_labels is None:
            column_labels = _shared_labels(row_payoffs, column_payoffs, "columns")
        self._set(
            row_payoffs=first,
            column_payoffs=second,
            row_labels=to_labels(row_labels, len(first), "row"),
            column_labels=to_labels(column_labels, len(first[0]), "column"),
        )

    @staticmethod
    def from_rule(
        rows: Iterable[Raw], columns: Iterable[Raw], payoff: Callable[[Raw, Raw], Raw]
    ) -> "BimatrixGame":
        """`payoff(row, column)` gives both payoffs. The strategies, as text, are the labels."""
        rows, columns = listed_strategies(rows, columns)

        def pair(row: Raw, column: Raw) -> Sequence[Raw]:
            paid = payoff(row, column)
            if isinstance(paid, str) or not hasattr(paid, "__len__") or len(paid) != 2:
                where = f"payoff({quote(row)}, {quote(column)})"
                raise InputError(f"{where} is {quote(paid)}, not a pair of payoffs")
            return list(paid)

        cells = [[pair(row, column) for column in columns] for row in rows]
        first, second = ([[cell[k] for cell in line] for line in cells] for k in (0, 1))
        return BimatrixGame(first, second, rows, columns)

    @property
    def tables(self) -> tuple[Table, ...]:
        """By the player who receives the payoffs."""
        return self.row_payoffs, self.column_payoffs

    @property
    def labels(self) -> tuple[Labels, ...]:
        """By player. Each is None if there are none."""
        return self.row_labels, self.column_labels

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.row_payoffs), len(self.row_payoffs[0])

    def _cell(self, row: int, column: int) -> list[Rational]:
        return [table[row][column] for table in self.tables]

    def lines(self, player: int) -> Iterable[Sequence[Rational]]:
        """The player's payoffs, with a line for each of its strategies."""
        return zip(*self.tables[1], strict=True) if player else self.tables[0]

    def asymmetry(self) -> tuple[int, int] | None:
        """In a square game, a cell whose mirror image does not swap the two payoffs."""
        for i, (own, mirrored) in enumerate(zip(self.lines(0), self.lines(1), strict=True)):
            for j, (first, second) in enumerate(zip(own, mirrored, strict=True)):
                if first != second:
                    return i, j
        return None

    def _read_as(self) -> str:
        return sum_words(None)

    def document(self) -> Document:
        return {
            "kind": "bimatrix",
            **label_document(self.row_labels, self.column_labels),
            "row_payoffs": table_document(self.row_payoffs),
            "column_payoffs": table_document(self.column_payoffs),
        }

    def __repr__(self) -> str:
        return f"<BimatrixGame {self.shape[0]}×{self.shape[1]}>"


class ConstantSumGame(MatrixGame):
    """The row player's table of a pair whose payoffs add up to `constant_sum` in every cell."""

    constant_sum: Rational

    def __init__(self, pair: BimatrixGame, constant_sum: Rational) -> None:
        super().__init__(pair.row_payoffs, pair.row_labels, pair.column_labels)
        self._set(constant_sum=constant_sum)

    def _read_as(self) -> str:
        return sum_words(self.constant_sum)

    def document(self) -> Document:
        total = {"constant_sum": text(self.constant_sum)} if self.constant_sum else {}
        return {**super().document(), **total}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MatrixGame) and self.document() == other.document()

    __hash__ = MatrixGame.__hash__


def two_player_game(
    row_payoffs: Raw,
    column_payoffs: Raw,
    row_labels: Iterable[object] | None = None,
    column_labels: Iterable[object] | None = None,
) -> BimatrixGame | MatrixGame:
    """The game with these tables. A constant-sum pair becomes the row player's MatrixGame."""
    return simplest_form(BimatrixGame(row_payoffs, column_payoffs, row_labels, column_labels))


def simplest_form(game: BimatrixGame) -> BimatrixGame | MatrixGame:
    """One table will do, if the payoffs have a constant sum."""
    if game.family == "unread":  # it holds symbols
        return game
    total = game.row_payoffs[0][0] + game.column_payoffs[0][0]
    rows = zip(game.row_payoffs, game.column_payoffs, strict=True)
    if all(entry == total for first, second in rows for entry in map(add, first, second)):
        return ConstantSumGame(game, total)
    return game


def with_maximiser(game: Game, side: str, option: str) -> Game:
    """The same table with its payoffs going to `side`. Only a lone table leaves that open."""
    if side == getattr(game, "payoffs_for", "row"):
        return game
    if isinstance(game, UnreadTable) and len(game.tables) == 1 and side in SIDES:
        return replace(game, payoffs_for=side)
    if type(game) is not MatrixGame:
        raise settled_already(option)
    return MatrixGame(game.scaled, game.row_labels, game.column_labels, payoffs_for=side)


def settled_already(option: str) -> InputError:
    """The error for saying whose payoffs they are, where the rules say so."""
    return InputError(
        f"{option} says whose payoffs a zero-sum table holds; this game's rules settle that"
    )


def _to_table(payoffs: Raw, side: str) -> Table:
    with located(f"the {side} player's payoffs"):
        return to_table(payoffs)


def _shared_labels(row_payoffs: Raw, column_payoffs: Raw, attribute: str) -> Raw:
    """Cells are paired by position, so two DataFrames must list their labels in one order."""
    first, second = (frame_labels(table, attribute) for table in (row_payoffs, column_payoffs))
    if first is not None and second is not None and list(first) != list(second):
        raise InputError(f"the two DataFrames differ in their {attribute}, or in its order")
    return second if first is None else first


def both_tables(game: MatrixGame | BimatrixGame) -> BimatrixGame:
    """The same game, with a table for each player."""
    if isinstance(game, BimatrixGame):
        return game
    total = getattr(game, "constant_sum", 0)
    tables = game.payoffs, [[total - entry for entry in row] for row in game.payoffs]
    first, second = tables if game.payoffs_for == "row" else tables[::-1]
    return BimatrixGame(first, second, game.row_labels, game.column_labels)
