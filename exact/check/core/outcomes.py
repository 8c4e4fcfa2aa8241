"""The three ways a check ends."""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from typing import Any

SEAL = object()


class Rejected(Exception):
    """The certificate is malformed, or does not prove its claim."""


class Undecided(Exception):
    """A stated limit was reached, or the game is of a kind that is not supported."""


@dataclass(frozen=True)
class Theorem:
    """What a certificate proved. `statement` says it in words; `value` is the game's, if proved."""

    statement: str
    value: Any = field(repr=False)
    kind: str = field(repr=False)
    game: Any = field(repr=False)
    facts: Mapping[str, Any] = field(repr=False)
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not SEAL:
            raise TypeError("only the checker makes a Theorem")

    def __str__(self) -> str:
        return self.statement
