"""An estimate of the size of an OpenSpiel game's tree, so that a huge one is refused at once.

This is Chen's heuristic sampling (1992). Each level of the tree is kept as a few states, each
weighted by how many it stands for, and states that print alike are merged.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from random import Random

from exact.base.errors import Undecided
from exact.base.game import Raw
from exact.families.tree.nodes import MAX_NODES

_KEPT = 60  # states of a level
_TRIED = 30  # moves of a state
_MARGIN = 2  # for the estimate's error


def after(state: Raw, actions: list[int]) -> Raw:
    """The state after all the players have moved at once."""
    later = state.clone()
    later.apply_actions(actions)
    return later


def require_few_nodes(start: Raw) -> None:
    """Refuse a tree that random samples of each level show to be far too large."""
    random, level, total = Random(0), [(start, 1.0)], 1.0
    while level:
        alike: dict[str, tuple[Raw, float]] = {}
        for state, weight in level:
            for child, share in _children(state, random):
                total += weight * share
                if not child.is_terminal():
                    key = str(child)
                    other, earlier = alike.get(key, (child, 0.0))
                    merged = earlier + weight * share
                    alike[key] = other if random.random() * merged < earlier else child, merged
        if total > _MARGIN * MAX_NODES:
            raise Undecided(f"a sample of its tree puts it past the limit of {MAX_NODES:,} nodes")
        level = list(alike.values())
        if len(level) > _KEPT:
            weights = [weight for _, weight in level]
            drawn = random.choices(level, weights, k=_KEPT)
            level = [(state, sum(weights) / _KEPT) for state, _ in drawn]


def _children(state: Raw, random: Random) -> Iterator[tuple[Raw, float]]:
    """Some of them, each with the number that it stands for."""
    if state.is_terminal():
        return
    is_joint = state.is_simultaneous_node()
    players = range(state.num_players())
    moves = (
        [state.legal_actions(k) or [0] for k in players] if is_joint else [state.legal_actions()]
    )
    count = prod(map(len, moves))
    drawn = (tuple(map(random.choice, moves)) for _ in range(_TRIED))
    for actions in product(*moves) if count <= _TRIED else drawn:
        child = after(state, list(actions)) if is_joint else state.child(actions[0])
        yield child, min(max(count, _TRIED), 10**30) / _TRIED
