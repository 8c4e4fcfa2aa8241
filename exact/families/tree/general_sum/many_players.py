"""One equilibrium of a tree of three or more players, with a choice for each information set."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, chain, islice

import numpy as np

from exact.base.errors import Undecided
from exact.base.proving import Proposal
from exact.base.rationals import Rational
from exact.families.normal_form.strategic.choices import ONE, Block, Choices, require_actions
from exact.families.normal_form.strategic.solve import first_equilibrium
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.play import Profile, equilibrium_proposal

MAX_NODES = 20_000

Terms = dict[tuple[int, ...], Rational]


def solve_tree(game: GameTree) -> Proposal:
    """A Nash equilibrium: rational, algebraic, or within a box."""
    choices = tree_choices(game)
    (claim, proof), point, _ = first_equilibrium(choices)
    if proof:
        return Proposal({"kind": "equilibrium", **claim}, proof)
    return equilibrium_proposal(game, profile_of(game, choices.split(point)))


def profile_of(game: GameTree, mixes: Iterable[list[Fraction]]) -> Profile:
    """From a mix for each information set, of one player after another. Any more are left."""
    rest = iter(mixes)
    return [list(islice(rest, len(sets))) for sets in game.sets]


def tree_choices(game: GameTree) -> Choices:
    """An action's worth leaves out the chance that its player's own moves lead to it."""
    *offsets, count = accumulate((own.size - 1 for own in game.sequences), initial=0)
    require_actions(count)
    if len(game.nodes) > MAX_NODES:
        raise Undecided(
            f"trees of three or more players with hidden moves are solved up to {MAX_NODES:,} "
            f"nodes, and this one has {len(game.nodes):,}"
        )
    parents = [
        {action: before for actions, before in zip(*own, strict=True) for action in actions}
        for own in game.sequences
    ]

    def history(player: int, action: int) -> list[int]:
        """From the last action back to the first."""
        found = []
        while action:
            found.append(offsets[player] + action - 1)
            action = parents[player][action]
        return found

    terms: list[Terms] = [Counter() for _ in range(count + game.player_count)]  # type: ignore[misc]
    for player in range(game.player_count):
        for last, weighted_payoff in game.weighted_payoffs(player).items():
            histories = list(map(history, range(game.player_count), last))
            own = histories.pop(player)
            factors = list(chain(*histories))
            for action in (*own, count + player):
                terms[action][tuple(sorted(factors))] += weighted_payoff
                factors.append(action)
    sizes = [len(actions) for own in game.sequences for actions in own.actions]
    rows = iter(terms)
    blocks = [_block(list(islice(rows, size))) for size in (*sizes, *[1] * game.player_count)]
    return Choices(sizes, blocks, range(len(sizes), len(blocks)))


def _block(rows: list[Terms]) -> Block:
    products = list(dict.fromkeys(chain(*rows)))
    factors = np.full((len(products), max(1, *map(len, products))), ONE)
    for line, actions in zip(factors, products, strict=True):
        line[: len(actions)] = actions
    return Block.of(factors, [row[key] for row in rows for key in products], (len(rows), -1))
