"""Poker with hands from [0, 1], as users give it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NoReturn

from exact.base.errors import InputError, located, quote
from exact.base.game import Document, Game, Raw
from exact.base.rationals import brief, text, to_rational
from exact.base.symbols import Unread, reading_symbols, symbols_in
from exact.base.unread import HoldsSymbols, MayHoldSymbols, UnreadGame
from exact.families.parametric.formulas import rational, read_formula
from exact.families.poker.betting import Move, read_moves
from exact.families.poker.tree import Tree, build
from exact.families.protocol import named
from exact.numbers.formulas import poles_as_bad_input
from exact.numbers.rational_functions import Function

if TYPE_CHECKING:
    from exact.families.parametric.reading import Parameter


@dataclass(frozen=True, init=False, repr=False, eq=False)
class PokerGame(Game, metaclass=MayHoldSymbols):
    """Two players hold independent uniform hands from [0, 1], and the higher wins a showdown.

    `betting` lists the row player's moves, each with its answers in brackets, as in
    `"check, bet 2(fold, call, raise 6)"`. The value is the row player's net gain.
    """

    family = "poker"
    betting: str
    tree: Tree
    meanings: Mapping[str, Function]  # the numbers that were given for symbols

    def __init__(self, betting: str, antes: Sequence[Raw] = (1, 1)) -> None:
        written = WrittenPoker(betting, antes)
        if any(written.formulas()):
            raise HoldsSymbols(written)
        self._set(betting=betting, tree=written.with_numbers({}), meanings={})

    @classmethod
    def of(cls, betting: str, tree: Tree, meanings: Mapping[str, Function]) -> "PokerGame":
        """From a tree that has been read already."""
        game = object.__new__(cls)
        game._set(betting=betting, tree=tree, meanings=meanings)
        return game

    @property
    def antes(self) -> tuple[Fraction, ...]:
        """By player."""
        return self.tree.antes

    def document(self) -> Document:
        return {"kind": "poker", **self.tree.document(text)}

    def __repr__(self) -> str:
        antes = " and ".join(map(brief, self.antes))
        return f"<PokerGame {quote(self.betting)} with antes {antes}>"


class WrittenPoker(UnreadGame):
    """The betting and the antes, before their symbols have a meaning."""

    reads_parameter = True

    def __init__(self, betting: str, antes: Sequence[Raw]) -> None:
        if not isinstance(antes, list | tuple) or len(antes) != 2:
            raise InputError(f"the antes are two amounts, such as [1, 1], not {quote(antes)}")
        self.betting, self.moves, self.antes = betting, read_moves(betting), tuple(antes)

    def entries(self) -> Iterator[Unread]:
        """The amounts that hold a symbol."""
        for amount in (*self.antes, *_sizes(self.moves)):
            if _plain(amount) is None and symbols_in(amount):
                yield Unread(((1, amount),))

    def refusal(self) -> InputError:
        first = next(self.formulas())
        name = symbols_in(first)[0]
        return InputError(
            f"the amount {quote(first)} is not a number; if {name} is a symbol, "
            f"give its range with --parameter {name}=1..inf, or its value with "
            f"--parameter {name}=2 "
            f'(in Python, parameter="{name}=1..inf")'
        )

    def with_numbers(self, meanings: Mapping[str, Function]) -> Tree:
        """The betting tree, with these numbers for the symbols."""

        def amount(raw: Raw, place: str) -> Fraction:
            with located(place):
                number = read_number(raw, meanings)
                if number < 0:
                    raise InputError(f"{brief(number)} is below 0")
            return number

        antes = tuple(amount(ante, f"ante {k}") for k, ante in enumerate(self.antes, 1))
        behind = None if antes[0] == antes[1] else antes.index(min(antes))
        return build(self.moves, antes, behind, lambda move: amount(move.size, move.place))

    def with_parameter(self, parameter: "Parameter") -> Game:
        """The game at one number, or over a range."""
        if parameter.name:
            ranged: Game = named("poker.ranges:over_range")(self, parameter)
            return ranged
        return PokerGame.of(self.betting, self.with_numbers(parameter.meanings), parameter.meanings)


def _sizes(moves: Sequence[Move]) -> Iterator[str]:
    for move in moves:
        if move.size:
            yield move.size
        yield from _sizes(move.answers)


def _plain(raw: Raw) -> Fraction | None:
    with suppress(InputError), reading_symbols(_no_symbol):
        return Fraction(to_rational(raw))
    return None


def _no_symbol(_: Raw, cause: str) -> NoReturn:
    raise InputError(cause)


def read_number(raw: Raw, meanings: Mapping[str, Function]) -> Fraction:
    """A number, or a formula in symbols that all stand for numbers."""
    if (number := _plain(raw)) is not None:
        return number
    with poles_as_bad_input():
        return Fraction(rational(read_formula(raw, meanings, [])) or 0)
