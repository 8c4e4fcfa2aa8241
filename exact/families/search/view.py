"""The solution of a search game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from exact.base.detail import most
from exact.base.rationals import decimal_text, with_decimal
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.core.numerals import as_integers
from exact.check.games.search import Mix, Search
from exact.check.lemmas.zero_sum import Optimum
from exact.families.search.game import WeightedTree
from exact.render.blocks import Block, Fact, Listing, count, probability_listing
from exact.render.chances import chance_texts, is_readable
from exact.render.views import Fields, Section, View

_TREES_SHOWN = 5
_GUESSES_SHOWN = 12


class SearchFields(Fields):
    """The further JSON key of the search game."""

    first_guess: tuple[Fraction, ...]


def fields(theorem: Theorem) -> SearchFields:
    """The value and the strategies, by JSON key."""
    game, optimum = theorem.game_as(Search), theorem.facts_as(Optimum)
    hider, trees = optimum.strategies
    return {
        "value": optimum.value,
        "row": tuple(game.openings(0, hider)),
        "column": tuple(WeightedTree(tree.probability, tree.guesses) for tree in trees),
        "first_guess": tuple(game.openings(1, trees)),
    }


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and the strategies, for a reader."""
    game, optimum = theorem.game_as(Search), theorem.facts_as(Optimum)
    hider, trees = optimum.strategies
    return [
        Fact("Game", f"search on 1 to {game.n}; the hider (row player) maximises the guesses"),
        Fact("Value", with_decimal(optimum.value)),
        _grouped("Hider", "numbers", game.openings(0, hider)),
        _tree_listing(trees, most(_TREES_SHOWN)),
        _grouped("Guesser's first guess", "guesses", game.openings(1, trees)),
    ]


def sections(theorem: Theorem) -> list[Section]:
    """A report's tables: the hider, the first guesses, and the trees."""
    game, (hider, trees) = theorem.game_as(Search), theorem.facts_as(Optimum).strategies
    first_guess = _grouped("First guess", "guesses", game.openings(1, trees))
    return [
        Section("The hider", [_grouped("Where to hide", "numbers", game.openings(0, hider))]),
        Section("The guesser, by first guess", [first_guess]),
        Section("The guesser, by whole trees", [_tree_listing(trees, len(trees))]),
        Section("The guesser, one guess at a time", [_range_listing(trees, game.n)]),
    ]


def next_guesses(trees: Mix, n: int) -> dict[tuple[int, int], dict[int, Fraction]]:
    """For each range that can come up, the chance of each guess in it.

    A number is found after one guess for each range that holds it, and each range comes up as often
    as in the mix of trees. So drawing every guess afresh from this table is as good as the mix.
    """
    flows: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    weights, _ = as_integers([tree.probability for tree in trees])
    for tree, weight in zip(trees, weights, strict=True):
        pending = [(1, n)]
        for guess in tree.guesses if weight else ():
            low, high = pending.pop()
            flows[low, high][guess] += weight
            pending += [(a, b) for a, b in ((guess + 1, high), (low, guess - 1)) if a <= b]
    return {
        ends: {guess: Fraction(flow[guess], flow.total()) for guess in sorted(flow)}
        for ends, flow in sorted(flows.items(), key=lambda entry: (entry[0][0], -entry[0][1]))
    }


def _range_listing(trees: Mix, n: int) -> Listing:
    rows = []
    for (low, high), chances in next_guesses(trees, n).items():
        if low < high or n == 1:
            mix = map("{} ({})".format, chances, chance_texts(list(chances.values())))
            rows.append(
                (f"{low}..{high}", ", ".join(mix if len(chances) > 1 else map(str, chances)))
            )
    title = "Look up the numbers still possible, and draw the next guess. This is optimal too."
    return Listing(title, ("range", "next guess (probability)"), rows)


def show_reply(theorem: Theorem, replier: int) -> tuple[object, str]:
    """A hiding place, or a search tree."""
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


def _tree_listing(trees: Mix, limit: int) -> Listing:
    shown = sorted(trees, key=lambda tree: -tree.probability)[:limit]
    chances, guesses = [tree.probability for tree in shown], most(_GUESSES_SHOWN)
    is_exact = all(map(is_readable, chances))
    texts = chance_texts(chances) if is_exact else [decimal_text(p, 6) for p in chances]
    rows = [
        (
            chance,
            " ".join(map(str, tree.guesses[:guesses]))
            + (" ..." if len(tree.guesses) > guesses else ""),
        )
        for chance, tree in zip(texts, shown, strict=True)
    ]
    title = f"Guesser: a mix of {count(len(trees), 'search tree')}"
    if len(trees) > 1 and len({tree.probability for tree in trees}) == 1:
        title += ", equally likely"
    if len(shown) < len(trees) or len(trees[0].guesses) > guesses:
        title += f"; {len(shown)} shown (see --full)"
    headings = (
        "probability" + (", rounded" if not is_exact else ""),
        "guesses in preorder (lower side first)",
    )
    return Listing(title, headings, rows, is_rounded=not is_exact)


VALUE = View(fields, summary, sections)
