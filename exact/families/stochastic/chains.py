"""Play in which every strategy is fixed: a Markov chain, and exactly what it pays."""

from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from flint import fmpq

from exact.base.errors import Undecided, quote
from exact.base.rationals import Rational
from exact.engine.sparse.systems import SparseSystem
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.graph import closed_classes, ranking
from exact.families.stochastic.stages import Mix, Stage, StateValues, stages_of

Played = Sequence[tuple[int, StateValues]]  # cells, with their probabilities
Row = dict[int, fmpq]  # the chance of each next state
_CYCLE_SHOWN = 6


class EndlessTotal(Undecided):
    """Some strategies are paid for ever."""


def next_states(stage: Stage, targets: Sequence[int], played: Played) -> Row:
    """The chance of each next state, when these cells are played with these chances."""
    row: Row = {}
    for cell, chance in played:
        _, weights, at = stage.cells[cell]
        for target, weight in zip(targets[at], weights, strict=True):
            if weight:
                row[target] = row.get(target, 0) + fmpq(weight, stage.denominator) * chance
    return row


def solve_chain(rows: Mapping[int, Row], sides: Sequence[Row]) -> list[Row]:
    """For each side, the x that is the side plus the expected x of the next state.

    States that have no row count as 0. A state that is missing from a solution has 0 too.
    """
    matrix = {}
    for state, row in rows.items():
        line = {target: -chance for target, chance in row.items() if target in rows}
        line[state] = line.get(state, fmpq(0)) + 1
        matrix[state] = {target: entry for target, entry in line.items() if entry}
    system = SparseSystem(matrix)
    return [system.solve({state: side[state] for state in rows}) for side in sides]


def recurrent_classes(rows: Mapping[int, Row]) -> list[list[int]]:
    """The sets of these states in which play stays for ever."""
    states = list(rows)
    places, outside = {state: k for k, state in enumerate(states)}, len(states)
    targets = [
        [places.get(target, outside) for target in row] if sum(row.values()) == 1 else [outside]
        for row in rows.values()
    ]
    classes = closed_classes([*targets, []])
    return [[states[k] for k in members] for members in classes if members != [outside]]


class Chain:
    """A mix for each player in each state, and each player's total from there."""

    def __init__(self, graph: Graph, discount: Rational, names: Sequence[str]) -> None:
        self.stages, self.targets, self.names = stages_of(graph, discount), graph.targets, names
        self.graph, self.discount = graph, discount
        self.players = range(len(self.stages[0].shape))
        self.payees = range(len(graph.forms[0].cells[0].payoffs))
        self.mixes: list[tuple[Mix, ...]] = [(0,) * len(self.players)] * len(self.stages)
        self.values: list[list[StateValues]] = [[fmpq(0)] * len(self.stages) for _ in self.payees]

    def table(self, state: int, payee: int) -> list[StateValues]:
        """What each cell yields, times the stage's denominator."""
        later = list(map(self.values[payee].__getitem__, self.targets[state]))
        return self.stages[state].table(1, later, payee)

    def expected(self, state: int, payee: int, played: Played) -> fmpq:
        """The payoff of these cells, with what follows."""
        stage, of, total = self.stages[state], self.values[payee].__getitem__, fmpq(0)
        for cell, chance in played:
            paid, weights, at = stage.cells[cell]
            total += chance * sum(map(mul, weights, map(of, self.targets[state][at])), paid[payee])
        return total / stage.denominator

    def played(self, state: int) -> Played:
        """The cells that are played in a state, with their chances."""
        return self.stages[state].played(self.mixes[state])

    def row(self, state: int) -> Row:
        """The state's row of the transition matrix."""
        return next_states(self.stages[state], self.targets[state], self.played(state))

    def evaluate(self, members: Sequence[int]) -> None:
        """Set the values of these states. Those of any other that they lead to are known."""
        for own in self.values:
            for state in members:
                own[state] = fmpq(0)
        played = {state: self.played(state) for state in members}
        sides = [{s: self.expected(s, k, played[s]) for s in members} for k in self.payees]
        rows = {state: self.row(state) for state in members}
        for cycle in recurrent_classes(rows):
            if paying := [state for state in cycle if any(side[state] for side in sides)]:
                raise self._endless(paying[0], rows)
            for state in cycle:
                del rows[state]
        for own, solution in zip(self.values, solve_chain(rows, sides), strict=True):
            for state, value in solution.items():
                own[state] = value

    def _endless(self, state: int, rows: Mapping[int, Iterable[int]]) -> EndlessTotal:
        path = dict[int, None]()
        while state in rows and state not in path:
            path[state] = None
            state = next(iter(rows[state]))
        shown = [quote(self.names[k]) for k in [*path, state]]
        if len(shown) > _CYCLE_SHOWN:
            shown[_CYCLE_SHOWN:] = ["..."]
        return EndlessTotal(
            f"play need not end, and is paid on the way, as in {' → '.join(shown)}, so a total may "
            "be infinite or have no limit; give the game a discount or a chance of ending, or ask "
            "for the average payoff"
        )

    def ranks(self, payee: int, free: int | None) -> list[int]:
        """Those that the checker needs for the options that yield exactly the payee's value."""
        options = []
        for state, (stage, targets) in enumerate(zip(self.stages, self.targets, strict=True)):
            options.append(
                [
                    list(next_states(stage, targets, played))
                    for played in stage.options(self.mixes[state], free)
                    if not any(stage.may_end[cell] for cell, _ in played)
                    and self.is_level(state, payee, played)
                ]
            )
        ranks, traps = ranking(options)
        for state in traps:
            if self.values[payee][state] < 0:  # a cycle whose payoffs cancel
                raise self._endless(state, {k: dict.fromkeys(options[k][0]) for k in traps})
        return ranks

    def is_level(self, state: int, payee: int, played: Played) -> bool:
        """Would playing these cells once pay exactly the state's value?"""
        return bool(self.expected(state, payee, played) == self.values[payee][state])
