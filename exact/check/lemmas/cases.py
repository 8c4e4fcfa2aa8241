"""Proof by cases.

Lemma. If each step replaces a case by cases that cover it, or closes it, then once no case is left
open, whatever closed them holds throughout the first.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list

Case = TypeVar("Case")


def require_all_closed(
    root: Case,
    steps: Json,
    examine: Callable[[Case, Json, str], Iterable[Case]],
    name: str = "proof.cases",
) -> None:
    """The steps are in preorder. `examine` gives the cases that one leaves, last first."""
    pending = [root]
    for index, step in enumerate(read_list(steps, name)):
        where = f"{name}[{index}]"
        if not pending:
            raise Rejected(f"{where} comes after the last case")
        pending += examine(pending.pop(), step, where)
    if pending:
        raise Rejected(f"{name} leaves a case open")
