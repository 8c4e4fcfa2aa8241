"""Among the optima, one that stakes more with better hands, as the books' strategies do.

An optimal strategy uses only best replies to the opponent's. A linear programme finds the one whose
stakes at a showdown rise most with the hand. Its mixed cells are then sorted by stake, which most
often leaves it optimal; if not, the sorted ranges are the cells of the next programme.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from exact.engine.highs import run
from exact.engine.sparse.forms import combined
from exact.families.poker import hands
from exact.families.poker.floats import float_model, in_floats, set_costs, solution_of
from exact.families.poker.programme import Masses, Pattern, Programme, Terms, supports
from exact.families.poker.tree import Tree
from exact.families.tree.sequences import Sequences

_ROUNDS = 4
_NOISE = 1e-10


class HandRange(NamedTuple):
    """Hands with which each player uses the same sequences."""

    low: float
    high: float
    used: Sequence[frozenset[int]]  # by player


def cells_of_best_replies(tree: Tree, masses: Masses, player: int) -> list[HandRange]:
    """In each, the opponent keeps the same moves, and the player may use any best reply to them."""
    own, other = tree.players[player], tree.players[1 - player]
    strategy = hands.from_masses(other, masses[1 - player])
    cuts = hands.common_cuts([strategy, hands.best_reply(tree, 1 - player, strategy)])
    opposing = hands.cell_masses(other, strategy, cuts)
    totals, cells = hands.totals_at_cuts(tree, player, opposing), []
    for k, (used,) in enumerate(supports([opposing])):
        middle = [low + high for low, high in zip(totals[k], totals[k + 1], strict=True)]
        best = frozenset(hands.best_moves(own, middle))
        pair = [frozenset(used), best] if player else [best, frozenset(used)]
        cells.append(HandRange(float(cuts[k]), float(cuts[k + 1]), pair))
    return cells


def _slopes(tree: Tree, player: int) -> list[float]:
    """How fast each last move's payoff rises with the hand, if the opponent makes every move."""
    slopes = [0.0] * tree.players[player].size
    for last, wins, loses in tree.ends:
        slopes[last[player]] += wins - loses
    return slopes


def _rising_costs(programme: Programme, player: int, middles: Sequence[float]) -> Terms:
    """They are least where stakes rise with the hand."""
    slopes = _slopes(programme.tree, player)
    unit = sum(slopes) or 1
    return combined(
        *(
            (-hand * stake / unit, programme.mass(player, cell, sequence))
            for cell, hand in enumerate(middles)
            for sequence, stake in enumerate(slopes)
        )
    )


def _sorted_plans(
    own: Sequences, slopes: list[float], masses: list[float]
) -> Iterator[tuple[float, float, frozenset[int]]]:
    """A cell's masses as pure plans on ranges, which are measured from the cell's low end."""
    rises = own.continuation_values(map(mul, slopes, masses), sum)
    starts = {0: 0.0}
    for actions, before in zip(own.actions, own.before, strict=True):
        start, used = starts.get(before, 0.0), (a for a in actions if masses[a] > _NOISE)
        for action in sorted(used, key=lambda a: rises[a] / masses[a]):
            starts[action], start = start, start + masses[action]
    for low, high in pairwise(sorted({*starts.values(), masses[0]})):
        if high - low > _NOISE:
            hand = (low + high) / 2
            yield (
                low,
                high,
                frozenset(s for s, start in starts.items() if 0 < hand - start < masses[s]),
            )


def sorted_pattern(tree: Tree, masses: Masses, player: int) -> Pattern | None:
    """A pattern in which the player never mixes, if floats find an equilibrium with it."""
    cells, tree = cells_of_best_replies(tree, masses, player), in_floats(tree)
    own, slopes = tree.players[player], _slopes(tree, player)
    for _ in range(_ROUNDS):
        programme = Programme(tree, [cell.used for cell in cells])
        model = float_model(programme.size, programme.constraints())
        for k, cell in enumerate(cells):
            model.changeColBounds(k, cell.high, cell.high)  # the cuts are the first unknowns
        set_costs(model, _rising_costs(programme, player, [(c.low + c.high) / 2 for c in cells]))
        if not run(model) or (point := solution_of(model)) is None:
            return None
        pattern, finer = [], []
        for cell, row in zip(cells, programme.masses(point.tolist())[player], strict=True):
            for low, high, plan in _sorted_plans(own, slopes, row):
                pattern.append([cell.used[0], plan] if player else [plan, cell.used[1]])
                finer.append(cell._replace(low=cell.low + low, high=cell.low + high))
        trial = Programme(tree, pattern)
        if run(float_model(trial.size, trial.constraints())):
            return pattern
        cells = finer
    return None
