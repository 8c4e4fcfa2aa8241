"""The kinds of claim about a tree. A plain claim on a constant-sum one is a zero-sum claim."""

from exact.base.errors import InputError
from exact.claims.context import ClaimKind, Context, Finding
from exact.families.general_sum.audit import general_sum_kinds
from exact.families.tree.game import GameTree
from exact.families.tree.model import KINDS as ZERO_SUM
from exact.formats.json_text import require_keys

_GENERAL: dict[str, ClaimKind[GameTree]] = general_sum_kinds("concept beliefs")


def _either(name: str) -> ClaimKind[GameTree]:
    def audit(context: Context[GameTree]) -> Finding:
        is_plain = not context.fields.keys() & {"concept", "beliefs"}
        is_zero_sum = context.game.constant_sum is not None and (is_plain or name not in _GENERAL)
        kinds = ZERO_SUM if is_zero_sum and name in ZERO_SUM else _GENERAL
        if name not in kinds:
            raise InputError(
                f"the kinds of claim for this game are {', '.join(kinds)}, not {name!r}"
            )
        require_keys(context.fields, f"this {name!r} claim", [], kinds[name].keys.split())
        return kinds[name].audit(context)

    keys = (
        key for kinds in (ZERO_SUM, _GENERAL) if name in kinds for key in kinds[name].keys.split()
    )
    return ClaimKind(audit, " ".join(dict.fromkeys(keys)))


KINDS = {name: _either(name) for name in ZERO_SUM | _GENERAL}
