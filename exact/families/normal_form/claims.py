"""The kinds of claim about each kind of table."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.fields import given_concept, require_claim_keys, wrong_concept
from exact.families.general_sum.audit import general_sum_kinds
from exact.families.normal_form.concepts import claims as concepts
from exact.families.normal_form.matrix.claims import KINDS
from exact.families.normal_form.refinements import audit as refinements
from exact.families.normal_form.symmetric_hint import add_symmetric_hint

_BY_CONCEPT = concepts.BY_CONCEPT | refinements.BY_CONCEPT


def _audit(kinds: Mapping[str, ClaimKind[Any]], context: Context[Any]) -> Finding:
    if (concept := given_concept(context.fields)) not in kinds:
        raise wrong_concept(concept)
    keys = kinds[concept].keys.split()
    require_claim_keys(context.fields, f"a claim with the concept {concept!r}", keys)
    finding = kinds[concept].audit(context)
    if concept == "nash" and finding.verdict == "refuted":
        add_symmetric_hint(context, finding)
    return finding


def _with_concepts(nash: Mapping[str, ClaimKind[Any]]) -> dict[str, ClaimKind[Any]]:
    """A table family's kinds of claim, with `concept` and `dominance`."""
    result = dict(nash)
    result.setdefault("dominance", concepts.DOMINANCE)
    for name in nash.keys() & {"equilibrium", "optimal", "value", "count"}:
        kinds = {"nash": nash[name], **(refinements.BY_CONCEPT if name == "count" else _BY_CONCEPT)}
        keys = dict.fromkeys(key for kind in kinds.values() for key in kind.keys.split())
        result[name] = ClaimKind(partial(_audit, kinds), " ".join(keys))
    return result


ZERO_SUM, GENERAL_SUM = _with_concepts(KINDS), _with_concepts(general_sum_kinds())
