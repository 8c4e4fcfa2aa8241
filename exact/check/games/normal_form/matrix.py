"""Zero-sum games given by a table. Their lemma is in lemmas/zero_sum.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module

from ...core.game import SIDES, Labels, label_difference, read_labels, read_player
from ...core.numerals import Vector, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_distribution, read_object
from ...lemmas.zero_sum import MoveGame
from .table import Table, move_name, read_table


@dataclass(frozen=True)
class Matrix(MoveGame[Vector]):
    """A two-player game in normal form whose payoffs have a constant sum."""

    family = "matrix"
    table: Table
    labels: Labels
    maximiser: int
    numfield: int | None = None  # K, when the table came from Numfield's rules
    constant_sum: Fraction = Fraction(0)  # the minimiser receives this less the entry

    def describe(self) -> str:
        shape = "{}x{}".format(*self.table.shape)
        if self.numfield is not None:
            return f"Numfield with K = {self.numfield} (the full {shape} game)"
        rules = f"{SIDES[self.maximiser]} player maximises"
        if self.constant_sum:
            rules += f"; payoffs sum to {brief(self.constant_sum)}"
        return f"the {shape} matrix game {self.table.name} ({rules})"

    def difference(self, expected: "Matrix") -> str | None:
        if self.maximiser != expected.maximiser:
            return f"{self.title(expected.maximiser)} was expected to maximise"
        if self.constant_sum != expected.constant_sum:
            return f"the payoffs were expected to sum to {brief(expected.constant_sum)}"
        return self.table.difference(expected.table) or label_difference(
            self.labels, expected.labels
        )

    def sign(self, player: int) -> int:
        return 1 if player == self.maximiser else -1

    def move_name(self, player: int, index: int) -> str:
        return move_name(self.labels, player, index)

    def read_strategy(self, player: int, node: Json, where: str) -> Vector:
        return read_distribution(node, where, self.table.shape[player])

    def reply_payoffs(self, player: int, strategy: Vector) -> tuple[list[int], int]:
        return self.table.against(player, strategy)

    def best_reply(self, player: int, strategy: Vector) -> tuple[Fraction, str]:
        payoff, move = self.table.worst(player, strategy, self.sign(player))
        return payoff, self.move_name(1 - player, move)

    def payoff(self, row: Vector, column: Vector) -> Fraction:
        return self.table.payoff(row, column)

    def openings(self, player: int, strategy: Vector) -> Vector:
        return strategy

    def pure_payoffs(self, player: int, strategy: Vector) -> list[Sequence[int]]:
        lines = self.table.lines(player)
        return [line for line, chance in zip(lines, strategy, strict=True) if chance]


def read_matrix(node: Json) -> Matrix:
    """One table, spelled out or packed as doubles."""
    optional = "row_labels column_labels constant_sum"
    if "doubles" in node:
        read_object(node, "game", "kind doubles payoffs_for", optional)
        packed = import_module(".doubles", __package__)  # only large tables need it
        table = packed.read_doubles(node["doubles"], "game.doubles")
    else:
        read_object(node, "game", "kind payoffs payoffs_for", f"{optional} denominator")
        divisor = read_rational(node.get("denominator", "1"), "game.denominator")
        if divisor < 1 or divisor.denominator != 1:
            raise Rejected("game.denominator must be a positive whole number")
        table = read_table(node["payoffs"], "game.payoffs", divisor.numerator)
    maximiser = read_player(node["payoffs_for"], "game.payoffs_for")
    total = read_rational(node.get("constant_sum", "0"), "game.constant_sum")
    return Matrix(table, read_labels(node, table.shape), maximiser, constant_sum=total)
