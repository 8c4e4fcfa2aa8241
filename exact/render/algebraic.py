"""The checker's algebraic numbers, as SymPy numbers and as text."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from exact.base.detail import most
from exact.base.rationals import brief, with_decimal
from exact.check.numbers.algebraic import Real, Root
from exact.check.numbers.enclosures import Enclosure
from exact.check.numbers.polynomials import polynomial_text

if TYPE_CHECKING:
    from sympy import Expr, Poly

_SHORT = 60  # characters, for radicals


def _polynomial(coefficients: tuple[int, ...]) -> "Poly":
    from sympy import Poly, Symbol

    return Poly(coefficients[::-1], Symbol("t"))


@lru_cache(maxsize=256)
def _in_radicals(root: Root) -> "Expr | None":
    """The number in real radicals, or None unless they are short."""
    from sympy import I, roots

    if len(root.polynomial) > 13 or max(map(abs, root.polynomial)) > 10**24:
        return None
    for number in roots(_polynomial(root.polynomial), cubics=False, quartics=False):
        short = len(str(number)) <= _SHORT and not number.has(I) and number.is_real
        if short and root.low < number < root.high:
            return number
    return None


class ByName(Mapping[str, object]):
    """Entries that are made only when they are asked for, because there may be millions."""

    def __init__(self, names: Sequence[str], entry: Callable[[int], object]) -> None:
        self.names, self.entry = names, entry

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: k for k, name in enumerate(self.names)}

    def __getitem__(self, key: object) -> object:
        return self.entry(self._places[str(key)])

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= 20 else f"<{len(self):,} entries by name>"


def to_python(value: object) -> Any:
    """The value for a caller: each irrational in it becomes a SymPy number."""
    if isinstance(value, Root):
        return _to_sympy(value)
    if isinstance(value, ByName):
        return ByName(value.names, lambda k: to_python(value.entry(k)))
    if isinstance(value, dict):
        return {key: to_python(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(map(to_python, value))
    return value


def _to_sympy(root: Root) -> "Expr":
    from sympy import CRootOf

    from exact.numbers.encoding import to_number

    if (radicals := _in_radicals(root)) is not None:
        return radicals
    coefficients, rank = to_number(root).identity
    return CRootOf(_polynomial(coefficients), rank)


def _radical_text(number: "Expr") -> str:
    top, bottom = number.as_numer_denom()
    terms = sorted(top.as_ordered_terms(), key=lambda term: bool(term < 0))
    spelling = " + ".join(map(str, terms)).replace("+ -", "- ")
    if bottom != 1:
        spelling = f"({spelling})/{bottom}" if len(terms) > 1 else f"{spelling}/{bottom}"
    spelling = re.sub(r"(?:(?<=\d)\*)?sqrt\((\d+)\)", r"√\1", spelling)
    return re.sub(r"(?:(?<=\d)\*)?(\d+)\*\*\(1/3\)", r"∛\1", spelling).replace("**", "^")


def show_briefly(number: Real | Enclosure) -> str:
    """`7/12`, `(√5 - 1)/2`, or `≈0.6911531884`."""
    if isinstance(number, Enclosure):
        decimal = number.decimal(10)
        return f"≈{decimal}" if decimal else str(number)
    if not isinstance(number, Root):
        return brief(number)
    radicals = _in_radicals(number)
    return f"≈{number.decimal(10)}" if radicals is None else _radical_text(radicals)


def show(number: Real | Enclosure) -> str:
    """With decimals."""
    if isinstance(number, Enclosure):
        decimal = number.decimal(20)
        return f"≈ {decimal}" if decimal else str(number)
    if not isinstance(number, Root):
        return with_decimal(number)
    radicals = _in_radicals(number)
    return f"{'' if radicals is None else _radical_text(radicals)} ≈ {number.decimal()}".lstrip()


def show_fully(number: Real | Enclosure) -> str:
    """With what pins an irrational down."""
    if isinstance(number, Fraction):
        return with_decimal(number)
    if isinstance(number, Enclosure):
        return str(number)
    formula = polynomial_text(number.polynomial, "t")
    if len(formula) > most(400):
        formula = f"a polynomial of degree {len(number.polynomial) - 1} (see --json)"
    between = f"between {brief(number.low)} and {brief(number.high)}"
    return f"{show(number)}, the root of {formula} {between}"
