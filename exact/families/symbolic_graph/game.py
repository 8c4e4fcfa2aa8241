"""A graph of states whose numbers are formulas, with what is assumed of its symbols."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Document, Game, Raw
from exact.check.games.symbolic_graph.game import MAX_STATES
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Point, Ratio
from exact.families.stochastic.forms import Cell, Form, Graph
from exact.families.stochastic.unread import UnreadGraph
from exact.families.symbolic.game import formulas_document
from exact.families.symbolic.reading import read_formula
from exact.families.tree.nodes import distinct_names
from exact.formats.assumptions import Assumptions, read_assumptions
from exact.numbers.conditions.algebra import cancelled, conditions_document, ratio_document


@dataclass(frozen=True, eq=False, repr=False)
class SymbolicGraph(Game):
    """The payoffs and chances in `graph` are quotients of polynomials."""

    family = "symbolic_graph"
    assumptions: Assumptions
    graph: Graph
    keys: Sequence[Hashable]
    names: Sequence[str]
    discount: Ratio
    cells: list[list[Any]] = field(init=False)  # by state: payoffs, and chances by target

    def __post_init__(self) -> None:
        cells = []
        for state, targets in enumerate(map(iter, self.graph.targets)):
            own = self.form(state).cells
            cells.append([(c.payoffs, [(next(targets), p) for p in c.chances]) for c in own])
        self._set(cells=cells)

    @property
    def player_count(self) -> int:
        return len(self.graph.forms[0].moves)

    def _idle_symbols(self) -> list[str]:
        cells = (cell for form in self.graph.forms for cell in form.cells)
        formulas: list[Any] = [f for cell in cells for f in (*cell.payoffs, *cell.chances)]
        return self.assumptions.idle(x for f in (*formulas, self.discount) for x in f.symbols)

    def form(self, state: int) -> Form:
        """The moves and cells of a state."""
        return self.graph.forms[self.graph.states[state]]

    def named_rule(self, player: int, name: str) -> None:
        """No strategy is known by name."""

    def at(self, point: Point) -> Graph:
        """The graph in numbers."""
        graph = Graph()
        for state, own in enumerate(self.cells):
            chances = [[p.at(point) for _, p in later] for _, later in own]
            cells = (
                Cell(tuple(x.at(point) for x in paid), tuple(filter(None, numbers)))
                for (paid, _), numbers in zip(own, chances, strict=True)
            )
            graph.forms.append(Form(self.form(state).moves, tuple(cells)))
            possible = (p for numbers in chances for p in numbers)
            graph.add(state, list(compress(self.graph.targets[state], possible)))
        return graph

    def document(self) -> Document:
        forms = [
            {
                "moves": list(map(list, moves)),
                "cells": [list(map(formulas_document, cell)) for cell in cells],  # type: ignore[arg-type]
            }
            for moves, cells in self.graph.forms
        ]
        states = zip(self.names, self.graph.states, self.graph.targets, strict=True)
        return {
            "kind": "symbolic-graph",
            "symbols": list(self.assumptions.names),
            "assume": conditions_document(self.assumptions.conditions),
            "discount": ratio_document(self.discount),
            "players": self.player_count,
            "forms": forms,
            "states": list(map(list, states)),
        }

    def __repr__(self) -> str:
        return f"<a graph of {len(self.names):,} states in {', '.join(self.assumptions.names)}>"


def under(game: UnreadGraph, assume: Raw, parameter: str | None) -> Game:
    """The game in free symbols; or an ordinary one, if each symbol has a number."""
    assumptions = read_assumptions(assume, parameter, game.givens())
    if not (assumptions.names or assumptions.numbers):
        raise game.refusal()

    def formula(raw: Raw) -> Ratio:
        return read_formula(assumptions, raw)

    graph, keys = game.read(formula)
    if len(keys) > MAX_STATES and assumptions.names:
        raise Undecided(f"a graph with symbols is limited to {MAX_STATES} states")
    graph.forms = [
        Form(moves, tuple(Cell(*map(_in_lowest_terms, cell)) for cell in cells))
        for moves, cells in graph.forms
    ]
    with located("discount"):
        discount = formula(game.discount)
        _require_chances(assumptions, [discount], "it")
    found = SymbolicGraph(assumptions, graph, keys, distinct_names([*map(str, keys)]), discount)
    for name, cells in zip(found.names, found.cells, strict=True):
        with located(f"the state {quote(name)}"):
            for _, later in cells:
                _require_chances(assumptions, [chance for _, chance in later], "a chance")
    if not assumptions.names:
        return game.in_numbers(found.at({}), keys, discount.at({}))
    if game.objective != "total":
        raise Undecided("an average payoff needs a number for each symbol, from --parameter")
    return found


def _in_lowest_terms(formulas: Sequence[Any]) -> Any:
    return tuple(cancelled(Ratio.of(formula)) for formula in formulas)


def _require_chances(assumptions: Assumptions, chances: Sequence[Ratio], what: str) -> None:
    left = cancelled(1 - sum(chances, Ratio.of(0)))
    faults = [(chance, f"{what} is negative") for chance in chances]
    faults.append((left, f"{'the sum of the chances' if chances[1:] else what} is above 1"))
    for formula, fault in faults:
        if formula.symbols:
            assumptions.require(Condition(formula.top * formula.bottom, ">="), fault)
        elif formula.at({}) < 0:
            raise InputError(fault)
