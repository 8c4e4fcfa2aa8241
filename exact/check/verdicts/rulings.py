"""What the rules for verdicts share.

A rule reads the printed digits, finds what it needs among the steps' facts, and gives the verdict.

Lemma. A printed claim says that something true has its digits. One such thing proves it, or shows
it rounded; refuting it takes a step about everything with those digits. Independent claims hold
together as well as the worst of them, so a refuted part needs no other part to be settled.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ..core.facts import Facts, Valued
from ..core.game import G, read_player
from ..core.outcomes import Rejected, Theorem
from ..core.shapes import Json, read_object

if TYPE_CHECKING:
    from ..numbers.algebraic import Real

F = TypeVar("F", bound=Facts)
VERDICTS = ("proved", "rounded", "refuted")  # from best to worst
Steps = Sequence[Facts]
Ruling = tuple[str, str]  # a verdict, or "undecided" if the steps give none; and the reason
Rule = Callable[[G, Json, Steps], Ruling]


class Unsettled(Rejected):
    """The steps are right, and do not give the claimed verdict on these digits."""


@dataclass(frozen=True)
class Audited(Facts):
    """A verdict on a printed claim, with the theorems that it rests on."""

    printed: Json
    verdict: str
    reason: str
    steps: Sequence[Theorem] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class AuditedWithValue(Audited, Valued):
    """A verdict whose steps include the game's value."""

    value: "Real"


def every(steps: Steps, kind: type[F]) -> list[F]:
    """The facts of this class among the steps."""
    return [facts for facts in steps if isinstance(facts, kind)]


def find(steps: Steps, kind: type[F], what: str) -> F:
    """The first facts of this class. `what` names them if there are none."""
    for facts in every(steps, kind):
        return facts
    raise Rejected(f"no step of the proof gives {what}")


def settle(claim: str, witnesses: Iterable[Ruling], refutations: Iterable[str]) -> Ruling:
    """The ruling of the witness that fits best; failing that, the first refutation."""
    fitting = [ruling for ruling in witnesses if ruling[0] in VERDICTS[:2]]
    if fitting:
        verdict, reason = min(fitting, key=lambda ruling: VERDICTS.index(ruling[0]))
        return verdict, f"{claim}; {reason}"
    for reason in refutations:
        return "refuted", f"{claim}; {reason}"
    return "undecided", f"{claim}; no step of the proof settles that"


def is_same_json(first: Json, second: Json) -> bool:
    """Are they the same JSON? `==` alone would take true for 1."""
    return (
        bool(first == second) and len({json.dumps(x, sort_keys=True) for x in (first, second)}) == 1
    )


def printed_side(printed: Json, keys: str, optional: str = "") -> int:
    """The player that a printed claim with these other keys is about."""
    read_object(printed, "claim.printed", f"side {keys}", optional)
    return read_player(printed["side"], "claim.printed.side")
