"""What all games share."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from exact.check.core.game import PLAYERS, SIDES

__all__ = ["PLAYERS", "SIDES", "Document", "Game", "Raw"]

Document = dict[str, Any]  # a JSON object
Raw = Any  # a user's object, or a value in a user's file, before it is read


class Game(ABC):
    """`family` is the game's key in both registries: `exact.families` and the checker's."""

    family: ClassVar[str]
    # The files that it came from, which nothing made from it may replace. None until it is loaded.
    _inputs: frozenset[str | int] | None = None

    @property
    def player_count(self) -> int:
        """How many strategies make up a profile."""
        return 2

    def _set(self, **fields: object) -> None:
        """Fill in a frozen game, from a constructor that reads its arguments first."""
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    @abstractmethod
    def document(self) -> Document:
        """The `game` field of a certificate."""
