"""A player's expected payoff against fixed rivals, as a formula in each of some cases."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

import sympy

from exact.base.game import Document
from exact.check.games.continuous.general.expressions import between
from exact.check.games.continuous.general.game import GeneralGame, Player, Profile
from exact.check.games.continuous.general.integrals import Draw
from exact.families.continuous.general.antiderivatives import U
from exact.families.continuous.general.means import Interval, Z, mean, parts, written
from exact.families.continuous.general.spelling import when_document
from exact.families.continuous.general.splitting import Known, Split, When
from exact.families.continuous.general.symbolic import (
    Expr,
    coefficients,
    factors_of,
    tidy,
    to_expr,
    to_formula,
)


class Case(NamedTuple):
    """The expected payoff under some conditions, with the means that prove it."""

    when: When
    payoff: Expr
    means: list[Document]


class Curve(NamedTuple):
    """Deviations as a formula in `Z`."""

    formula: Expr
    span: Interval


def cases_of(known: Known, compute: Callable[[Known], tuple[Expr, object] | None]) -> list[Case]:
    """Where the result is None, no case is needed."""
    return [Case(when, *found) for when, found in known.cases(compute) if found]  # type: ignore[arg-type]


def cases_document(cases: Sequence[Case]) -> list[Document]:
    """The cases, as a certificate spells them."""
    return [
        {"when": when_document(when), "means": means, "payoff": written(payoff)}
        for when, payoff, means in cases
    ]


@dataclass(frozen=True)
class Deviator:
    """One player, facing the others' strategies."""

    game: GeneralGame
    profile: Profile
    index: int

    @property
    def player(self) -> Player:
        """The one who may deviate."""
        return self.game.players[self.index]

    @property
    def draws(self) -> list[Draw]:
        """The random draws that decide the player's payoff."""
        return self.game.draws(self.index, self.profile)

    def informed(self, known: Known) -> Known:
        """With every type of the player."""
        if (own := self.player.type) is None:
            return known
        return known.free(own.variable).where(between(own.variable, *own.spread.ends, ">="))

    def _payoff(self, known: Known) -> tuple[Expr, object]:
        means, proofs = zip(*(mean(known, draw) for draw in self.draws), strict=True)
        if (rule := getattr(self.game, "rule", None)) is None:
            return means[0], list(proofs)
        w, value, bid = sympy.Symbol("_w"), known.values["v"], known.values["b"]
        counts = Counter(s for k, s in enumerate(self.profile) if k != self.index).values()
        beaten = coefficients(sympy.S(prod(map(pow, means, counts))), w)[::-1]
        wins = sum(c / k for k, c in enumerate(beaten, 1))
        second_price = means[-1] + bid * (wins - beaten[0])
        paid = {"first-price": bid * wins, "all-pay": bid, "second-price": second_price}[rule]
        return tidy(value * wins - paid), list(proofs)

    def cases(self, known: Known) -> list[Case]:
        """For the number that the player's variable stands for."""
        return cases_of(known, self._payoff)

    def cases_at(self, known: Known, number: Expr) -> list[Case]:
        """The expected payoff of picking this number."""
        return self.cases(known.let(self.player.variable, number))

    def curves(self, known: Known) -> list[Curve]:
        """Where a condition cannot be solved for the rival's number, it is solved for this one."""
        found: list[Curve] = []
        for draw in self.draws:
            for spread in draw.lottery.spreads:
                with suppress(Split):
                    found += self._curves(known, draw, Interval.of(spread, known.values))
        return list(dict.fromkeys(found))

    def _curves(self, known: Known, draw: Draw, whole: Interval) -> Iterator[Curve]:
        *first, (_, pieces) = draw.stages
        own, stretches = sympy.Symbol(self.player.variable), [(whole, [0], U)]
        if first:
            stretches = parts(known, draw._replace(stages=tuple(first)), whole)
        for span, _, rival in stretches:
            values = {**known.values, draw.variable: U, first[0][0] if first else "": rival}
            borders = (to_expr(formula, values) for when, _ in pieces for formula, _ in when)
            for factor in (factor for border in borders for factor in factors_of(border)):
                line = coefficients(factor, own)
                if len(line) == 2 and factor.has(U) and None not in span:
                    curve = tidy(-line[1] / line[0])
                    if len(coefficients(curve, U)) != 2:
                        yield Curve(curve.subs(U, Z), span)

    def deviations(self, known: Known) -> Document:
        """The cases for every number in the player's range."""
        variable, low, high, *_ = self.player
        in_range, curves = between(variable, low, high, ">="), self.curves(known)

        def off_the_curves(inner: Known) -> tuple[Expr, object] | None:
            for formula, span in curves:
                ends = [formula.subs(Z, end) for end in span]
                least, most = ends if inner.holds(ends[1] - ends[0], ">=") else ends[::-1]
                number = inner.values[variable]
                if inner.holds(number - least, ">=") and inner.holds(most - number, ">="):
                    return None
            return self._payoff(inner)

        traced = []
        for formula, span in curves:
            on_it = known.free(Z.name).where(
                between(Z.name, to_formula(span.low), to_formula(span.high), ">=")
            )
            cases = cases_document(self.cases(on_it.let(variable, formula).where(in_range)))
            traced.append(
                {"curve": written(formula), "on": list(map(written, span)), "cases": cases}
            )
        rest = cases_of(known.free(variable).where(in_range), off_the_curves)
        return {"curves": traced, "cases": cases_document(rest)}
