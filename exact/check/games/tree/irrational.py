"""An equilibrium of a tree whose probabilities need not be rational.

Lemma. Let an action be worth its player's payoffs at the ends below it, weighted by chance, by the
other players, and by that player's later actions. If every used action is worth the most in its
information set, then by induction from the last sets the strategy is a best reply.
"""

from collections import defaultdict
from fractions import Fraction

from ...core.game import Conclusion
from ...core.numerals import as_integers
from ...core.shapes import Json
from ...core.work import limit_work
from ...lemmas.action_values import ONE, ActionValues, Polynomials
from ...lemmas.nash import conclude, read_nash
from . import profiles
from .game import Sequences, Tree

Terms = dict[tuple[int, ...], Fraction]  # the coefficient of each product of actions


def check_equilibrium(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The strategies are a Nash equilibrium: rational, algebraic, or within a box."""
    if "strategies" not in claim:
        return profiles.check_equilibrium(game, claim, proof)
    return conclude(game.describe(), read_nash(_action_values(game), claim, proof))


def _action_values(game: Tree) -> ActionValues:
    """The choices are the first player's information sets, then the second's, and so on."""
    sizes = [len(actions) for own in game.players for actions in own.numbers]
    limit_work(1000 * len(game.chances) * sum(sizes) * max(sizes, default=1))
    limit_work(10_000 * len(game.chances) * sum(map(_depth, game.players)) ** 2)
    paths, start = [], 0  # by player, the actions up to each one
    for own in game.players:
        found = [tuple[int, ...]()]
        paths.append(found)
        for before, actions in zip(own.before, own.numbers, strict=True):
            found += [(*found[before], start + number - 1) for number in actions]
        start += own.size - 1
    action_values: list[Terms] = [defaultdict(Fraction) for _ in range(start + len(paths))]
    for end, (chance, paid) in enumerate(zip(game.chances, game.payoffs, strict=True)):
        taken = [path[own.last[end]] for path, own in zip(paths, game.players, strict=True)]
        for k, path in enumerate(taken):
            others = tuple(action for j, each in enumerate(taken) if j != k for action in each)
            for depth, action in enumerate((start + k, *path)):  # first, the player's whole payoff
                action_values[action][others + path[depth:]] += chance * paid[k]
    rows = iter(action_values)
    tables = [_table([next(rows) for _ in range(size)]) for size in sizes + [1] * len(paths)]
    return ActionValues(sizes, tables, range(len(sizes), len(tables)))


def _depth(player: Sequences) -> int:
    """The most actions that the player takes in one play."""
    depths = [0]
    for before, actions in zip(player.before, player.numbers, strict=True):
        depths += [depths[before] + 1] * len(actions)
    return max(depths)


def _table(rows: list[Terms]) -> Polynomials:
    products = sorted(set().union(*rows))
    entries, denominator = as_integers([row.get(key, 0) for row in rows for key in products])
    degree, width = max(map(len, products)), len(products)
    padded = [key + (ONE,) * (degree - len(key)) for key in products]
    return Polynomials(
        padded, [entries[i : i + width] for i in range(0, len(entries), width)], denominator
    )
