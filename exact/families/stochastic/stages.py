"""One state at a time: its table, given what the later states are worth."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, islice
from operator import mul
from typing import Any, NamedTuple

from flint import fmpq, fmpz

from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers
from exact.check.core.shapes import Json
from exact.engine.dense.basis import integer_array
from exact.engine.dense.minimax import minimax
from exact.engine.dense.small import solve_small
from exact.families.stochastic.forms import Form, Graph
from exact.numbers.algebraic import to_fmpq

StateValues = Any  # an integer in fixed point, or one of FLINT's rationals
Mix = int | list[fmpq]  # one move's position, or a probability for each

_SMALL = 400  # cells


class Choice(NamedTuple):
    """A state's value, and an optimal mix for each player."""

    value: StateValues  # times the stage's denominator
    row: Mix
    column: Mix


class Stage:
    """A form in integers over one denominator, with the discount in its chances."""

    def __init__(self, form: Form, discount: Rational) -> None:
        self.shape = tuple(map(len, form.moves))
        self.height, self.width = self.shape[0], self.shape[-1]
        self.movers = [player for player, size in enumerate(self.shape) if size > 1]
        integers, scale = as_integers([x for cell in form.cells for x in chain(*cell)])
        self.denominator = scale * discount.denominator
        numbers, start = iter(integers), 0
        self.cells: list[tuple[list[int], list[int], slice]] = []
        for payoffs, chances in form.cells:
            paid = [x * discount.denominator for x in islice(numbers, len(payoffs))]
            weights = [x * discount.numerator for x in islice(numbers, len(chances))]
            self.cells.append((paid, weights, slice(start, start := start + len(weights))))

    @cached_property
    def places(self) -> list[int]:
        """For each of a state's targets, its cell."""
        return [k for k, (_, weights, _) in enumerate(self.cells) for _ in weights]

    @cached_property
    def chances(self) -> list[float]:
        """For each of a state's targets."""
        return [w / self.denominator for _, weights, _ in self.cells for w in weights]

    @cached_property
    def may_end(self) -> list[bool]:
        """By cell."""
        return [sum(weights) < self.denominator for _, weights, _ in self.cells]

    def table(self, scale: int, later: Sequence[StateValues], payee: int = 0) -> list[StateValues]:
        """What each cell yields, times the denominator."""
        return [
            sum(map(mul, chances, later[at]), paid[payee] * scale)
            for paid, chances, at in self.cells
        ]

    def played(self, mixes: Sequence[Mix]) -> list[tuple[int, StateValues]]:
        """The cells that have a positive probability, with it."""
        cells: list[tuple[int, StateValues]] = [(0, 1)]
        for size, mix in zip(self.shape, mixes, strict=True):
            if isinstance(mix, int):
                cells = [(cell * size + mix, p) for cell, p in cells]
            else:
                cells = [(c * size + k, q * p) for c, p in cells for k, q in enumerate(mix) if q]
        return cells

    def options(
        self, mixes: Sequence[Mix], free: int | None
    ) -> list[list[tuple[int, StateValues]]]:
        """What is played, for each move of the free player."""
        if free is None:
            return [self.played(mixes)]
        moves = range(self.shape[free])
        return [self.played([*mixes[:free], move, *mixes[free + 1 :]]) for move in moves]

    def moves(self, cell: int) -> tuple[int, ...]:
        """Each player's move in a cell."""
        moves = []
        for size in reversed(self.shape):
            cell, move = divmod(cell, size)
            moves.append(move)
        return tuple(reversed(moves))

    def choose(self, table: list[StateValues], row: Mix | None = None) -> Choice:
        """Optimal moves in a zero-sum table; or, with `row`, the best reply to that."""
        n = self.width
        if row is not None:
            mixed = (
                (sum(map(mul, row, table[j::n])) for j in range(n)) if isinstance(row, list) else ()
            )
            line = table[row * n : row * n + n] if isinstance(row, int) else list(mixed)
            least = min(line)
            return Choice(least, row, line.index(least))
        if n == 1:
            most = max(table)
            return Choice(most, table.index(most), 0)
        if self.height == 1:
            least = min(table)
            return Choice(least, 0, table.index(least))
        rows = [table[i : i + n] for i in range(0, len(table), n)]
        lower_bounds, ceilings = list(map(min, rows)), list(map(max, zip(*rows, strict=True)))
        if (level := max(lower_bounds)) == min(ceilings):
            return Choice(level, lower_bounds.index(level), ceilings.index(level))
        return _mix(rows)

    def weights(self, choice: Choice) -> list[StateValues]:
        """Each cell's probability."""
        cells = [0] * len(self.cells)
        for cell, chance in self.played(choice[1:]):
            cells[cell] = chance
        return cells


def spread(mix: Mix, size: int) -> list[StateValues]:
    """A probability for each move, even if the mix is one move."""
    return [int(move == mix) for move in range(size)] if isinstance(mix, int) else mix


def to_mix(chances: Sequence[StateValues]) -> Mix:
    """From rationals of any kind, which are scaled to sum to 1."""
    used = [move for move, chance in enumerate(chances) if chance]
    if len(used) == 1:
        return used[0]
    weights = list(map(to_fmpq, chances))
    total = sum(weights)
    return [weight / total for weight in weights]


def mix_document(mix: Mix) -> Json:
    """As a certificate spells it."""
    return mix if isinstance(mix, int) else list(map(str, mix))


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
    row, column = (list(map(to_fmpq, mix)) for mix in pair)
    return Choice(to_fmpq(best) / scale, row, column)
