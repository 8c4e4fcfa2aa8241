"""The kinds of claim about a tree. A plain claim on a constant-sum one is a zero-sum claim."""

from collections.abc import Callable
from functools import cache

from exact.base.errors import InputError, Undecided
from exact.base.proving import Proved, Prover
from exact.claims.context import ClaimKind, Context, Finding, combine
from exact.claims.fields import given_concept, require_claim_keys
from exact.families import family
from exact.families.general_sum.audit import audit_equilibrium, general_sum_kinds
from exact.families.general_sum.counts import COUNT_KEYS, COUNTED, audit_count
from exact.families.tree.game import GameTree
from exact.families.tree.model import KINDS as ZERO_SUM

_GENERAL: dict[str, ClaimKind[GameTree]] = general_sum_kinds("concept beliefs")
_GENERAL["count"] = ClaimKind(audit_count, f"{COUNT_KEYS} concept")


@cache
def _listing(concept: str) -> Callable[[Prover[GameTree]], Proved]:
    """One function for each concept, so that the claims on a game share its list."""
    return lambda prover: family("tree").solve_as(prover, concept, True)


def _audit_refined_count(context: Context[GameTree]) -> Finding:
    concept = given_concept(context.fields)
    if concept == "subgame-perfect" and "extreme" in context.fields:
        raise Undecided("subgame-perfect equilibria are counted as 'equilibria' or 'components'")
    findings = {"count": audit_count(context, _listing(concept))}
    if context.fields.keys() - {*COUNTED, "concept"}:
        findings["equilibrium"] = audit_equilibrium(context)
    return combine(findings)


def _either(name: str) -> ClaimKind[GameTree]:
    def audit(context: Context[GameTree]) -> Finding:
        is_plain = not context.fields.keys() & {"concept", "beliefs"}
        is_zero_sum = context.game.constant_sum is not None and (is_plain or name not in _GENERAL)
        kinds = ZERO_SUM if is_zero_sum and name in ZERO_SUM else _GENERAL
        if name not in kinds:
            raise InputError(
                f"the kinds of claim for this game are {', '.join(kinds)}, not {name!r}"
            )
        require_claim_keys(context.fields, f"this {name!r} claim", kinds[name].keys.split())
        if context.fields.keys() & COUNTED.keys() and given_concept(context.fields) != "nash":
            return _audit_refined_count(context)
        return kinds[name].audit(context)

    keys = (
        key for kinds in (ZERO_SUM, _GENERAL) if name in kinds for key in kinds[name].keys.split()
    )
    return ClaimKind(audit, " ".join(dict.fromkeys(keys)))


KINDS = {name: _either(name) for name in ZERO_SUM | _GENERAL}
