"""Every equilibrium of a table."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exact.api import load
from exact.base.errors import Undecided
from exact.check.games.table.bimatrix import Equilibrium, Strategy
from exact.check.games.table.equilibria import Component
from exact.families.table.game import MatrixGame
from exact.families.table.general_sum.game import BimatrixGame
from exact.render import view
from exact.results import Result


class Equilibria(Result):
    """All the extreme equilibria, proved complete. `len` counts them, and iterating gives each."""

    def __len__(self) -> int:
        return int(self._fields["count"])

    def __iter__(self) -> Iterator[Equilibrium]:
        yield from view(self.theorem).extreme_equilibria(self.theorem)

    @property
    def unique(self) -> bool:
        return len(self) == 1

    @property
    def components(self) -> tuple[Component, ...]:
        """The connected components, with their maximal convex sets, as positions from 0."""
        if components := self._fields["components"]:
            return tuple(components)
        everything = tuple(range(len(self)))
        return (Component(everything, (everything,)),)

    @property
    def value(self) -> Fraction | None:
        """The value of a zero-sum game, and else None."""
        return self._fields.get("value")

    @property
    def row_vertices(self) -> tuple[Strategy, ...]:
        """The row player's strategies in extreme equilibria: in a zero-sum game, its vertices."""
        return self._vertices("row")

    @property
    def column_vertices(self) -> tuple[Strategy, ...]:
        return self._vertices("column")

    def _vertices(self, side: str) -> tuple[Strategy, ...]:
        listed = self._fields.get(f"{side}_vertices")
        return listed or tuple(dict.fromkeys(getattr(entry, side) for entry in self))


class Incomplete(Undecided):
    """A limit stopped the listing. `partial` proves the equilibria that a short search found."""

    partial: Result


def equilibria(game: Any, *, payoffs_for: str | None = None) -> Equilibria:
    """Every extreme equilibrium of a table that `load` takes. The list has passed the checker."""
    loaded = load(game, payoffs_for=payoffs_for)
    try:
        if isinstance(loaded, MatrixGame):
            return _optimal_sets(loaded)
        if isinstance(loaded, BimatrixGame):
            return _extreme_equilibria(loaded)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("the list of equilibria is incomplete, so none is shown") from None
    raise Undecided(
        f"all equilibria are listed only for payoff tables, and this is a {loaded.family} game; "
        "solving it gives one optimal strategy for each player"
    )


def _optimal_sets(game: MatrixGame) -> Equilibria:
    from exact.families.table import optimal_sets

    try:
        return Equilibria(game, optimal_sets.solve(game))
    except Undecided as error:
        raise Undecided(f"the list of optima is incomplete, so none is shown: {error}") from None


def _extreme_equilibria(game: BimatrixGame) -> Equilibria:
    from exact.families.table.general_sum import enumeration as equilibria
    from exact.families.table.general_sum import solve as bimatrix

    try:
        return Equilibria(game, equilibria.solve(game))
    except Undecided as error:
        stop = Incomplete(f"the list of equilibria is incomplete: {error}")
    stop.partial = Result(game, bimatrix.sample(game))
    raise stop
