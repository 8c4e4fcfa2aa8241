"""Formulas in SymPy, with exp, log and roots that it leaves alone.

SymPy would rewrite sqrt(8) or exp(a + b), and the checker knows a function only by its argument.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from exact.base.errors import Undecided
from exact.base.rationals import as_fraction
from exact.check.games.continuous.general.expressions import Formula

Expr = Any
Values = Mapping[str, Expr]


class Exp(sympy.Function):  # type: ignore[misc]
    """The exponential function, never rewritten."""

    @classmethod
    def eval(cls, argument: Expr) -> Expr:
        """SymPy's hook: only exp(0) is worked out."""
        return sympy.S.One if argument == 0 else None

    def fdiff(self, argindex: int = 1) -> Expr:
        """SymPy's hook for the derivative."""
        return self


class Log(sympy.Function):  # type: ignore[misc]
    """The natural logarithm, never rewritten."""

    @classmethod
    def eval(cls, argument: Expr) -> Expr:
        """SymPy's hook: only log(1) is worked out."""
        return sympy.S.Zero if argument == 1 else None

    def fdiff(self, argindex: int = 1) -> Expr:
        """SymPy's hook for the derivative."""
        return 1 / self.args[0]


class Root(sympy.Function):  # type: ignore[misc]
    """A real root, of a whole index."""

    @classmethod
    def eval(cls, argument: Expr, index: Expr) -> Expr:
        """SymPy's hook: only rational roots are worked out."""
        value = sympy.root(argument, index) if argument.is_Rational else None
        return value if value is not None and value.is_Rational else None

    def fdiff(self, argindex: int = 1) -> Expr:
        """SymPy's hook for the derivative."""
        return self ** (1 - self.args[1]) / self.args[1]

    def _eval_power(self, exponent: Expr) -> Expr:
        argument, index = self.args
        if exponent.is_Integer and exponent >= index:
            return argument ** (exponent // index) * self ** (exponent % index)
        return None


CALLS = Exp, Log, Root


def to_expr(formula: Formula, values: Values | None = None) -> Expr:
    """With these values for names; any other name is a symbol."""
    if isinstance(formula, int | Fraction):
        return sympy.Rational(formula.numerator, formula.denominator)
    if isinstance(formula, str):
        return (values or {}).get(formula, sympy.Symbol(formula))
    makers = {"+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow, "exp": Exp, "log": Log, "root": Root}
    return makers[formula[0]](*(to_expr(part, values) for part in formula[1:]))


def to_formula(expr: Expr) -> Formula:
    """The checker's formula for an expression. Other functions are undecided."""
    if expr.is_Rational:
        return as_fraction(expr)
    if expr.is_Symbol:
        return str(expr.name)
    if expr.is_Add:
        return "+", *map(to_formula, expr.as_ordered_terms())
    if expr.is_Mul:
        top, bottom = sympy.fraction(expr)
        if bottom != 1 and top != 1:
            return "*", to_formula(top), ("^", to_formula(bottom), -1)
        return "*", *map(to_formula, expr.args)
    if expr.is_Pow and expr.exp.is_Rational:
        base = to_formula(expr.base)
        base = base if expr.exp.q == 1 else ("root", base, int(expr.exp.q))
        return base if expr.exp.p == 1 else ("^", base, int(expr.exp.p))
    if isinstance(expr, Root):
        return "root", to_formula(expr.args[0]), int(expr.args[1])
    if isinstance(expr, Exp | Log):
        return type(expr).__name__.lower(), to_formula(expr.args[0])
    if expr.has(sympy.zoo, sympy.nan):
        raise Undecided("a formula divides by zero; give that case a piece of its own")
    raise Undecided(f"the proof needs {type(expr).__name__}, and only exp, log and roots are known")


@lru_cache(maxsize=10_000)
def tidy(expr: Expr) -> Expr:
    """In lowest terms, and factored."""
    if expr.is_Atom:
        return expr
    return sympy.factor(sympy.cancel(expr) if expr.has(Root) else expr)


def plain(expr: Expr) -> Expr:
    """With SymPy's own functions, for a reader."""
    return expr.replace(Exp, sympy.exp).replace(Log, sympy.log).replace(Root, sympy.root)


def shown(formula: Formula) -> Expr:
    """For a reader or a caller: a Fraction, or a SymPy expression."""
    expr = plain(to_expr(formula))
    return as_fraction(expr) if expr.is_Rational else expr


def approximately(expr: Expr) -> float:
    """NaN where a formula without symbols is no real number."""
    value = sympy.N(plain(expr))
    return float(value) if value.is_real and value.is_number else float("nan")


def factors_of(expr: Expr) -> list[Expr]:
    """The factors of its top and bottom, without their powers."""
    bases = (part.base if part.is_Pow else part for part in sympy.Mul.make_args(tidy(expr)))
    return [base for base in bases if not base.is_Rational]


def coefficients(expr: Expr, variable: Expr) -> list[Expr]:
    """From the leading one down; none unless it is a polynomial in the variable."""
    if any(call.has(variable) for call in expr.atoms(*CALLS)):
        return []
    polynomial = expr.as_poly(variable)
    return [] if polynomial is None else list(polynomial.all_coeffs())
