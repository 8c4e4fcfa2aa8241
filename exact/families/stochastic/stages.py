"""One state at a time: its table, given what the later states are worth."""

from collections.abc import Sequence
from itertools import chain, islice
from operator import mul
from typing import Any, NamedTuple

from flint import fmpq, fmpz

from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import integer_array
from exact.engine.dense.minimax import minimax
from exact.engine.dense.small import solve_small
from exact.families.stochastic.forms import Form, Graph

StateValues = Any  # an integer in fixed point, or one of FLINT's rationals
Mix = int | list[fmpq]  # one move's position, or a probability for each

_SMALL = 400  # cells


class Choice(NamedTuple):
    value: StateValues  # times the stage's denominator
    row: Mix
    column: Mix


class Stage:
    """A form in integers over one denominator, with the discount in its chances."""

    def __init__(self, form: Form, discount: Rational) -> None:
        self.height, self.width = map(len, form.moves)
        lines = [[cell.payoff, *cell.chances] for cell in form.cells]
        integers, scale = as_integers(list(chain.from_iterable(lines)))
        self.denominator = scale * discount.denominator
        numbers, start = iter(integers), 0
        self.cells: list[tuple[int, list[int], slice]] = []
        for line in lines:
            paid = next(numbers) * discount.denominator
            weights = [weight * discount.numerator for weight in islice(numbers, len(line) - 1)]
            self.cells.append((paid, weights, slice(start, start := start + len(weights))))
        # For each of a state's targets: its cell, and its chance.
        self.places = [k for k, (_, weights, _) in enumerate(self.cells) for _ in weights]
        self.chances = [w / self.denominator for _, weights, _ in self.cells for w in weights]

    def table(self, scale: int, later: Sequence[StateValues]) -> list[StateValues]:
        """Row by row, times the denominator."""
        return [sum(map(mul, chances, later[at]), paid * scale) for paid, chances, at in self.cells]

    def choose(self, table: list[StateValues], row: Mix | None = None) -> Choice:
        """Optimal moves; or, with `row`, the best reply to that."""
        n = self.width
        if row is not None:
            mixed = (
                (sum(map(mul, row, table[j::n])) for j in range(n)) if isinstance(row, list) else ()
            )
            line = table[row * n : row * n + n] if isinstance(row, int) else list(mixed)
            return Choice(least := min(line), row, line.index(least))
        if n == 1:
            return Choice(most := max(table), table.index(most), 0)
        if self.height == 1:
            return Choice(least := min(table), 0, table.index(least))
        rows = [table[i : i + n] for i in range(0, len(table), n)]
        lower_bounds, ceilings = list(map(min, rows)), list(map(max, zip(*rows, strict=True)))
        if (level := max(lower_bounds)) == min(ceilings):
            return Choice(level, lower_bounds.index(level), ceilings.index(level))
        return _mix(rows)

    def weights(self, choice: Choice) -> list[StateValues]:
        """Each cell's probability."""
        _, row, column = choice
        if isinstance(row, int) and isinstance(column, int):
            cells = [0] * len(self.cells)
            cells[row * self.width + column] = 1
            return cells
        return [p * q for p in spread(row, self.height) for q in spread(column, self.width)]


def spread(mix: Mix, size: int) -> list[StateValues]:
    return [int(move == mix) for move in range(size)] if isinstance(mix, int) else mix


def stages_of(graph: Graph, discount: Rational) -> list[Stage]:
    """By state."""
    return list(map([Stage(form, discount) for form in graph.forms].__getitem__, graph.states))


def _mix(rows: list[list[StateValues]]) -> Choice:
    scale = fmpz(1)
    if any(type(entry) is not int for row in rows for entry in row):
        for entry in chain.from_iterable(rows):
            scale = scale.lcm(entry.denominator)
        rows = [[(entry * scale).numerator for entry in row] for row in rows]
    if len(rows) * len(rows[0]) <= _SMALL:
        value, *mixes, total = solve_small(rows)
        row, column = ([fmpq(weight, total) for weight in mix] for mix in mixes)
        return Choice(fmpq(value, total * scale), row, column)
    best, *pair = minimax(integer_array([list(map(int, row)) for row in rows]))
    row, column = ([fmpq(*p.as_integer_ratio()) for p in mix] for mix in pair)
    return Choice(fmpq(*best.as_integer_ratio()) / scale, row, column)
