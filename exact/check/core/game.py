"""What every kind of game gives the checker."""

import json
from abc import ABC, abstractmethod
from hashlib import sha256
from typing import ClassVar, Self, TypeVar

from .facts import Facts
from .shapes import Json, read_choice, read_list, read_object, read_text

# Players are positions from 0. These are their names in a game of two.
SIDES = ("row", "column")
PLAYERS = (0, 1)

Labels = tuple[tuple[str, ...] | None, ...]  # by player
Conclusion = tuple[str, Facts]  # a sentence, and the checked facts behind it


class Game(ABC):
    """A game as the checker has read it."""

    family: ClassVar[str]

    @abstractmethod
    def describe(self) -> str:
        """A noun phrase that tells a reader which game this is."""

    def difference(self, expected: Self) -> str | None:
        """How this game differs from another of its family, if it does."""
        return None if self == expected else f"expected {expected.describe()}"


G = TypeVar("G", bound=Game)


def fingerprint(parts: Json) -> str:
    """A short name for JSON: half of its SHA-256."""
    return sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()[:32]


def read_player(node: Json, where: str) -> int:
    """The position of "row" or "column"."""
    return SIDES.index(read_choice(node, where, *SIDES))


def read_side(claim: Json, keys: str, optional: str = "") -> int:
    """The player that a claim with these other keys is about."""
    return read_player(read_object(claim, "claim", f"side {keys}", optional)["side"], "claim.side")


def read_labels(node: Json, sizes: tuple[int, ...]) -> Labels:
    """The optional game.row_labels and game.column_labels."""

    def read(key: str, size: int) -> tuple[str, ...] | None:
        names = read_list(node[key], f"game.{key}", size) if key in node else ()
        return tuple(read_text(name, f"each of game.{key}") for name in names) or None

    return tuple(read(f"{side}_labels", size) for side, size in zip(SIDES, sizes, strict=True))


def label_difference(labels: Labels, expected: Labels) -> str | None:
    """Labels are compared where both games have them."""
    for side, names, wanted in zip(SIDES, labels, expected, strict=True):
        for name, other in zip(names or (), wanted or (), strict=False):
            if name != other:
                return f"a {side} is labelled {name!r} where {other!r} was expected"
    return None
