"""Zero-sum games in which each player picks a number from an interval."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exact.base.errors import InputError, located, quote
from exact.base.game import SIDES, Document, Game
from exact.base.rationals import brief, text, to_rational
from exact.families.continuous.pieces import Expander, Piece, Region, few, require_short
from exact.numbers.syntax import KEYWORDS, parse


class Axis(NamedTuple):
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
        return self.column if player else self.row

    @property
    def variables(self) -> tuple[str, str]:
        return self.row.variable, self.column.variable


@dataclass(frozen=True, init=False, repr=False)
class ContinuousGame(IntervalGame):
    """A piecewise polynomial payoff on a rectangle, which the row player maximises.

    `payoff` is a formula, as text or in SymPy, or a list of `(formula, condition)` pairs that ends
    with a formula alone. `row` and `column` are `(variable, low, high)`.
    """

    row: Axis
    column: Axis
    pieces: tuple[Piece, ...]
    players = 2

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
    name = str(player[0]).strip()
    if not re.fullmatch(r"[^\W\d]\w{0,31}", name) or not name.isidentifier() or name in KEYWORDS:
        raise InputError(f"{quote(name)} cannot be the name of a variable")
    low, high = (Fraction(to_rational(end)) for end in player[1:])
    for end in (low, high):
        require_short(end, "range")
    if low >= high:
        raise InputError(f"the range must increase, and is {brief(low)} to {brief(high)}")
    return Axis(name, low, high)


def _to_pieces(payoff: Any, variables: tuple[str, str]) -> tuple[Piece, ...]:
    if type(payoff).__name__ == "Piecewise":
        payoff = [tuple(pair) for pair in payoff.args]
    entries = list(payoff) if isinstance(payoff, list | tuple) else [payoff]
    if not entries:
        raise InputError("the payoff has no pieces")
    expander = Expander(variables)
    pieces: list[Piece] = []
    for number, entry in enumerate(entries, 1):
        place = f"payoff {number}" if len(entries) > 1 else "payoff"
        pair = entry if isinstance(entry, list | tuple) else (entry, True)
        if len(pair) != 2:
            raise InputError(f"{place}: expected a formula, or a (formula, condition) pair")
        always = pair[1] is True or type(pair[1]).__name__ == "BooleanTrue"
        if always and number < len(entries):
            raise InputError(f"{place} has no condition, so the pieces after it never apply")
        if not always and number == len(entries):
            raise InputError(f"{place} is the last piece, so it must have no condition")
        with located(f"{place}, when"):
            regions: list[Region] = [()] if always else expander.regions(parse(pair[1], variables))
        with located(f"{place}, value" if len(entries) > 1 else place):
            tree = parse(pair[0], variables)
            pieces = few(pieces + expander.within(regions, tree), tree)
    return (*pieces[:-1], Piece((), pieces[-1].value))
