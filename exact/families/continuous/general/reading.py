"""Users' formulas as trees, with abs, min, max and conditions opened into pieces."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Raw
from exact.base.rationals import plain_signs
from exact.check.games.continuous.general.expressions import (
    MAX_EXPONENT,
    Comparison,
    Formula,
    Piece,
    Pieces,
)
from exact.claims.printed import Printed, read_printed
from exact.families.continuous.pieces import (
    Brancher,
    difference_of,
    few,
    piece_pairs,
    require_short,
)
from exact.numbers.formulas import Symbols
from exact.numbers.syntax import Node

When = tuple[Comparison, ...]
_INFINITE = (("-inf", "-oo", "-∞", "-infinity"), ("inf", "+inf", "oo", "∞", "infinity"))
_ROOTS = {"sqrt": 2, "cbrt": 3}
_OPERATORS = ("+", "-", "*", "^", "inverse", "abs", "min", "max", "exp", "log", *_ROOTS)
_MAX_SIZE = 2000  # a bound on the degree, which keeps nested powers small


class _Names(Symbols):
    def unknown(self, name: str, raw: Raw) -> InputError:
        known = f"may use {', '.join(self.meanings)}" if self.meanings else "must be a number"
        return InputError(
            f"{quote(raw)} has the name {quote(name)}, and here a formula {known}; "
            "a symbol is declared in `assume`"
        )


class Reader(Brancher[When, Piece]):
    """Reads formulas in these names. Those in `numbers` stand for a number each."""

    def __init__(
        self,
        names: Iterable[str],
        numbers: Mapping[str, Fraction],
        decimals: dict[str, Printed] | None = None,
    ) -> None:
        """Any `decimals` gets each decimal, under a new name that then stands for it."""
        self.symbols, self.numbers, self.decimals = _Names(names, numbers), numbers, decimals

    def formula(self, raw: Raw) -> Formula:
        """One formula, with no pieces."""
        (_, value), *others = self._pieces(self._parse(raw))
        if others:
            raise InputError(f"{quote(raw)} must be one formula, without abs, min, max or cases")
        return value

    def ends(self, raw: Raw) -> list[Formula | None]:
        """An interval's ends, with None where it is unbounded."""
        if not isinstance(raw, list | tuple) or len(raw) != 2:
            raise InputError(f'expected two ends, such as [0, "inf"], not {quote(raw)}')
        return [
            None if plain_signs(str(end)).strip().lower() in infinite else self.formula(end)
            for end, infinite in zip(raw, _INFINITE, strict=True)
        ]

    def pieces(self, raw: Raw, what: str) -> Pieces:
        """A formula; or a list of pieces, of which the first that holds applies."""
        pieces: list[Piece] = []
        for place, value, condition in piece_pairs(raw, what):
            with located(place):
                regions: list[When] = (
                    [()] if condition is None else self.regions(self._parse(condition))
                )
                tree = self._parse(value)
                pieces = few(pieces + self.within(regions, tree), tree)
        return *pieces[:-1], Piece((), pieces[-1].value)

    def _parse(self, raw: Raw) -> Node:
        if raw is None or isinstance(raw, bool | list | tuple | Mapping):
            raise InputError(f"expected a formula, not {quote(raw)}")
        if self.decimals is None:
            return self.symbols.parse(raw)
        if isinstance(raw, str | float):
            with suppress(InputError):  # it may end in % or in dots, which no formula does
                printed = read_printed(raw)
                if printed.unit and not printed.is_irrational:
                    return Node("variable", (self._named(printed),), quote(raw))
        return self.symbols.parse(raw, self._named)

    def _named(self, decimal: Raw) -> str:
        decimals = {} if self.decimals is None else self.decimals
        printed = read_printed(decimal)
        require_short(printed.value, quote(decimal))
        decimals[name := f"_d{len(decimals) + 1}"] = printed
        return name

    def _exponent(self, formula: Formula) -> Formula:
        """A decimal counts as written here."""
        if isinstance(formula, tuple) and formula[0] in ("+", "*"):
            parts = list(map(self._exponent, formula[1:]))
            return _applied(Node("number", (), "an exponent"), formula[0], parts)
        printed = (self.decimals or {}).get(str(formula))
        return formula if printed is None else printed.value

    def _pieces(self, node: Node) -> list[Piece]:
        """They cover every point, and agree wherever they overlap."""
        operator, operands, place = node
        if operator == "number":
            require_short(operands[0], place)
            return [Piece((), operands[0])]
        if operator == "variable":
            if operands[0] not in {*self.symbols.meanings, *(self.decimals or ())}:
                raise self.symbols.unknown(operands[0], operands[0])
            return [Piece((), self.numbers.get(operands[0], operands[0]))]
        if operator == "if":
            return self._first_match(node)
        if operator not in _OPERATORS:
            raise node.error("expected a formula in arithmetic, exp, log and roots")
        parts = list(map(self._pieces, operands))
        if operator == "^":
            parts[1] = [Piece(when, self._exponent(value)) for when, value in parts[1]]
        if operator == "abs":
            parts.append([Piece(when, _applied(node, "-", [value])) for when, value in parts[0]])
        if operator in ("abs", "min", "max"):
            return reduce(lambda left, right: _extreme(node, left, right), parts)
        few([None] * min(reduce(lambda n, part: n * len(part), parts, 1), 1000), node)
        return [
            Piece(
                sum((when for when, _ in each), ()), _applied(node, operator, [x for _, x in each])
            )
            for each in product(*parts)
        ]

    def within(self, regions: list[When], node: Node) -> list[Piece]:
        found = product(regions, self._pieces(node))
        return few([Piece(a + b, formula) for a, (b, formula) in found], node)

    def _compared(self, node: Node, truth: bool) -> list[When]:
        regions = []
        for when, difference in self._pieces(difference_of(node)):
            comparison = Comparison(difference, node.operator)
            regions.append((*when, comparison if truth else comparison.negated()))
        return regions

    def _meet(self, left: list[When], right: list[When], node: Node) -> list[When]:
        return few([a + b for a, b in product(left, right)], node)


def _extreme(node: Node, left: list[Piece], right: list[Piece]) -> list[Piece]:
    pieces = []
    for (first, a), (second, b) in product(left, right):
        wins = Comparison(
            _applied(node, "+", [a, _applied(node, "-", [b])]),
            "<=" if node.operator == "min" else ">=",
        )
        pieces += [Piece((*first, *second, wins), a), Piece((*first, *second, wins.negated()), b)]
    return few(pieces, node)


def _is_transcendental(formula: Formula) -> bool:
    if not isinstance(formula, tuple):
        return False
    return formula[0] in ("exp", "log") or any(map(_is_transcendental, formula[1:]))


def _size(formula: Formula) -> int:
    if not isinstance(formula, tuple):
        return 1
    if formula[0] == "^":
        return _size(formula[1]) * max(1, abs(int(formula[2])))
    return sum(map(_size, formula[1:]))


def _applied(node: Node, operator: str, parts: Sequence[Formula]) -> Formula:
    """Arithmetic on numbers is carried out, and the rest is kept as it was written."""
    if operator == "-":
        operator, parts = "*", [Fraction(-1), *parts]
    if operator in ("exp", "log"):
        if _is_transcendental(parts[0]):
            raise Undecided(f"{node.place}: exp and log may not be nested")
        return operator, parts[0]
    if operator in ("+", "*"):
        numbers = [part for part in parts if isinstance(part, Fraction)]
        total = reduce(
            Fraction.__add__ if operator == "+" else Fraction.__mul__,
            numbers,
            Fraction(operator == "*"),
        )
        require_short(total, node.place)
        others = [part for part in parts if not isinstance(part, Fraction)]
        kept = others if others and total == (operator == "*") else [total, *others]
        return (operator, *kept) if kept[1:] else kept[0]
    if operator in _ROOTS:
        return "root", parts[0], _ROOTS[operator]
    base, exponent = parts[0], Fraction(-1) if operator == "inverse" else parts[1]
    if not isinstance(exponent, Fraction):
        raise node.error("an exponent must be a rational number; write exp(...) for a power of e")
    if (
        max(abs(exponent.numerator), exponent.denominator) > MAX_EXPONENT
        or _size(base) * abs(exponent) > _MAX_SIZE
    ):
        raise Undecided(f"{node.place}: an exponent is limited to {MAX_EXPONENT}")
    if isinstance(base, tuple) and base[0] == "exp":  # the checker's limits need a falling exp
        return "exp", _applied(node, "*", [exponent, base[1]])
    if base == 0 and exponent < 0:
        raise node.error("division by zero")
    base = base if exponent.denominator == 1 else ("root", base, exponent.denominator)
    if isinstance(base, Fraction):
        power = base**exponent.numerator
        require_short(power, node.place)
        return power
    return base if exponent.numerator == 1 else ("^", base, exponent.numerator)
