"""The redraw game."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.game import Document
from exact.base.rationals import as_fraction
from exact.check.games.continuous.redraw import MAX_PLAYERS
from exact.families.continuous.game import Axis, IntervalGame
from exact.families.continuous.pieces import Piece, collect


@dataclass(frozen=True)
class RedrawGame(IntervalGame):
    """The payoff is the chance that the row player's cutoff b wins when all the others use a."""

    players: int
    row = Axis("b", Fraction(0), Fraction(1))
    column = Axis("a", Fraction(0), Fraction(1))

    def __post_init__(self) -> None:
        if self.players < 2:
            raise InputError("the redraw game needs at least two players")
        if self.players > MAX_PLAYERS:
            raise Undecided(f"the redraw game is limited to {MAX_PLAYERS} players")

    def document(self) -> Document:
        return {"kind": "redraw", "players": self.players}

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:  # type: ignore[override]
        """Integrate the density of the row player's final number t against its chance to win."""
        from sympy import QQ, ring

        _, b, a, t = ring("b a t", QQ)

        def chance(density: Any, below: Any, start: Any, end: Any) -> Any:
            integrand = density * below ** (self.players - 1)
            integral = t.ring(_polynomial(integrand).integrate(t.as_expr()).as_dict())
            return integral.compose(t, end) - integral.compose(t, start)

        # A number under the cutoff comes from a redraw; one above it may be the first draw too.
        redrawn, either = b, b + 1
        under, over = a * t, a * t + t - a  # the chance that one opponent ends below t
        bolder = chance(redrawn, under, 0, a) + chance(redrawn, over, a, b)
        warier = chance(redrawn, under, 0, b) + chance(either, under, b, a)
        b_at_most_a = ((_terms(b - a), frozenset((-1, 0))),)
        return (
            Piece(b_at_most_a, _terms(warier + chance(either, over, a, 1))),
            Piece((), _terms(bolder + chance(either, over, b, 1))),
        )


def _polynomial(element: Any) -> Any:
    from sympy import QQ, Poly

    return Poly.from_dict(dict(element), *element.ring.symbols, domain=QQ)


def _terms(element: Any) -> Any:
    terms = element.terms()
    return collect((as_fraction(c), i, j) for (i, j, _), c in terms)
