"""What any table has beside Nash equilibria: correlated equilibria, commitment and dominance."""

from dataclasses import replace

from ...core.game import G, Rules
from . import audits, correlated, dominance

CLAIMS = {
    "correlated": correlated.check_best,
    "correlated-equilibrium": correlated.check_equilibrium,
    "correlated-vertices": correlated.check_vertices,
    "obedience-bound": correlated.check_bound,
    "commitment": correlated.check_commitment,
    "elimination": dominance.check_elimination,
    "own-advantage": dominance.check_own_advantage,
}
AUDITS = {
    "correlated": audits.audit_correlated,
    "correlated-total": audits.audit_total,
    "commitment": audits.audit_commitment,
    "own-dominance": dominance.audit_own_dominance,
}


def added_to(rules: Rules[G]) -> Rules[G]:
    return replace(rules, claims={**rules.claims, **CLAIMS}, audits={**rules.audits, **AUDITS})
