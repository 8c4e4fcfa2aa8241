"""Formulas in two variables as piecewise polynomials."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import Any, Generic, NamedTuple, TypeVar

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Document
from exact.base.rationals import text
from exact.check.numbers.polynomials import ANY, RELATIONS, SIGNS
from exact.claims.labels import split_list
from exact.formats.json_text import require_keys
from exact.numbers.syntax import KEYWORDS, Node

MAX_DEGREE = 12
MAX_PIECES = 64
MAX_DIGITS = 100

# (coefficient, power of the first variable, power of the second), in descending order of powers
Terms = tuple[tuple[Fraction, int, int], ...]
# Holds where every polynomial has one of the signs beside it.
Region = tuple[tuple[Terms, frozenset[int]], ...]

_ONE: Terms = ((Fraction(1), 0, 0),)
_EVERYWHERE: Any = ()  # a region of any type is a tuple of conditions
R = TypeVar("R")
P = TypeVar("P")


class Piece(NamedTuple):
    """A polynomial, and the region in which it is the payoff."""

    when: Region
    value: Terms

    def document(self) -> Document:
        """As a certificate spells it."""
        when = [{"terms": _json_form(p), "relation": RELATIONS[signs]} for p, signs in self.when]
        return {"when": when, "value": _json_form(self.value)}


def _json_form(terms: Terms) -> list[Any]:
    return [[text(coefficient), i, j] for coefficient, i, j in terms]


def collect(terms: Iterable[tuple[Fraction, int, int]]) -> Terms:
    """Like terms added up, in descending order, with none that is 0."""
    sums: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for coefficient, i, j in terms:
        sums[i, j] += coefficient
    return tuple((c, i, j) for (i, j), c in sorted(sums.items(), reverse=True) if c)


def scale(p: Terms, factor: Fraction | int) -> Terms:
    """A multiple of a polynomial."""
    return collect((c * factor, i, j) for c, i, j in p)


def require_short(number: Fraction, place: str) -> None:
    """Refuse a number with too many digits."""
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
        raise Undecided(f"{place}: a continuous game's numbers are limited to {MAX_DIGITS} digits")


def variable_name(raw: Any) -> str:
    """A short identifier that is no keyword of formulas."""
    name = str(raw).strip()
    if not re.fullmatch(r"[^\W\d]\w{0,31}", name) or not name.isidentifier() or name in KEYWORDS:
        raise InputError(f"{quote(name)} cannot be the name of a variable")
    return name


def piece_pairs(raw: Any, what: str) -> Iterator[tuple[str, Any, Any]]:
    """Each piece's place, formula and condition, which is None for the last and for no other."""
    if type(raw).__name__ == "Piecewise":
        raw = [tuple(pair) for pair in raw.args]
    entries = list(raw) if isinstance(raw, list | tuple) else [raw]
    if not entries:
        raise InputError(f"the {what} has no pieces")
    for number, entry in enumerate(entries, 1):
        place = f"{what} {number}" if len(entries) > 1 else what
        if isinstance(entry, Mapping):
            require_keys(entry, place, ["value"], ["when"])
            entry = entry["value"], entry.get("when", True)
        pair = entry if isinstance(entry, list | tuple) else (entry, True)
        if len(pair) != 2:
            raise InputError(f"{place}: expected a formula, or a (formula, condition) pair")
        always = pair[1] is True or type(pair[1]).__name__ == "BooleanTrue"
        if always and number < len(entries):
            raise InputError(f"{place} has no condition, so the pieces after it never apply")
        if not always and number == len(entries):
            raise InputError(f"{place} is the last piece, so it must have no condition")
        yield place, pair[0], None if always else pair[1]


def atom_pairs(raw: Any) -> list[Any]:
    """Each number of a strategy with its probability, both unread."""
    if isinstance(raw, str) and re.search("[=,]", raw):
        raw = [item.split("=") for item in split_list(raw)]
    if isinstance(raw, Mapping):
        raw = [raw] if "at" in raw else list(raw.items())
    if not isinstance(raw, list | tuple):
        return [(raw, 1)]
    pairs = [
        (item["at"], item["probability"])
        if isinstance(item, Mapping) and set(item) == {"at", "probability"}
        else item
        for item in raw
    ]
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise InputError("give one number, or number=probability pairs such as 0=1/2,1=1/2")
    return pairs


class Brancher(ABC, Generic[R, P]):
    """Opens conditions into regions of the type R, and cases into pieces of the type P."""

    @abstractmethod
    def within(self, regions: list[R], node: Node) -> list[P]:
        """A formula's pieces, cut down to these regions."""

    @abstractmethod
    def _compared(self, node: Node, truth: bool) -> list[R]:
        """As `regions`, for one comparison."""

    @abstractmethod
    def _meet(self, left: list[R], right: list[R], node: Node) -> list[R]:
        """Regions whose union is what the two unions have in common."""

    def regions(self, node: Node, truth: bool = True) -> list[R]:
        """Regions whose union is where the condition is true, or where it is false."""
        operator, operands, _ = node
        if operator == "not":
            return self.regions(operands[0], not truth)
        if operator in ("and", "or"):
            parts = [self.regions(operand, truth) for operand in operands]
            if (operator == "or") == truth:
                return few([region for part in parts for region in part], node)
            return reduce(lambda left, right: self._meet(left, right, node), parts, [_EVERYWHERE])
        if operator not in SIGNS:
            raise node.error("expected a condition, such as x < y")
        return self._compared(node, truth)

    def _first_match(self, node: Node) -> list[P]:
        pieces: list[P] = []
        rest: list[R] = [_EVERYWHERE]
        for value, condition in zip(node.operands[::2], node.operands[1::2], strict=True):
            pieces += self.within(self._meet(rest, self.regions(condition), node), value)
            rest = self._meet(rest, self.regions(condition, False), node)
        if rest:
            raise node.error("the last piece must have the condition True")
        return few(pieces, node)


def difference_of(comparison: Node) -> Node:
    """Its left side less its right."""
    _, (left, right), place = comparison
    return Node("+", (left, Node("-", (right,), place)), place)


class Expander(Brancher[Region, Piece]):
    """Trees as lists of pieces that cover the plane, and agree wherever they overlap."""

    def __init__(self, variables: Sequence[str]) -> None:
        self.variables = variables
        self.steps = 0

    def pieces(self, node: Node) -> list[Piece]:
        """A formula as polynomials, each with the region where it applies."""
        operator, operands, _ = node
        if operator == "number":
            return [Piece((), self._capped(scale(_ONE, operands[0]), node))]
        if operator == "variable":
            first = operands[0] == self.variables[0]
            return [Piece((), ((Fraction(1), int(first), int(not first)),))]
        if operator == "if":
            return self._first_match(node)
        if operator == "^":
            return self._power(node)
        if operator == "inverse":
            return [Piece((), scale(_ONE, 1 / self._divisor(operands[0], node)))]
        if operator in ("sqrt", "cbrt", "root"):
            raise node.error("a payoff is a polynomial with rational coefficients, without roots")
        if operator not in ("+", "-", "*", "abs", "min", "max"):
            raise node.error("expected a formula, and found a condition")
        parts = list(map(self.pieces, operands))
        if operator in ("-", "abs"):
            parts.append([Piece(when, scale(value, -1)) for when, value in parts[0]])
        if operator == "-":
            return parts[1]
        return reduce(lambda left, right: self._combine(node, left, right), parts)

    def _compared(self, node: Node, truth: bool) -> list[Region]:
        signs = SIGNS[node.operator] if truth else ANY - SIGNS[node.operator]
        differences = self.pieces(difference_of(node))
        return [r for when, p in differences for r in self._meet([when], _where(p, signs), node)]

    def within(self, regions: list[Region], node: Node) -> list[Piece]:
        pieces = self.pieces(node)
        return few(
            [Piece(r, p) for when, p in pieces for r in self._meet(regions, [when], node)], node
        )

    def _meet(self, left: list[Region], right: list[Region], node: Node) -> list[Region]:
        regions = []
        for first in left:
            for second in right:
                allowed = dict(first)
                for p, signs in second:
                    allowed[p] = allowed.get(p, ANY) & signs
                if len(allowed) > MAX_PIECES:
                    raise Undecided(f"{node.place}: a piece is limited to {MAX_PIECES} conditions")
                if all(allowed.values()):
                    regions.append(tuple(sorted(allowed.items())))
        return few(regions, node)

    def _combine(self, node: Node, left: list[Piece], right: list[Piece]) -> list[Piece]:
        pieces = []
        for first, p in left:
            for second, q in right:
                for when in self._meet([first], [second], node):
                    if node.operator in ("+", "*"):
                        value = self._product(p, q, node) if node.operator == "*" else p + q
                        pieces.append(Piece(when, self._capped(collect(value), node)))
                        continue
                    signs = SIGNS["<=" if node.operator == "min" else ">="]
                    for value, case in ((p, signs), (q, ANY - signs)):
                        regions = self._meet([when], _where(collect(p + scale(q, -1)), case), node)
                        pieces += [Piece(region, value) for region in regions]
        return few(pieces, node)

    def _power(self, node: Node) -> list[Piece]:
        base, exponent = node.operands[0], self._constant(node.operands[1])
        if exponent is None or exponent.denominator != 1:
            raise node.error("an exponent must be a whole number")
        if abs(exponent) > 4 * MAX_DIGITS:
            raise Undecided(f"{node.place}: the degree in each variable is limited to {MAX_DEGREE}")
        pieces = self.pieces(Node("inverse", (base,), node.place) if exponent < 0 else base)
        times = partial(self._product, node=node)
        return [Piece(when, reduce(times, [p] * abs(int(exponent)), _ONE)) for when, p in pieces]

    def _product(self, p: Terms, q: Terms, node: Node) -> Terms:
        return self._capped(collect((a * b, i + k, j + m) for a, i, j in p for b, k, m in q), node)

    def _constant(self, node: Node) -> Fraction | None:
        (_, terms), *others = self.pieces(node)
        if others or any(i or j for _, i, j in terms):
            return None
        return terms[0][0] if terms else Fraction(0)

    def _divisor(self, operand: Node, node: Node) -> Fraction:
        divisor = self._constant(operand)
        if divisor is None:
            raise node.error("a payoff is a polynomial, so it may be divided only by a number")
        if divisor == 0:
            raise node.error("division by zero")
        return divisor

    def _capped(self, terms: Terms, node: Node) -> Terms:
        self.steps += len(terms) ** 2 // 16 + len(terms)
        if self.steps > 500_000:
            raise Undecided(f"{node.place}: the formula is too long to expand")
        for coefficient, i, j in terms:
            require_short(coefficient, node.place)
            if max(i, j) > MAX_DEGREE:
                raise Undecided(
                    f"{node.place}: the degree in each variable is limited to {MAX_DEGREE}"
                )
        return terms


def few(items: list[Any], node: Node) -> list[Any]:
    """The items, unless there are more than a payoff may have pieces."""
    if len(items) > MAX_PIECES:
        raise Undecided(f"{node.place}: a payoff is limited to {MAX_PIECES} pieces")
    return items


def _where(p: Terms, signs: frozenset[int]) -> list[Region]:
    """Where p has one of the signs. It is made monic, so that `x < y` and `y > x` are the same."""
    leading, i, j = p[0] if p else (Fraction(0), 0, 0)
    direction = (leading > 0) - (leading < 0)
    if not i and not j:
        return [()] if direction in signs else []
    return [((scale(p, 1 / leading), frozenset(direction * sign for sign in signs)),)]
