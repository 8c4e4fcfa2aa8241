"""What strategies pay in a graph with symbols, and the ranks that the checker wants with that."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from exact.base.errors import Undecided, quote
from exact.base.game import Document
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Ratio
from exact.families.stochastic.graph import components, ranking
from exact.families.symbolic.game import formulas_document
from exact.families.symbolic_graph.game import SymbolicGraph
from exact.numbers.conditions.algebra import cancelled
from exact.numbers.conditions.proving import implies

Mix = Sequence[Ratio]
Strategies = Sequence[Sequence[Mix]]  # by player and state
ZERO, ONE = Ratio.of(0), Ratio.of(1)


class _Step(NamedTuple):
    paid: list[Ratio]  # by player
    chances: dict[int, Ratio]  # of each next state, with the discount

    def add(
        self, share: Ratio, paid: Sequence[Ratio], chances: Sequence[tuple[int, Ratio]]
    ) -> None:
        self.paid[:] = [cancelled(a + share * b) for a, b in zip(self.paid, paid, strict=True)]
        for target, chance in chances:
            self.chances[target] = cancelled(self.chances.get(target, ZERO) + share * chance)


def pure(move: int, size: int) -> Mix:
    """One move, as a mix."""
    return [ONE if k == move else ZERO for k in range(size)]


class Witness:
    """For the totals; or with a `goal`, for the chance of reaching that state."""

    def __init__(self, game: SymbolicGraph, strategies: Strategies, goal: int | None) -> None:
        self.game, self.goal, self.mixes = game, goal, list(zip(*strategies, strict=True))
        self.players = range(game.player_count)
        self.steps = [self._step(state, mixes) for state, mixes in enumerate(self.mixes)]

    def _step(self, state: int, mixes: Sequence[Mix]) -> _Step:
        step = _Step([ONE if state == self.goal else ZERO for _ in self.players], {})
        rate = self.game.discount if self.goal is None else ONE
        for shares, (paid, later) in zip(product(*mixes), self.game.cells[state], strict=True):
            if state != self.goal and (share := prod(shares, start=ONE)):
                paid = paid if self.goal is None else [ZERO] * len(paid)
                step.add(share, paid, [(target, rate * chance) for target, chance in later])
        return step

    def _ranks(self, options: Sequence[Sequence[_Step]], payees: Sequence[int]) -> list[int] | None:
        """0 where no payoff is ever met. None if play may stay among the other states.

        They rest on chances that are surely positive; or failing that, on any that may be.
        """
        targets = [[target for step in own for target in step.chances] for own in options]
        paying = set[int]()
        for members in components(targets):
            steps = [step for state in members for step in options[state]]
            if any(paying & s.chances.keys() or any(s.paid[k] for k in payees) for s in steps):
                paying.update(members)
        for is_positive in (self._is_positive, bool):
            staying = [
                [
                    [t for t, chance in chances.items() if t in paying and is_positive(chance)]
                    or list(chances)
                    for _, chances in own
                    if not is_positive(
                        ONE - sum((p for t, p in chances.items() if t in paying), ZERO)
                    )
                ]
                for state, own in enumerate(options)
            ]
            ranks, traps = ranking(staying)
            if not traps:
                return [rank * (state in paying) for state, rank in enumerate(ranks)]
        return None

    def _is_positive(self, chance: Ratio) -> bool:
        return implies(
            self.game.assumptions.conditions, [Condition(chance.top * chance.bottom, ">")]
        )

    def _values(self, ranks: Sequence[int]) -> list[list[Ratio]]:
        """By player and state. Each state in turn is eliminated from the others' steps."""
        steps = {
            state: _Step(list(paid), {k: p for k, p in chances.items() if ranks[k]})
            for state, (paid, chances) in enumerate(self.steps)
            if ranks[state]
        }
        for state in sorted(steps, key=ranks.__getitem__):
            own, steps[state] = steps[state], _Step([ZERO] * len(self.players), {})
            if not (leaving := ONE - own.chances.pop(state, ZERO)):
                raise Undecided(f"play never leaves the state {quote(self.game.names[state])}")
            steps[state].add(cancelled(ONE / leaving), own.paid, list(own.chances.items()))
            for other in steps.values():
                if share := other.chances.pop(state, ZERO):
                    other.add(share, steps[state].paid, list(steps[state].chances.items()))
        states = range(len(ranks))
        return [[steps[s].paid[k] if s in steps else ZERO for s in states] for k in self.players]

    def _options(self, player: int) -> list[list[_Step]]:
        return [
            [
                self._step(state, [*mixes[:player], pure(move, size), *mixes[player + 1 :]])
                for move in range(size)
            ]
            for state, mixes in enumerate(self.mixes)
            for size in [len(mixes[player])]
        ]

    def _reached(self) -> list[int]:
        """The states that play reaches with a positive chance, whatever the symbols are."""
        reached = [0]
        for state in reached:
            for target, chance in self.steps[state].chances.items():
                if target not in reached and self._is_positive(chance):
                    reached.append(target)
        return reached[1:]

    def document(self, concept: str) -> Document:
        """The proof of a profile."""
        if (ranks := self._ranks([[step] for step in self.steps], self.players)) is None:
            raise Undecided(
                "under these strategies play need not end, and is paid on the way, so a total may "
                "be infinite; give the game a discount or a chance of ending"
            )
        deviations = (self._ranks(self._options(player), [player]) for player in self.players)
        return {
            "values": list(map(formulas_document, self._values(ranks))),
            "ranks": ranks,
            "deviations": None if concept == "any" else list(deviations),
            "reached": self._reached() if concept == "nash" else [],
        }
