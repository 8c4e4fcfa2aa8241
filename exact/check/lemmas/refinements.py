"""Complete lists of the equilibria that meet a further condition: pure, perfect or stable."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core.facts import Facts
from ..core.game import Conclusion, Game
from .lists import Component, Region

NAMES = {
    "pure": ("pure equilibrium", "pure equilibria"),
    "perfect": ("perfect equilibrium", "perfect equilibria"),
    "subgame-perfect": ("subgame-perfect equilibrium", "subgame-perfect equilibria"),
    "ess": ("evolutionarily stable strategy", "evolutionarily stable strategies"),
}


@dataclass(frozen=True)
class AllRefined(Facts):
    """Each equilibrium of the concept, in the region if there is one, mixes within a convex set."""

    concept: str
    equilibria: Sequence[Any]  # each has `strategies` and `payoffs`
    components: tuple[Component, ...]
    region: Region | None = None


def conclude_list(game: Game, facts: AllRefined) -> Conclusion:
    """The theorem that a list is complete."""
    (one, many), count = NAMES[facts.concept], len(facts.equilibria)
    if facts.region:
        others = f" but perhaps the {count:,} listed" if count else ""
        words = f"no {one}{others} lies within the stated ranges"
    elif count == 0:
        words = f"there is no {one}"
    elif count == 1:
        words = f"there is exactly 1 {one}, as listed"
    elif count == len(facts.components):
        words = f"there are exactly {count:,} {many}, as listed"
    else:
        words = f"there are infinitely many {many}, exactly {count:,} of them extreme, as listed"
    return f"In {game.describe()}, {words}.", facts
