"""The kinds of claim about each kind of table."""

from typing import Any

from exact.claims.context import ClaimKind
from exact.families.general_sum.audit import general_sum_kinds
from exact.families.normal_form.concepts.claims import with_concepts
from exact.families.normal_form.matrix.claims import KINDS

ZERO_SUM = with_concepts(KINDS)
GENERAL_SUM: dict[str, ClaimKind[Any]] = with_concepts(general_sum_kinds())
