"""States as they are stored. Most differ only in where they lead, so they share a form."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from exact.base.errors import Undecided
from exact.base.rationals import Rational
from exact.check.games.stochastic.game import MAX_PLAYERS

MAX_STATES = 1_200_000
MAX_TRANSITIONS = 24_000_000  # with the cells

NO_CHOICE = ("1",)  # the moves of a player who has only one
Formula = Callable[[Any], Any]  # reads an entry as a quotient, in a graph with symbols


class Cell(NamedTuple):
    """What one profile of moves pays, and its chances of going on."""

    payoffs: tuple[Rational, ...]  # by player
    chances: tuple[Rational, ...]  # of the cell's targets; what is left over ends the game


class Form(NamedTuple):
    """Each player's moves in a state, and a cell for each profile of them."""

    moves: tuple[tuple[str, ...], ...]  # by player
    cells: tuple[Cell, ...]  # the last player's move varies fastest


@dataclass
class Graph:
    """The first state is the start. A state's targets are those of its cells, one after another."""

    forms: list[Form] = field(default_factory=list)
    states: list[int] = field(default_factory=list)  # each one's form
    targets: list[list[int]] = field(default_factory=list)
    size: int = 0
    # If it is known, a number for each state that no move raises. That spares the search for one.
    depths: Sequence[int] | None = None

    def add(self, form: int, targets: list[int]) -> None:
        """One more state, with its form and where its cells lead."""
        self.size += len(targets) + len(self.forms[form].cells)
        if self.size > MAX_TRANSITIONS:
            raise Undecided(
                f"a stochastic game is limited to {MAX_TRANSITIONS:,} cells and transitions"
            )
        self.states.append(form)
        self.targets.append(targets)


@contextmanager
def without_collecting() -> Iterator[None]:
    """A large graph is millions of small lists, and no garbage: searching them only takes time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def require_states(count: int, advice: str = "") -> None:
    """Refuse too many states."""
    if count > MAX_STATES:
        raise Undecided(f"a stochastic game is limited to {MAX_STATES:,} states{advice}")


def require_players(count: int) -> None:
    """Refuse too many players."""
    if count > MAX_PLAYERS:
        raise Undecided(f"a stochastic game is limited to {MAX_PLAYERS} players")


def numbered(count: int) -> tuple[str, ...]:
    """Names for moves that have none."""
    return tuple(map(str, range(1, count + 1)))


def by_cell(form: Form, targets: Sequence[int]) -> list[Sequence[int]]:
    """A state's targets, divided among the cells of its form."""
    parts, start = [], 0
    for cell in form.cells:
        parts.append(targets[start : (start := start + len(cell.chances))])
    return parts
