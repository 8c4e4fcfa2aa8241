"""Backward induction for any number of players, with ties settled by the others' trembles."""

from fractions import Fraction
from itertools import zip_longest

from exact.base.rationals import Rational
from exact.check.core.work import limit_work
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.play import pure
from exact.families.tree.nodes import Draw, End, Move
from exact.families.tree.solve import Behaviour

MAX_TREMBLES = 64  # along one path; ties that only more would settle go to the first action

Polynomial = list[Rational]  # in ε, from the constant up


def is_perfect_information(game: GameTree) -> bool:
    return sum(isinstance(node, Move) for node in game.nodes) == sum(map(len, game.sets))


def backward_induction(game: GameTree) -> list[Behaviour]:
    """Each player expects the others to try each wrong action with probability ε."""
    profile: list[Behaviour] = [[[]] * len(sets) for sets in game.sets]
    values: list[list[Polynomial]] = []  # of the finished subtrees, by player
    for node in reversed(game.nodes):
        if isinstance(node, End):
            values.append([[payoff] for payoff in node.payoffs])
            continue
        by_player = list(zip(*(values.pop() for _ in range(game.width(node))), strict=True))
        if isinstance(node, Draw):
            values.append([_average(node.chances, below) for below in by_player])
            longest = max(value[0].denominator for value in values[-1])
            limit_work(100 * len(game.nodes), longest, longest)
            continue
        padded = list(zip(*zip_longest(*by_player[node.player], fillvalue=0), strict=True))
        choice = padded.index(max(padded))
        profile[node.player][node.place] = pure(choice, len(padded))
        values.append(
            [
                below[choice] if player == node.player else _trembling(below[choice], below)
                for player, below in enumerate(by_player)
            ]
        )
    return profile


def _average(chances: tuple[Fraction, ...], values: tuple[Polynomial, ...]) -> Polynomial:
    terms = zip_longest(*values, fillvalue=0)
    return [sum(p * c for p, c in zip(chances, term, strict=True) if c) for term in terms]


def _trembling(meant: Polynomial, values: tuple[Polynomial, ...]) -> Polynomial:
    slips = [sum(t) - len(values) * own for own, *t in zip_longest(meant, *values, fillvalue=0)]
    return list(map(sum, zip_longest(meant, [0, *slips[:MAX_TREMBLES]], fillvalue=0)))
