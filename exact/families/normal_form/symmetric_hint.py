"""A square table may have been meant as a symmetric game, and was read as zero-sum."""

from contextlib import suppress
from typing import Any

from exact.base.errors import InputError, Undecided
from exact.base.proving import Prover
from exact.claims.context import Context, Finding
from exact.families.general_sum.audit import audit_equilibrium, audit_numbers
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.symmetric import as_symmetric
from exact.formats.options import ReadOptions

# Past these sizes a hint is not worth its time. Payoffs and counts alone need a complete list.
_MOST_STRATEGIES, _MOST_TO_LIST = 50, 10


def _other_reading(prover: Prover[Any]) -> Prover[Any]:
    return Prover(as_symmetric(prover.game, ReadOptions()))


def add_symmetric_hint(context: Context[Any], finding: Finding) -> None:
    """Name the flag under which a refuted claim holds, if it does."""
    if type(context.game) is not MatrixGame:
        return
    has_strategy = bool(context.strategies())
    if max(context.game.shape) > (_MOST_STRATEGIES if has_strategy else _MOST_TO_LIST):
        return
    with suppress(InputError, Undecided):
        other = Context(context.prover.once(_other_reading), context.fields, context.folder)
        audit = audit_equilibrium if has_strategy else audit_numbers
        if isinstance(other.game, BimatrixGame) and audit(other).verdict in ("proved", "rounded"):
            finding.notes.append(
                "This table was read as zero-sum. The claim holds if it gives the row player's "
                "payoffs in a symmetric game: for that, add --symmetric (or set `symmetric`)."
            )
