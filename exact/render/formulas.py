"""Formulas and conditions in several symbols, as a person would write them.

Each `..._text` function gives `Math`: text for the terminal, which carries its LaTeX. Each
`..._json` function gives SymPy's syntax. `order` lists the symbols as the user first named them.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from math import gcd, lcm
from typing import Any, NamedTuple

from exact.base.latex_text import escape
from exact.base.rationals import text
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Monomial, Point, Poly, Ratio
from exact.numbers.conditions import proving
from exact.numbers.conditions.algebra import cancelled, factors, to_sympy
from exact.numbers.conditions.points import find_point
from exact.numbers.regions import point_text as point_text
from exact.render.blocks import Math

Region = Sequence[Sequence[Condition]]  # the points that meet all the conditions of some part
Order = Sequence[str]

_MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}
_SIGNS = {"<=": ("≤", r"\leq"), ">=": ("≥", r"\geq"), "!=": ("≠", r"\neq")}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)


def _rank(monomial: Monomial, order: Order) -> tuple[int, list[tuple[int, str]]]:
    """Lower degrees come later; within a degree, the user's order holds."""
    places = sorted((order.index(x) if x in order else len(order), x) for x, _ in monomial)
    return -sum(power for _, power in monomial), places


def _factored(formula: Ratio | Poly, at: Point | None) -> tuple[Fraction, list[tuple[Poly, int]]]:
    """A constant and powers of factors, each signed so as to be positive at the point."""
    formula, constant, powers = cancelled(Ratio.of(formula)), Fraction(1), []
    for poly, direction in ((formula.top, 1), (formula.bottom, -1)):
        content, found = factors(poly)
        constant *= content**direction
        for factor, power in found:
            value = factor.at(at) if at is not None and factor.symbols <= at.keys() else 0
            balance = sum(1 if c > 0 else -1 for c in factor.terms.values())
            if (value or balance or factor.terms.get((), 0)) < 0:
                factor, constant = -factor, constant * (-1) ** power
            powers.append((factor, power * direction))
    for k, (factor, power) in enumerate(powers):  # a difference takes a minus sign in
        if constant < 0 and power == 1 and min(factor.terms.values()) < 0:
            powers[k], constant = (-factor, power), -constant
    return constant, powers


def _name_latex(name: str) -> str:
    def letters(word: str) -> str:
        if word in _GREEK.split():
            return f"\\{word} "
        in_words = re.sub(r"\$(.*?)\$", r"\1 ", escape(word))
        return in_words if len(word) == 1 or word.isdigit() else rf"\mathit{{{in_words}}}"

    parts = re.fullmatch(r"([^_0-9]+)_?(.+)?", name)
    if not parts or not parts[2]:
        return letters(name)
    return f"{letters(parts[1])}_{{{letters(parts[2])}}}"


def _power(base: Math, power: int) -> Math:
    return base if power == 1 else Math(f"{base}^{power}", f"{base.latex}^{{{power}}}")


def _product(parts: Sequence[Math]) -> Math:
    return Math("*".join(parts) or "1", " ".join(part.latex for part in parts) or "1")


def _bracketed(inside: Math) -> Math:
    return Math(f"({inside})", f"({inside.latex})")


def _whole(number: int) -> list[Math]:
    return [] if number == 1 else [Math(text(number), text(number))]


def _sum(poly: Poly, order: Order) -> Math:
    """Multiplied out, with the positive terms first. The coefficients are whole."""
    plain = latex = ""
    for monomial in sorted(poly.terms, key=lambda m: (poly.terms[m] < 0, _rank(m, order))):
        powers = sorted(monomial, key=lambda power: _rank((power,), order)[1])
        names = [_power(Math(name, _name_latex(name)), k) for name, k in powers]
        term = _product(_whole(abs(int(poly.terms[monomial]))) + names)
        sign = (" - " if plain else "-") if poly.terms[monomial] < 0 else " + " if plain else ""
        plain, latex = plain + sign + term, latex + sign + term.latex
    return Math(plain or "0", latex or "0")


def _formula(formula: Ratio | Poly, order: Order, at: Point | None) -> Math:
    """Its LaTeX is for mathematical mode."""
    constant, powers = _factored(formula, at)
    if not constant:
        return Math("0", "0")
    if constant.denominator == 1 and [power for _, power in powers] == [1]:
        return _sum(powers[0][0] * constant, order)
    powers.sort(key=lambda pair: (len(pair[0].terms), min(_rank(m, order) for m in pair[0].terms)))
    sides = []
    for number, direction in ((abs(constant.numerator), 1), (constant.denominator, -1)):
        own = [(factor, abs(power)) for factor, power in powers if power * direction > 0]
        parts = _whole(number)
        for factor, power in own:
            in_words = _sum(factor, order)
            parts.append(_power(_bracketed(in_words) if len(factor.terms) > 1 else in_words, power))
        is_lone = len(parts) == 1 and [power for _, power in own] == [1]
        sides.append((parts, _sum(own[0][0], order) if is_lone else _product(parts)))
    ((above, top), (below, bottom)), sign = sides, "-" if constant < 0 else ""
    if not below:
        return Math(sign + top, sign + top.latex)
    divisor = _bracketed(_product(below)) if len(below) > 1 else below[0]
    return Math(
        f"{sign}{_product(above)}/{divisor}", rf"{sign}\frac{{{top.latex}}}{{{bottom.latex}}}"
    )


def _inline(math: Math) -> Math:
    return Math(math, f"${' '.join(math.latex.split())}$")


def formula_text(formula: Ratio | Poly, order: Order = (), at: Point | None = None) -> Math:
    """Factored, as `V*(C - V)/(2*C)`. Factors are signed to be positive `at` a given point."""
    return _inline(_formula(formula, order, at))


def formula_json(formula: Ratio | Poly, order: Order = (), at: Point | None = None) -> str:
    """The same, in SymPy's syntax."""
    return _formula(formula, order, at).replace("^", "**")


def formula_sympy(
    formula: Ratio | Poly, symbols: Mapping[str, Any] | None = None, at: Point | None = None
) -> Any:
    """Factored, in these SymPy symbols by name."""
    import sympy

    constant, powers = _factored(formula, at)
    number = sympy.Rational(constant.numerator, constant.denominator)
    rest = sympy.Mul(*(to_sympy(factor, symbols) ** power for factor, power in powers))
    is_kept = rest.is_Add and abs(constant) != 1  # SymPy would multiply (V - C)/2 out
    return sympy.Mul(number, rest, evaluate=False) if is_kept else number * rest


class _Comparison(NamedTuple):
    left: Poly
    relation: str
    right: Ratio


def _comparison(
    condition: Condition, order: Order, given: Sequence[Condition] | None
) -> _Comparison:
    """One symbol against a formula if that is plain, and else positive terms on both sides."""
    poly, relation = condition
    # A symbol with bounds on both sides is most likely a probability or a discount.
    bounds = Counter(
        x for each in given or () if len(each.poly.symbols) == 1 for x in each.poly.symbols
    )
    uses = Counter(x for monomial in poly.terms for x, _ in monomial)
    names = sorted(uses, key=lambda x: (-bounds[x], -uses[x], x))
    is_linear = all(sum(power for _, power in monomial) <= 1 for monomial in poly.terms)
    for name in names if len(names) == 1 or (given is not None and not is_linear) else ():
        rest, slope, *higher = poly.coefficients(name)
        if higher or (len(names) > 1 and len(slope.terms) == 1 and bounds[name] < 2):
            continue
        for sign, facing in ((">", relation), ("<", _MIRRORED[relation])):
            if proving.implies(given or (), [Condition(slope, sign)]):
                return _Comparison(Poly.symbol(name), facing, Ratio(-rest, slope))
    numbers = poly.terms.values()
    poly *= Fraction(
        lcm(*(c.denominator for c in numbers)), gcd(*(c.numerator for c in numbers)) or 1
    )
    if poly and poly.terms[min(poly.terms, key=lambda m: _rank(m, order))] < 0:
        poly, relation = -poly, _MIRRORED[relation]
    left = Poly((monomial, c) for monomial, c in poly.terms.items() if c > 0)
    return _Comparison(left, relation, Ratio.of(left - poly))


def _sides(each: _Comparison, order: Order, at: Point | None = None) -> tuple[Math, Math]:
    whole = each.right.bottom == Poly.of(1)
    right = _sum(each.right.top, order) if whole and each.right.symbols else None
    is_fraction = any(c.denominator > 1 for c in each.right.top.terms.values())
    if right is None or is_fraction:
        right = _formula(each.right, order, at)
    return _sum(each.left, order), right


def _chain(*parts: str) -> Math:
    """Formulas, with a relation between each two."""
    pairs = [_SIGNS.get(x, (x, x)) if not isinstance(x, Math) else (x, x.latex) for x in parts]
    plain, latex = map(" ".join, zip(*pairs, strict=True))
    return _inline(Math(plain, latex))


def conditions_text(
    conditions: Iterable[Condition],
    order: Order = (),
    given: Sequence[Condition] | None = None,
    joint: str = " and ",
) -> Math:
    """`0 < p < 1 and V ≤ C`. Where signs are `given`, a condition may be solved for a symbol."""
    chains: list[list[str]] = []
    for condition in conditions:
        each = _comparison(condition, order, given)
        at = find_point(given) if given and each.right.bottom.symbols else None
        left, right = _sides(each, order, at)
        link = [left, each.relation, right]
        for k, chain in enumerate(chains):
            if longer := _linked(chain, link):
                chains[k] = longer
                break
        else:
            chains.append(link)
    return Math.joined([_chain(*chain) for chain in chains] or ["always"], joint)


def _linked(chain: list[str], link: list[str]) -> list[str] | None:
    """Both as one chain that rises, if they share a formula at their ends."""

    def rising(parts: list[str]) -> list[str]:
        return [_MIRRORED.get(x, x) for x in reversed(parts)] if parts[1][0] == ">" else parts

    for first, second in permutations(map(rising, (chain, link))):
        is_named = any(map(str.isalpha, first[-1]))  # u ≤ 2 ≤ v would be hard to read
        if first[1][0] == second[1][0] == "<" and first[-1] == second[0] and is_named:
            return first + second[1:]
    return None


def region_text(
    region: Region, order: Order = (), given: Sequence[Condition] | None = None
) -> Math:
    """`V ≤ C`, `always`, `never`, or `a > 1 and b > 1, or a < 0`."""
    parts = [conditions_text(part, order, given) for part in region]
    return Math.joined(parts or ["never"], ", or " if any(p[1:] for p in region) else " or ")


def region_json(region: Region, order: Order = ()) -> str:
    """In SymPy's syntax, such as `(V <= C) & Ne(p, 0)`; `True` if it always holds."""

    def in_words(condition: Condition, is_alone: bool) -> str:
        each = _comparison(condition, order, None)
        left, right = (side.replace("^", "**") for side in _sides(each, order))
        if function := {"=": "Eq", "!=": "Ne"}.get(each.relation):
            return f"{function}({left}, {right})"
        return (
            f"{left} {each.relation} {right}" if is_alone else f"({left} {each.relation} {right})"
        )

    is_alone = sum(map(len, region)) == 1
    parts = [" & ".join(in_words(each, is_alone) for each in part) for part in region]
    if not all(parts):
        return "True"
    bracketed = (
        f"({x})" if parts[1:] and part[1:] else x for x, part in zip(parts, region, strict=True)
    )
    return " | ".join(bracketed) or "False"


def region_sympy(
    region: Region, symbols: Mapping[str, Any] | None = None, order: Order = ()
) -> Any:
    """As a SymPy condition."""
    import sympy

    def relation(condition: Condition) -> Any:
        left, sign, right = _comparison(condition, order, None)
        return sympy.Rel(
            to_sympy(left, symbols), to_sympy(right, symbols), "==" if sign == "=" else sign
        )

    return sympy.Or(*(sympy.And(*map(relation, part)) for part in region))
