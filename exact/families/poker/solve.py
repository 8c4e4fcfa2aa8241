"""The value of a poker game, and an optimal strategy for each player."""

from collections.abc import Iterator, Sequence
from math import floor, log10

from exact.base.errors import Undecided
from exact.base.game import SIDES
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check import Theorem
from exact.families.poker import hands
from exact.families.poker.game import PokerGame
from exact.families.poker.hands import Strategy
from exact.families.poker.programme import Masses, equilibrium_with
from exact.families.poker.search import Point, approximations, likely_pattern
from exact.families.poker.thresholds import THOROUGH, simplified
from exact.families.poker.tree import Tree


def equilibrium(tree: Tree) -> Masses:
    """An exact one, which may mix and have needless thresholds."""
    gap = 1.0
    for point in approximations(tree):
        if found := equilibrium_near(tree, point):
            return found
        gap = min(gap, max(point.gap, 1e-10))
    digits = floor(-log10(2 * gap))
    advice = f"; --digits {digits} proves bounds on the value" if digits > 0 else ""
    raise Undecided(f"no exact solution was found within the limit on work{advice}")


def equilibrium_near(tree: Tree, point: Point) -> Masses | None:
    """An exact equilibrium with the pattern that the floats suggest, if one is found."""
    pattern = likely_pattern(tree, point)
    return equilibrium_with(tree, pattern) if pattern else None


def strategies(tree: Tree, masses: Masses) -> list[Strategy]:
    """Both players' thresholds and chances, from the masses."""
    return list(map(hands.from_masses, tree.players, masses))


def pair_document(pair: Sequence[Strategy]) -> dict[str, object]:
    """Two strategies, as a certificate spells them."""
    return {side: hands.document(each, text) for side, each in zip(SIDES, pair, strict=True)}


def _proposal(tree: Tree, masses: Masses) -> Proposal:
    pair = strategies(tree, masses)
    return Proposal({"value": text(hands.payoff(tree, pair))}, pair_document(pair))


def solve(game: PokerGame) -> Proposal:
    """The value, with optimal strategies that have few thresholds."""
    return _proposal(game.tree, simplified(game.tree, equilibrium(game.tree)))


def simpler_optimum(game: PokerGame, theorem: Theorem) -> Iterator[Proposal]:
    """With larger integer programmes, and a longer branch and bound."""
    yield _proposal(game.tree, simplified(game.tree, equilibrium(game.tree), THOROUGH))
