"""Antiderivatives of quotients, of polynomials times exp, and of formulas in one root."""

from collections.abc import Callable

import sympy
from sympy.integrals.rationaltools import ratint

from exact.base.errors import Undecided
from exact.families.continuous.general.symbolic import (
    CALLS,
    Exp,
    Expr,
    Log,
    Root,
    coefficients,
    plain,
    tidy,
)

U = sympy.Symbol("_u")


def _beyond(integrand: Expr) -> Undecided:
    shown = str(plain(integrand).subs(U, sympy.Symbol("u")))[:200]
    return Undecided(f"no antiderivative of {shown} was found among quotients, exp, log and roots")


def antiderivative(integrand: Expr, is_positive: Callable[[Expr], bool]) -> Expr:
    """In `U`. `is_positive` gives the sign of a logarithm's argument on the interval."""
    integrand = tidy(integrand)
    calls = [call for call in integrand.atoms(*CALLS) if call.has(U)]
    if calls and all(isinstance(call, Exp) for call in calls):
        return tidy(sum(map(_by_parts, sympy.Add.make_args(sympy.expand(integrand)))))
    if not calls:
        found = _of_quotient(integrand, U)
    elif len(calls) == 1 and isinstance(calls[0], Root):
        found = _by_substitution(integrand, calls[0])
    else:
        raise _beyond(integrand)
    if found.has(sympy.atan, sympy.RootSum, sympy.I):
        raise _beyond(integrand)
    return found.replace(sympy.log, lambda a: Log(a if is_positive(a) else -a))


def _of_quotient(integrand: Expr, variable: Expr) -> Expr:
    scale, varying = integrand.as_independent(variable, as_Add=False)
    if terms := coefficients(varying, variable):
        powers = enumerate(reversed(terms), 1)
        return tidy(scale * sum(c * variable**k / k for k, c in powers))
    if sympy.degree(sympy.denom(varying), variable) > 12:
        raise _beyond(integrand)
    if any(sympy.degree(f, variable) > 2 for f, _ in sympy.factor_list(sympy.denom(varying))[1]):
        raise _beyond(integrand)
    return scale * ratint(varying, variable)


def _by_substitution(integrand: Expr, root: Expr) -> Expr:
    argument, index = root.args
    line = coefficients(argument, U)
    if len(line) != 2:
        raise _beyond(integrand)
    r = sympy.Dummy()
    u = (r**index - line[1]) / line[0]
    return _of_quotient(tidy(integrand.subs(root, r).subs(U, u) * u.diff(r)), r).subs(r, root)


def _by_parts(term: Expr) -> Expr:
    """Of a polynomial times exp of a linear function."""
    polynomial = term.replace(
        lambda part: isinstance(part, Exp) and part.has(U), lambda _: sympy.S.One
    )
    if not polynomial or not coefficients(polynomial, U):
        raise _beyond(term)
    growth = tidy(term / polynomial)
    rate = tidy(growth.diff(U) / growth)
    if rate.has(U):
        raise _beyond(term)
    if rate == 0:
        return _of_quotient(polynomial, U) * growth
    orders = range(len(coefficients(polynomial, U)))
    return growth * sum((-1) ** k * polynomial.diff(U, k) / rate ** (k + 1) for k in orders)


def at_end(primitive: Expr, end: Expr | None) -> Expr:
    """At an infinite end, each exp is taken to vanish; the checker confirms that it does."""
    if end is not None:
        return primitive.subs(U, end)
    rest = tidy(primitive).replace(
        lambda part: isinstance(part, Exp) and part.has(U), lambda _: sympy.S.Zero
    )
    top, bottom = (coefficients(part, U) for part in sympy.fraction(sympy.together(rest)))
    if not top or len(top) > len(bottom) or rest.has(sympy.zoo, sympy.nan):
        raise Undecided("an integral over an unbounded range was not shown to converge")
    return top[0] / bottom[0] if len(top) == len(bottom) else sympy.S.Zero
