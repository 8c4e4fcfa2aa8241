"""What it takes for strategies, given as formulas, to be an equilibrium.

Lemma. Let the states of rank 0 have the value 0, and let play not leave them. If from every other
state it may end or reach a lower rank, then the totals are the only numbers that each state's play
yields. A move that yields more is a gain from that state, and from the start if play may reach it.
If no move does, nothing gains, provided that the deviating player's moves have such ranks too, or
that the player's values are at least 0.
"""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object
from ...lemmas.conditions import Condition
from ..symbolic.game import read_formulas
from ..symbolic.quotients import ONE, ZERO, Quotient, defined, distribution, total, unsettled
from .game import SymbolicGraph

Mix = Sequence[Quotient]


class Step(NamedTuple):
    """What one step from a state pays each player, and where it leads."""

    paid: list[Quotient]  # by player
    chances: dict[int, Quotient]  # of each next state, with the discount


class Profile:
    """The strategies, with the proof's values. Checking them fills the lists of conditions."""

    def __init__(self, game: SymbolicGraph, strategies: Json, proof: Json) -> None:
        read_object(proof, "the proof of a profile", "values ranks deviations reached")
        self.game, self.states = game, range(len(game.graph.names))
        self.legal: list[Condition] = []  # the strategies are probabilities
        self.needs: list[Condition] = []  # the lemma applies
        self.best: list[list[Condition]] = [[] for _ in self.states]  # no move gains there
        listed = enumerate(read_list(strategies, "the strategies", game.graph.players))
        self.mixes = list(zip(*(self._read_strategy(k, own) for k, own in listed), strict=True))
        self.values = []
        for own in read_list(proof["values"], "the values", game.graph.players):
            formulas = read_formulas(own, "the values", len(self.states), game.symbols)
            self.needs += defined(formulas)
            self.values.append(list(map(Quotient.of, formulas)))
        self.steps = [self._step(state, self.mixes[state]) for state in self.states]
        for state, payee in product(self.states, range(game.graph.players)):
            if self._excess(state, self.steps[state], payee):
                name = game.graph.names[state]
                raise Rejected(f"the state {name!r} does not yield its value to player {payee + 1}")
        self._require_end([[step] for step in self.steps], proof["ranks"], self.values)
        self.reached = self._read_reached(proof["reached"])
        if proof["deviations"] is not None:
            for player, ranks in enumerate(
                read_list(proof["deviations"], "the deviations", game.graph.players)
            ):
                self._add_deviations(player, ranks)
        self.has_deviations = proof["deviations"] is not None
        self.legal, self.needs = unsettled(self.legal), unsettled(self.needs)

    def best_in(self, states: Sequence[int]) -> list[Condition]:
        """That no move gains in these states."""
        if states and not self.has_deviations:
            raise Rejected("the proof of an equilibrium must cover the deviations")
        return unsettled(condition for state in states for condition in self.best[state])

    def _read_strategy(self, player: int, node: Json) -> list[Mix]:
        mixes: list[Mix] = []
        listed = read_list(node, "a strategy", len(self.states))
        for entry, form in zip(listed, self.game.graph.forms, strict=True):
            formulas = read_formulas(entry, "a mix", len(form.moves[player]), self.game.symbols)
            self.legal += distribution(formulas)
            mixes.append(list(map(Quotient.of, formulas)))
        return mixes

    def _step(self, state: int, mixes: Sequence[Mix]) -> Step:
        graph = self.game.graph
        step = Step([ZERO] * graph.players, {})
        for shares, (paid, chances, at) in zip(
            product(*mixes), graph.forms[state].cells, strict=True
        ):
            if share := prod(shares, start=ONE):
                step.paid[:] = [a + share * b for a, b in zip(step.paid, paid, strict=True)]
                for target, chance in zip(graph.targets[state][at], chances, strict=True):
                    added = share * chance * self.game.discount
                    step.chances[target] = step.chances.get(target, ZERO) + added
        return step

    def _excess(self, state: int, step: Step, payee: int) -> Quotient:
        values = self.values[payee]
        later = total(chance * values[target] for target, chance in step.chances.items())
        return step.paid[payee] + later - values[state]

    def _require_end(
        self, options: Sequence[Sequence[Step]], node: Json, values: Sequence[Sequence[Quotient]]
    ) -> None:
        ranks = [read_integer(k, "a rank", 0) for k in read_list(node, "ranks", len(self.states))]
        for state, steps in enumerate(options):
            for _, chances in steps:
                if ranks[state]:
                    staying = total(
                        p for later, p in chances.items() if ranks[later] >= ranks[state]
                    )
                    self.needs.append((staying - ONE).compared("<"))
                elif any(own[state] for own in values) or any(ranks[later] for later in chances):
                    raise Rejected("the states of rank 0 must have the value 0, and keep the play")

    def _add_deviations(self, player: int, ranks: Json) -> None:
        options = []
        for state, mixes in enumerate(self.mixes):
            moves = range(len(mixes[player]))
            pure = ([ONE if k == move else ZERO for k in moves] for move in moves)
            steps = [
                self._step(state, [*mixes[:player], own, *mixes[player + 1 :]]) for own in pure
            ]
            self.best[state] += [self._excess(state, x, player).compared("<=") for x in steps]
            options.append(steps)
        if ranks is None:
            self.needs += [value.compared(">=") for value in self.values[player]]
        else:
            self._require_end(options, ranks, [self.values[player]])

    def _read_reached(self, node: Json) -> list[int]:
        """Each state after the start has a positive chance from those before it."""
        reached = [0]
        for entry in read_list(node, "the states reached"):
            state = read_integer(entry, "a state reached", 0, len(self.states) - 1)
            if state in reached:
                raise Rejected("a state is listed twice as reached")
            chance = total(self.steps[earlier].chances.get(state, ZERO) for earlier in reached)
            self.needs.append(chance.compared(">"))
            reached.append(state)
        return reached
