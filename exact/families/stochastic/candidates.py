"""A profile that may be an equilibrium: making its numbers exact, and testing it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from exact.base.errors import Undecided
from exact.base.rationals import Rational, as_fraction
from exact.families.stochastic.chains import Chain, EndlessTotal, Played
from exact.families.stochastic.equations import TOLERANCE, Equations, shortened
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.stages import spread, to_mix

Estimate = Sequence[Sequence[Sequence[float]]]  # by state, player and move


class Candidate(Chain):
    """Numbers that are irrational, or follow from such, are held to some 70 digits."""

    def __init__(self, graph: Graph, discount: Rational, names: Sequence[str]) -> None:
        super().__init__(graph, discount, names)
        self.inexact: list[set[int]] = [set() for _ in self.payees]  # the states, for each player
        self.inexact_mixes: set[int] = set()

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
            [[*map(as_fraction, spread(*pair))] for pair in zip(own, shape, strict=True)]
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
