"""Printed strategies of the search game: hiding places, first guesses, or whole trees.

Lemma. No payoff is below 1 or above n. Probability that moves to another first guess can be
followed by any tree, so the best guarantee for given first guesses moves no further than a payoff.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial

from ..core.shapes import Json, read_list, read_object
from ..games.search import BestOpening, Mix, NoTreesWithin, Search, read_tree
from ..lemmas.strategies import NoneWithin
from . import zero_sum
from .notations import Moves
from .rulings import Rule, Steps, every


class Places(Moves[Mix]):
    """A printed probability for each number."""

    game: Search

    def spread(self, steps: Steps) -> Fraction:
        return Fraction(self.game.n - 1)


class FirstGuesses(Places):
    """The guesser's first guesses alone, which many strategies share."""

    is_whole = False

    def __str__(self) -> str:
        return f"first guesses {self.figures}"

    def guarantees(self, steps: Steps) -> list[tuple[Mix, Fraction]]:
        found = (facts for facts in every(steps, BestOpening) if facts.player == 1)
        return [(facts.strategies[1], facts.guarantee) for facts in found]


class ListedTrees(Places):
    """No other tree is used. A tree that is listed twice has two probabilities."""

    def __init__(self, game: Search, node: Json, where: str) -> None:
        nodes = read_list(read_object(node, where, "trees probabilities")["trees"], where)
        self.trees = [read_tree(tree, f"{where}.trees", game.n, Fraction(1)) for tree in nodes]
        super().__init__(game, 1, node["probabilities"], f"{where}.probabilities", len(nodes))

    def __str__(self) -> str:
        if len(self.trees) * self.game.n > 60:
            return f"{self.figures} on the stated trees"
        trees = ", ".join(" ".join(map(str, tree.guesses)) for tree in self.trees)
        return f"{self.figures} on the trees ({trees})"

    def numbers(self, strategy: Mix) -> Sequence[Fraction] | None:
        chances = defaultdict(list)
        for choice in reversed(strategy):
            chances[choice.guesses].append(choice.probability)
        numbers = [(chances[tree.guesses] or [Fraction(0)]).pop() for tree in self.trees]
        return numbers if sum(numbers) == 1 else None

    def is_excluded_by(self, facts: NoneWithin[Mix]) -> bool:
        own = self.figures.box, [tree.guesses for tree in self.trees]
        return isinstance(facts, NoTreesWithin) and (facts.box, facts.trees) == own

    def regrets(self, opposing: Mix) -> list[Fraction]:
        best, _ = self.game.best_reply(0, opposing)
        return [self.game.payoff(opposing, (tree,)) - best for tree in self.trees]


def read(game: Search, player: int, node: Json, where: str) -> Places:
    """The notation that the player's printed strategy is in."""
    if player and type(node) is dict:
        return ListedTrees(game, node, where)
    return (FirstGuesses if player else Places)(game, player, node, where, game.n)


def _identity(strategy: Mix) -> Hashable:
    chances: dict[Hashable, Fraction] = defaultdict(Fraction)
    for place, choice in enumerate(strategy):
        if choice.probability:
            chances[choice.guesses or place] += choice.probability
    return frozenset(chances.items())


RULES: dict[str, Rule[Search]] = {
    **zero_sum.rules(read),
    "unique": partial(zero_sum.audit_unique, _identity),
    "unused": zero_sum.audit_unused,
}
