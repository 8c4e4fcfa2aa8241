"""Zero-sum games given by a table, or by Numfield's rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from operator import mul
from typing import Any

from ...core.game import OTHER, SIDES, Check
from ...core.numerals import as_integers, brief, read_rational
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import (
    read_choice,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_text,
)
from ...core.work import MAX_CELLS, limit_work
from ...lemmas.zero_sum import MoveGame, check_value

Labels = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Table:
    """Rational payoffs, held as integers over one denominator."""

    rows: list[tuple[int, ...]]
    denominator: int
    largest: int
    name: str

    def size(self, side: str) -> int:
        return len(self.rows if side == "row" else self.rows[0])

    def entry(self, row: int, column: int) -> Fraction:
        return Fraction(self.rows[row][column], self.denominator)

    def against(self, side: str, strategy: Sequence[Fraction]) -> tuple[list[int], int]:
        """The expected entry for each opposing move, over a common denominator."""
        weights, total = as_integers(strategy)
        used = [index for index, weight in enumerate(weights) if weight]
        limit_work(len(used) * self.size(OTHER[side]), total, self.largest)
        if side == "row":
            lines: Any = zip(*(self.rows[index] for index in used), strict=True)
        else:
            lines = (map(row.__getitem__, used) for row in self.rows)
        weights = [weights[index] for index in used]
        return [sum(map(mul, line, weights)) for line in lines], total * self.denominator

    def difference(self, expected: "Table") -> str | None:
        if any(self.size(side) != expected.size(side) for side in SIDES):
            return f"expected a {expected.size('row')}x{expected.size('column')} table"
        if (self.rows, self.denominator) == (expected.rows, expected.denominator):
            return None
        return next(
            f"row {i + 1}, column {j + 1} is {brief(self.entry(i, j))} "
            f"where {brief(expected.entry(i, j))} was expected"
            for i, row in enumerate(self.rows)
            for j, entry in enumerate(row)
            if entry * expected.denominator != expected.rows[i][j] * self.denominator
        )


def read_table(node: Any, where: str) -> Table:
    rows = read_list(node, where)
    if not rows or not read_list(rows[0], f"{where}[0]"):
        raise Rejected(f"{where} is empty")
    cells = len(rows) * len(rows[0])
    if cells > MAX_CELLS:
        raise Undecided(f"{where} has more than {MAX_CELLS:,} cells")
    # Tables repeat their entries, so each spelling is parsed once.
    numbers: dict[str, Fraction] = {}
    for i, row in enumerate(rows):
        for j, entry in enumerate(read_list(row, f"{where}[{i}]", len(rows[0]))):
            if type(entry) is not str or entry not in numbers:
                numbers[entry] = read_rational(entry, f"{where}[{i}][{j}]")
    numerators, denominator = as_integers(numbers.values())
    scaled = dict(zip(numbers, numerators, strict=True))
    spelled = ",".join(f"[{','.join(row)}]" for row in rows)
    return Table(
        [tuple(map(scaled.__getitem__, row)) for row in rows],
        denominator,
        max(map(abs, numerators)),
        f"[{spelled}]"
        if len(spelled) <= 80
        else f"with fingerprint {sha256(spelled.encode()).hexdigest()[:32]}",
    )


def read_labels(node: dict[str, Any], table: Table) -> Labels:
    """The optional game.row_labels and game.column_labels."""
    labels = {}
    for side in SIDES:
        if (key := f"{side}_labels") in node:
            names = read_list(node[key], f"game.{key}", table.size(side))
            labels[side] = tuple(read_text(name, f"each of game.{key}") for name in names)
    return labels


def move_name(labels: Labels, side: str, index: int) -> str:
    return f"{side} {labels[side][index]!r}" if side in labels else f"{side} {index + 1}"


def label_difference(labels: Labels, expected: Labels) -> str | None:
    """Labels are compared where both games have them."""
    for side in SIDES:
        for name, wanted in zip(labels.get(side, ()), expected.get(side, ()), strict=False):
            if name != wanted:
                return f"a {side} is labelled {name!r} where {wanted!r} was expected"
    return None


@dataclass(frozen=True)
class Matrix(MoveGame):
    family = "matrix"
    table: Table
    labels: Labels
    maximiser: str
    numfield: int | None = None  # K, when the table came from Numfield's rules
    constant_sum: Fraction = Fraction(0)  # the minimiser receives this less the entry

    def describe(self) -> str:
        shape = f"{self.table.size('row')}x{self.table.size('column')}"
        if self.numfield is not None:
            return f"Numfield with K = {self.numfield} (the full {shape} game)"
        rules = f"{self.maximiser} player maximises"
        if self.constant_sum:
            rules += f"; payoffs sum to {brief(self.constant_sum)}"
        return f"the {shape} matrix game {self.table.name} ({rules})"

    def difference(self, expected: "Matrix") -> str | None:
        if self.maximiser != expected.maximiser:
            return f"the {expected.maximiser} player was expected to maximise"
        if self.constant_sum != expected.constant_sum:
            return f"the payoffs were expected to sum to {brief(expected.constant_sum)}"
        return self.table.difference(expected.table) or label_difference(
            self.labels, expected.labels
        )

    def maximises(self, side: str) -> bool:
        return side == self.maximiser

    def move_name(self, side: str, index: int) -> str:
        return move_name(self.labels, side, index)

    def read_strategy(self, side: str, node: Any, where: str) -> tuple[Fraction, ...]:
        return read_distribution(node, where, self.table.size(side))

    def reply_payoffs(self, side: str, strategy: Any) -> tuple[list[int], int]:
        return self.table.against(side, strategy)

    def payoff(self, row: Any, column: Any) -> Fraction:
        payoffs, denominator = self.table.against("row", row)
        return Fraction(sum(map(mul, payoffs, column)), denominator)

    def openings(self, side: str, strategy: Sequence[Fraction]) -> Sequence[Fraction]:
        return strategy

    def pure_payoffs(self, side: str, strategy: Any) -> list[Sequence[int]]:
        lines = self.table.rows if side == "row" else zip(*self.table.rows, strict=True)
        return [line for line, chance in zip(lines, strategy, strict=True) if chance]


def read_matrix(node: Any) -> Matrix:
    read_object(node, "game", "kind payoffs payoffs_for", "row_labels column_labels constant_sum")
    table = read_table(node["payoffs"], "game.payoffs")
    maximiser = read_choice(node["payoffs_for"], "game.payoffs_for", *SIDES)
    total = read_rational(node.get("constant_sum", "0"), "game.constant_sum")
    return Matrix(table, read_labels(node, table), maximiser, constant_sum=total)


def read_numfield(node: Any) -> Matrix:
    k = read_integer(read_object(node, "game", "kind k")["k"], "game.k", 0)

    def profit(bid: int, other: int) -> int:
        """Receipt less bid. A pass is the bid 0."""
        if bid in (0, other):
            return 0
        if other == 0:
            return k
        return (2 if bid > other else 1) * (bid + other + k) // 3 - bid

    rows = [tuple(profit(i, j) - profit(j, i) for j in range(100)) for i in range(100)]
    names = ("pass", *map(str, range(1, 100)))
    table = Table(rows, 1, max(map(max, rows)), "")
    return Matrix(table, dict.fromkeys(SIDES, names), "row", k)


GAMES = {"matrix": read_matrix, "numfield": read_numfield}
CLAIMS: dict[tuple[str, str], Check] = {("matrix", "value"): check_value}
