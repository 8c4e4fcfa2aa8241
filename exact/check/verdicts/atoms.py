"""Printed numbers and strategies of a continuous game, and how much their digits leave open.

Lemma. Let two strategies share what probability they can, atom by atom. On the shared part a payoff
moves by at most its slope times the distance between the atoms, unless a border between pieces may
lie between them. On the rest it moves by at most twice its size. In the redraw game, moving a
cutoff by d changes that player's draw with probability d, and the payoff is a probability.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from ..core.game import PLAYERS
from ..core.numerals import Box
from ..core.shapes import Json, read_list, read_object
from ..games.continuous.mixes import Atoms, Span
from ..games.continuous.piecewise import IntervalGame, Piecewise, Terms
from ..lemmas.boxes import has_room
from ..numbers.algebraic import Real, Root, read_root, same
from ..numbers.digits import Digits, compare, read_digits, worst
from ..numbers.scalars import sign
from ..numbers.words import sized


def enclose(number: Real) -> tuple[Fraction, Fraction]:
    """Rationals on either side; strictly so for a root, even one that halving lands on."""
    if not isinstance(number, Root):
        return number, number
    near = number.narrowed(100)
    return near.low, 2 * near.high - near.low


def order(a: Real, b: Real) -> int:
    """The sign of a - b."""
    if not isinstance(b, Root):
        return compare(a, b)
    if not isinstance(a, Root):
        return -compare(b, a)
    if same(a, b):
        return 0
    while a.low <= b.high and b.low <= a.high:
        a, b = a.narrowed(16), b.narrowed(16)
    return sign(a.low - b.low)


class Figure:
    """Digits, or an irrational that is meant exactly."""

    def __init__(self, node: Json, where: str) -> None:
        self.printed = read_root(node, where) if type(node) is dict else read_digits(node, where)
        self.reach: Sequence[Real] = (
            self.printed.reach if isinstance(self.printed, Digits) else (self.printed,) * 2
        )
        self.is_exact = self.reach[0] == self.reach[1]
        self.value = self.printed.value if isinstance(self.printed, Digits) else self.printed

    def __str__(self) -> str:
        return str(self.printed)

    def verdict(self, number: Real) -> str:
        """On the claim that the number is printed so."""
        if isinstance(self.printed, Digits):
            return self.printed.verdict(number)
        return "proved" if same(self.printed, number) else "refuted"

    def meets(self, span: Span) -> bool:
        """Does some number of the span fit?"""
        closed = (end for end, mark in zip(span[:2], span.ends, strict=True) if mark in "[]")
        overlaps = order(self.reach[0], span.high) < 0 and order(span.low, self.reach[1]) < 0
        return overlaps or any(self.verdict(end) != "refuted" for end in closed)

    def bounds(self) -> tuple[Fraction, Fraction]:
        """Rationals between which lies everything that fits."""
        return enclose(self.reach[0])[0], enclose(self.reach[1])[1]

    def distance(self, number: Real) -> Fraction:
        """A bound on how far anything that fits is from the number."""
        if self.is_exact and same(self.value, number):
            return Fraction(0)
        (low, high), (least, most) = self.bounds(), enclose(number)
        return max(high - least, most - low)


class Leeway(NamedTuple):
    """How any strategy with the printed digits may differ from a given one."""

    atoms: list[tuple[Real, Fraction]]  # each number, with how far it may move
    probability: Fraction


class PrintedAtoms:
    """A printed strategy with finitely many atoms."""

    def __init__(self, node: Json, where: str) -> None:
        keys = "at", "probability"
        nodes = [
            read_object(n, f"each of {where}", "at probability") for n in read_list(node, where)
        ]
        self.pairs = [
            tuple(Figure(n[key], f"each {key} of {where}") for key in keys) for n in nodes
        ]
        self.used = [pair for pair in self.pairs if pair[1].value != 0]

    def __str__(self) -> str:
        if len(self.pairs) == 1 and str(self.pairs[0][1]) == "1":
            return str(self.pairs[0][0])
        return f"({', '.join(f'{at} with probability {chance}' for at, chance in self.pairs)})"

    def box(self) -> Box:
        """Ranges that hold the atoms' probabilities."""
        chances = (chance.printed for _, chance in self.pairs)
        return [p.ends if isinstance(p, Digits) else enclose(p) for p in chances]

    def impossible(self) -> list[str]:
        """A refutation, if the probabilities cannot sum to 1."""
        return [] if has_room(self.box()) else ["no strategy has those digits"]

    def _matched(self, strategy: Atoms) -> list[tuple[Figure, Figure, Real, Real]] | None:
        """Atoms are in the printed order, with or without those whose probability is printed 0."""
        for pairs in (self.pairs, self.used):
            if len(pairs) == len(strategy):
                return [(a, b, *atom) for (a, b), atom in zip(pairs, strategy, strict=True)]
        return None

    def verdict(self, strategy: Atoms) -> str:
        """On the claim that the strategy is printed so."""
        matched = self._matched(strategy)
        if matched is None:
            return "refuted"
        return worst(v for at, chance, x, p in matched for v in (at.verdict(x), chance.verdict(p)))

    def leeway(self, strategy: Atoms) -> Leeway | None:
        """How far from this strategy another with the digits can be; None if it has no match."""
        matched = self._matched(strategy)
        if matched is None:
            return None
        lost = (
            max(enclose(p)[1] - chance.bounds()[0], Fraction(0))
            for _, chance, _, p in matched
            if chance.distance(p)
        )
        return Leeway([(x, at.distance(x)) for at, _, x, _ in matched], sum(lost, Fraction(0)))


def show(strategy: Atoms) -> str:
    """A strategy, for a reader."""
    if len(strategy) == 1:
        return sized(strategy[0][0])
    return f"({', '.join(f'{sized(at)} with probability {sized(p)}' for at, p in strategy)})"


def _bound(game: Piecewise, terms: Terms, player: int | None = None) -> Fraction:
    """A bound on the polynomial's size on the rectangle, or on its slope in a player's number."""
    x, y = (max(-low, high) for low, high in game.ranges)
    total = Fraction(0)
    for c, i, j in terms:
        total += abs(c) * x**i * y**j * (i / x if player == 0 else j / y if player == 1 else 1)
    return total


def _may_jump(game: Piecewise, leeways: dict[int, Leeway]) -> bool:
    borders = [terms for piece in game.pieces for terms, _ in piece.when]
    if len(leeways) == 1:  # the opponent may pick a number on any border
        return bool(borders) and any(d for own in leeways.values() for _, d in own.atoms)
    rows, columns = ([(enclose(at), d) for at, d in leeways[k].atoms] for k in PLAYERS)
    for terms in borders:
        across, down = _bound(game, terms, 0), _bound(game, terms, 1)
        for (xs, dx), (ys, dy) in product(rows, columns):
            # Cut to the ranges, which hold the atoms, so that the slopes apply.
            x, y = max(xs[0], game.ranges[0][0]), max(ys[0], game.ranges[1][0])
            moves, error = across * dx + down * dy, across * (xs[1] - x) + down * (ys[1] - y)
            if moves and abs(sum(c * x**i * y**j for c, i, j in terms)) <= moves + error:
                return True
    return False


def error_bound(game: IntervalGame, given: dict[int, Leeway | None]) -> Fraction | None:
    """A bound on how far the payoff can move against anything, or between the two given."""
    leeways = {player: own for player, own in given.items() if own}
    if len(leeways) < len(given) or (isinstance(game, Piecewise) and _may_jump(game, leeways)):
        return None
    total = Fraction(0)
    for player, own in leeways.items():
        slope, size = Fraction(game.players - 1), Fraction(1)
        if isinstance(game, Piecewise):
            slope, size = (
                max(_bound(game, p.value, k) for p in game.pieces) for k in (player, None)
            )
        total += slope * max(distance for _, distance in own.atoms) + 2 * size * own.probability
    return total
