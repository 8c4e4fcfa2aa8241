"""Two-player zero-sum games on a graph of states."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from exact.base.errors import InputError, located
from exact.base.game import Document, Game, Raw
from exact.base.rationals import Rational, brief, text, to_rational
from exact.families.stochastic.forms import Form, Graph
from exact.families.stochastic.rules import walk
from exact.families.stochastic.tables import read_states
from exact.families.tree.nodes import distinct_names
from exact.families.tree.steps import Step, read_players, require_step

Rule = Callable[[Raw], Raw]  # from a state to a move, or to probabilities of moves


@dataclass(frozen=True, init=False, repr=False, eq=False)
class StochasticGame(Game):
    """The row player maximises the expected total, the k-th later payoff times `discount` to the k.

    `states` maps each name to its `payoffs` and `next` tables, as in the JSON format.
    """

    family = "stochastic"
    graph: Graph
    keys: Sequence[Hashable]  # the states, as they were given
    names: Sequence[str]
    discount: Rational

    def __init__(self, states: Mapping[Raw, Raw], start: Raw = None, *, discount: Raw = 1) -> None:
        self._settle(*read_states(states, start), _read_discount(discount))

    @classmethod
    def _of(cls, graph: Graph, keys: Sequence[Hashable], discount: Raw) -> "StochasticGame":
        game = cls.__new__(cls)
        game._settle(graph, keys, _read_discount(discount))
        return game

    @classmethod
    def from_rules(
        cls, start: Raw, step: Step, *, discount: Raw = 1, players: Iterable[object] | None = None
    ) -> "StochasticGame":
        """`step(state)` gives a Decision, a Chance, or the row player's payoff if the game is over.

        Equal states are one, and may recur.
        """
        require_step(step)
        rate = _read_discount(discount)
        return cls._of(*walk(start, step, rate, read_players(players)), rate)

    def _settle(self, graph: Graph, keys: Sequence[Hashable], discount: Rational) -> None:
        names = distinct_names(list(map(str, keys)))
        self._set(graph=graph, keys=keys, names=names, discount=discount)

    def form(self, state: int) -> Form:
        return self.graph.forms[self.graph.states[state]]

    def named_rule(self, player: int, name: str) -> Rule | None:
        """A strategy that a built-in game knows by name."""
        return None

    def document(self) -> Document:
        forms = [
            {
                "rows": list(moves[0]),
                "columns": list(moves[1]),
                "cells": [[text(payoff), list(map(text, chances))] for payoff, chances in cells],
            }
            for moves, cells in self.graph.forms
        ]
        states = zip(self.names, self.graph.states, self.graph.targets, strict=True)
        return {
            "kind": "stochastic",
            "discount": text(self.discount),
            "forms": forms,
            "states": list(map(list, states)),
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StochasticGame) and self.document() == other.document()

    def __hash__(self) -> int:
        return hash((len(self.names), self.discount))

    def __repr__(self) -> str:
        return f"<StochasticGame of {len(self.names):,} states>"


def _read_discount(raw: Raw) -> Rational:
    with located("discount"):
        if not 0 <= (discount := to_rational(raw)) <= 1:
            raise InputError(f"it must be from 0 to 1, not {brief(discount)}")
    return discount
