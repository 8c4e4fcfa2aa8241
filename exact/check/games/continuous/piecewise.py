"""Games in which each player picks a number from an interval, with a piecewise polynomial payoff.

Lemma. Fix one player's strategy, and cut the opponent's interval into *cells*: the breakpoints, and
the open intervals between them. If every condition keeps its sign on a cell, the expected payoff is
one polynomial there, and its Bernstein coefficients bound it. Cells cover every reply, ties too.
"""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

from ...core.game import OTHER, SIDES, Game
from ...core.numerals import read_rational, text
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import (
    read_choice,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    read_text,
)
from ...lemmas.algebraic import read_real, same, words
from ...lemmas.polynomials import (
    MAX_DEGREE,
    Polynomial,
    add,
    bernstein,
    evaluate,
    multiply,
    sign,
    steady_sign,
    sum_text,
    trim,
)

MAX_VISITS = 10**7  # of one condition or piece, on one cell, for one atom
RELATIONS = {"<": {-1}, "<=": {-1, 0}, "=": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}

# (coefficient, power of the row's number, power of the column's number)
Terms = tuple[tuple[Fraction, int, int], ...]
Strategy = Sequence[tuple[Any, Any]]  # (number, probability)


class Piece(NamedTuple):
    """Its polynomials are `Terms`, or `Polynomial`s once one player's number is fixed."""

    when: tuple[tuple[Any, str], ...]  # each polynomial's relation to zero
    value: Any

    def fix(self, side: str, at: Any) -> "Piece":
        when = tuple((_fix(terms, side, at), relation) for terms, relation in self.when)
        return Piece(when, _fix(self.value, side, at))

    def holds(self, low: Any, high: Any) -> bool:
        return all(
            steady_sign(polynomial, low, high, "a condition") in RELATIONS[relation]
            for polynomial, relation in self.when
        )

    def words(self, variables: dict[str, str], spell: Callable[..., str] = sum_text) -> str:
        def formula(terms: Terms) -> str:
            return spell((c, zip(variables.values(), powers, strict=True)) for c, *powers in terms)

        when = " and ".join(f"{formula(terms)} {relation} 0" for terms, relation in self.when)
        return formula(self.value) + (f" if {when}" if when else "")


def _fix(terms: Terms, side: str, at: Any) -> Polynomial:
    powers = [(c, i, j) if side == "row" else (c, j, i) for c, i, j in terms]
    rows: list[Polynomial] = [()] * (1 + max((free for _, _, free in powers), default=0))
    for coefficient, fixed, free in powers:
        rows[free] = add(rows[free], (0,) * fixed + (coefficient,))
    return trim(evaluate(row, at) for row in rows)


class Cell(NamedTuple):
    low: Any
    high: Any  # `low` itself for a breakpoint
    coefficients: list[Any]


class IntervalGame(Game):
    """The row player maximises. A `side` argument names the player whose number is fixed."""

    family = "continuous"
    players = 2
    ranges: dict[str, tuple[Fraction, ...]]
    variables: dict[str, str]

    @abstractmethod
    def section(self, side: str, at: Any) -> list[Piece]:
        """The payoff as a function of the opponent's number. The first piece that holds applies."""

    def payoff(self, row: Any, column: Any) -> Any:
        return evaluate(applying(self.section("column", column), row, row), row)

    def cells(self, side: str, breakpoints: list[Any]) -> list[tuple[Any, Any]]:
        low, high = self.ranges[OTHER[side]]
        points = [low, *breakpoints, high]
        if any(sign(b - a) <= 0 for a, b in pairwise(points)):
            raise Rejected("breakpoints must increase, strictly inside the opponent's range")
        return list(cells_between(points))

    def profile(self, side: str, strategy: Strategy, breakpoints: list[Any]) -> list[Cell]:
        """The Bernstein coefficients of the expected payoff, on each of the opponent's cells."""
        sections = [(self.section(side, at), chance) for at, chance in strategy]
        size = sum(1 + len(piece.when) for pieces, _ in sections for piece in pieces)
        if size * (2 * len(breakpoints) + 3) > MAX_VISITS:
            raise Undecided("the strategy has too many atoms and breakpoints to check")
        profile = []
        for low, high in self.cells(side, breakpoints):
            expected: Polynomial = ()
            for pieces, chance in sections:
                expected = add(expected, multiply(applying(pieces, low, high), (chance,)))
            profile.append(Cell(low, high, bernstein(expected, low, high)))
        return profile

    def require_inside(self, side: str, at: Any, where: str) -> None:
        low, high = self.ranges[side]
        if sign(at - low) < 0 or sign(at - high) > 0:
            raise Rejected(f"{where} is outside the {side} player's range")

    def require_value(self, proved: Any, expected: Any) -> None:
        number = read_real(expected, "the expected value")
        if not same(proved, number):
            raise Rejected(f"the value proved is {words(proved)}, not the expected {words(number)}")


def cells_between(points: list[Any]) -> Iterator[tuple[Any, Any]]:
    yield points[0], points[0]
    for low, high in pairwise(points):
        yield from ((low, high), (high, high))


def applying(pieces: list[Piece], low: Any, high: Any) -> Polynomial:
    polynomial: Polynomial = next(piece.value for piece in pieces if piece.holds(low, high))
    return polynomial


@dataclass(frozen=True)
class Piecewise(IntervalGame):
    ranges: dict[str, tuple[Fraction, ...]]
    variables: dict[str, str] = field(compare=False)
    pieces: tuple[Piece, ...]

    def section(self, side: str, at: Any) -> list[Piece]:
        return [piece.fix(side, at) for piece in self.pieces]

    def describe(self) -> str:
        row, column = (
            f"{self.variables[side]} in [{', '.join(map(words, self.ranges[side]))}]"
            for side in SIDES
        )
        payoff = ", else ".join(piece.words(self.variables) for piece in self.pieces)
        if len(payoff) > 200 or "..." in payoff:
            spelled = ";".join(piece.words(self.variables, _in_full) for piece in self.pieces)
            payoff = f"with fingerprint {sha256(spelled.encode()).hexdigest()[:32]}"
        return f"the continuous game ({row} maximises, {column} minimises; payoff {payoff})"


def _in_full(terms: Any) -> str:
    return "+".join(f"{text(c)},{i},{j}" for c, ((_, i), (_, j)) in terms)


def read_terms(node: Any, where: str) -> Terms:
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


def read_piece(node: Any, where: str) -> Piece:
    read_object(node, where, "when value")
    when = []
    for index, entry in enumerate(read_list(node["when"], f"{where}.when")):
        place = f"{where}.when[{index}]"
        read_object(entry, place, "terms relation")
        relation = read_choice(entry["relation"], f"{place}.relation", *RELATIONS)
        when.append((read_terms(entry["terms"], f"{place}.terms"), relation))
    return Piece(tuple(when), read_terms(node["value"], f"{where}.value"))


def read_piecewise(node: Any) -> Piecewise:
    read_object(node, "game", "kind row column payoff")
    ranges, variables = {}, {}
    for side in SIDES:
        player = read_object(node[side], f"game.{side}", "variable range")
        variables[side] = read_text(player["variable"], f"game.{side}.variable")
        low, high = ranges[side] = read_rationals(player["range"], f"game.{side}.range", 2)
        if low >= high:
            raise Rejected(f"game.{side}.range must increase")
    if len({name for name in variables.values() if re.fullmatch(r"[^\W\d]\w{0,31}", name)}) != 2:
        raise Rejected("the game's variables must be two different names")
    entries = enumerate(read_list(node["payoff"], "game.payoff"))
    pieces = tuple(read_piece(entry, f"game.payoff[{index}]") for index, entry in entries)
    if not pieces or pieces[-1].when:
        raise Rejected("game.payoff must end with a piece that has no condition")
    return Piecewise(ranges, variables, pieces)
