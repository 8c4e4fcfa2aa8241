"""Games on a graph of states."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import cast

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Document, Game, Raw
from exact.base.rationals import Rational, brief, text, to_rational
from exact.base.symbols import HoldsSymbol
from exact.base.unread import HoldsSymbols, MayHoldSymbols
from exact.families.stochastic.forms import Form, Formula, Graph
from exact.families.stochastic.rules import walk
from exact.families.stochastic.tables import read_states
from exact.families.stochastic.unread import UnreadGraph
from exact.families.tree.nodes import distinct_names
from exact.families.tree.steps import Step, read_players, require_step

Reader = Callable[[Formula | None], tuple[Graph, list[Hashable]]]
Rule = Callable[[Raw], Raw]  # from a state to a move, or to probabilities of moves


@dataclass(frozen=True, init=False, repr=False, eq=False)
class StochasticGame(Game, metaclass=MayHoldSymbols):
    """Each player maximises the expected total, the k-th later payoff times `discount` to the k.

    `states` maps each name to its `payoffs` and `next` tables, as in the JSON format. With the
    `objective` "average", the long-run average for each step counts in place of the total.
    """

    family = "stochastic"
    graph: Graph
    keys: Sequence[Hashable]  # the states, as they were given
    names: Sequence[str]
    discount: Rational
    objective: str

    def __init__(
        self,
        states: Mapping[Raw, Raw],
        start: Raw = None,
        *,
        discount: Raw = 1,
        objective: str = "total",
    ) -> None:
        found = self._read(partial(read_states, states, start, None), discount, objective)
        if isinstance(found, UnreadGraph):
            raise HoldsSymbols(found)
        self._settle(found.graph, found.keys, found.discount, objective, found.names)

    @classmethod
    def _read(cls, read: Reader, discount: Raw, objective: Raw) -> "StochasticGame | UnreadGraph":
        """A game in numbers; or one that waits to hear of its symbols."""
        try:
            rate = _read_discount(discount)
            return cls._of(*read(None), rate, objective)
        except HoldsSymbol as formula:
            in_numbers = partial(cls._of, objective=objective)
            return UnreadGraph(read, in_numbers, discount, objective, formula.given or formula)

    @classmethod
    def _of(
        cls,
        graph: Graph,
        keys: Sequence[Hashable],
        discount: Raw = 1,
        objective: Raw = "total",
        names: Sequence[str] | None = None,
    ) -> "StochasticGame":
        game = cls.__new__(cls)
        game._settle(graph, keys, discount, objective, names)
        return game

    @classmethod
    def from_rules(
        cls,
        start: Raw,
        step: Step,
        *,
        discount: Raw = 1,
        players: Iterable[object] | None = None,
        objective: str = "total",
    ) -> "StochasticGame":
        """`step(state)` gives a Decision, a Chance, a Pay, or the payoffs if the game is over.

        Equal states are one, and may recur.
        """
        require_step(step)
        names = read_players(players)

        def read(formula: Formula | None) -> tuple[Graph, list[Hashable]]:
            is_plain = not formula and objective == "total" and _read_discount(discount) == 1
            return walk(start, step, is_plain, names, formula)

        return cast(StochasticGame, cls._read(read, discount, objective))

    def _settle(
        self,
        graph: Graph,
        keys: Sequence[Hashable],
        discount: Raw,
        objective: Raw,
        names: Sequence[str] | None = None,
    ) -> None:
        if objective not in ("total", "average"):
            raise InputError(f"the objective is 'total' or 'average', not {quote(objective)}")
        self._set(graph=graph, keys=keys, names=names or distinct_names(list(map(str, keys))))
        self._set(discount=_read_discount(discount), objective=objective)
        if objective == "average" and self.discount != 1:
            raise InputError("an average payoff takes no discount")
        if objective == "average" and not self.is_zero_sum:
            raise Undecided("an average payoff is supported only in zero-sum games of two players")

    @property
    def player_count(self) -> int:
        return len(self.graph.forms[0].moves)

    @cached_property
    def is_zero_sum(self) -> bool:
        """Are there two players, whose payoffs cancel? Then the game has a value."""
        cells = (cell for form in self.graph.forms for cell in form.cells)
        return self.player_count == 2 and not any(sum(cell.payoffs) for cell in cells)

    def form(self, state: int) -> Form:
        """The moves and cells of a state."""
        return self.graph.forms[self.graph.states[state]]

    def named_rule(self, player: int, name: str) -> Rule | None:
        """A strategy that a built-in game knows by name."""
        return None

    def document(self) -> Document:
        states = zip(self.names, self.graph.states, self.graph.targets, strict=True)
        node: Document = {"kind": "stochastic", "discount": text(self.discount)}
        if not self.is_zero_sum:
            node["players"] = self.player_count
        if self.objective == "average":
            node["objective"] = self.objective
        return node | {"forms": self._form_documents(), "states": list(map(list, states))}

    def _form_documents(self) -> list[Document]:
        spelling: dict[int, list[str]] = {}  # by identity: cells share theirs, and hashing is slow
        forms, text_of = [], cache(text)
        for moves, cells in self.graph.forms:
            lines: list[Raw] = []
            for payoffs, chances in cells:
                if id(chances) not in spelling:
                    spelling[id(chances)] = list(map(text, chances))
                paid = text_of(payoffs[0]) if self.is_zero_sum else list(map(text, payoffs))
                lines.append([paid, spelling[id(chances)].copy()])
            if self.is_zero_sum:
                forms.append({"rows": list(moves[0]), "columns": list(moves[1]), "cells": lines})
            else:
                forms.append({"moves": list(map(list, moves)), "cells": lines})
        return forms

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StochasticGame) and self.document() == other.document()

    def __hash__(self) -> int:
        return hash((len(self.names), self.discount))

    def __repr__(self) -> str:
        return f"<StochasticGame of {len(self.names):,} states>"


def _read_discount(raw: Raw) -> Rational:
    with located("discount"):
        discount = to_rational(raw)
        if not 0 <= discount <= 1:
            raise InputError(f"it must be from 0 to 1, not {brief(discount)}")
    return discount
