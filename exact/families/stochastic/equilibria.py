"""A stationary equilibrium, one strongly connected component at a time.

A state that cannot recur is a table. In a cycle, policy iteration looks for a pure equilibrium,
from starts that sweeps in floats suggest; with one mover it always ends, in a best reply. Failing
that, a homotopy looks for a mixed one.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random

from flint import fmpq

from exact.base.errors import Undecided, quote
from exact.base.progress import report
from exact.base.rationals import Rational
from exact.families.stochastic.chains import Chain, EndlessTotal, Played
from exact.families.stochastic.equations import TOLERANCE, Equations, shortened
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.graph import components
from exact.families.stochastic.homotopy import path_ends
from exact.families.stochastic.one_shot import pure_cell, table_equilibrium
from exact.families.stochastic.stages import spread, to_fraction, to_mix

Estimate = Sequence[Sequence[Sequence[float]]]  # by member, player and move
_STARTS = 8
_SWEEPS = 400
_IMPROVEMENTS = 40  # from each start, where several players move


class Equilibrium(Chain):
    """Numbers that are irrational, or follow from such, are held to some 70 digits."""

    def __init__(
        self, graph: Graph, discount: Rational, names: Sequence[str], near: Estimate | None = None
    ) -> None:
        """Where `near` gives probabilities for each state, the search starts from those."""
        super().__init__(graph, discount, names)
        self.inexact: list[set[int]] = [set() for _ in self.payees]  # the states, for each player
        self.inexact_mixes: set[int] = set()
        report("solving the states")
        for members in components(self.targets):
            if near and self._settle(members, [near[state] for state in members]):
                pass
            elif len(members) > 1 or members[0] in self.targets[members[0]]:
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

    def _stalls(
        self, options: Mapping[int, Sequence[Played]], payees: Sequence[int]
    ) -> dict[int, int]:
        """For as many states as can, an option that keeps play among them, unpaid to these."""

        def keeps(state: int, played: Played) -> bool:
            stage, targets = self.stages[state], self.targets[state]
            return all(
                not stage.may_end[cell] and inside.issuperset(targets[stage.cells[cell][2]])
                for cell, _ in played
            ) and not any(sum(p * stage.cells[c][0][k] for c, p in played) for k in payees)

        inside = set(options)
        while True:
            found = {s: k for s in inside for k, own in enumerate(options[s]) if keeps(s, own)}
            if len(found) == len(inside):
                return found
            inside = set(found)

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

    def _stall(self, members: list[int]) -> bool:
        """Let a player who can avoid a loss by keeping play going for ever do so. Can any?"""
        for player in self.payees:
            losing = (state for state in members if self.values[player][state] < 0)
            options = {s: self.stages[s].options(self.mixes[s], player) for s in losing}
            if moves := self._stalls(options, [player]):
                for state, move in moves.items():
                    mixes = self.mixes[state]
                    self.mixes[state] = (*mixes[:player], move, *mixes[player + 1 :])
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

    def _settle(self, members: list[int], estimate: Estimate) -> bool:
        """Turn probabilities in floats into an equilibrium: in fractions, or to many digits."""
        for largest in (12, 1000):
            if self._try_fractions(members, estimate, largest):
                return True
        for least in (2e-3, 1e-7):
            for state, mixes in zip(members, estimate, strict=True):
                used = ([Fraction(p if p > least else 0) for p in mix] for mix in mixes)
                self.mixes[state] = tuple(map(to_mix, used))
            with suppress(Undecided):
                self.evaluate(members)
                if self._polish(members):
                    return True
        return False

    def _polish(self, members: list[int]) -> bool:
        equations = Equations(self, members, [members for _ in self.payees])
        equations.polish()
        if not self._holds(members, TOLERANCE * equations.size):
            return False
        mixes = [self.mixes[state] for state in members]
        values = [[own[state] for state in members] for own in self.values]
        digits = [
            [[*map(to_fraction, spread(*pair))] for pair in zip(own, shape, strict=True)]
            for own, shape in zip(mixes, (self.stages[s].shape for s in members), strict=True)
        ]
        if not self._try_fractions(members, digits, 10**25):
            for k, state in enumerate(members):
                self.mixes[state] = mixes[k]
                for own, kept in zip(self.values, values, strict=True):
                    own[state] = kept[k]
            self._mark_inexact(members)
        return True

    def _try_fractions(
        self,
        members: list[int],
        estimate: Sequence[Sequence[Sequence[float | Fraction]]],
        most: int,
    ) -> bool:
        for state, mixes in zip(members, estimate, strict=True):
            simple = [[Fraction(p).limit_denominator(most) for p in mix] for mix in mixes]
            if not all(map(any, simple)):
                return False
            self.mixes[state] = tuple(map(to_mix, simple))
        with suppress(EndlessTotal):
            self.evaluate(members)
            return self._holds(members, 0)
        return False

    def _holds(self, members: list[int], slack: fmpq) -> bool:
        for state in members:
            stage, mixes = self.stages[state], self.mixes[state]
            for player in stage.movers:
                if min(spread(mixes[player], stage.shape[player])) < 0:
                    return False
                best = max(self.expected(state, player, o) for o in stage.options(mixes, player))
                if best > self.values[player][state] + slack:
                    return False
        return not self._stall(members)

    def _mark_inexact(self, members: list[int]) -> None:
        self.inexact_mixes.update(members)
        for states in self.inexact:
            states.update(members)

    def _inherit_errors(self, members: list[int]) -> None:
        if not all(isinstance(mix, int) for state in members for mix in self.mixes[state]):
            later = {target for state in members for target in self.targets[state]}
            if any(states & later for states in self.inexact):
                self._mark_inexact(members)
        reached = {target for state in members for target in self.row(state)}
        for own, states in zip(self.values, self.inexact, strict=True):
            if states & reached:
                states.update(members)
                for state in members:
                    own[state] = shortened(own[state])

    def is_level(self, state: int, payee: int, played: Played) -> bool:
        excess = self.expected(state, payee, played) - self.values[payee][state]
        return bool(abs(excess) <= (TOLERANCE if state in self.inexact[payee] else 0))
