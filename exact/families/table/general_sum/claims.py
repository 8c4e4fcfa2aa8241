"""The kinds of claim about a general-sum game."""

from exact.base.errors import InputError
from exact.claims.context import Case, Kind, Ruling, combine
from exact.families.table.count import COUNT, COUNTED, judge_counts, rule_on_count
from exact.families.table.general_sum.payoff_claims import rule_on_payoffs, rule_on_play
from exact.families.table.general_sum.printed import PrintedProfile
from exact.families.table.general_sum.strategy_claims import rule_on_strategies

JOINT = True


def rule_on_equilibrium(case: Case) -> Ruling:
    """Does any equilibrium have these strategies and payoffs?"""
    printed = PrintedProfile(case)
    if printed.strategies:
        ruling = rule_on_strategies(case, printed)
    elif printed.payoffs:
        ruling = rule_on_payoffs(case, printed)
    else:
        raise InputError("this kind of claim needs 'row', 'column' or 'payoffs'")
    ruling.printed = str(printed)
    return ruling


def rule_on_unique(case: Case) -> Ruling:
    rulings = {"equilibria": judge_counts(case, {"equilibria": 1})}
    return combine(
        {**rulings, "equilibrium": rule_on_equilibrium(case)} if case.fields else rulings
    )


def rule_on_numbers(case: Case) -> Ruling:
    """A claim that names no kind and no strategy is about payoffs, counts, or both."""
    rulings = {}
    if case.fields.keys() & COUNTED.keys():
        rulings["count"] = rule_on_count(case)
    if not rulings or case.fields.keys() - COUNTED.keys():
        rulings["equilibrium"] = rule_on_equilibrium(case)
    return combine(rulings)


_PROFILE = "row column payoffs value"
KINDS = {
    "equilibrium": Kind(rule_on_equilibrium, _PROFILE),
    "optimal": Kind(rule_on_equilibrium, _PROFILE),
    "value": Kind(rule_on_numbers, f"payoffs value {COUNT.keys}"),
    "payoff": Kind(rule_on_play, _PROFILE),
    "count": COUNT,
    "unique": Kind(rule_on_unique, _PROFILE),
}
