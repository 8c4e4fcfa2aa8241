"""What `--assume` and `--parameter` say together: the symbols, and the conditions on them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Raw
from exact.base.symbols import NAME
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly
from exact.formats.parameter import Parameters, read_parameters
from exact.numbers.conditions import proving
from exact.numbers.formulas import MAX_NAME, Symbols, poles_as_bad_input
from exact.numbers.regions import counterexample, is_covered, point_text
from exact.numbers.spelling import name_key, names_in, symbol_name, without_latex
from exact.numbers.syntax import RELATIONS, Node

MAX_SYMBOLS = 20
MAX_CONDITIONS = 100
_USAGE = 'write comparisons joined by commas, as in "0 < V < C, p > 0"'
_INFINITE = ("inf", "oo")
# What a SymPy symbol may say of itself. SymPy reduces `V > 0` to True if V says so.
_OWN_SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}
_OWN_SIGNS |= {"nonzero": "!="}


@dataclass(frozen=True)
class Assumptions:
    """`names` are the free symbols, in the order of their first mention."""

    names: tuple[str, ...]
    conditions: tuple[Condition, ...]
    numbers: Mapping[str, Fraction] = field(default_factory=dict)  # of the other symbols
    own: Mapping[str, Any] = field(default_factory=dict)  # the user's SymPy symbols, by name

    @cached_property
    def symbols(self) -> Symbols:
        """The reader of formulas in these symbols."""
        return Symbols(self.names, self.numbers)

    def idle(self, used: Iterable[str]) -> list[str]:
        """The free symbols that are neither used nor compared with another."""
        related = (each.poly.symbols for each in self.conditions if len(each.poly.symbols) > 1)
        needed = set(used).union(*related)
        return [name for name in self.names if name not in needed]

    def require(self, condition: Condition, fault: str) -> None:
        """Refuse a game if the condition fails somewhere. `fault` says what is wrong there."""
        try:
            point = counterexample(self.conditions, [[condition]])
        except Undecided as error:
            where = condition.negated()
            raise Undecided(f"{fault} if {where}, and that is not ruled out: {error}") from None
        if point is not None:
            needed = proving.simplified(self.conditions, [condition])
            is_possible = not is_covered([*self.conditions, condition], [])
            advice = f'; add --assume "{", ".join(map(str, needed))}"' if is_possible else ""
            raise InputError(
                f"{fault} at {point_text(point, self.names)}, which the assumptions allow{advice}"
            )


def read_assumptions(
    assume: Raw, parameter: str | None = None, formulas: Iterable[Raw] = ()
) -> Assumptions:
    """`assume` is None, text, a SymPy relation or a sequence of those. A bare name is a symbol.

    The SymPy symbols in `formulas` are kept for results, and what they say of their signs counts.
    """
    items = list(_items(assume))
    ranges, numbers = Parameters({}, {}) if parameter is None else read_parameters(parameter)
    if any(len(own) > 1 for own in numbers.values()):
        raise InputError("--parameter takes a list of numbers only in `exact sweep`")
    found = {s for raw in (*items, *formulas) for s in getattr(raw, "free_symbols", ())}
    own = {symbol_name(symbol): symbol for symbol in sorted(found, key=str)}
    signs = {name: sign for name, symbol in own.items() if (sign := _own_sign(symbol))}
    mentioned = [name for item in items for name in names_in(item)]
    if assume is not None and not items:  # nothing is assumed of any symbol
        mentioned = list(own)
    spelling: dict[str, str] = {}
    for name in (*mentioned, *ranges, *numbers, *signs):
        spelling.setdefault(name_key(name), name)
    fixed = {spelling[name_key(name)]: own[0] for name, own in numbers.items()}
    names = tuple(name for name in spelling.values() if name not in fixed)
    symbols = Symbols(names, fixed)
    _require_plain_names(symbols, set(mentioned) - own.keys())
    stated = [(quote(item), _read_item(item, symbols)) for item in items]
    for name, (low, high) in ranges.items():
        symbol = symbols.read(name).top
        ends = [(end, sign) for end, sign in ((low, ">="), (high, "<=")) if end is not None]
        stated.append((f"the range of {name}", [Condition(symbol - x, sign) for x, sign in ends]))
    for name, sign in signs.items():
        stated.append((f"the sign of {name}", [Condition(symbols.read(own[name]).top, sign)]))
    conditions = _consistent(stated, f", with {parameter}" if fixed else "")
    kept = {known: symbol for name, symbol in own.items() if (known := symbols.find(name))}
    return Assumptions(names, conditions, fixed, kept)


def _items(assume: Raw) -> Iterator[Raw]:
    if isinstance(assume, list | tuple):
        for part in assume:
            yield from _items(part)
    elif isinstance(assume, str):
        parts = re.split("[,;\n]", without_latex(assume.replace("\n", ",")))
        yield from filter(None, map(str.strip, parts))
    elif hasattr(assume, "free_symbols"):
        yield assume
    elif assume is not None and assume is not True:
        raise InputError(f"assume must be text or a SymPy relation, not {quote(assume)}; {_USAGE}")


def _own_sign(symbol: Any) -> str | None:
    return next((sign for word, sign in _OWN_SIGNS.items() if getattr(symbol, f"is_{word}")), None)


def _require_plain_names(symbols: Symbols, typed: set[str]) -> None:
    if len(symbols.meanings) > MAX_SYMBOLS:
        raise Undecided(f"a game is limited to {MAX_SYMBOLS} symbols")
    for name in symbols.meanings:
        if name in _INFINITE:
            raise InputError(f"--assume: {name} is no number; leave out a bound that is infinite")
        if len(name) > MAX_NAME or not re.fullmatch(NAME, name) or name.startswith("_"):
            raise InputError(f"{quote(name)} cannot name a symbol; use a letter, or a short word")
        others = Symbols(other for other in symbols.meanings if other != name)
        if name in typed and (parts := others.as_product(name)):
            raise InputError(
                f"--assume: {quote(name)} may be one symbol or a product; "
                f"write {'*'.join(parts)}, or give the symbol another name"
            )


def _read_item(item: Raw, symbols: Symbols) -> list[Condition]:
    with located("--assume"):
        tree = symbols.parse(item)
        if tree.operator == "variable":  # a bare name
            return []
        with poles_as_bad_input():
            return list(_comparisons(tree, symbols))


def _comparisons(node: Node, symbols: Symbols) -> Iterator[Condition]:
    """A comparison of quotients also says that they have values."""
    if node.operator == "and":
        for part in node.operands:
            yield from _comparisons(part, symbols)
    elif node.operator == "or" and not node.operands:  # SymPy's False
        yield Condition(Poly.of(1), "=")
    elif node.operator in RELATIONS:
        divisors: list[Poly] = []
        left, right = (symbols.evaluate(side, divisors) for side in node.operands)
        difference = left - right
        is_ordered = node.operator not in ("=", "!=")
        yield Condition(difference.top * (difference.bottom if is_ordered else 1), node.operator)
        yield from (Condition(divisor, "!=") for divisor in divisors)
    else:
        raise node.error(_USAGE)


def _consistent(stated: list[tuple[str, list[Condition]]], setting: str) -> tuple[Condition, ...]:
    """All the conditions; or an error that names the fewest that contradict each other."""

    def joined(parts: Iterable[tuple[str, list[Condition]]]) -> tuple[Condition, ...]:
        every = dict.fromkeys(condition for _, own in parts for condition in own)
        return tuple(each for each in every if each.poly.symbols or not each.holds_at({}))

    def clash(parts: list[tuple[str, list[Condition]]]) -> bool:
        return is_covered(joined(parts), [])

    conditions = joined(stated)
    if len(conditions) > MAX_CONDITIONS:
        raise Undecided(f"the assumptions are limited to {MAX_CONDITIONS} comparisons")
    if not clash(stated):
        return conditions
    for part in list(stated):
        others = [other for other in stated if other is not part]
        if clash(others):
            stated = others
    *first, last = (words for words, _ in stated)
    if not first:
        raise InputError(f"--assume: no numbers meet {last}{setting}")
    raise InputError(f"--assume: {', '.join(first)} and {last} contradict each other{setting}")
