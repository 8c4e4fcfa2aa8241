"""One player's best long-run average, by Howard's multichain policy iteration."""

from collections.abc import Sequence

from flint import fmpq

from exact.families.stochastic.chains import (
    Chain,
    Played,
    Row,
    next_states,
    recurrent_classes,
    solve_chain,
)
from exact.families.stochastic.forms import Graph


class Averages(Chain):
    """Only `free` has a choice. `values` and `biases` are the row player's, in a zero-sum game."""

    def __init__(self, graph: Graph, names: Sequence[str], free: int) -> None:
        super().__init__(graph, 1, names)
        self.biases: list[fmpq] = []
        while True:
            self._evaluate()
            if not self._improve(free):
                return

    def _paid(self, state: int, played: Played) -> fmpq:
        stage = self.stages[state]
        return fmpq(sum(p * stage.cells[cell][0][0] for cell, p in played)) / stage.denominator

    def _evaluate(self) -> None:
        """The first state of each recurrent class has the bias 0."""
        states = range(len(self.stages))
        rows = {state: self.row(state) for state in states}
        paid = {state: self._paid(state, self.played(state)) for state in states}
        firsts = {min(members): rows[min(members)] for members in recurrent_classes(rows)}
        others = {state: row for state, row in rows.items() if state not in firsts}
        totals, times = solve_chain(others, [paid, dict.fromkeys(states, fmpq(1))])
        gains = {
            state: (paid[state] + _mean(row, totals)) / (1 + _mean(row, times))
            for state, row in firsts.items()
        }
        gains |= solve_chain(others, [{s: _mean(row, gains) for s, row in others.items()}])[0]
        (biases,) = solve_chain(others, [{s: paid[s] - gains.get(s, 0) for s in others}])
        self.values[0] = [gains.get(state, fmpq(0)) for state in states]
        self.biases = [biases.get(state, fmpq(0)) for state in states]

    def _improve(self, free: int) -> bool:
        gains, biases = dict(enumerate(self.values[0])), dict(enumerate(self.biases))
        earlier = list(self.mixes)
        for state, (stage, targets) in enumerate(zip(self.stages, self.targets, strict=True)):
            scores = []
            for played in stage.options(self.mixes[state], free):
                row = next_states(stage, targets, played)
                scores.append((_mean(row, gains), self._paid(state, played) + _mean(row, biases)))
            best = (max, min)[free](scores)
            if best != scores[self.played(state)[0][0]]:
                self.mixes[state] = stage.moves(scores.index(best))
        return self.mixes != earlier


def _mean(row: Row, numbers: Row) -> fmpq:
    return sum((chance * numbers.get(target, 0) for target, chance in row.items()), fmpq(0))
