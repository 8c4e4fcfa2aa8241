"""Computing with symbols: where a sign is not known, the computation is done again in each case."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import sympy

from exact.base.errors import Undecided
from exact.check.games.continuous.general.expressions import Comparison, Pieces
from exact.check.games.continuous.general.regions import Region
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Poly
from exact.check.numbers.polynomials import SIGNS
from exact.families.continuous.general.symbolic import (
    Expr,
    Values,
    approximately,
    tidy,
    to_expr,
    to_formula,
)
from exact.numbers.conditions.proving import implies

T = TypeVar("T")
When = tuple[Comparison, ...]
MAX_CASES = 200
_NEVER = Condition(Poly(), ">")


class Split(Exception):
    """The sign of this comparison is needed, and is not known."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison


def cleared(expr: Expr, relation: str) -> Comparison:
    """The same comparison wherever the formula is defined, and defined everywhere."""
    top, bottom = sympy.fraction(tidy(expr))
    return Comparison(to_formula(top if relation in ("=", "!=") else top * bottom), relation)


@dataclass(frozen=True)
class Known:
    """What is known about some free names, and what the other names stand for."""

    region: Region
    values: Values

    def free(self, name: str) -> "Known":
        """With a new symbol, about which nothing is known."""
        return Known(self.region.free(name), {**self.values, name: sympy.Symbol(name)})

    def let(self, name: str, value: Expr) -> "Known":
        """With a name that stands for this value."""
        return Known(self.region, {**self.values, name: value})

    def where(self, when: Iterable[Comparison]) -> "Known":
        """With these comparisons assumed too."""
        bound = (cleared(to_expr(formula, self.values), relation) for formula, relation in when)
        return Known(self.region.where(bound), self.values)

    def _proves(self, goal: Condition) -> bool:
        return implies(self.region.obligation([[goal]]).given, [goal])

    @property
    def is_empty(self) -> bool:
        """Is it proved that no numbers meet what is assumed?"""
        return self._proves(_NEVER)

    def holds(self, expr: Expr, relation: str) -> bool:
        """Is the formula in this relation to zero? Raises `Split` if that depends."""
        expr = tidy(expr)
        if expr.is_Rational:
            return int(sympy.sign(expr)) in SIGNS[relation]
        if not expr.free_symbols and abs(near := approximately(expr)) > 1e-9:
            return (1 if near > 0 else -1) in SIGNS[relation]
        comparison = cleared(expr, relation)
        (condition,) = self.region.conditions([comparison])
        if condition in self.region.given or self._proves(condition):
            return True
        if condition.negated() in self.region.given or self._proves(condition.negated()):
            return False
        raise Split(comparison)

    def cases(self, compute: Callable[["Known"], T]) -> Iterator[tuple[When, T]]:
        """The result in each of some disjoint cases, which cover what is known."""
        # Without the facts about functions, which make a point of the region slow to find.
        pending: list[When] = [] if implies(self.region.given, [_NEVER]) else [()]
        for _ in range(2 * MAX_CASES):
            if not pending:
                return
            when = pending.pop()
            try:
                yield when, compute(Known(self.region.where(when), self.values))
            except Split as split:
                pending += [(*when, split.comparison.negated()), (*when, split.comparison)]
        raise Undecided(f"the expected payoff has more than {MAX_CASES} cases")


def first_piece(pieces: Pieces, values: Values, holds: Callable[[Expr, str], bool]) -> int:
    """The position of the piece that applies."""
    return next(
        position
        for position, (when, _) in enumerate(pieces)
        if all(holds(to_expr(formula, values), relation) for formula, relation in when)
    )
