"""Liar's dice: one round, with no wild face.

An information set is named after the player's dice and the bids so far, as in `2+5 1x3 2x5`, where
`2x5` bids two fives. The order of a player's dice never matters, and is merged.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from operator import itemgetter

from exact.base.errors import InputError
from exact.base.game import PLAYERS
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, FlatTree, InformationSet, Move, Node, limit_nodes


def liars_dice(first: int, second: int, sides: int) -> GameTree:
    """With so many dice for each player, each of so many sides."""
    if min(first, second, sides) < 1:
        raise InputError("in liar's dice each player needs a die, and a die needs a side")
    per_deal = 2 ** min((first + second) * sides + 1, 64) - 1
    limit_nodes(per_deal)
    limit_nodes(per_deal * comb(first + sides - 1, first) * comb(second + sides - 1, second))
    rolls = _rolls(first, sides), _rolls(second, sides)
    bids = [(count + 1, face + 1) for count in range(first + second) for face in range(sides)]
    sets: list[list[InformationSet]] = [[], []]
    slots = list(_bidding([f"{count}x{face}" for count, face in bids], sets))
    # Every deal is followed by the same bidding, so its nodes are copied rather than walked.
    pick = itemgetter(*(sum(map(len, sets[:part])) + place for part, place in slots))
    moves = [
        [[Move(k, hand * len(own) + n) for n in range(len(own))] for hand in range(len(rolls[k]))]
        for k, own in enumerate(sets)
    ]
    draws = [Draw(tuple("+".join(map(str, r)) for r in own), tuple(own.values())) for own in rolls]
    row_wins, column_wins = End((1, -1)), End((-1, 1))
    nodes: list[Node] = [draws[0]]
    for mine, row_moves in zip(rolls[0], moves[0], strict=True):
        nodes.append(draws[1])
        for yours, column_moves in zip(rolls[1], moves[1], strict=True):
            ends = [
                row_wins if ((mine + yours).count(face) >= count) == challenger else column_wins
                for count, face in bids
                for challenger in PLAYERS
            ]
            nodes += pick([*row_moves, *column_moves, *ends])
    named = [
        [InformationSet(hand + heard, actions) for hand in draw.names for heard, actions in own]
        for draw, own in zip(draws, sets, strict=True)
    ]
    return GameTree(FlatTree(nodes, named))


def _bidding(bids: list[str], sets: list[list[InformationSet]]) -> Iterator[tuple[int, int]]:
    """The nodes after a deal: a player and a place in `sets`, which grow; or 2 and a challenge."""
    offers = [(*bids[lowest:], *["challenge"][:lowest]) for lowest in range(len(bids) + 1)]

    def turn(player: int, heard: str, lowest: int) -> Iterator[tuple[int, int]]:
        yield player, len(sets[player])
        sets[player].append(InformationSet(heard, offers[lowest]))
        for bid in range(lowest, len(bids)):
            yield from turn(1 - player, f"{heard} {bids[bid]}", bid + 1)
        if lowest:
            yield 2, 2 * (lowest - 1) + player

    return turn(0, "", 0)


def _rolls(dice: int, sides: int) -> dict[tuple[int, ...], Fraction]:
    return {
        roll: Fraction(factorial(dice), sides**dice * prod(map(factorial, Counter(roll).values())))
        for roll in combinations_with_replacement(range(1, sides + 1), dice)
    }
