"""How a kind of theorem is shown."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.numbers.algebraic import Real
from exact.check.numbers.enclosures import Enclosure
from exact.render.blocks import Block, Drawing


class Fields(TypedDict, total=False):
    """A result by JSON key. A family extends this with keys of its own."""

    value: Real | Enclosure
    payoffs: tuple[Real | Enclosure, ...]
    strategies: Sequence[object]  # by player
    row: object
    column: object
    row_labels: tuple[str, ...] | None
    column_labels: tuple[str, ...] | None
    states: Mapping[str, object]
    # Over a range of a symbol
    greatest: Mapping[str, object]
    least: Mapping[str, object]
    # A best reply
    player: str
    reply: object
    # A list of equilibria
    equilibria: Sequence[object] | None
    components: Sequence[object] | None
    row_vertices: Sequence[object]
    column_vertices: Sequence[object]
    complete: bool
    unique: bool
    count: int
    # Correlated equilibria, and iterated dominance
    distribution: Sequence[tuple[tuple[int, ...], Fraction]]
    vertices: Sequence[Sequence[tuple[tuple[int, ...], Fraction]]]
    remaining: tuple[tuple[int, ...], ...]
    removed: Sequence[tuple[int, int, int, Sequence[tuple[int, Fraction]]]]


class Section(NamedTuple):
    """Small tables under one heading of a report."""

    title: str
    tables: Sequence[Block]


class View(NamedTuple):
    """A theorem's JSON keys, its summary, a report's tables, and its values in Python."""

    fields: Callable[[Theorem], Fields]
    summary: Callable[[Theorem], list[Block]]  # for the terminal, `print` and notebooks
    # In a report, these stand in place of what follows the summary's facts, if there are any.
    sections: Callable[[Theorem], list[Section]] | None = None
    # A result's attributes, where they are not its `fields`.
    python: Callable[[Proved], Mapping[str, object]] | None = None
    # A report's picture of a game tree; None if it is too large.
    drawing: Callable[[Theorem], Drawing | None] = lambda theorem: None
