"""One table of rational payoffs.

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

from ...core.game import SIDES, Labels
from ...core.numerals import Rational, are_short_integers, as_integers, brief, read_rational, text
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_list
from ...core.work import MAX_CELLS, limit_work


@dataclass(frozen=True)
class Table:
    """Rational payoffs, held as integers over one denominator."""

    rows: list[tuple[int, ...]]
    denominator: int
    largest: int
    name: str

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return len(self.rows), len(self.rows[0])

    def lines(self, player: int) -> list[tuple[int, ...]]:
        """A line of entries for each of the player's moves."""
        return list(zip(*self.rows, strict=True)) if player else self.rows

    def entry(self, row: int, column: int) -> Fraction:
        """One payoff."""
        return Fraction(self.rows[row][column], self.denominator)

    def spread(self) -> Fraction:
        """The greatest entry less the least."""
        return Fraction(max(map(max, self.rows)) - min(map(min, self.rows)), self.denominator)

    def against(self, player: int, strategy: Sequence[Rational]) -> tuple[list[int], int]:
        """The expected entry for each opposing move, over a common denominator."""
        lines, weights, total = self._weighted(player, strategy)
        return [sum(map(mul, line, weights)) for line in lines], total * self.denominator

    def payoff(self, row: Sequence[Rational], column: Sequence[Rational]) -> Fraction:
        """The expected entry under two mixed strategies."""
        payoffs, denominator = self.against(0, row)
        weights, total = as_integers(column)
        return Fraction(sum(map(mul, payoffs, weights)), denominator * total)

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
        """The first way in which it differs from another table, if it does."""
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
    spelling = ",".join(f"[{','.join(row)}]" for row in rows)
    over = "" if divisor == 1 else f"/{text(divisor)}"
    if len(spelling + over) <= 80:
        name = f"[{spelling}]{over}"
    else:
        name = f"with fingerprint {sha256((spelling + over).encode()).hexdigest()[:32]}"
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
