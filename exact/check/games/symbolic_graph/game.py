"""A graph of states whose payoffs, chances and discount are formulas, under assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

from ...core.game import Game
from ...core.outcomes import Undecided
from ...core.shapes import Json, read_integer, read_list, read_object
from ...lemmas.conditions import Condition, both_ways
from ..stochastic.game import MAX_PLAYERS, Cell, Form, Stochastic, read_moves, read_states
from ..symbolic.game import read_formulas, read_symbols
from ..symbolic.quotients import ONE, ZERO, Quotient, defined, total, unsettled

MAX_STATES = 300


@dataclass(frozen=True, eq=False)
class SymbolicGraph(Game):
    """A stochastic game for all the numbers assumed."""

    family = "symbolic_graph"
    symbols: tuple[str, ...]
    assume: list[Condition]
    graph: Stochastic  # its numbers are quotients, and its chances leave the discount out
    discount: Quotient
    requirements: Sequence[Condition]  # what makes it a game

    def describe(self) -> str:
        assumed = " and ".join(map(str, self.assume)) or "nothing"
        return f"{self.graph.describe()}, in {', '.join(self.symbols)}, assuming {assumed}"

    def difference(self, expected: "SymbolicGraph") -> str | None:
        is_same = both_ways(self.assume) == both_ways(expected.assume)
        if is_same and self.graph.name == expected.graph.name:
            return None
        return f"expected {expected.describe()}"

    def reaching(self, goal: int) -> "SymbolicGraph":
        """The game that pays each player 1 in this state, and then ends; and pays nothing else."""
        count, forms = self.graph.players, []
        for state, form in enumerate(self.graph.forms):
            cells: list[Cell] = [([ZERO] * count, chances, at) for _, chances, at in form.cells]
            if state == goal:
                cells = [([ONE] * count, [], slice(0, 0))] * len(cells)
            forms.append(replace(form, cells=cells))
        return replace(self, graph=replace(self.graph, forms=forms), discount=ONE)


def _at_most_one(parts: Sequence[Quotient]) -> list[Condition]:
    return [*(part.compared(">=") for part in parts), (total(parts) - ONE).compared("<=")]


def read_graph(node: Json) -> SymbolicGraph:
    """A graph of states whose numbers are formulas."""
    read_object(node, "game", "kind symbols assume discount players forms states")
    names, assume = read_symbols(node)
    players = read_integer(node["players"], "game.players", 1, MAX_PLAYERS)
    if len(read_list(node["states"], "game.states")) > MAX_STATES:
        raise Undecided(f"a graph with symbols is limited to {MAX_STATES} states")
    needs: list[Condition] = []

    def read(entries: Json, length: int | None = None) -> list[Quotient]:
        formulas = read_formulas(entries, "the game's formulas", length, names)
        needs.extend(defined(formulas))
        return list(map(Quotient.of, formulas))

    (discount,), forms = read([node["discount"]]), []
    needs += _at_most_one([discount])
    for form in read_list(node["forms"], "game.forms"):
        moves, cells, start = read_moves(form, "each of game.forms", players), list[Cell](), 0
        for cell in read_list(form["cells"], "a form's cells", prod(map(len, moves))):
            paid, listed = read_list(cell, "each cell", 2)
            chances = read(listed)
            needs += _at_most_one(chances)
            cells.append((read(paid, players), chances, slice(start, start + len(chances))))
            start += len(chances)
        forms.append(Form(moves, cells, 1))
    return SymbolicGraph(names, assume, read_states(node, forms), discount, unsettled(needs))
