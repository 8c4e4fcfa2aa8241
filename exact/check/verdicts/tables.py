"""The rules for verdicts on the strategies of a zero-sum table. The lemma is in zero_sum.py."""

from functools import partial

from ..games.normal_form.matrix import Matrix
from . import zero_sum
from .rulings import Rule
from .table_strategies import read

RULES: dict[str, Rule[Matrix]] = {
    **zero_sum.rules(read),
    "unique": partial(zero_sum.audit_unique, tuple),
    "unused": zero_sum.audit_unused,
}
