"""What a check establishes, as typed values. Each kind of claim has a class of facts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from ..numbers.algebraic import Real

S = TypeVar("S")  # a strategy


class Facts:
    """Everything in one has been checked."""


class Valued(Facts):
    """Facts that include the game's value."""

    value: "Real"


@dataclass(frozen=True)
class Play(Facts, Generic[S]):
    """Facts about one strategy profile."""

    strategies: tuple[S, ...]  # by player
