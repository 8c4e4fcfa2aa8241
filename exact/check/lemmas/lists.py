"""What is proved about several equilibria at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from ..core.facts import Facts
from ..core.numerals import Vector
from ..core.outcomes import Rejected

if TYPE_CHECKING:
    from ..core.numerals import Box
    from ..numbers.enclosures import Enclosure
    from .boxes import Range
    from .profiles import Nash

E = TypeVar("E", covariant=True)  # an equilibrium


class Equilibrium(NamedTuple):
    """An extreme equilibrium of two players."""

    row: Vector
    column: Vector
    payoffs: Vector  # the row player's, then the column player's

    @property
    def strategies(self) -> tuple[Vector, Vector]:
        """By player."""
        return self.row, self.column


class Component(NamedTuple):
    """Positions in the list of extreme equilibria. Any mixture within a convex set is one too."""

    equilibria: tuple[int, ...]
    convex_sets: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class SomeEquilibria(Facts, Generic[E]):
    """Equilibria, with no claim that there are no others."""

    equilibria: tuple[E, ...]  # all different


@dataclass(frozen=True)
class AllEquilibria(SomeEquilibria[E]):
    """Every equilibrium is a mixture within a convex set. A tree's are in realisation plans."""

    components: tuple[Component, ...]


@dataclass(frozen=True)
class Region:
    """Ranges for each player's probabilities, one choice after another, and for each payoff."""

    boxes: "Sequence[Box]"
    payoffs: "Sequence[Range]"


@dataclass(frozen=True)
class EquilibriaWithin(Facts):
    """Every equilibrium in the region has the numbers of one of these. Often there is none."""

    region: Region
    candidates: "Sequence[Nash]"
    reason: str


@dataclass(frozen=True)
class PayoffWithin(Facts):
    """What any strategies in the region pay the player."""

    region: Region
    player: int
    payoff: "Enclosure"


T = TypeVar("T")


def require_same(listed: Sequence[T], found: set[T], where: str, what: str) -> None:
    """Reject a list that repeats, lacks or adds an entry."""
    entries = require_distinct(listed, where)
    if found - entries:
        raise Rejected(f"{where} is incomplete")
    if extra := entries - found:
        raise Rejected(f"{where}[{min(map(listed.index, extra))}] is not {what}")


def require_distinct(listed: Sequence[T], where: str) -> set[T]:
    """The entries of a list in which none may repeat."""
    entries = set(listed)
    if len(entries) < len(listed):
        raise Rejected(f"{where} lists an entry twice")
    return entries


def isolated(count: int) -> tuple[Component, ...]:
    """Components for equilibria that each stand alone."""
    return tuple(Component((k,), ((k,),)) for k in range(count))
