"""The claim that an audit's verdict is right.

Its proof is a list of steps, each a claim and a proof about the same game. A rule for the printed
claim's kind reads the digits, finds what it needs among the steps' facts, and gives the verdict.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from ..core.facts import Facts
from ..core.outcomes import Rejected
from ..core.shapes import Json

F = TypeVar("F", bound=Facts)
VERDICTS = ("proved", "rounded", "refuted")  # from best to worst


@dataclass(frozen=True)
class Audited(Facts):
    printed: Json
    verdict: str


def find(steps: Sequence[Facts], kind: type[F], what: str) -> F:
    for facts in steps:
        if isinstance(facts, kind):
            return facts
    raise Rejected(f"no step of the proof gives {what}")
