"""The conditions of an equilibrium, which are linear once it is known who plays what in which cell.

The unknowns are the cuts, each sequence's mass below each cut, and at each cut what the best play
from each history yields. A move is used in a cell only if it has no regret at either end.
"""

from collections.abc import Iterable, Sequence, Set
from fractions import Fraction
from itertools import accumulate, count, groupby
from typing import Any, NamedTuple

from exact.base.errors import Undecided
from exact.base.game import PLAYERS
from exact.engine.sparse.forms import combined
from exact.engine.sparse.lp import Bounds, Constraint, Infeasible, maximise
from exact.families.poker.hands import Row
from exact.families.poker.tree import Amount, Tree

Terms = dict[int, Amount]  # a linear form, by unknown
Pattern = Sequence[Sequence[Set[int]]]  # for each cell and player, the sequences that may be used
Masses = list[list[Row]]  # by player, cell and sequence

_PIVOTS = 25  # a pattern that floats misjudge so badly is dropped


def value_of(terms: Terms, point: Sequence[Any]) -> Any:
    """A linear form at a point."""
    return sum(coefficient * point[unknown] for unknown, coefficient in terms.items())


class Unknowns:
    """The masses of a pattern. Those that it rules out get no unknown."""

    def __init__(self, tree: Tree, pattern: Pattern) -> None:
        self.tree, self.pattern, numbers = tree, pattern, count()
        self.cuts: list[Terms] = [{}, *({next(numbers): 1} for _ in pattern)]
        self.below: list[list[list[Terms]]] = []  # by player, cut and sequence
        for k, own in enumerate(tree.players):
            rows: list[list[Terms]] = [[{}] * own.size]
            for cut, used in zip(self.cuts[1:], pattern, strict=True):
                row = [cut, *rows[-1][1:]]
                rows.append(row)
                for sequence in sorted(used[k] - {0}):
                    row[sequence] = {next(numbers): 1}
            self.below.append(rows)
        self.size = next(numbers)

    def mass(self, player: int, cell: int, sequence: int) -> Terms:
        """The share of all hands that lie in the cell and play the sequence, as a linear form."""
        rows = self.below[player]
        return combined((1, rows[cell + 1][sequence]), (-1, rows[cell][sequence]))

    def masses(self, point: Sequence[Any]) -> Masses:
        """Every mass at a point, by player, cell and sequence."""
        return [
            [
                [value_of(self.mass(k, cell, s), point) for s in range(own.size)]
                for cell in range(len(self.pattern))
            ]
            for k, own in enumerate(self.tree.players)
        ]

    def point_of(self, masses: Masses) -> list[Fraction]:
        """The unknowns that give these masses."""
        point = [Fraction(0)] * self.size
        for rows, cells in zip(self.below, masses, strict=True):
            for sequence, column in enumerate(zip(*cells, strict=True)):
                for row, total in zip(rows[1:], accumulate(column), strict=True):
                    for unknown in row[sequence]:
                        point[unknown] = total
        return point

    def flows(self) -> Iterable[Terms]:
        """Forms that are 0: a history's moves share the mass that reaches it."""
        for cell, used in enumerate(self.pattern):
            for k, own in enumerate(self.tree.players):
                for actions, before in zip(own.actions, own.before, strict=True):
                    if before in used[k]:
                        shares = ((1, self.mass(k, cell, action)) for action in actions)
                        yield combined((-1, self.mass(k, cell, before)), *shares)

    def totals(self, mover: int, cut: int) -> list[Terms]:
        """The mover's own payoff with the hand at a cut, by last move."""
        lower, whole = self.below[1 - mover][cut], self.below[1 - mover][-1]
        parts: list[list[tuple[Amount, Terms]]] = [[] for _ in range(self.tree.players[mover].size)]
        for last, wins, loses in self.tree.ends:
            other = last[1 - mover]
            parts[last[mover]] += [
                (-wins if mover else loses, whole[other]),
                (wins - loses, lower[other]),
            ]
        return [combined(*own) for own in parts]

    def is_used_beside(self, player: int, cut: int, sequence: int) -> bool:
        """Does the pattern use the sequence in a cell on either side of the cut?"""
        return any(sequence in used[player] for used in self.pattern[max(cut - 1, 0) : cut + 1])


class ActionValues(NamedTuple):
    """What one hand's best plan yields, and what each move gives up."""

    best: Terms
    regrets: dict[int, Terms]


class Programme(Unknowns):
    """The linear programme of an equilibrium with a given pattern."""

    def __init__(self, tree: Tree, pattern: Pattern) -> None:
        super().__init__(tree, pattern)
        self.mass_count = self.size
        self.action_values = [
            [self._action_values(k, cut) for cut in range(len(self.cuts))] for k in PLAYERS
        ]

    def _action_values(self, player: int, cut: int) -> ActionValues:
        own, totals = self.tree.players[player], self.totals(player, cut)
        first, self.size = self.size, self.size + len(own.actions)
        for unknown, before in enumerate(own.before, first):
            totals[before] = {**totals[before], unknown: 1}
        regrets = {
            action: combined((1, {unknown: 1}), (-1, totals[action]))
            for unknown, actions in enumerate(own.actions, first)
            for action in actions
        }
        return ActionValues(totals[0], regrets)

    def constraints(self, tight: bool = True) -> list[Constraint]:
        """Without `tight`, any strategies will do, and the action values are only upper bounds."""
        rows = [Constraint(self.cuts[-1], 1, 1), *(Constraint(t, 0, 0) for t in self.flows())]
        for k in PLAYERS:
            for cell, used in enumerate(self.pattern):
                rows += (Constraint(self.mass(k, cell, s), 0, None) for s in sorted(used[k] - {0}))
            for cut, action_values in enumerate(self.action_values[k]):
                for action, regret in action_values.regrets.items():
                    is_tight = tight and self.is_used_beside(k, cut, action)
                    rows.append(Constraint(regret, 0, 0 if is_tight else None))
        return rows

    def solve(
        self, more: Sequence[Constraint] = (), is_corner: bool = False
    ) -> list[Fraction] | None:
        """An exact equilibrium with this pattern, if one is found.

        Irregular costs single out a corner, whose masses the ties that hold there determine.
        """
        costs: Terms = {j: 1 + j * j * 37 % 101 for j in range(self.mass_count) if is_corner}
        free: list[Bounds] = [(None, None)] * self.size
        try:
            rows = [*self.constraints(), *more]
            return maximise(costs, rows, free, vertex=is_corner, max_pivots=_PIVOTS).primal
        except (Infeasible, Undecided):
            return None


def supports(masses: Masses) -> Pattern:
    """Which sequences each player uses in each cell."""
    return [
        [frozenset(s for s, mass in enumerate(row) if mass) for row in cell]
        for cell in zip(*masses, strict=True)
    ]


def merged(masses: Masses) -> Masses:
    """Without empty cells, and with neighbours joined where both players use the same moves."""
    cells = [each for each in zip(supports(masses), *masses, strict=True) if each[1][0]]
    runs = [list(run) for _, run in groupby(cells, lambda cell: cell[0])]
    return [
        [list(map(sum, zip(*(cell[1 + k] for cell in run), strict=True))) for run in runs]
        for k in PLAYERS
    ]


def equilibrium_with(tree: Tree, pattern: Pattern, is_corner: bool = False) -> Masses | None:
    """An exact equilibrium with this pattern, if one is found."""
    programme = Programme(tree, [cell for cell, _ in groupby(pattern)])
    point = programme.solve(is_corner=is_corner)
    return None if point is None else merged(programme.masses(point))
