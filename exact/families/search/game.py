"""The adversarial search game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from exact.base.errors import InputError, Undecided
from exact.base.game import Document, Game
from exact.check.games.search import MAX_NUMBERS


@dataclass(frozen=True)
class SearchGame(Game):
    """The hider, who is the row player, picks one of 1 to `n`; the guesser pays 1 a guess."""

    family = "search"
    n: int

    def __post_init__(self) -> None:
        if self.n < 1:
            raise InputError("the search game needs at least one number")
        if self.n > MAX_NUMBERS:
            raise Undecided(f"the search game is limited to {MAX_NUMBERS:,} numbers")

    def document(self) -> Document:
        return {"kind": "search", "n": self.n}


class WeightedTree(NamedTuple):
    """A search tree in preorder: a guess, the tree for "lower", then the tree for "higher"."""

    probability: Fraction
    guesses: tuple[int, ...]
