"""A checked theorem as one Lean 4 file, which proves it again without trusting any Python."""

from exact.check import Theorem
from exact.errors import Undecided
from exact.render.lean import matrix, search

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
