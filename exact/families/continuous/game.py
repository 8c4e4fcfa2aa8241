"""Zero-sum games in which each player picks a number from an interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Document, Game
from exact.base.rationals import brief, text, to_rational
from exact.families.continuous.pieces import (
    Expander,
    Piece,
    Region,
    few,
    piece_pairs,
    require_short,
    variable_name,
)
from exact.numbers.syntax import parse


class Axis(NamedTuple):
    """A player's variable, and its range."""

    variable: str
    low: Fraction
    high: Fraction


class Atom(NamedTuple):
    """One number of a mixed strategy."""

    at: Any
    probability: Any


class IntervalGame(Game):
    """The row player maximises a payoff given by the first of `pieces` whose condition holds."""

    family = "continuous"
    players: int
    row: Axis
    column: Axis
    pieces: tuple[Piece, ...]

    def axis(self, player: int) -> Axis:
        """That player's variable and range."""
        return self.column if player else self.row

    @property
    def variables(self) -> tuple[str, str]:
        """The row player's, and then the column player's."""
        return self.row.variable, self.column.variable


@dataclass(frozen=True, init=False, repr=False)
class ContinuousGame(IntervalGame):
    """A piecewise polynomial payoff on a rectangle, which the row player maximises.

    `payoff` is a formula, as text or in SymPy, or a list of `(formula, condition)` pairs that ends
    with a formula alone. `row` and `column` are `(variable, low, high)`.

    With `players` instead, each player has a payoff of their own: a list of mappings with the keys
    `variable`, `range`, `payoff` and perhaps `type`. `assume` gives the conditions on its symbols.
    """

    row: Axis
    column: Axis
    pieces: tuple[Piece, ...]
    players = 2

    def __new__(cls, *given: Any, players: Any = None, assume: Any = None, **named: Any) -> Any:
        if players is None and assume is None:
            return super().__new__(cls)
        if given or named or players is None:
            raise InputError(
                "give `players`, perhaps with `assume`; or `payoff`, `row` and `column`"
            )
        from exact.families.continuous.general.game import GeneralContinuousGame

        return GeneralContinuousGame(players, assume)

    def __init__(
        self, payoff: Any, row: Sequence[Any] = ("x", 0, 1), column: Sequence[Any] = ("y", 0, 1)
    ) -> None:
        for side, player in zip(SIDES, (row, column), strict=True):
            with located(side):
                self._set(**{side: _to_axis(player)})
        if self.row.variable == self.column.variable:
            raise InputError(f"both players' variables are called {self.row.variable}")
        self._set(pieces=_to_pieces(payoff, self.variables))

    def document(self) -> Document:
        players = {
            side: {"variable": variable, "range": [text(low), text(high)]}
            for side, (variable, low, high) in zip(SIDES, (self.row, self.column), strict=True)
        }
        return {"kind": "continuous", **players, "payoff": [p.document() for p in self.pieces]}

    def __repr__(self) -> str:
        ranges = (f"{v} in [{brief(a)}, {brief(b)}]" for v, a, b in (self.row, self.column))
        return f"<ContinuousGame {', '.join(ranges)}>"


def _to_axis(player: Any) -> Axis:
    if not isinstance(player, list | tuple) or len(player) != 3:
        raise InputError("expected (variable, low, high), such as ('x', 0, 1)")
    name = variable_name(player[0])
    low, high = (Fraction(to_rational(end)) for end in player[1:])
    for end in (low, high):
        require_short(end, "range")
    if low >= high:
        raise InputError(f"the range must increase, and is {brief(low)} to {brief(high)}")
    return Axis(name, low, high)


def _to_pieces(payoff: Any, variables: tuple[str, str]) -> tuple[Piece, ...]:
    expander = Expander(variables)
    pieces: list[Piece] = []
    for place, value, condition in piece_pairs(payoff, "payoff"):
        with located(f"{place}, when"):
            regions: list[Region] = (
                [()] if condition is None else expander.regions(parse(condition, variables))
            )
        with located(place if place == "payoff" else f"{place}, value"):
            tree = parse(value, variables)
            pieces = few(pieces + expander.within(regions, tree), tree)
    return (*pieces[:-1], Piece((), pieces[-1].value))
