"""The kinds of claim about any zero-sum game with a rational value."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.proving import G, Prover
from exact.base.rationals import brief
from exact.check.numbers.enclosures import Enclosure
from exact.claims.context import ClaimKind, Context, Finding, audit_number, combine
from exact.claims.noise import slight_notes
from exact.claims.printed import Printed
from exact.families.zero_sum.bounds import bounds_apart_from, enclosure
from exact.families.zero_sum.model import Model, StrategyModel
from exact.families.zero_sum.moves import MoveModel
from exact.families.zero_sum.optimal_claims import audit_strategy
from exact.families.zero_sum.payoff_claims import audit_best_reply, audit_guarantee, audit_payoff
from exact.families.zero_sum.uniqueness_claims import audit_unique, audit_unused

M = TypeVar("M", bound=StrategyModel[Any])

_VALUE_KEYS = ("value", "payoffs", "numerator")


@dataclass(frozen=True)
class _Between:
    """A number that compares with those outside its bounds."""

    bounds: Enclosure

    def __lt__(self, other: Fraction) -> bool:
        return self.bounds.high < other

    def __gt__(self, other: Fraction) -> bool:
        return self.bounds.low > other


def audit_value_claim(context: Context[G], model: StrategyModel[Any]) -> Finding:
    """The value, its numerator, or both players' payoffs."""
    given = [key for key in _VALUE_KEYS if key in context.fields]
    if len(given) > 1:
        raise InputError(f"give {given[0]!r} or {given[1]!r}, not both")
    if "numerator" in given:
        return _audit_numerator(context, model)
    pair = context.fields.get("payoffs", context.fields.get("value"))
    # For a lone table, 3,1 is more likely a decimal comma than a pair.
    is_listed = isinstance(pair, str) and "," in pair and model.has_pairs
    if not ("payoffs" in given or is_listed or isinstance(pair, list | tuple | dict)):
        return _audit_value(context, model, context.number("value"))
    context.keep(model.solution)
    paid = (model.value, model.constant_sum - model.value)[:: model.sign(0)]
    parts = {}
    for side, printed, share in zip(SIDES, context.payoffs(), paid, strict=True):
        parts[side] = audit_number(printed, share, f"The {side} player's payoff")
        parts[side].stated = {"kind": "share", "side": side, "value": printed.json_form}
    return combine(parts)


def _audit_value(context: Context[G], model: StrategyModel[Any], printed: Printed) -> Finding:
    """Bounds settle a decimal, if everything between them has the same digits."""
    marks = printed.value, *printed.rounding, *printed.reach
    if bounds := bounds_apart_from(context, model, marks, printed.unit / 1000):
        value = enclosure(bounds)
        finding = audit_number(printed, _Between(value), "The value", str(value))
        finding.data["exact"] = value
        miss = max(abs(value.low - printed.value), abs(value.high - printed.value))
    else:
        context.keep(model.solution)
        finding = audit_number(printed, model.value, "The value")
        miss = abs(model.value - printed.value)
    finding.stated = {"kind": "value", "value": printed.json_form}
    if finding.verdict == "refuted":
        finding.notes[:0] = slight_notes(miss)
    return finding


def _audit_numerator(context: Context[G], model: StrategyModel[Any]) -> Finding:
    """Integer sequences, such as those of the OEIS, list a fraction's parts separately."""
    printed = context.number("numerator")
    if printed.unit or printed.value.denominator != 1:
        raise InputError("'numerator' takes an integer, in place of 'value'")
    context.keep(model.solution)
    what = f"The numerator of {brief(model.value)}"
    finding = audit_number(printed, Fraction(model.value.numerator), what)
    finding.stated = {"kind": "numerator", "numerator": printed.json_form}
    return finding


def audit_solution(
    context: Context[G],
    model: M,
    judge: Callable[[Context[G], Any, int], Finding] = audit_strategy,
) -> Finding:
    """Optimal strategies, with or without what they are worth. `judge` audits each one."""
    has_value = "value" in context.fields or "payoffs" in context.fields
    players = context.players(required=not has_value)
    parts = {SIDES[player]: judge(context, model, player) for player in players}
    return combine({**parts, "value": audit_value_claim(context, model)} if has_value else parts)


def on_model(
    model: Callable[[Prover[G]], M], audit: Callable[[Context[G], M], Finding], keys: str
) -> ClaimKind[G]:
    """All the claims on a game share one model of it."""
    return ClaimKind(lambda context: audit(context, context.prover.once(model)), keys)


def zero_sum_kinds(model: Callable[[Prover[G]], Model]) -> dict[str, ClaimKind[G]]:
    """The kinds that need only payoffs, best responses and the value."""
    optimal = on_model(model, audit_solution, "row column value payoffs partial")
    return {
        "value": on_model(model, audit_value_claim, "value numerator payoffs"),
        "optimal": optimal,
        "equilibrium": optimal,  # so that a constant-sum game takes a general-sum game's claims
        "payoff": on_model(model, audit_payoff, "row column value"),
        "guarantee": on_model(model, audit_guarantee, "row column value"),
        "best-reply": on_model(model, audit_best_reply, "row column reply value"),
    }


def move_kinds(model: Callable[[Prover[G]], MoveModel]) -> dict[str, ClaimKind[G]]:
    """Those, and the kinds that speak of pure strategies."""
    return {
        **zero_sum_kinds(model),
        "unique": on_model(model, audit_unique, "player row column partial"),
        "unused": on_model(model, audit_unused, "row column"),
    }
