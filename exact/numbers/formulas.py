"""Users' formulas in several symbols, as quotients of polynomials. Nothing is ever executed."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import NamedTuple

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Raw
from exact.base.rationals import plain_signs
from exact.base.symbols import record_names, require_one_reading, terms_of
from exact.check.numbers.multivariate import Poly, Ratio
from exact.check.numbers.polynomials import MAX_DEGREE
from exact.numbers.conditions.algebra import cancelled, factors
from exact.numbers.spelling import WORD, name_key, names_in, symbol_name, without_latex
from exact.numbers.syntax import KEYWORDS, Node, parse

__all__ = ["MAX_NAME", "Pole", "Symbols", "Written", "name_key", "names_in"]

MAX_TERMS = 500
MAX_NAME = 40  # characters
_MAX_BITS = 100_000

_CALL = re.compile(r"(exp|log|ln) *\(")


class Pole(Undecided):
    """Bad input, which `load` reports as such. Here it must not pass for "this is a label"."""


@contextmanager
def poles_as_bad_input() -> Iterator[None]:
    """For text that is known to be a formula, and no label."""
    try:
        yield
    except Pole as error:
        raise InputError(str(error)) from None


class Written(NamedTuple):
    """A formula in lowest terms, and the irreducible factors of all that it divided by."""

    formula: Ratio
    divisors: tuple[Poly, ...]

    @property
    def with_poles(self) -> Ratio:
        """A quotient whose bottom is zero exactly where the formula, as written, has no value."""
        kept = [factor for factor, _ in factors(self.formula.bottom)[1]]
        lost = reduce(mul, (each for each in self.divisors if each not in kept), Poly.of(1))
        return Ratio(self.formula.top * lost, self.formula.bottom * lost)


class Symbols:
    """The names that formulas may use. Those in `numbers` stand for a number each."""

    def __init__(self, names: Iterable[str], numbers: Mapping[str, Fraction] | None = None) -> None:
        self.meanings = {name: Ratio.of(Poly.symbol(name)) for name in names}
        self.meanings |= {name: Ratio.of(number) for name, number in (numbers or {}).items()}
        self._by_key = {name_key(name): name for name in self.meanings}

    def find(self, word: str) -> str | None:
        """The symbol that this spelling means."""
        return word if word in self.meanings else self._by_key.get(name_key(word))

    def as_product(self, word: str) -> list[str] | None:
        """A name, or different names side by side, as in `pV`. A repeated one makes a word."""
        if name := self.find(word):
            return [name]
        rest, found = name_key(word), list[str]()
        while rest:
            key = max((key for key in self._by_key if rest.startswith(key)), key=len, default="")
            if not key or self._by_key[key] in found:
                return None
            found.append(self._by_key[key])
            rest = rest[len(key) :]
        return found or None

    def read(self, raw: Raw) -> Ratio:
        """Text, a number or a SymPy expression, in lowest terms."""
        with poles_as_bad_input():
            return self.read_written(raw).formula

    def read_claimed(self, raw: Raw, decimal: Callable[[Raw], str] | None = None) -> Ratio:
        """A claim's formula, whose bottom is zero wherever it has no value as it is written."""
        with poles_as_bad_input():
            return self.read_written(raw, decimal).with_poles

    def read_written(self, raw: Raw, decimal: Callable[[Raw], str] | None = None) -> Written:
        """`decimal` names a new symbol for each decimal; without it they count as written."""
        divisors: list[Poly] = []
        total = Ratio.of(0)
        for sign, given in terms_of(raw):
            total += sign * self.evaluate(self.parse(given, decimal), divisors)
        return Written(cancelled(total), tuple(dict.fromkeys(divisors)))

    def parse(self, raw: Raw, decimal: Callable[[Raw], str] | None = None) -> Node:
        """The tree of a formula or of a condition, with each name in its one spelling."""
        if isinstance(raw, str):
            text = plain_signs(without_latex(raw)).replace("[", "(").replace("]", ")")
            raw = WORD.sub(lambda found: self._respelled(found, decimal), text)
        elif hasattr(raw, "free_symbols"):
            import sympy

            raw = raw.as_expr() if raw.is_Poly else raw
            new = {each: self.find(symbol_name(each)) for each in raw.free_symbols}
            if unknown := sorted(str(each) for each, name in new.items() if name is None):
                raise self.unknown(unknown[0], raw)
            if decimal:
                new |= {each: decimal(each) for each in raw.atoms(sympy.Float)}
            raw = raw.xreplace({old: sympy.Symbol(n) for old, n in new.items() if str(old) != n})
        called = _CALL.findall(raw) if isinstance(raw, str) else ()
        names = [x for x in names_in(raw) if x in self.meanings or x not in called]
        record_names(names)
        return parse(raw, names)

    def _respelled(self, found: re.Match[str], decimal: Callable[[Raw], str] | None) -> str:
        word = found[0]
        if found["number"]:
            require_one_reading(word, self.meanings)
            return f" {decimal(word)} " if decimal and not word.isdigit() else word
        if word in KEYWORDS or _CALL.match(found.string, found.start()):
            return word
        if (names := self.as_product(word)) is None:
            raise self.unknown(word, found.string)
        return " ".join(names)

    def unknown(self, name: str, raw: Raw) -> InputError:
        """The refusal of a name that is no symbol."""
        known = f"the symbols are {', '.join(self.meanings)}" if self.meanings else "none is given"
        subject = "" if str(raw) == name else f"in {quote(raw)}, "
        return InputError(
            f"{subject}unknown name {quote(name)}; {known}, and another must be mentioned in "
            f'--assume, as in "{name[:MAX_NAME]} > 0", or in --parameter'
        )

    def evaluate(self, node: Node, divisors: list[Poly]) -> Ratio:
        """Adds to `divisors` the factors of all that the tree divides by, cancelled or not."""
        operator, operands, place = node
        if operator == "number":
            return Ratio.of(operands[0] if operands[0].denominator > 1 else int(operands[0]))
        if operator == "variable":
            return self.meanings.get(operands[0], Ratio.of(Poly.symbol(operands[0])))
        if operator not in ("+", "-", "*", "inverse", "^"):
            raise node.error("a formula here is a polynomial, or a quotient of two")
        parts = [self.evaluate(operand, divisors) for operand in operands]
        if operator == "-":
            return -parts[0]
        if operator in "+*":
            operation = add if operator == "+" else mul
            return reduce(lambda a, b: _bounded(operation(a, b), place), parts)
        base, power = parts[0], -1 if operator == "inverse" else _exponent(node, parts[1])
        if power < 0:
            if not base:
                raise Pole(f"{place}: this divides by zero")
            divisors += (factor for factor, _ in factors(base.top)[1])
            base = Ratio(base.bottom, base.top)
        return _power(base, abs(power), place)


def _exponent(node: Node, power: Ratio) -> int:
    number = None if power.symbols else power.at({})
    if number is None or number.denominator != 1:
        raise node.error("a power must be a whole number")
    if abs(number) > _MAX_BITS:
        raise Undecided(f"{node.place}: a power is past the limit of {_MAX_BITS:,}")
    return int(number)


def _power(base: Ratio, exponent: int, place: str) -> Ratio:
    """By squaring, so that a limit stops it early."""
    result = Ratio.of(1)
    for bit in f"{exponent:b}":
        result = _bounded(result * result, place)
        result = _bounded(result * base, place) if bit == "1" else result
    return result


def _bounded(formula: Ratio, place: str) -> Ratio:
    formula = cancelled(formula)
    for terms in (formula.top.terms, formula.bottom.terms):
        degree = max((sum(power for _, power in monomial) for monomial in terms), default=0)
        bits = max(((c.numerator * c.denominator).bit_length() for c in terms.values()), default=0)
        if degree > MAX_DEGREE or len(terms) > MAX_TERMS or bits > _MAX_BITS:
            raise Undecided(
                f"{place}: multiplied out, a formula is past the limit of {MAX_DEGREE} in degree, "
                f"{MAX_TERMS} terms, or numbers of {_MAX_BITS:,} bits"
            )
    return formula
