"""The search game's strategies, taken at face value: places, first guesses, or whole trees.

The lemma is in within.py.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_object
from ..games.search import BestOpening, Choice, Mix, Search, read_tree
from .rulings import Steps, every
from .within import WHERE, Strategies, rules


class Mixes(Strategies):
    """First guesses alone guarantee what they do when they are best followed up."""

    game: Search

    def match(self, player: int, mix: Mix) -> bool:
        node = read_list(self.nodes[player], f"each of {WHERE}")
        if player == 0 or not self._lists_trees(player):
            return list(self.repaired(node)) == self.game.openings(player, mix)
        entries = [read_object(entry, "each tree", "probability guesses") for entry in node]
        chances = self.repaired([entry["probability"] for entry in entries])
        pairs = zip(entries, chances, strict=True)
        printed = (read_tree(entry["guesses"], "guesses", self.game.n, p) for entry, p in pairs)
        return _by_tree(printed) == _by_tree(mix)

    def match_all(self, profile: Sequence[Json]) -> bool:
        if len(self.nodes) > 1 and not self._lists_trees(1):
            raise Rejected("first guesses alone have no payoff")
        return super().match_all(profile)

    def guarantee(self, player: int, steps: Steps) -> Fraction:
        if player == 0 or self._lists_trees(player):
            return super().guarantee(player, steps)
        for facts in every(steps, BestOpening):
            if facts.player == player and self.match(player, facts.strategies[player]):
                return facts.guarantee
        raise Rejected("no step of the proof gives the guarantee of the printed first guesses")

    def _lists_trees(self, player: int) -> bool:
        return any(type(entry) is dict for entry in read_list(self.nodes[player], WHERE))


def _by_tree(mix: Iterable[Choice]) -> dict[tuple[int, ...], Fraction]:
    chances: dict[tuple[int, ...], Fraction] = {}
    for tree in mix:
        chances[tree.guesses] = chances.get(tree.guesses, 0) + tree.probability
    return {guesses: chance for guesses, chance in chances.items() if chance}


RULES = rules(Mixes)
