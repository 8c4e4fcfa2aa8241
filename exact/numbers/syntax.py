"""The restricted grammar of formulas. Text becomes a tree; nothing in it is ever executed."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import Any, NamedTuple

from exact.base.errors import InputError, Undecided, quote
from exact.base.rationals import parse_rational, plain_signs, to_rational
from exact.base.symbols import NAME

MAX_LENGTH = 20_000
MAX_DEPTH = 40

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<power>[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|(?P<name>{NAME})|(?P<sign>\*\*|[<>=!]=|\S)"
)
_SYNONYMS = {"**": "^", "==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "&": "and", "|": "or"}
_SYNONYMS |= {"·": "*", "×": "*", "⋅": "*", "√": "sqrt", "∛": "cbrt"}
RELATIONS = ("<", "<=", "=", "!=", ">=", ">")
FUNCTIONS = ("abs", "min", "max", "sqrt", "cbrt")
_TRANSCENDENTAL = {"exp": "exp", "log": "log", "ln": "log"}  # unless a variable has the name
KEYWORDS = ("and", "or", "not", *FUNCTIONS)


class Node(NamedTuple):
    """`operator` is "number" or "variable" with one plain operand, or else it acts on nodes."""

    operator: str
    operands: tuple[Any, ...]
    place: str

    def error(self, cause: str) -> InputError:
        """An error that names where this part of the formula stands."""
        return InputError(f"{self.place}: {cause}")


def parse(source: Any, variables: Collection[str] = ()) -> Node:
    """The tree of a text, a SymPy expression or a number."""
    if isinstance(source, str):
        return _Parser(source, variables).whole()
    if hasattr(source, "free_symbols"):
        return _from_sympy(source, variables, MAX_DEPTH)
    return Node("number", (Fraction(to_rational(source)),), quote(source))


def limit_length(source: str) -> None:
    """Refuse too long a formula."""
    if len(source) > MAX_LENGTH:
        raise Undecided(f"a formula is limited to {MAX_LENGTH:,} characters")


class _Parser:
    def __init__(self, source: str, variables: Collection[str]) -> None:
        limit_length(source)
        self.source, self.variables, self.depth = source, variables, 0
        self.tokens: list[tuple[str, str, int]] = []  # kind, spelling, position
        for match in _TOKEN.finditer(plain_signs(source)):
            kind, word, start = str(match.lastgroup), match[0], match.start()
            if kind == "power":
                self.tokens += [
                    ("^", word, start),
                    ("number", word.translate(_SUPERSCRIPTS), start),
                ]
            elif kind == "sign" or word in KEYWORDS:
                self.tokens.append((_SYNONYMS.get(word, word), word, start))
            elif word in _TRANSCENDENTAL:
                self.tokens.append((kind, word, start))
            elif kind == "name" and word not in variables and set(word) <= set(variables):
                self.tokens += [(kind, letter, start + i) for i, letter in enumerate(word)]
            else:
                self.tokens.append((kind, word, start))
        self.tokens.append(("end", "", len(source)))
        self.tokens.reverse()

    @property
    def next(self) -> str:
        return self.tokens[-1][0]

    @property
    def place(self) -> str:
        return f"character {self.tokens[-1][2] + 1} of {quote(self.source)}"

    def take(self, *kinds: str) -> str | None:
        return self.tokens.pop()[0] if self.next in kinds else None

    def expected(self, what: str) -> InputError:
        found = "the end" if self.next == "end" else quote(self.tokens[-1][1])
        return InputError(f"{self.place}: expected {what}, and found {found}")

    def whole(self) -> Node:
        tree = self.chain("or")
        if self.next != "end":
            raise self.expected("an operator")
        return tree

    def chain(self, operator: str) -> Node:
        place, parts = self.place, []
        while True:
            parts.append(self.chain("and") if operator == "or" else self.comparison())
            if not self.take(operator):
                return _joined(operator, parts, place)

    def comparison(self) -> Node:
        place, negated = self.place, False
        while self.take("not"):
            negated = not negated
        left, links = self.sum(), []
        while relation := self.take(*RELATIONS):
            links.append(Node(relation, (left, left := self.sum()), place))
        tree = _joined("and", links or [left], place)
        return Node("not", (tree,), place) if negated else tree

    def sum(self) -> Node:
        place, terms = self.place, [self.product()]
        while self.next in ("+", "-"):
            terms.append(self.product())
        return _joined("+", terms, place)

    def product(self) -> Node:
        start, factors, divided = self.place, [self.power()], False
        while True:
            place = self.place
            if operator := self.take("*", "/"):
                divided = operator == "/"
            elif self.next not in ("name", "(", *FUNCTIONS):
                return _joined("*", factors, start)
            elif divided:
                raise InputError(f"{place}: a product after / is ambiguous; add * or parentheses")
            factor = self.power()
            factors.append(Node("inverse", (factor,), place) if divided else factor)

    def power(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Undecided(f"{self.place}: a formula may be nested at most {MAX_DEPTH} deep")
        place = self.place
        if sign := self.take("+", "-"):
            tree = Node(sign, (self.power(),), place)
        else:
            tree, place = self.atom(), self.place
            if self.take("^"):
                tree = Node("^", (tree, self.power()), place)
        self.depth -= 1
        return tree

    def atom(self) -> Node:
        place, (kind, word, _) = self.place, self.tokens[-1]
        if self.take("number"):
            return Node("number", (Fraction(parse_rational(word)),), place)
        if self.take("name"):
            if word in _TRANSCENDENTAL and word not in self.variables and self.next == "(":
                return Node(_TRANSCENDENTAL[word], self.bracketed(several=False), place)
            return _variable(word, self.variables, place)
        if self.take(*FUNCTIONS):
            if word in "√∛" and self.next == "number":
                return Node(kind, (self.atom(),), place)
            return Node(kind, self.bracketed(several=kind in ("min", "max")), place)
        if kind != "(":
            raise self.expected("a number, a variable or '('")
        return self.bracketed(several=False)[0]

    def bracketed(self, several: bool) -> tuple[Node, ...]:
        if not self.take("("):
            raise self.expected("'('")
        parts = [self.chain("or")]
        while several and self.take(","):
            parts.append(self.chain("or"))
        if not self.take(")"):
            raise self.expected("')'")
        return tuple(parts)


def _joined(operator: str, parts: list[Node], place: str) -> Node:
    return parts[0] if len(parts) == 1 else Node(operator, tuple(parts), place)


def _variable(name: str, variables: Collection[str], place: str) -> Node:
    if name not in variables:
        known = f"the variables are {' and '.join(variables)}" if variables else "expected a number"
        raise InputError(f"{place}: unknown name {quote(name)}; {known}")
    return Node("variable", (name,), place)


_SYMPY = {"Add": "+", "Mul": "*", "Pow": "^", "Abs": "abs", "Min": "min", "Max": "max"}
_SYMPY |= {"exp": "exp", "log": "log"}
_SYMPY |= {"And": "and", "Or": "or", "Not": "not", "BooleanTrue": "and", "BooleanFalse": "or"}


def _from_sympy(expression: Any, variables: Collection[str], depth: int) -> Node:
    name = type(expression).__name__
    place = f"a SymPy {name}"
    if depth < 0:
        raise Undecided(f"a formula may be nested at most {MAX_DEPTH} deep")
    if name == "Poly":
        return _from_sympy(expression.as_expr(), variables, depth)
    if name in ("GoldenRatio", "AlgebraicNumber"):
        plain = expression.expand(func=True) if name == "GoldenRatio" else expression.as_expr()
        return _from_sympy(plain, variables, depth)
    if name == "Exp1":
        return Node("exp", (Node("number", (Fraction(1),), place),), place)
    if name == "ComplexRootOf":
        return Node("root", (expression,), place)
    if getattr(expression, "is_Symbol", False):
        return _variable(expression.name, variables, place)
    if getattr(expression, "is_Rational", False) or name == "Float":
        return Node("number", (Fraction(to_rational(expression)),), place)
    if name == "Piecewise":
        parts = (part for pair in expression.args for part in pair)
        return Node("if", tuple(_from_sympy(part, variables, depth - 1) for part in parts), place)
    operator = _SYMPY.get(name) or getattr(expression, "rel_op", None)
    if operator is None:
        raise InputError(f"{quote(expression)} is neither algebraic nor a piecewise polynomial")
    operands = tuple(_from_sympy(part, variables, depth - 1) for part in expression.args)
    return Node(_SYNONYMS.get(operator, operator), operands, place)
