"""The three ways a check ends."""

from dataclasses import InitVar, dataclass, field
from typing import TYPE_CHECKING, TypeVar

from .facts import Facts, Valued

if TYPE_CHECKING:
    from ..numbers.algebraic import Real
    from .game import Game

SEAL = object()
T = TypeVar("T")


class Rejected(Exception):
    """The certificate is malformed, or does not prove its claim."""


class Undecided(Exception):
    """A stated limit was reached, or the game is of a kind that is not supported."""


@dataclass(frozen=True)
class Theorem:
    """What a certificate proved. `statement` says it in words; `value` is the game's, if proved."""

    statement: str
    kind: str = field(repr=False)
    game: "Game" = field(repr=False)
    facts: Facts = field(repr=False)
    seal: InitVar[object]
    work: int = field(default=0, repr=False, compare=False)  # in word operations

    def __post_init__(self, seal: object) -> None:
        if seal is not SEAL:
            raise TypeError("only the checker makes a Theorem")

    @property
    def value(self) -> "Real | None":
        """The game's value, if this proves it."""
        return self.facts.value if isinstance(self.facts, Valued) else None

    def game_as(self, kind: type[T]) -> T:
        """The game, which must be of this class."""
        return self._narrowed(self.game, kind)

    def facts_as(self, kind: type[T]) -> T:
        """The facts, which must be of this class."""
        return self._narrowed(self.facts, kind)

    def _narrowed(self, part: object, kind: type[T]) -> T:
        if not isinstance(part, kind):
            raise Rejected(f"another kind of theorem was expected than this one: {self}")
        return part

    def __str__(self) -> str:
        return self.statement
