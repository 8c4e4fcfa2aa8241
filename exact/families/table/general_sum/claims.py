"""The kinds of claim about a general-sum game."""

from exact.base.errors import InputError
from exact.claims.context import ClaimKind, Context, Finding, combine
from exact.families.table.count import COUNT_KEYS, COUNTED, audit_count, judge_counts
from exact.families.table.general_sum.game import BimatrixGame
from exact.families.table.general_sum.payoff_claims import audit_payoffs, audit_play
from exact.families.table.general_sum.printed import PrintedProfile
from exact.families.table.general_sum.strategy_claims import audit_strategies


def audit_equilibrium(context: Context[BimatrixGame]) -> Finding:
    """Does any equilibrium have these strategies and payoffs?"""
    printed = PrintedProfile(context)
    if printed.strategies:
        finding = audit_strategies(context, printed)
    elif printed.payoffs:
        finding = audit_payoffs(context, printed)
    else:
        raise InputError("this kind of claim needs 'row', 'column' or 'payoffs'")
    finding.printed, finding.stated = str(printed), printed.stated("equilibrium")
    return finding


def audit_unique(context: Context[BimatrixGame]) -> Finding:
    findings = {"equilibria": judge_counts(context, {"equilibria": 1})}
    findings["equilibria"].notes.append(
        "The claim is that the game has one equilibrium, so both players' strategies are unique."
    )
    return combine(
        {**findings, "equilibrium": audit_equilibrium(context)} if context.fields else findings
    )


def audit_numbers(context: Context[BimatrixGame]) -> Finding:
    """A claim that names no kind and no strategy is about payoffs, counts, or both."""
    findings = {}
    if context.fields.keys() & COUNTED.keys():
        findings["count"] = audit_count(context)
    if not findings or context.fields.keys() - COUNTED.keys():
        findings["equilibrium"] = audit_equilibrium(context)
    return combine(findings)


_PROFILE = "row column payoffs value"
KINDS: dict[str, ClaimKind[BimatrixGame]] = {
    "equilibrium": ClaimKind(audit_equilibrium, f"{_PROFILE} partial"),
    "optimal": ClaimKind(audit_equilibrium, f"{_PROFILE} partial"),
    "value": ClaimKind(audit_numbers, f"payoffs value {COUNT_KEYS}"),
    "payoff": ClaimKind(audit_play, _PROFILE),
    "count": ClaimKind(audit_count, COUNT_KEYS),
    "unique": ClaimKind(audit_unique, f"{_PROFILE} partial"),
}
