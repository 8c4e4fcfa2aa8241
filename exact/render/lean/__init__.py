"""A checked theorem as one Lean 4 file, which proves it again without trusting any Python."""

from exact.base.errors import Undecided
from exact.check import Theorem
from exact.families.search import lean as search
from exact.families.table import lean as matrix

_WRITERS = {("matrix", "value"): matrix.source, ("search", "value"): search.source}


def lean_source(theorem: Theorem) -> str:
    """Raises `Undecided` for other kinds of theorem, and past the limits in docs/lean.md."""
    writer = _WRITERS.get((theorem.game.family, theorem.kind))
    if writer is None:
        raise Undecided(
            "only the value of a matrix game or of the search game can be exported to Lean; "
            f"this certificate makes a claim of kind {theorem.kind!r} about "
            f"{theorem.game.describe()}"
        )
    return writer(theorem)
