"""What all games share."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from exact.check.core.game import PLAYERS, SIDES
from exact.check.core.numerals import Rational

__all__ = ["PLAYERS", "SIDES", "Document", "Game", "Raw", "sum_words"]

Document = dict[str, Any]  # a JSON object
Raw = Any  # a user's object, or a value in a user's file, before it is read


class Game(ABC):
    """`family` is the game's key in both registries: `exact.families` and the checker's."""

    family: ClassVar[str]
    # If so, it gives its symbols their meanings itself, in `with_assumptions`.
    reads_assumptions: ClassVar[bool] = False
    # The files that it came from, which nothing made from it may replace. None until it is loaded.
    _inputs: frozenset[str | int] | None = None

    @property
    def player_count(self) -> int:
        """How many strategies make up a profile."""
        return 2

    def _read_as(self) -> str:
        """What its payoffs add up to, in words, where a file may be misread in that respect."""
        return ""

    def _idle_symbols(self) -> list[str]:
        """The free symbols on which nothing in it depends."""
        return []

    def _in_form_of(self, certificate_game: Raw) -> "Game":
        """This game as a certificate about it may spell it, where there is more than one way."""
        return self

    def _set(self, **fields: object) -> None:
        """Fill in a frozen game, from a constructor that reads its arguments first."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def with_assumptions(self, assume: Raw, parameter: str | None) -> "Game":
        """The game under `--assume` and `--parameter`, if it `reads_assumptions`."""
        raise NotImplementedError

    @abstractmethod
    def document(self) -> Document:
        """The `game` field of a certificate."""


def sum_words(total: Rational | None) -> str:
    """The kind of game whose payoffs have this constant sum, or none."""
    if total is None:
        return "general-sum"
    return "constant-sum" if total else "zero-sum"
