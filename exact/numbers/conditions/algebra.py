"""The checker's polynomials to and from FLINT, SymPy and certificates."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import fmpq_mpoly_ctx

from exact.base.errors import InputError, quote
from exact.base.rationals import as_fraction
from exact.check.core.numerals import text
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly, Ratio
from exact.numbers.algebraic import to_fmpq, to_fraction

Flint = Any  # an fmpq_mpoly


def to_flint(poly: Poly, names: Sequence[str]) -> Flint:
    """In the ring of these symbols, which must include the polynomial's."""
    ring = fmpq_mpoly_ctx.get(("x", len(names)), "lex")
    terms = ((dict(monomial), c) for monomial, c in poly.terms.items())
    return ring.from_dict({tuple(m.get(x, 0) for x in names): to_fmpq(c) for m, c in terms})


def from_flint(poly: Flint, names: Sequence[str]) -> Poly:
    """The inverse of `to_flint`."""
    return Poly(
        (
            tuple(sorted((x, int(k)) for x, k in zip(names, powers, strict=True) if k)),
            int(c.p) if c.q == 1 else to_fraction(c),
        )
        for powers, c in poly.terms()
    )


@lru_cache(maxsize=4096)
def factors(poly: Poly) -> tuple[Fraction, tuple[tuple[Poly, int], ...]]:
    """A constant, and the irreducible factors with their exponents. Each leads with a plus."""
    if poly.constant is not None:
        return poly.constant, ()
    names = sorted(poly.symbols)
    constant, found = to_flint(poly, names).factor()
    return to_fraction(constant), tuple((from_flint(f, names), int(k)) for f, k in found)


def cancelled(ratio: Ratio) -> Ratio:
    """In lowest terms, with a bottom that is 1 or has coprime whole coefficients."""
    if ratio.bottom.constant:
        return Ratio.of(ratio.top * (1 / ratio.bottom.constant))
    names = sorted(ratio.symbols)
    top, bottom = to_flint(ratio.top, names), to_flint(ratio.bottom, names)
    common = top.gcd(bottom)
    common *= (bottom / common).factor_squarefree()[0]
    return Ratio(from_flint(top / common, names), from_flint(bottom / common, names))


def from_sympy(expression: Any) -> Ratio:
    """A rational function with rational coefficients; anything else is an `InputError`."""
    import sympy

    def read(part: Any) -> Ratio:
        if part.is_Rational:
            return Ratio.of(as_fraction(part))
        if part.is_Symbol:
            return Ratio.of(Poly.symbol(part.name))
        if part.is_Pow and part.exp.is_Integer:
            power = read(part.base) ** abs(int(part.exp))
            return power if part.exp >= 0 else Ratio.of(1) / power
        if not (part.is_Add or part.is_Mul):
            raise InputError(f"{quote(part)} is not a quotient of polynomials")
        total, *others = map(read, part.args)
        for other in others:
            total = total + other if part.is_Add else total * other
        return total

    return read(sympy.sympify(expression, strict=True))


def to_sympy(formula: Poly | Ratio, symbols: Mapping[str, Any] | None = None) -> Any:
    """Expanded, in these SymPy symbols by name, or else in plain ones."""
    import sympy

    if isinstance(formula, Ratio):
        return to_sympy(formula.top, symbols) / to_sympy(formula.bottom, symbols)
    own = {name: sympy.Symbol(name) for name in formula.symbols} | dict(symbols or {})
    return sympy.Add(
        *(
            sympy.Mul(sympy.Rational(c.numerator, c.denominator), *(own[x] ** k for x, k in m))
            for m, c in formula.terms.items()
        )
    )


def poly_document(poly: Poly) -> list[Any]:
    """As `read_poly` reads it."""
    return [[text(c), dict(monomial)] for monomial, c in sorted(poly.terms.items())]


def ratio_document(ratio: Ratio) -> Any:
    """As `read_ratio` reads it, in the shortest of its three forms."""
    if not ratio.bottom.constant:
        return {"top": poly_document(ratio.top), "bottom": poly_document(ratio.bottom)}
    poly = ratio.top * (1 / ratio.bottom.constant)
    return poly_document(poly) if poly.constant is None else text(poly.constant)


def conditions_document(conditions: Iterable[Condition]) -> list[Any]:
    """As `read_conditions` reads them."""
    return [[poly_document(poly), relation] for poly, relation in conditions]
