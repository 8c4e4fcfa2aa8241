"""Rational points at which strategies are no equilibrium."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check.games.continuous.general.equilibria import Case
from exact.check.games.continuous.general.expressions import (
    Comparison,
    Formula,
    between,
    branches,
    names_in,
    read_formula,
)
from exact.check.games.continuous.general.integrals import DRAWN, Lottery
from exact.check.games.continuous.general.refutations import list_refutation
from exact.check.games.continuous.general.strategies import demands
from exact.families.continuous.general.means import written
from exact.families.continuous.general.payoffs import Deviator, cases_document
from exact.families.continuous.general.proofs import (
    Point,
    assumed,
    equilibrium_proof,
    fixed,
    masses,
    profile_document,
    true_payoff,
    with_signs,
)
from exact.families.continuous.general.spelling import json_form
from exact.families.continuous.general.splitting import Known, Split
from exact.families.continuous.general.symbolic import (
    Expr,
    approximately,
    tidy,
    to_expr,
)
from exact.numbers.conditions.points import find_point

_SIMPLE = [Fraction(n) for n in (1, 2, 3, 4, 6, 12, 0, -1, -2, "1/2", "1/3", "1/4", "3/4", "3/2")]


def refutation(deviator: Deviator, at: Point, claim: Document, proof: Document) -> Proposal:
    """The proposal that the profile fails at a point, with the proofs of its signs."""
    names = [*deviator.game.symbols, *deviator.player.private]
    claim = {
        "strategies": profile_document(deviator.game, deviator.profile),
        "player": deviator.index,
        "at": {name: text(at[name]) for name in names},
        **claim,
    }
    proof = with_signs(list_refutation, deviator.game, claim, proof)
    return Proposal({"kind": "not-nash", **claim}, proof)


def _meets(at: Point, when: Iterable[Comparison]) -> bool:
    known = fixed(at)
    with suppress(Split, Undecided):
        return all(known.holds(to_expr(f, known.values), relation) for f, relation in when)
    return False


def sample_points(known: Known, start: Point | None = None) -> Iterator[Point]:
    """Simple points of a region that agree with `start`. The first are off its borders."""
    names, given, start = list(known.region.values), known.region.obligation([]).given, start or {}
    chooser, seen = random.Random(0), []
    for attempt in range(400):
        point = {x: start.get(x, chooser.choice(_SIMPLE[: 2 + attempt // 10])) for x in names}
        plain = [c for c in given if c.poly.symbols <= point.keys()]
        is_inside = attempt > 200 or all(c.relation == "=" or c.poly.at(point) for c in plain)
        if is_inside and point not in seen and all(c.holds_at(point) for c in plain):
            seen.append(point)
            yield point
    pinned = known.where(Comparison(("+", x, -n), "=") for x, n in start.items() if x in names)
    if (found := find_point(pinned.region.obligation([]).given)) is not None:
        yield {name: found.get(name, Fraction(1)) for name in names}


def no_strategy(deviator: Deviator) -> Proposal | None:
    """That the player's strategy is none, at some point."""
    known, strategy = assumed(deviator.game), deviator.profile[deviator.index]
    sizes = [read_formula(m["mass"], "a mass", known.values) for m in masses(known, strategy)]
    for position, (when, goal, *_) in enumerate(demands(deviator.player, strategy, sizes)):
        failing = deviator.informed(known).free(DRAWN).where([*when, goal.negated()])
        for at in () if failing.is_empty else islice(sample_points(failing), 20):
            with suppress(Undecided):
                own = masses(fixed({x: at[x] for x in deviator.game.symbols}), strategy)
                proof = {"masses": own, "demand": position, "number": text(at[DRAWN])}
                return refutation(deviator, at, {"fault": "strategy"}, proof)
    return None


def other_payoff(deviator: Deviator, claimed: Formula, hint: Point | None) -> Proposal | None:
    """That an equilibrium does not pay the player what is claimed."""
    game, private = deviator.game, deviator.player.private
    by_type, known = bool(names_in(claimed) & set(private)), deviator.informed(assumed(game))
    for at in [*islice(sample_points(known), 4), *islice(sample_points(known, hint), 1)]:
        known = fixed({name: at[name] for name in game.symbols})
        if (right := true_payoff(deviator, known, by_type)) is None:
            continue
        if by_type and not names_in(right):
            right = "+", right, ("*", Fraction(0), private[0])
        if _meets(at, [Comparison(("+", right, ("*", Fraction(-1), claimed)), "!=")]):
            payoffs = tuple(
                right if k == deviator.index else None for k in range(len(game.players))
            )
            proof = {
                "payoffs": list(map(json_form, payoffs)),
                "equilibrium": equilibrium_proof(game, known, Case((), deviator.profile, payoffs)),
            }
            return refutation(
                deviator, at, {"fault": "payoff", "payoff": json_form(claimed)}, proof
            )
    return None


class _Played(NamedTuple):
    payoff: Expr
    proof: Document


def _played(deviator: Deviator, at: Point, numbers: Sequence[Fraction]) -> Iterator[_Played]:
    """Numbers that the strategy plays: its atoms, and those of `numbers` under its density."""
    known, strategy = fixed(at), deviator.profile[deviator.index]
    variable, is_mixed = deviator.player.variable, isinstance(strategy, Lottery)
    options: Iterable[Any] = () if is_mixed else branches(strategy)  # type: ignore[arg-type]
    if isinstance(strategy, Lottery):
        options = [([Comparison(chance, ">")], number) for number, chance in strategy.atoms]
    for index, (when, number) in enumerate(options):
        if _meets(at, when):
            cases = deviator.cases_at(known, to_expr(number, known.values))
            yield _Played(cases[0].payoff, {"index": index, "cases": cases_document(cases)})
    for index, spread in enumerate(strategy.spreads if isinstance(strategy, Lottery) else ()):
        for number in numbers:
            inside = [*between(DRAWN, *spread.ends, ">"), Comparison(spread.density, ">")]
            for width in (2**-8, 2**-24) if _meets({**at, DRAWN: number}, inside) else ():
                around = [number + step * Fraction(width) for step in (-1, 0, 1)]
                near = known.free(variable).where(between(variable, around[0], around[2], ">"))
                cases = deviator.cases(near)
                if len(cases) == 1:
                    paid = cases[0].payoff.subs(near.values[variable], to_expr(number))
                    proof = {"around": list(map(text, around)), "cases": cases_document(cases)}
                    yield _Played(paid, {"index": index, **proof})
                    break


def deviation(
    deviator: Deviator, at: Point, replies: Sequence[Fraction], played: Sequence[Fraction]
) -> Proposal | None:
    """That one of the replies pays more than a number that is played, if that can be proved."""
    known, player = fixed(at), deviator.player
    with suppress(Undecided):
        worst = min(
            _played(deviator, at, played), key=lambda p: approximately(p.payoff), default=None
        )
        for reply in replies if worst else ():
            if not _meets(at, between(reply, player.low, player.high, ">=")):
                continue
            cases = deviator.cases_at(known, to_expr(reply))
            if worst and approximately(gain := tidy(cases[0].payoff - worst.payoff)) > 0:
                claim = {"fault": "deviation", "reply": text(reply), "gain": written(gain)}
                proof = {"played": worst.proof, "reply": cases_document(cases)}
                with suppress(Undecided):
                    return refutation(deviator, at, claim, proof)
    return None
