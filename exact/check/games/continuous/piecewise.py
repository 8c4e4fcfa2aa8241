"""Games in which each player picks a number from an interval, with a piecewise polynomial payoff.

Lemma. Fix one player's strategy, and cut the opponent's interval into *cells*: the breakpoints, and
the open intervals between them. If every condition keeps its sign on a cell, the expected payoff is
one polynomial there, and its Bernstein coefficients bound it. Cells cover every reply, ties too.
"""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ...core.game import PLAYERS, SIDES, Game
from ...core.numerals import read_rational, text
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import (
    Json,
    read_choice,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    read_text,
)
from ...numbers.algebraic import words
from ...numbers.polynomials import (
    MAX_DEGREE,
    SIGNS,
    Polynomial,
    add,
    bernstein,
    evaluate,
    multiply,
    steady_sign,
    sum_text,
    trim,
)
from ...numbers.scalars import Scalar, sign

T = TypeVar("T")
MAX_VISITS = 10**7  # of one condition or piece, on one cell, for one atom
_PLAIN = re.compile("[A-Za-z0-9_]+|[α-μξπσ-τφ-ω]")

# (coefficient, power of the row's number, power of the column's number)
Terms = tuple[tuple[Fraction, int, int], ...]
Mix = Sequence[tuple[Scalar, Scalar]]  # (number, probability)


class Piece(NamedTuple):
    """Its polynomials are `Terms`, or `Polynomial`s once one player's number is fixed."""

    when: tuple[tuple[Polynomial, str], ...]  # each polynomial's relation to zero
    value: Polynomial

    def fix(self, player: int, at: Scalar) -> "Piece":
        """The piece in the opponent's number alone, once the player picks `at`."""
        when = tuple((_fix(terms, player, at), relation) for terms, relation in self.when)
        return Piece(when, _fix(self.value, player, at))

    def holds(self, low: Scalar, high: Scalar) -> bool:
        """Do its conditions hold on this cell? Each must keep its sign there."""
        return all(
            steady_sign(polynomial, low, high, "a condition") in SIGNS[relation]
            for polynomial, relation in self.when
        )

    def words(self, variables: tuple[str, ...], spell: Callable[..., str] = sum_text) -> str:
        """The piece, for a reader."""

        def formula(terms: Terms) -> str:
            return spell((c, zip(variables, powers, strict=True)) for c, *powers in terms)

        when = " and ".join(f"{formula(terms)} {relation} 0" for terms, relation in self.when)
        return formula(self.value) + (f" if {when}" if when else "")


def _fix(terms: Terms, player: int, at: Scalar) -> Polynomial:
    powers = [(c, i, j) if player == 0 else (c, j, i) for c, i, j in terms]
    rows: list[Polynomial] = [()] * (1 + max((free for _, _, free in powers), default=0))
    for coefficient, fixed, free in powers:
        rows[free] = add(rows[free], (0,) * fixed + (coefficient,))
    return trim(evaluate(row, at) for row in rows)


class Segment(NamedTuple):
    """A cell, with the Bernstein coefficients of the expected payoff on it."""

    low: Scalar
    high: Scalar  # `low` itself for a breakpoint
    coefficients: list[Scalar]


class IntervalGame(Game):
    """The row player maximises. A `player` argument is the player whose number is fixed."""

    family = "continuous"
    players = 2
    ranges: tuple[tuple[Fraction, ...], ...]
    variables: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The variables in a sentence, in quotes if they could pass for something else, as x²."""
        return tuple(name if _PLAIN.fullmatch(name) else f'"{name}"' for name in self.variables)

    @abstractmethod
    def section(self, player: int, at: Scalar) -> list[Piece]:
        """The payoff as a function of the opponent's number. The first piece that holds applies."""

    def payoff(self, row: Scalar, column: Scalar) -> Scalar:
        """The payoff when each player picks one number."""
        return evaluate(applying(self.section(1, column), row, row), row)

    def cells(self, player: int, breakpoints: list[Scalar]) -> list[tuple[Scalar, Scalar]]:
        """The cells into which these breakpoints cut the opponent's interval."""
        low, high = self.ranges[1 - player]
        points: list[Scalar] = [low, *breakpoints, high]
        if any(sign(b - a) <= 0 for a, b in pairwise(points)):
            raise Rejected("breakpoints must increase, strictly inside the opponent's range")
        return list(cells_between(points))

    def profile(self, player: int, strategy: Mix, breakpoints: list[Scalar]) -> list[Segment]:
        """The Bernstein coefficients of the expected payoff, on each of the opponent's cells."""
        sections = [(self.section(player, at), chance) for at, chance in strategy]
        size = sum(1 + len(piece.when) for pieces, _ in sections for piece in pieces)
        if size * (2 * len(breakpoints) + 3) > MAX_VISITS:
            raise Undecided("the strategy has too many atoms and breakpoints to check")
        profile = []
        for low, high in self.cells(player, breakpoints):
            expected: Polynomial = ()
            for pieces, chance in sections:
                expected = add(expected, multiply(applying(pieces, low, high), (chance,)))
            profile.append(Segment(low, high, bernstein(expected, low, high)))
        return profile

    def require_inside(self, player: int, at: Scalar, where: str) -> None:
        """Reject a number that the player cannot pick."""
        low, high = self.ranges[player]
        if sign(at - low) < 0 or sign(at - high) > 0:
            raise Rejected(f"{where} is outside the {SIDES[player]} player's range")


def cells_between(points: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Each point as a pair of equal ends, and each interval between two, in order."""
    yield points[0], points[0]
    for low, high in pairwise(points):
        yield from ((low, high), (high, high))


def applying(pieces: list[Piece], low: Scalar, high: Scalar) -> Polynomial:
    """The polynomial of the first piece that holds on this cell."""
    return next(piece.value for piece in pieces if piece.holds(low, high))


@dataclass(frozen=True)
class Piecewise(IntervalGame):
    """A zero-sum game whose payoff is given in polynomial pieces."""

    ranges: tuple[tuple[Fraction, ...], ...]
    variables: tuple[str, ...] = field(compare=False)
    pieces: tuple[Piece, ...]

    def section(self, player: int, at: Scalar) -> list[Piece]:
        return [piece.fix(player, at) for piece in self.pieces]

    def describe(self) -> str:
        row, column = (
            f"{self.names[player]} in [{', '.join(map(words, self.ranges[player]))}]"
            for player in PLAYERS
        )
        payoff = ", else ".join(piece.words(self.names) for piece in self.pieces)
        if len(payoff) > 200 or "..." in payoff:
            spelling = ";".join(piece.words(self.variables, _in_full) for piece in self.pieces)
            payoff = f"with fingerprint {sha256(spelling.encode()).hexdigest()[:32]}"
        return f"the continuous game ({row} maximises, {column} minimises; payoff {payoff})"


def _in_full(terms: Iterable[tuple[Fraction, Iterable[tuple[str, int]]]]) -> str:
    return "+".join(f"{text(c)},{i},{j}" for c, ((_, i), (_, j)) in terms)


def read_terms(node: Json, where: str) -> Terms:
    """A polynomial in both players' numbers, with its terms in descending order."""
    terms = []
    for index, entry in enumerate(read_list(node, where)):
        place = f"{where}[{index}]"
        coefficient, *powers = read_list(entry, place, 3)
        i, j = (read_integer(power, f"each power in {place}", 0) for power in powers)
        if max(i, j) > MAX_DEGREE:
            raise Undecided(f"{place} has a degree above {MAX_DEGREE}")
        terms.append((read_rational(coefficient, f"{place}[0]"), i, j))
    if not all(c for c, _, _ in terms) or any(a[1:] <= b[1:] for a, b in pairwise(terms)):
        raise Rejected(f"{where} must list terms that are not zero, in descending order of powers")
    return tuple(terms)


def read_piece(node: Json, where: str) -> Piece:
    """A polynomial, and the conditions under which it is the payoff."""
    read_object(node, where, "when value")
    when = []
    for index, entry in enumerate(read_list(node["when"], f"{where}.when")):
        place = f"{where}.when[{index}]"
        read_object(entry, place, "terms relation")
        relation = read_choice(entry["relation"], f"{place}.relation", *SIGNS)
        when.append((read_terms(entry["terms"], f"{place}.terms"), relation))
    return Piece(tuple(when), read_terms(node["value"], f"{where}.value"))


def read_piecewise(node: Json) -> Piecewise:
    """A zero-sum game on two intervals."""
    read_object(node, "game", "kind row column payoff")
    players = [read_object(node[side], f"game.{side}", "variable range") for side in SIDES]
    variables = tuple(
        read_text(players[k]["variable"], f"game.{SIDES[k]}.variable") for k in PLAYERS
    )
    ranges = tuple(
        read_rationals(players[k]["range"], f"game.{SIDES[k]}.range", 2) for k in PLAYERS
    )
    for side, (low, high) in zip(SIDES, ranges, strict=True):
        if low >= high:
            raise Rejected(f"game.{side}.range must increase")
    if len({name for name in variables if re.fullmatch(r"[^\W\d]\w{0,31}", name)}) != 2:
        raise Rejected("the game's variables must be two different names")
    entries = enumerate(read_list(node["payoff"], "game.payoff"))
    pieces = tuple(read_piece(entry, f"game.payoff[{index}]") for index, entry in entries)
    if not pieces or pieces[-1].when:
        raise Rejected("game.payoff must end with a piece that has no condition")
    return Piecewise(ranges, variables, pieces)
