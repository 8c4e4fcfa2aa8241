"""Zero-sum games given by a table, or by Numfield's rules.

Lemma. Drop the last c bits of each of k whole weights. In units of 2^c, each weight loses less than
1, so a weighted sum of entries no larger than M moves by at most kM. A reply whose shortened sum is
more than 2kM behind another's is therefore not a best reply, and its long sum is not needed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from itertools import compress
from operator import mul

from ...core.game import SIDES, Labels, label_difference, read_labels, read_player
from ...core.numerals import (
    Rational,
    Vector,
    are_short_integers,
    as_integers,
    brief,
    read_rational,
    text,
)
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_distribution, read_integer, read_list, read_object
from ...core.work import MAX_CELLS, limit_work
from ...lemmas.zero_sum import MoveGame


@dataclass(frozen=True)
class Table:
    """Rational payoffs, held as integers over one denominator."""

    rows: list[tuple[int, ...]]
    denominator: int
    largest: int
    name: str

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def lines(self, player: int) -> list[tuple[int, ...]]:
        """A line of entries for each of the player's moves."""
        return list(zip(*self.rows, strict=True)) if player else self.rows

    def entry(self, row: int, column: int) -> Fraction:
        return Fraction(self.rows[row][column], self.denominator)

    def against(self, player: int, strategy: Sequence[Rational]) -> tuple[list[int], int]:
        """The expected entry for each opposing move, over a common denominator."""
        lines, weights, total = self._weighted(player, strategy)
        return [sum(map(mul, line, weights)) for line in lines], total * self.denominator

    def worst(self, player: int, strategy: Sequence[Rational], sign: int) -> tuple[Fraction, int]:
        """The least (1) or greatest (-1) expected entry, and the first opposing move to give it."""
        lines, weights, total = self._weighted(player, strategy)
        cut = max(0, total.bit_length() - 30)
        short = [weight >> cut for weight in weights]
        rough = [sign * sum(map(mul, line, short)) for line in lines]
        limit = min(rough) + (2 * len(weights) * self.largest if cut else 0)
        payoff, move = min(
            (sign * sum(map(mul, line, weights)), move)
            for move, line in enumerate(lines)
            if rough[move] <= limit
        )
        return Fraction(sign * payoff, total * self.denominator), move

    def _weighted(
        self, player: int, strategy: Sequence[Rational]
    ) -> tuple[list[tuple[int, ...]], list[int], int]:
        """Each opposing move's entries against the moves used, their weights, and the total."""
        weights, total = as_integers(strategy)
        used = [weight for weight in weights if weight]
        limit_work(len(used) * self.shape[1 - player], total, self.largest)
        if player:
            return [tuple(compress(row, weights)) for row in self.rows], used, total
        return list(zip(*compress(self.rows, weights), strict=True)), used, total

    def difference(self, expected: "Table") -> str | None:
        if self.shape != expected.shape:
            return "expected a {}x{} table".format(*expected.shape)
        if (self.rows, self.denominator) == (expected.rows, expected.denominator):
            return None
        differences = (
            f"row {i + 1}, column {j + 1} is {brief(self.entry(i, j))} "
            f"where {brief(expected.entry(i, j))} was expected"
            for i, row in enumerate(self.rows)
            for j, entry in enumerate(row)
            if entry * expected.denominator != expected.rows[i][j] * self.denominator
        )
        return next(differences, None)


def read_table(node: Json, where: str, divisor: int = 1) -> Table:
    """The table of the stated rationals, each divided by a positive `divisor`."""
    rows = read_list(node, where)
    if not rows or not read_list(rows[0], f"{where}[0]"):
        raise Rejected(f"{where} is empty")
    if len(rows) * len(rows[0]) > MAX_CELLS:
        raise Undecided(f"{where} has more than {MAX_CELLS:,} cells")
    for i, row in enumerate(rows):
        read_list(row, f"{where}[{i}]", len(rows[0]))
    if all(map(are_short_integers, rows)):
        integers, denominator = [tuple(map(int, row)) for row in rows], 1
    else:
        integers, denominator = _read_rationals(rows, where)
    largest = max(max(map(max, integers)), -min(map(min, integers)))
    spelled = ",".join(f"[{','.join(row)}]" for row in rows)
    over = "" if divisor == 1 else f"/{text(divisor)}"
    if len(spelled + over) <= 80:
        name = f"[{spelled}]{over}"
    else:
        name = f"with fingerprint {sha256((spelled + over).encode()).hexdigest()[:32]}"
    return Table(integers, denominator * divisor, largest, name)


def _read_rationals(rows: list[list[Json]], where: str) -> tuple[list[tuple[int, ...]], int]:
    # Tables repeat their entries, so each spelling is parsed once.
    numbers: dict[str, Fraction] = {}
    for i, row in enumerate(rows):
        for j, entry in enumerate(row):
            if type(entry) is not str or entry not in numbers:
                numbers[entry] = read_rational(entry, f"{where}[{i}][{j}]")
    numerators, denominator = as_integers(numbers.values())
    scaled = dict(zip(numbers, numerators, strict=True))
    return [tuple(map(scaled.__getitem__, row)) for row in rows], denominator


def move_name(labels: Labels, player: int, index: int) -> str:
    """Always by position: labels may repeat, or look like other positions."""
    names = labels[player]
    return f"{SIDES[player]} {index + 1}" + (f" (labelled {names[index]!r})" if names else "")


@dataclass(frozen=True)
class Matrix(MoveGame[Vector]):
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
        payoffs, denominator = self.table.against(0, row)
        weights, total = as_integers(column)
        return Fraction(sum(map(mul, payoffs, weights)), denominator * total)

    def openings(self, player: int, strategy: Vector) -> Vector:
        return strategy

    def pure_payoffs(self, player: int, strategy: Vector) -> list[Sequence[int]]:
        lines = self.table.lines(player)
        return [line for line, chance in zip(lines, strategy, strict=True) if chance]


def read_matrix(node: Json) -> Matrix:
    optional = "row_labels column_labels constant_sum denominator"
    read_object(node, "game", "kind payoffs payoffs_for", optional)
    divisor = read_rational(node.get("denominator", "1"), "game.denominator")
    if divisor < 1 or divisor.denominator != 1:
        raise Rejected("game.denominator must be a positive whole number")
    table = read_table(node["payoffs"], "game.payoffs", divisor.numerator)
    maximiser = read_player(node["payoffs_for"], "game.payoffs_for")
    total = read_rational(node.get("constant_sum", "0"), "game.constant_sum")
    return Matrix(table, read_labels(node, table.shape), maximiser, constant_sum=total)


def read_numfield(node: Json) -> Matrix:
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
    return Matrix(table, (names, names), 0, k)
