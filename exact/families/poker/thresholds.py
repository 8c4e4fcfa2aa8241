"""Among the optima, one that is pure and has few thresholds.

An optimal strategy uses only best replies to the opponent's. So each cell is split into parts of
free widths, and an integer programme gives each part a plan from among those, with the fewest
changes of plan.
"""

from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from exact.base.game import PLAYERS
from exact.engine.sparse.forms import combined
from exact.engine.sparse.lp import Constraint
from exact.families.poker import hands
from exact.families.poker.floats import float_model, in_floats, set_costs, solution_of
from exact.families.poker.programme import (
    Masses,
    Pattern,
    Programme,
    Terms,
    equilibrium_with,
    value_of,
)
from exact.families.poker.sorting import HandRange, cells_of_best_replies, sorted_pattern
from exact.families.poker.tree import Tree

_MIXING = 10  # what a mix costs, in changes of plan
_TURNS = 4
_MANY_CELLS = 60
_NOISE = 1e-11
_OPTIONS = {
    "solver": "choose",
    "presolve": "on",
    "mip_feasibility_tolerance": 1e-9,
    "mip_abs_gap": 0.99,
}


class Effort(NamedTuple):
    """Limits on an integer programme. They count work, so that answers do not depend on speed."""

    parts: int  # of each cell
    choices: int  # its integer variables
    nodes: int  # of its branch and bound


NO_EFFORT, USUAL, THOROUGH = Effort(1, 0, 0), Effort(3, 230, 1), Effort(4, 800, 200)


def complexity(tree: Tree, masses: Masses, player: int) -> tuple[int, int]:
    """The player's mixed ranges, and thresholds."""
    strategy = hands.from_masses(tree.players[player], masses[player])
    mixed = sum(1 not in mix for choice in strategy for mix in choice.chances)
    return mixed, len(hands.common_cuts([strategy])) - 2


def simplified(tree: Tree, masses: Masses, effort: Effort = USUAL) -> Masses:
    """The players take turns at sorting, and then at the integer programme while either gains."""

    def size(each: Masses) -> list[int]:
        return list(map(sum, zip(*(complexity(tree, each, k) for k in PLAYERS), strict=True)))

    def better(pattern: Pattern | None) -> Masses:
        found = pattern and equilibrium_with(tree, pattern)
        return found if found and size(found) <= size(masses) else masses

    for _ in range(2):
        for player in PLAYERS:
            masses = better(sorted_pattern(tree, masses, player))
        if len(masses[0]) > _MANY_CELLS and not size(masses)[0]:
            break  # both are pure, and another round would be slow
    for turn in range(_TURNS):
        before, masses = masses, better(_fewest_changes(tree, masses, turn % 2, effort))
        if size(masses) == size(before):
            masses = before  # the sorted one reads better
            if turn:
                break
    return masses


def _parts(tree: Tree, masses: Masses, player: int, effort: Effort) -> list[HandRange]:
    """Each cell that offers a choice, repeated as often as the effort allows; or nothing."""
    cells, own = cells_of_best_replies(tree, masses, player), tree.players[player]
    has_choice = [
        any(len(cell.used[player].intersection(actions)) > 1 for actions in own.actions)
        for cell in cells
    ]
    for times in range(effort.parts, 1, -1):
        parts = [
            c
            for c, is_split in zip(cells, has_choice, strict=True)
            for _ in range(times if is_split else 1)
        ]
        if sum(len(part.used[player]) for part in parts) <= effort.choices:
            return parts
    return []


def _fewest_changes(tree: Tree, masses: Masses, player: int, effort: Effort) -> Pattern | None:
    if not (cells := _parts(tree, masses, player, effort)):
        return None
    pattern = [cell.used for cell in cells]
    programme, own = Programme(in_floats(tree), pattern), tree.players[player]
    numbers = count(programme.size)
    chosen = [{s: next(numbers) for s in sorted(cell[player])} for cell in pattern]
    integers = [unknown for flags in chosen for unknown in flags.values()]
    rows, costs = programme.constraints(), Terms()
    for k, flags in enumerate(chosen):
        rows.append(Constraint({flags[0]: 1}, 1, 1))
        limits: list[Terms] = [{flag: -1} for flag in flags.values()]  # each is at most 0
        for sequence, flag in flags.items():
            limits.append(
                combined(
                    (1 / (cells[k].high - cells[k].low), programme.mass(player, k, sequence)),
                    (-1, {flag: 1}),
                )
            )
        for actions, before in zip(own.actions, own.before, strict=True):
            if before in flags:
                taken = {flags[action]: 1 for action in actions if action in flags}
                extra = {**taken, flags[before]: -1}
                limits += [combined((-1, extra)), *({flag: 1, flags[before]: -1} for flag in taken)]
                costs = combined((1, costs), (_MIXING, extra))
        if k:
            costs[change := next(numbers)] = 1
            limits.append({change: -1})
            for sequence, flag in flags.items():
                earlier = {chosen[k - 1][sequence]: -1} if sequence in chosen[k - 1] else {}
                limits.append({flag: 1, change: -1, **earlier})
        rows += (Constraint(terms, None, 0) for terms in limits)
    model = float_model(next(numbers), rows)
    for k, (cell, following) in enumerate(pairwise(cells)):
        if cell is not following:
            model.changeColBounds(k, cell.high, cell.high)  # the cuts are the first unknowns
    set_costs(model, costs)
    model.changeColsIntegrality(
        len(integers), np.array(integers, np.int32), np.ones(len(integers), np.uint8)
    )
    for name, value in _OPTIONS.items():
        model.setOptionValue(name, value)
    model.setOptionValue("mip_max_nodes", effort.nodes)
    model.run()
    if (point := solution_of(model)) is None:
        return None
    found = []
    for k, (used, flags) in enumerate(zip(pattern, chosen, strict=True)):
        if value_of(programme.mass(player, k, 0), point.tolist()) > _NOISE:
            plan = frozenset(sequence for sequence, flag in flags.items() if point[flag] > 0.5)
            found.append([used[0], plan] if player else [plan, used[1]])
    return found
