"""A stationary equilibrium, one strongly connected component at a time.

A state that cannot recur is a table. In a cycle, policy iteration looks for a pure equilibrium,
from starts that sweeps in floats suggest; with one mover it always ends, in a best reply. Failing
that, a homotopy looks for a mixed one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random

from exact.base.errors import Undecided, quote
from exact.base.progress import report
from exact.base.rationals import Rational
from exact.families.stochastic.candidates import Candidate, Estimate
from exact.families.stochastic.chains import EndlessTotal
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.graph import components, is_cycle
from exact.families.stochastic.homotopy import path_ends
from exact.families.stochastic.one_shot import pure_cell, table_equilibrium
from exact.families.stochastic.stages import to_mix

_STARTS = 8
_SWEEPS = 400
_IMPROVEMENTS = 40  # from each start, where several players move


class Equilibrium(Candidate):
    """The search for a Markov perfect equilibrium, from the last states back."""

    def __init__(
        self, graph: Graph, discount: Rational, names: Sequence[str], near: Estimate | None = None
    ) -> None:
        """Where `near` gives probabilities for each state, the search starts from those."""
        super().__init__(graph, discount, names)
        report("solving the states")
        for members in components(self.targets):
            if near and self._settle(members, [near[state] for state in members]):
                pass
            elif is_cycle(members, self.targets):
                self._solve_cycle(members)
            else:
                self._solve_table(members[0])
            if any(self.inexact):
                self._inherit_errors(members)

    def _solve_table(self, state: int) -> None:
        stage = self.stages[state]
        tables = {player: self.table(state, player) for player in stage.movers}
        if (cell := pure_cell(stage, tables, 0)) is not None:
            self.mixes[state] = stage.moves(cell)
        else:
            found = table_equilibrium(stage, tables)
            if not all(isinstance(chance, Fraction) for mix in found for chance in mix):
                if not self._settle([state], [[list(map(float, mix)) for mix in found]]):
                    raise self._not_found(state)
                return
            self.mixes[state] = tuple(map(to_mix, found))
        played = self.played(state)
        for payee, own in enumerate(self.values):
            own[state] = self.expected(state, payee, played)

    def _solve_cycle(self, members: list[int]) -> None:
        is_alone = len({player for state in members for player in self.stages[state].movers}) < 2
        endless = None
        for _ in self._starts(members):
            try:
                if self._iterate(members, is_alone):
                    return
            except EndlessTotal as stop:
                if is_alone:
                    raise
                endless = stop
        if not any(self._settle(members, end) for end in path_ends(self, members)):
            raise endless or self._not_found(members[0])

    def _not_found(self, state: int) -> Undecided:
        return Undecided(
            f"the search found no stationary equilibrium for the state {quote(self.names[state])} "
            "and those that recur with it; where play need not end, there may be none"
        )

    def _starts(self, members: list[int]) -> Iterator[None]:
        """Sets the pure moves from which to iterate, again and again."""
        self._head_for_an_end(members)
        yield
        random = Random(0)
        for attempt in range(_STARTS):
            with suppress(OverflowError):
                self._sweep(members, random, attempt)
                yield

    def _head_for_an_end(self, members: list[int]) -> None:
        """Moves that leave the component where they can, or else stop paying: a finite total."""
        left = set(members)

        def attract() -> None:
            while leaving := {s: c for s in left if (c := self._way_out(s, left)) is not None}:
                for state, cell in leaving.items():
                    self.mixes[state] = self.stages[state].moves(cell)
                left.difference_update(leaving)

        attract()
        cells = {s: [[(c, 1)] for c in range(len(self.stages[s].cells))] for s in left}
        for state, cell in self._stalls(cells, self.payees).items():
            self.mixes[state] = self.stages[state].moves(cell)
            left.remove(state)
        attract()

    def _way_out(self, state: int, inside: set[int]) -> int | None:
        stage, targets = self.stages[state], self.targets[state]
        for cell, (_, _, at) in enumerate(stage.cells):
            if stage.may_end[cell] or not inside.issuperset(targets[at]):
                return cell
        return None

    def _iterate(self, members: list[int], is_alone: bool) -> bool:
        """Policy iteration among pure moves. Did it end in an equilibrium?"""
        seen: set[object] = set()
        while is_alone or len(seen) < _IMPROVEMENTS:
            if (moves := tuple(self.mixes[state] for state in members)) in seen:
                break
            seen.add(moves)
            self.evaluate(members)
            for state in members:
                stage = self.stages[state]
                tables = {player: self.table(state, player) for player in stage.movers}
                if (cell := pure_cell(stage, tables, self.played(state)[0][0])) is None:
                    return False
                self.mixes[state] = stage.moves(cell)
            is_stable = moves == tuple(self.mixes[state] for state in members)
            if is_stable and not self._stall(members):
                return True
        return False

    def _sweep(self, members: list[int], random: Random, attempt: int) -> None:
        """Value iteration in floats, from random values after the first attempt."""
        later = {target for state in members for target in self.targets[state]}
        near = [{state: float(own[state]) for state in later} for own in self.values]
        size = max(abs(value) for own in near for value in own.values()) or 1.0
        for own in near:
            own.update({state: attempt and size * random.uniform(-1, 1) for state in members})
        order = random.sample(members, len(members)) if attempt else members
        for _ in range(_SWEEPS):
            change = 0.0
            for state in order:
                stage, targets = self.stages[state], self.targets[state]
                tables = {
                    k: stage.table(1, [own[t] for t in targets], k) for k, own in enumerate(near)
                }
                present, slack = self.played(state)[0][0], 1e-12 * size * stage.denominator
                cell = pure_cell(stage, tables, present, slack)
                cell = random.randrange(len(stage.cells)) if cell is None else cell
                self.mixes[state] = stage.moves(cell)
                for own, table in zip(near, tables.values(), strict=True):
                    value = table[cell] / stage.denominator
                    change, own[state] = max(change, abs(value - own[state])), value
            if change < 1e-9 * size:
                return
