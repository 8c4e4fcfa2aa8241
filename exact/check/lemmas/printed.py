"""A printed profile: digits for the players' probabilities, payoffs and beliefs."""

from dataclasses import dataclass
from typing import Any

from ..core.facts import Facts
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_choice, read_integer, read_list, read_object
from ..numbers.digits import Figures, read_figures
from .profiles import ProfileGame

Place = tuple[int, int]  # a player, and one of that player's choices

CONCEPTS = {
    "any": "profile",
    "nash": "Nash equilibrium",
    "pure": "pure equilibrium",
    "perfect": "perfect equilibrium",
    "ess": "population with an evolutionarily stable strategy",
    "subgame-perfect": "subgame-perfect equilibrium",
    "sequential": "sequential equilibrium",
}


@dataclass(frozen=True)
class Printed:
    """A concept, and the digits that something of that concept is said to have."""

    concept: str
    strategies: list[Figures]  # by player: the actions of one choice after another
    payoffs: Figures
    beliefs: dict[Place, Figures]

    def __str__(self) -> str:
        parts = [
            f"the strategies {', '.join(map(str, self.strategies))}",
            f"payoffs {self.payoffs}",
        ]
        for (player, k), held in self.beliefs.items():
            parts.append(f"beliefs {held} at set {k + 1} of player {player + 1}")
        return f"a {CONCEPTS[self.concept]} is printed with {', '.join(parts)}"


@dataclass(frozen=True)
class NoneFits(Facts):
    """Nothing of the printed concept has the printed digits."""

    printed: Printed
    reason: str


def read_printed(game: ProfileGame[Any], node: Json, where: str) -> Printed:
    """A printed profile, which must fit the game's choices."""
    read_object(node, where, "concept strategies payoffs beliefs")
    concept, choices = read_choice(node["concept"], f"{where}.concept", *CONCEPTS), game.choices
    lists = read_list(node["strategies"], f"{where}.strategies", len(choices))
    strategies = [
        read_figures(lists[k], f"{where}.strategies[{k}]", sum(own))
        for k, own in enumerate(choices)
    ]
    beliefs = {}
    for entry in read_list(node["beliefs"], f"{where}.beliefs"):
        player, index, digits = read_list(entry, f"each of {where}.beliefs", 3)
        place = read_place(choices, player, index)
        if concept != "sequential" or place in beliefs:
            raise Rejected("only a sequential equilibrium has beliefs, and one list for each set")
        beliefs[place] = read_figures(digits, f"{where}.beliefs", game.node_count(*place))
    payoffs = read_figures(node["payoffs"], f"{where}.payoffs", len(choices))
    return Printed(concept, strategies, payoffs, beliefs)


def read_place(choices: list[list[int]], player: Json, index: Json) -> Place:
    """A player, and one of that player's information sets."""
    k = read_integer(player, "a player", 0, len(choices) - 1)
    return k, read_integer(index, "an information set", 0, len(choices[k]) - 1)
