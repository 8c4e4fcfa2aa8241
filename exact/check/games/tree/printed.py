"""A printed claim about a tree: that some profile of a given concept has these digits."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ...audits.verdicts import Ruling, Steps, every, settle
from ...core.facts import Facts
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object
from ...lemmas import nash
from ...lemmas.digits import Figures, read_figures, worst
from ...lemmas.enclosures import Enclosure
from ...lemmas.gains import Gains
from .game import Behaviour, Tree
from .nodes import Nodes, Place
from .profiles import Nash, in_words
from .refinements import Sequential, SubgamePerfect

# By concept: the facts of a witness, and its name.
CONCEPTS: dict[str, tuple[type[Gains[Behaviour]], str]] = {
    "any": (Gains, "profile"),
    "nash": (Nash, "Nash equilibrium"),
    "subgame-perfect": (SubgamePerfect, "subgame-perfect equilibrium"),
    "sequential": (Sequential, "sequential equilibrium"),
}


@dataclass(frozen=True)
class Printed:
    concept: str
    strategies: list[Figures]  # by player: the actions of one set after another
    payoffs: Figures
    beliefs: dict[Place, Figures]

    def verdicts(self, found: Gains[Behaviour] | nash.Nash) -> Iterator[str]:
        mixes = found.strategies if isinstance(found, nash.Nash) else chain(*found.strategies)
        entries = chain(*(own.entries for own in self.strategies), self.payoffs.entries)
        numbers: list[nash.Known] = [*chain(*mixes), *found.payoffs]
        for digits, x in zip(entries, numbers, strict=True):
            if digits:
                yield x.verdict(digits) if isinstance(x, Enclosure) else digits.verdict(x)
        if isinstance(found, Sequential):
            yield from (held.verdict(found.beliefs[k][i]) for (k, i), held in self.beliefs.items())

    def __str__(self) -> str:
        parts = [
            f"the strategies {', '.join(map(str, self.strategies))}",
            f"payoffs {self.payoffs}",
        ]
        parts += (
            f"beliefs {x} at set {i + 1} of player {k + 1}" for (k, i), x in self.beliefs.items()
        )
        return f"a {CONCEPTS[self.concept][1]} is printed with {', '.join(parts)}"


@dataclass(frozen=True)
class NoneFits(Facts):
    printed: Printed
    reason: str


def read_printed(game: Tree, node: Json, where: str) -> Printed:
    read_object(node, where, "concept strategies payoffs beliefs")
    concept = read_choice(node["concept"], f"{where}.concept", *CONCEPTS)
    lists = read_list(node["strategies"], f"{where}.strategies", len(game.players))
    strategies = [
        read_figures(lists[k], f"{where}.strategies[{k}]", own.size - 1)
        for k, own in enumerate(game.players)
    ]
    beliefs, held = {}, read_list(node["beliefs"], f"{where}.beliefs")
    members = Nodes(game).members if held else {}
    for entry in held:
        player, index, digits = read_list(entry, f"each of {where}.beliefs", 3)
        place = read_place(game, player, index)
        if concept != "sequential" or place in beliefs:
            raise Rejected("only a sequential equilibrium has beliefs, and one list for each set")
        beliefs[place] = read_figures(digits, f"{where}.beliefs", len(members[place]))
    payoffs = read_figures(node["payoffs"], f"{where}.payoffs", len(game.players))
    return Printed(concept, strategies, payoffs, beliefs)


def read_place(game: Tree, player: Json, index: Json) -> Place:
    k = read_integer(player, "a player", 0, len(game.players) - 1)
    return k, read_integer(index, "an information set", 0, len(game.players[k].before) - 1)


def audit_profile(game: Tree, node: Json, steps: Steps) -> Ruling:
    printed = read_printed(game, node, "claim.printed")
    witnesses = (
        (worst(printed.verdicts(found)), f"one that fits pays {in_words(found.payoffs)}")
        for found in every(steps, CONCEPTS[printed.concept][0])
    )
    irrational = every(steps, nash.Nash) if printed.concept == "nash" else []
    others = ((worst(printed.verdicts(found)), "one has these digits") for found in irrational)
    refutations = (step.reason for step in every(steps, NoneFits) if step.printed == printed)
    return settle(str(printed), chain(witnesses, others), refutations)
