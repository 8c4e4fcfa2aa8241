"""A payoff table as it was read: a small one whole, a large one's corner."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice, product
from math import prod
from typing import Any

from exact.base.detail import is_full, most
from exact.base.game import SIDES, Game
from exact.base.rationals import Rational, decimal_text, text
from exact.check import Theorem
from exact.check.core.game import Labels
from exact.check.games.normal_form.bimatrix import Bimatrix
from exact.check.games.normal_form.matrix import Matrix
from exact.check.lemmas.profiles import Gains
from exact.render.blocks import Block, Grid, Math
from exact.render.display import Displayed

_WHOLE, _CORNER = 12, 5  # rows, and columns
_SLICES = 4
_LONGEST = 24  # characters of an entry
_BOTH = "Payoffs to the row player, then the column player"

Cell = Callable[[int, int], Sequence[Any]]  # rationals, or formulas as `Math`


def payoff_grid(title: str, labels: Labels, shape: Sequence[int], cell: Cell) -> Grid:
    """`cell(row, column)` gives one payoff, or one for each player. Only those shown are read."""
    sizes = [size if size <= most(_WHOLE) else _CORNER for size in shape]
    rows, columns = (strategy_names(labels, k, shape[k])[: sizes[k]] for k in (0, 1))
    cells = [[cell(i, j) for j in range(sizes[1])] for i in range(sizes[0])]
    entries = {number for line in cells for paid in line for number in paid}
    spell = _spelling({number for number in entries if not isinstance(number, Math)})
    lines = [["", *columns]]
    for name, line in zip(rows, cells, strict=True):
        lines.append([name, *(_cell_text(paid, spell) for paid in line)])
    if sizes[1] < shape[1]:
        lines = [[*line, "..."] for line in lines]
    if sizes[0] < shape[0]:
        lines.append(["..."] * len(lines[0]))
    if is_cut := sizes != list(shape):
        title += " (the first {}×{} of {}×{})".format(*sizes, *shape)
    return Grid(title, lines[0], lines[1:], is_cut=is_cut)


def _cell_text(paid: Sequence[Any], spell: Callable[[Rational], str]) -> str:
    return Math.joined(paid, ", ") if isinstance(paid[0], Math) else ", ".join(map(spell, paid))


def payoff_slices(
    labels: Labels,
    shape: Sequence[int],
    paid: Callable[[int], Sequence[Any]],
    title: str = "Payoffs",
) -> list[Block]:
    """The first two players' table, for the first few choices of the others.

    `paid` takes a profile's position, in which the last player's strategy varies fastest.
    """
    if len(shape) == 1:
        labels, shape = (labels[0], ("payoff",)), (shape[0], 1)
    others = [strategy_names(labels, k, shape[k]) for k in range(2, len(shape))]
    depth = prod(shape[2:])
    shown = depth if depth <= most(_SLICES) else 1
    blocks: list[Block] = []
    for offset, choices in enumerate(islice(product(*others), shown)):
        when = ", ".join(f"player {k} plays {name}" for k, name in enumerate(choices, 3))

        def cell(i: int, j: int, offset: int = offset) -> Sequence[Rational]:
            return paid((i * shape[1] + j) * depth + offset)

        blocks.append(
            payoff_grid(f"{title} when {when}" if when else title, labels, shape[:2], cell)
        )
    rest = f"{depth - shown:,} more such tables are not shown here (see --full)."
    return blocks + ([rest] if depth > shown else [])


def _spelling(numbers: set[Rational]) -> Callable[[Rational], str]:
    """Decimals if they show every entry exactly, since that is how such a table was typed."""
    decimals = {number: decimal_text(number, 20) for number in numbers}
    are_exact = all(Fraction(Decimal(shown)) == number for number, shown in decimals.items())

    def spell(number: Rational) -> str:
        shown = decimals[number] if are_exact and number.denominator > 1 else text(number)
        return shown if len(shown) <= _LONGEST or is_full() else f"≈{decimal_text(number, 6)}"

    return spell


def as_read(theorem: Theorem) -> list[Block]:
    """The table that the theorem is about."""
    game = theorem.game
    if isinstance(game, Matrix):
        title, tables = f"Payoffs to the {SIDES[game.maximiser]} player", [game.table]
    else:
        game = theorem.game_as(Bimatrix)
        title, tables = _BOTH, list(game.tables)
    shape = tables[0].shape
    return [payoff_grid(title, game.labels, shape, lambda i, j: [t.entry(i, j) for t in tables])]


class DisplayedTable(Game, Displayed):
    """A two-player game that prints as its table."""

    @abstractmethod
    def _cell(self, row: int, column: int) -> Sequence[Rational]:
        """The one payoff of a zero-sum table, or both players'."""

    def _blocks(self: Any) -> list[Block]:
        side = getattr(self, "payoffs_for", None)
        title = f"Payoffs to the {side} player" if side else _BOTH
        return [payoff_grid(title, self.labels, self.shape, self._cell)]


def strategy_names(labels: Labels, player: int, size: int) -> list[str]:
    """Labels, with the position added where one is empty or repeated."""
    if not (names := labels[player]):
        return [str(number) for number in range(1, size + 1)]
    if all(names) and len(set(names)) == size:
        return list(names)
    return [f"{name} (#{number})".lstrip() for number, name in enumerate(names, 1)]


def show_move(theorem: Theorem, player: int) -> tuple[object, str]:
    """A player's pure strategy in a general-sum table: for JSON, and in words."""
    game: Any = theorem.game
    strategy = theorem.facts_as(Gains).strategies[player]
    name = strategy_names(game.labels, player, len(strategy))[strategy.index(max(strategy))]
    return name, name
