"""The solution of a search game."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from exact.base.rationals import brief, decimal_text, with_decimal
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.games.search import Mix, Search
from exact.check.lemmas.zero_sum import Optimum
from exact.families.search.game import WeightedTree
from exact.render.blocks import Block, Fact, Listing, count, probability_listing
from exact.render.views import Fields

_TREES_SHOWN = 5
_GUESSES_SHOWN = 12


class SearchFields(Fields):
    first_guess: tuple[Fraction, ...]


def fields(theorem: Theorem) -> SearchFields:
    game, optimum = theorem.game_as(Search), theorem.facts_as(Optimum)
    hider, trees = optimum.strategies
    return {
        "value": optimum.value,
        "row": tuple(game.openings(0, hider)),
        "column": tuple(WeightedTree(tree.probability, tree.guesses) for tree in trees),
        "first_guess": tuple(game.openings(1, trees)),
    }


def summary(theorem: Theorem) -> list[Block]:
    game, optimum = theorem.game_as(Search), theorem.facts_as(Optimum)
    hider, trees = optimum.strategies
    return [
        Fact("Game", f"search on 1 to {game.n}; the hider (row player) maximises the guesses"),
        Fact("Value", with_decimal(optimum.value)),
        _grouped("Hider", "numbers", game.openings(0, hider)),
        _tree_listing(trees),
        _grouped("Guesser's first guess", "guesses", game.openings(1, trees)),
    ]


def show_reply(theorem: Theorem, replier: int) -> tuple[object, str]:
    reply: Mix = theorem.facts_as(Play).strategies[replier]
    index, choice = next((k, choice) for k, choice in enumerate(reply, 1) if choice.probability)
    if replier == 0:
        return str(index), str(index)
    return choice.guesses, f"the tree {' '.join(map(str, choice.guesses))}, in preorder"


def _grouped(title: str, heading: str, chances: Sequence[Fraction]) -> Listing:
    """One line for all the numbers that share a probability."""
    sharing = defaultdict(list)
    for number, chance in enumerate(chances, 1):
        sharing[chance].append(number)
    entries = ((_ranges(numbers), chance) for chance, numbers in sharing.items())
    return probability_listing(title, heading, entries, each=True)


def _ranges(numbers: list[int]) -> str:
    parts = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        parts += run if len(run) < 3 else [f"{run[0]}..{run[-1]}"]
    return ", ".join(parts)


def _tree_listing(trees: Mix) -> Listing:
    rows = [
        (
            brief(tree.probability),
            decimal_text(tree.probability, 6),
            " ".join(map(str, tree.guesses[:_GUESSES_SHOWN]))
            + " ..." * (len(tree.guesses) > _GUESSES_SHOWN),
        )
        for tree in sorted(trees, key=lambda tree: -tree.probability)[:_TREES_SHOWN]
    ]
    title = f"Guesser: a mix of {count(len(trees), 'search tree')}"
    if len(trees) > _TREES_SHOWN:
        title += f", the {_TREES_SHOWN} likeliest shown"
    return Listing(
        title, ("probability", "decimal", "guesses in preorder (lower side first)"), rows
    )
