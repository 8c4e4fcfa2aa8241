"""What the API returns. A result is made only from what `Prover.prove` gave."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, TypeAlias, cast, overload

from exact.base.errors import Undecided
from exact.base.files import PathLike, files_read, json_text, write_text
from exact.base.game import Document, Game, Raw
from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.core.numerals import Vector
from exact.check.lemmas.lists import Component, Equilibrium
from exact.check.numbers.enclosures import Enclosure
from exact.families import summaries, view
from exact.families.sampling import Samplers
from exact.render.algebraic import to_python
from exact.render.blocks import Block
from exact.render.display import Displayed
from exact.render.json_output import to_json
from exact.render.views import Fields

if TYPE_CHECKING:
    from sympy import Expr

    from exact.families.continuous.game import Atom
    from exact.families.search.game import WeightedTree

__all__ = [
    "BestReply",
    "Component",
    "Dominance",
    "Enclosure",
    "Equilibria",
    "Equilibrium",
    "Incomplete",
    "Payoff",
    "Result",
    "Solution",
]

Number: TypeAlias = "Fraction | Expr | Enclosure"
Strategy: TypeAlias = (
    "Vector | tuple[WeightedTree, ...] | tuple[Atom, ...] | dict[str, dict[str, Fraction]]"
)
Distribution: TypeAlias = Sequence[tuple[tuple[int, ...], Fraction]]
PureStrategy: TypeAlias = "str | tuple[int, ...] | Vector | dict[str, str] | Number"


class Result(Displayed):
    """A checked certificate, with what it proves."""

    def __init__(self, proved: Proved, *, full: bool = False, note: str | None = None) -> None:
        """`note` is what `--simplest` has to say, or None where that was not asked for."""
        self._proved, self._full, self._note = proved, full, note
        self._inputs = files_read()

    @property
    def game(self) -> Game:
        """The game that was asked about."""
        return self._proved.game

    @property
    def theorem(self) -> Theorem:
        """What the checker found the certificate to prove."""
        return self._proved.theorem

    @cached_property
    def _fields(self) -> Fields:
        """Callers hold these and may change them, so nothing that we report is read from here."""
        if python := (shown := view(self.theorem)).python:
            return cast(Fields, python(self._proved))
        return cast(Fields, to_python(shown.fields(self.theorem)))

    @property
    def cases(self) -> Sequence[Mapping[str, object]] | None:
        """Under assumptions: each case's `when`, `strategies` and `payoffs`."""
        return cast(Sequence[Mapping[str, object]] | None, self._fields.get("cases"))

    def save(self, path: PathLike) -> None:
        """Write the certificate, atomically."""
        write_text(path, json_text(self._proved.certificate), self._inputs)

    def to_json(self) -> Document:
        """What `--json` prints."""
        fields = view(self.theorem).fields(self.theorem)
        return {**to_json(fields), "theorem": self.theorem.statement}

    def _blocks(self) -> list[Block]:
        return summaries.result_blocks(self._proved, self._note)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._proved.certificate == other._proved.certificate

    def __hash__(self) -> int:
        return hash(self.theorem.statement)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.theorem}>"


class Payoff(Result):
    """A checked payoff."""

    @property
    def value(self) -> "Number | None":
        """The maximiser's payoff, in a zero-sum game."""
        return self._fields.get("value")

    @property
    def payoffs(self) -> "tuple[Number, ...] | None":
        """For a table or a tree, each player's payoff."""
        return self._fields.get("payoffs")


class BestReply(Payoff):
    """A checked best reply. A formula has no `value`."""

    @property
    def reply(self) -> "PureStrategy | None":
        """None if no reply is best."""
        return cast("PureStrategy | None", self._fields["reply"])


class Solution(Payoff):
    """An equilibrium. docs/reference/api.md gives the form of its strategies."""

    @property
    def exists(self) -> bool:
        """False where the result proves that no equilibrium is pure, or evolutionarily stable."""
        return self._fields.get("count") != 0

    @property
    def strategies(self) -> tuple[Strategy, ...]:
        """By player."""
        if self.distribution is not None:
            raise AttributeError("a correlated equilibrium has a `distribution`, not strategies")
        given = self._fields.get("strategies") or (self.row, self.column)
        return cast(tuple[Strategy, ...], given)

    @property
    def distribution(self) -> Distribution | None:
        """Of a correlated equilibrium: each `profile` that is drawn, with its `probability`."""
        return self._fields.get("distribution")

    @property
    def row(self) -> Strategy:
        """The first player's strategy, in a game of two."""
        return self._side(self._fields.get("row"))

    @property
    def column(self) -> Strategy:
        """The second player's strategy, in a game of two."""
        return self._side(self._fields.get("column"))

    def _side(self, strategy: object) -> Strategy:
        if not self.exists:
            raise AttributeError("the game has no such equilibrium, as this result proves")
        if strategy is None:
            known = ("distribution", "strategies", "cases")
            instead = next((key for key in known if self._fields.get(key)), "exact.equilibria")
            raise AttributeError(f"this solution has no row and column; use `{instead}`")
        return cast(Strategy, strategy)

    @overload
    def sample(self, player: str | int, *, seed: Raw = None) -> PureStrategy: ...
    @overload
    def sample(self, *, seed: Raw = None) -> tuple[PureStrategy, ...]: ...

    def sample(self, player: str | int | None = None, *, seed: Raw = None) -> object:
        """A pure strategy of one player, or one for each, drawn with exactly its probability.

        `seed` is a whole number; or, for a series of draws, a `random.Random` or NumPy generator.
        """
        return self._samplers.draw(player, seed)

    @cached_property
    def _samplers(self) -> Samplers:
        return Samplers(self.theorem, self.game.player_count)

    @property
    def states(self) -> Mapping[str, Mapping[str, object]] | None:
        """In a stochastic game: each state's `value`, and its `row` and `column` strategies."""
        return cast(Mapping[str, Mapping[str, object]] | None, self._fields.get("states"))

    @property
    def pieces(self) -> Sequence[Mapping[str, object]] | None:
        """Over a range of a symbol: each piece's `range` and `value`, from left to right."""
        return cast(Sequence[Mapping[str, object]] | None, self._fields.get("pieces"))

    @property
    def greatest(self) -> Mapping[str, object] | None:
        """Over a range of a symbol: the greatest `value`, and the intervals `at` which it is."""
        return self._fields.get("greatest")

    @property
    def least(self) -> Mapping[str, object] | None:
        """As `greatest`, for the least value."""
        return self._fields.get("least")


class Equilibria(Payoff):
    """All the extreme equilibria, proved complete. `len` counts them, and iterating gives each."""

    def __len__(self) -> int:
        return self._fields["count"]

    @property
    def vertices(self) -> Sequence[Distribution] | None:
        """Of the correlated equilibria."""
        return self._fields.get("vertices")

    def __iter__(self) -> Iterator[Equilibrium]:
        if self.vertices is not None:
            raise TypeError("correlated equilibria are not pairs of strategies; use `vertices`")
        if (listed := self._fields["equilibria"]) is not None:
            return iter(cast(tuple[Equilibrium, ...], listed))
        pairs = product(self.row_vertices, self.column_vertices)  # too many to hold
        return (Equilibrium(*pair, cast(Vector, self.payoffs)) for pair in pairs)

    @property
    def unique(self) -> bool:
        """Is there exactly one equilibrium?"""
        return len(self) == 1

    @property
    def components(self) -> tuple[Component, ...]:
        """The connected components, with their maximal convex sets, as positions from 0."""
        components = self._fields.get("components")
        if components or not len(self):
            return cast(tuple[Component, ...], components)
        everything = tuple(range(len(self)))
        return (Component(everything, (everything,)),)

    @property
    def row_vertices(self) -> tuple[Vector, ...]:
        """The row player's strategies in extreme equilibria: in a zero-sum game, its vertices."""
        return self._vertices(self._fields.get("row_vertices"), 0)

    @property
    def column_vertices(self) -> tuple[Vector, ...]:
        """As `row_vertices`, for the column player."""
        return self._vertices(self._fields.get("column_vertices"), 1)

    def _vertices(self, listed: object, player: int) -> tuple[Vector, ...]:
        if not listed and not all(isinstance(entry, Equilibrium) for entry in self):
            raise AttributeError("only two-player tables have these; use each one's `strategies`")
        return cast(tuple[Vector, ...], listed or tuple(dict.fromkeys(e[player] for e in self)))


class Dominance(Result):
    """The outcome of iterated elimination. Strategies are positions from 0."""

    @property
    def remaining(self) -> tuple[tuple[int, ...], ...]:
        """By player."""
        return self._fields["remaining"]

    @property
    def removed(self) -> Sequence[tuple[int, int, int, Sequence[tuple[int, Fraction]]]]:
        """In order, each with its `round`, `player` and `strategy`, and `by`, a better mix."""
        return self._fields["removed"]


class Incomplete(Undecided):
    """A limit stopped the listing. `partial` proves the equilibria that a short search found."""

    partial: Result
