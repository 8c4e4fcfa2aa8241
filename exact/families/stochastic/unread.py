"""A graph whose numbers hold symbols, until `load` is told what those stand for."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from exact.base.errors import InputError, quote
from exact.base.game import Game, Raw
from exact.base.symbols import advice, symbols_in
from exact.base.unread import UnreadGame
from exact.families.protocol import named
from exact.families.stochastic.forms import Formula, Graph


@dataclass(repr=False, eq=False)
class UnreadGraph(UnreadGame):
    """`read` builds the graph with a given reader of formulas. `first` is the first one met."""

    reads_assumptions = True
    read: Callable[[Formula], tuple[Graph, list[Hashable]]]
    in_numbers: Callable[[Graph, list[Hashable], Raw], Game]  # it takes the discount last
    discount: Raw
    objective: Raw
    first: Raw

    def entries(self) -> Iterator[Any]:
        return iter(())

    def givens(self) -> list[Raw]:
        """Its entries, if they are SymPy's: their symbols may say something of themselves."""
        from exact.numbers.formulas import Symbols, names_in

        found = [self.discount]

        def formula(raw: Raw) -> Any:
            found.append(raw)
            return Symbols(names_in(raw)).read(raw)

        if hasattr(self.first, "free_symbols"):
            self.read(formula)
        return found

    def with_assumptions(self, assume: Raw, parameter: str | None) -> Game:
        game: Game = named("symbolic_graph.game:under")(self, assume, parameter)
        return game

    def refusal(self) -> InputError:
        name = next(iter(symbols_in(self.first)), "p")
        return InputError(f"{quote(self.first)} holds a symbol; {advice(name)}")

    def __repr__(self) -> str:
        return "<a graph of states with symbols; load or solve it with assume= or parameter=>"
