"""Formulas as trees: sums, products, whole powers, exp, log and roots.

Lemma. A formula is *defined* where no negative power has the base 0, each logarithm is of a
positive number, and no root is of a negative one. It is continuous on any set where it is defined.
On an open interval where `derivative` of it is defined too, that is its derivative.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeAlias

from ....core.numerals import read_rational, text
from ....core.outcomes import Rejected, Undecided
from ....core.shapes import Json, read_choice, read_integer, read_list, read_object
from ....core.work import spend_steps
from ....numbers.polynomials import OPPOSITES, SIGNS

# A number, a name, or an operator with its operands. "^" and "root" end with a whole number.
Formula: TypeAlias = Fraction | str | tuple[Any, ...]

NAME = re.compile(r"[^\W\d]\w{0,39}")
MAX_DEPTH = 100
MAX_EXPONENT = 64
ZERO, ONE = Fraction(0), Fraction(1)


class Comparison(NamedTuple):
    """A formula in a relation to zero."""

    formula: Formula
    relation: str

    def negated(self) -> "Comparison":
        """The comparison that holds exactly where this one fails."""
        return Comparison(self.formula, OPPOSITES[self.relation])


class Piece(NamedTuple):
    """One formula of a piecewise function, and where it applies."""

    when: tuple[Comparison, ...]
    value: Formula


Pieces = tuple[Piece, ...]  # the first that holds applies, and the last has no condition


def minus(left: Formula, right: Formula) -> Formula:
    """The formula for their difference."""
    return "+", left, ("*", -ONE, right)


def between(
    name: Formula, low: Formula | None, high: Formula | None, ends: str
) -> list[Comparison]:
    """`ends` is ">" for an open interval and ">=" for a closed one. None is no bound."""
    pairs = ((name, low), (high, name))
    return [Comparison(minus(a, b), ends) for a, b in pairs if a is not None and b is not None]


def branches(pieces: Pieces) -> Iterator[Piece]:
    """The same function, as pieces of which exactly one holds at each point."""
    rests: list[tuple[Comparison, ...]] = [()]
    for when, value in pieces:
        yield from (Piece(rest + when, value) for rest in rests)
        if len(rests) * len(when) > 1000:
            raise Undecided("a formula has too many pieces to go through")
        rests = [(*rest, *when[:k], when[k].negated()) for rest in rests for k in range(len(when))]


def names_in(formula: Formula) -> set[str]:
    """The symbols and variables in it."""
    if isinstance(formula, tuple):
        return set().union(*map(names_in, formula[1:]))
    return {formula} if isinstance(formula, str) else set()


def substituted(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    """With these names replaced by formulas, all at once."""
    if isinstance(formula, tuple):
        return formula[0], *(substituted(part, values) for part in formula[1:])
    return values.get(formula, formula) if isinstance(formula, str) else formula


def derivative(formula: Formula, name: str) -> Formula:
    """By the rules of calculus, with nothing simplified."""
    if name not in names_in(formula):
        return ZERO
    if not isinstance(formula, tuple):
        return ONE
    operator, *parts = formula
    spend_steps(10 * len(parts) ** 2)
    if operator == "+":
        return "+", *(derivative(part, name) for part in parts)
    if operator == "*":
        terms = []
        for k, part in enumerate(parts):
            terms.append(("*", *parts[:k], derivative(part, name), *parts[k + 1 :]))
        return "+", *terms
    inner = derivative(parts[0], name)
    if operator == "exp":
        return "*", formula, inner
    if operator == "log":
        return "*", ("^", parts[0], -1), inner
    if operator == "root":
        return "*", Fraction(1, parts[1]), ("^", formula, 1 - parts[1]), inner
    return "*", Fraction(parts[1]), ("^", parts[0], parts[1] - 1), inner


def _negation(formula: Formula) -> Formula | None:
    """What this is minus, if it is a negative number or has an odd number of negative factors."""
    if isinstance(formula, Fraction):
        return -formula if formula < 0 else None
    if isinstance(formula, str) or formula[0] != "*":
        return None
    sign, factors = _unsigned(formula)
    return ("*", *factors) if sign < 0 else None


def _unsigned(formula: Formula) -> tuple[int, list[Formula]]:
    """A product's sign, and its factors without theirs."""
    if isinstance(formula, Fraction):
        return -1 if formula < 0 else 1, [abs(formula)]
    if isinstance(formula, str) or formula[0] != "*":
        return 1, [formula]
    signs, parts = zip(*map(_unsigned, formula[1:]), strict=True)
    return prod(signs), [factor for part in parts for factor in part if factor != ONE] or [ONE]


def words(formula: Formula, binding: int = 0) -> str:
    """`binding` is 1 for a factor of a product, and 2 for a base or a divisor."""
    if isinstance(formula, str):
        return formula
    if isinstance(formula, Fraction):
        shown, own = text(formula), 3 if formula.denominator == 1 and formula >= 0 else 0
    elif len(formula) == 2 and formula[0] in ("+", "*"):
        return words(formula[1], binding)
    elif formula[0] == "+":
        shown, own = " + ".join(map(words, formula[1:])).replace("+ -", "- "), 0
    elif (size := _negation(formula)) is not None:
        shown, own = "-" + words(size, 1), 0
    elif formula[0] == "*":
        factors = (words(factor, 1) for factor in _unsigned(formula)[1])
        shown, own = "*".join(factors).replace("*1/", "/"), 1
    elif formula[0] == "^" and formula[2] == -1:
        shown, own = f"1/{words(formula[1], 2)}", 1
    elif formula[0] == "^":
        shown, own = f"{words(formula[1], 3)}^{words(Fraction(formula[2]), 2)}", 2
    elif formula[0] == "root":
        shown, own = f"{words(formula[1], 3)}^(1/{formula[2]})", 2
    else:
        shown, own = f"{formula[0]}({words(formula[1])})", 3
    return f"({shown})" if own < binding else shown


def conditions_words(when: Sequence[Comparison]) -> str:
    """With each term on the side where it is positive."""
    shown = []
    for formula, relation in when:
        terms = formula[1:] if isinstance(formula, tuple) and formula[0] == "+" else [formula]
        left = [words(term) for term in terms if _negation(term) is None]
        right = [words(size) for size in map(_negation, terms) if size is not None]
        shown.append(f"{' + '.join(left) or 0} {relation} {' + '.join(right) or 0}")
    return " and ".join(shown)


def pieces_words(pieces: Pieces) -> str:
    """A piecewise function, for a reader."""
    return ", else ".join(
        f"{words(value)} if {conditions_words(when)}" if when else words(value)
        for when, value in pieces
    )


def read_formula(node: Json, where: str, names: Collection[str], depth: int = 0) -> Formula:
    """A formula that depends only on these names."""
    if type(node) is str and NAME.fullmatch(node):
        if node not in names:
            raise Rejected(f"{where} may not depend on {node}")
        return node
    if type(node) is not list:
        return read_rational(node, where)
    if len(node) < 2:
        raise Rejected(f"{where} must give an operator and its operands")
    if depth > MAX_DEPTH:
        raise Undecided(f"{where} is nested more than {MAX_DEPTH} deep")
    operator = read_choice(node[0], f"an operator in {where}", "+", "*", "^", "root", "exp", "log")
    if operator in ("+", "*"):
        return operator, *(read_formula(part, where, names, depth + 1) for part in node[1:])
    operand = read_formula(node[1], where, names, depth + 1)
    if operator in ("exp", "log"):
        read_list(node, where, 2)
        return operator, operand
    least = 2 if operator == "root" else -MAX_EXPONENT
    index = read_integer(read_list(node, where, 3)[2], f"a power in {where}", least, MAX_EXPONENT)
    return operator, operand, index


def read_comparisons(node: Json, where: str, names: Collection[str]) -> tuple[Comparison, ...]:
    """Pairs of a formula and its relation to zero."""
    pairs = (read_list(pair, f"each of {where}", 2) for pair in read_list(node, where))
    return tuple(
        Comparison(read_formula(formula, where, names), read_choice(relation, where, *SIGNS))
        for formula, relation in pairs
    )


def read_pieces(node: Json, where: str, names: Collection[str]) -> Pieces:
    """A piecewise function. The last piece has no condition, so some piece always applies."""
    pieces = []
    for entry in read_list(node, where):
        read_object(entry, f"each of {where}", "when value")
        when = read_comparisons(entry["when"], where, names)
        pieces.append(Piece(when, read_formula(entry["value"], where, names)))
    if not pieces or pieces[-1].when:
        raise Rejected(f"{where} must end with a piece that has no condition")
    return tuple(pieces)


def read_ends(node: Json, where: str, names: Collection[str]) -> list[Formula | None]:
    """An interval's two ends. At null it is unbounded."""
    ends = read_list(node, where, 2)
    return [None if end is None else read_formula(end, where, names) for end in ends]
