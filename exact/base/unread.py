"""A game whose entries hold symbols, until `load` is told what those stand for."""

from abc import ABCMeta
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from exact.base.errors import InputError, quote
from exact.base.game import Document, Game
from exact.base.symbols import Unread, advice, symbols_in

if TYPE_CHECKING:
    from inspect import Signature


class UnreadGame(Game):
    """It has moves and entries, but cannot be solved until its symbols have a meaning."""

    family = "unread"
    assumed = ""  # what a built-in game says of its symbols
    reads_parameter = False  # if so, `with_parameter(parameter)` gives the game

    def entries(self) -> Iterator[Any]:
        """Every payoff and probability, as a number or as `Unread`."""
        raise NotImplementedError

    def formulas(self) -> Iterator[Unread]:
        """The entries that hold a symbol."""
        return (entry for entry in self.entries() if isinstance(entry, Unread))

    def refusal(self) -> InputError:
        """The error for using it as it is, which says how to give the symbols."""
        first = next(self.formulas())
        return InputError(f"{quote(first)} holds a symbol; {advice(symbols_in(first)[0])}")

    def document(self) -> Document:
        raise self.refusal()

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"a game that holds a symbol has no {name!r} until it is loaded with parameter="
        )

    def __repr__(self) -> str:
        names = sorted({name for entry in self.formulas() for name in symbols_in(entry)})
        return f"<a game in {' and '.join(names)}; load or solve it with parameter=>"


class HoldsSymbols(Exception):
    """A constructor met a symbol as it read. Looking beforehand would slow every game."""

    def __init__(self, game: UnreadGame) -> None:
        self.game = game


class MayHoldSymbols(ABCMeta):
    """Calling such a class gives an `UnreadGame` instead, if its entries hold symbols."""

    @property
    def __signature__(cls) -> "Signature":
        """`help` and editors show the constructor's own arguments, not those of `__call__`."""
        from inspect import signature

        return signature(partial(cls.__init__, None))  # type: ignore[misc]

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().__call__(*arguments, **keywords)
        except HoldsSymbols as found:
            return found.game
