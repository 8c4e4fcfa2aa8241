"""Backward induction for any number of players, with ties settled by the others' trembles."""

from fractions import Fraction
from functools import cache
from itertools import chain, product, zip_longest
from operator import itemgetter, mul

from exact.base.errors import Undecided
from exact.base.mixes import pure_mix
from exact.base.rationals import Rational
from exact.check.core.work import limit_work
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, Move
from exact.families.tree.solve import Behaviour

MAX_TREMBLES = 64  # along one path; ties that only more would settle go to the first action

Polynomial = list[Rational]  # in ε, from the constant up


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
        profile[node.player][node.place] = pure_mix(choice, len(padded))
        values.append(
            [
                below[choice] if player == node.player else _trembling(below[choice], below)
                for player, below in enumerate(by_player)
            ]
        )
    return profile


def every_induction(game: GameTree, limit: int) -> tuple[list[list[Behaviour]], bool]:
    """Every pure subgame-perfect equilibrium; and whether some tie changes the payoffs."""
    has_ties = False
    # For each finished subtree: each solution's payoffs, and its choices in preorder.
    solved: list[list[tuple[tuple[Rational, ...], tuple[int, ...]]]] = []
    for node in reversed(game.nodes):
        if isinstance(node, End):
            solved.append([(node.payoffs, ())])
            continue
        below = [solved.pop() for _ in range(game.width(node))]
        solved.append([])
        found = solved[-1]
        for chosen in product(*below):
            paid, later = [x for x, _ in chosen], tuple(chain(*(x for _, x in chosen)))
            if isinstance(node, Draw):
                means = (sum(map(mul, node.chances, own)) for own in zip(*paid, strict=True))
                found.append((tuple(means), later))
            else:
                top = max(paid, key=itemgetter(node.player))
                best = [k for k, x in enumerate(paid) if x[node.player] == top[node.player]]
                has_ties |= any(paid[k] != top for k in best)
                found += [(paid[k], (k, *later)) for k in best]
            if len(found) > limit:
                raise Undecided(
                    f"ties give more than {limit:,} pure subgame-perfect equilibria, the limit"
                )
    moves, sure = [node for node in game.nodes if isinstance(node, Move)], cache(pure_mix)
    profiles: list[list[Behaviour]] = [[[] for _ in game.sets] for _ in solved[0]]
    for profile, (_, choices) in zip(profiles, solved[0], strict=True):
        for move, choice in zip(moves, choices, strict=True):
            profile[move.player].append(sure(choice, game.width(move)))
    return profiles, has_ties


def _average(chances: tuple[Fraction, ...], values: tuple[Polynomial, ...]) -> Polynomial:
    terms = zip_longest(*values, fillvalue=0)
    return [sum(p * c for p, c in zip(chances, term, strict=True) if c) for term in terms]


def _trembling(meant: Polynomial, values: tuple[Polynomial, ...]) -> Polynomial:
    slips = [sum(t) - len(values) * own for own, *t in zip_longest(meant, *values, fillvalue=0)]
    return list(map(sum, zip_longest(meant, [0, *slips[:MAX_TREMBLES]], fillvalue=0)))
