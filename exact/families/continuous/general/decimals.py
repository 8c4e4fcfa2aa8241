"""Decimals in printed formulas: what they may stand for, and counterexamples to all of that."""

from collections.abc import Mapping
from fractions import Fraction

import sympy

from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check.games.continuous.general.decimals import list_reading
from exact.check.games.continuous.general.expressions import Formula, between, branches
from exact.check.games.continuous.general.game import GeneralGame
from exact.check.games.continuous.general.integrals import Lottery
from exact.claims.printed import Printed
from exact.families.continuous.general.counterexamples import refutation
from exact.families.continuous.general.payoffs import Deviator, cases_document
from exact.families.continuous.general.proofs import fixed, masses, with_signs
from exact.families.continuous.general.spelling import json_form
from exact.families.continuous.general.splitting import Known
from exact.families.continuous.general.symbolic import plain, to_expr

Decimals = Mapping[str, Printed]
_GRID = 2**28  # the checker knows exp, log and roots to a few more bits


def bounds(number: Formula) -> tuple[Fraction, Fraction]:
    """Close rational bounds on a formula that holds no symbol."""
    if isinstance(number, Fraction):
        return number, number
    floor = int(sympy.floor(sympy.N(plain(to_expr(number)) * _GRID, 30)))
    return Fraction(floor - 1, _GRID), Fraction(floor + 2, _GRID)


def reading_proposal(game: GeneralGame, values: Mapping[str, Formula]) -> Proposal:
    """The proposal that these values of the decimals lie in close ranges."""
    numbers = {
        name: {"value": json_form(value), "range": list(map(text, bounds(value)))}
        for name, value in values.items()
    }
    proof = with_signs(list_reading, game, {"numbers": numbers}, {})
    return Proposal({"kind": "reading", "numbers": numbers}, proof)


def _any_reading(at: Mapping[str, Fraction], decimals: Decimals) -> Known:
    known = fixed(at)
    for name, printed in decimals.items():
        known = known.free(name).where(between(name, *printed.reach, ">="))
    return known


def for_every_reading(
    deviator: Deviator, decimals: Decimals, payoff: Formula | None, one: Proposal
) -> Proposal:
    """The counterexample to `one` reading, for all. The profile has the decimals' names in it."""
    game, at = deviator.game, {name: Fraction(number) for name, number in one.claim["at"].items()}
    known, symbols = (
        _any_reading(at, decimals),
        _any_reading({x: at[x] for x in game.symbols}, decimals),
    )
    strategy, variable = deviator.profile[deviator.index], deviator.player.variable
    claim = {
        "fault": one.claim["fault"],
        "decimals": {x: list(map(text, d.reach)) for x, d in decimals.items()},
    }
    proof = dict(one.proof)
    if claim["fault"] == "strategy":
        return refutation(deviator, at, claim, proof | {"masses": masses(symbols, strategy)})
    if claim["fault"] == "payoff":
        return refutation(deviator, at, claim | {"payoff": json_form(payoff)}, proof)
    played = dict(proof["played"])
    if "around" in played:
        low, _, high = map(Fraction, played["around"])
        cases = deviator.cases(known.free(variable).where(between(variable, low, high, ">")))
    else:
        numbers = (
            [x for x, _ in strategy.atoms]
            if isinstance(strategy, Lottery)
            else [x for _, x in branches(strategy)]
        )
        cases = deviator.cases_at(known, to_expr(numbers[played["index"]], known.values))
    better = deviator.cases_at(known, to_expr(Fraction(one.claim["reply"])))
    proof = {"played": played | {"cases": cases_document(cases)}, "reply": cases_document(better)}
    return refutation(deviator, at, claim | {"reply": one.claim["reply"], "gain": None}, proof)
