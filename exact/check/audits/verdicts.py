"""The claim that an audit's verdict is right.

Its proof is a list of steps, each a claim and a proof about the same game. A rule for the printed
claim's kind reads the digits, finds what it needs among the steps' facts, and gives the verdict.

Lemma. A printed claim says that something true has its digits. One such thing proves it, or shows
it rounded; refuting it takes a step about everything with those digits. Independent claims hold
together as well as the worst of them, so a refuted part needs no other part to be settled.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ..core.facts import Facts, Valued
from ..core.game import G
from ..core.outcomes import Rejected, Theorem
from ..core.shapes import Json, read_choice, read_list, read_object
from ..lemmas.digits import worst

if TYPE_CHECKING:
    from ..lemmas.algebraic import Real

F = TypeVar("F", bound=Facts)
VERDICTS = ("proved", "rounded", "refuted")  # from best to worst
Steps = Sequence[Facts]
Ruling = tuple[str, str]  # a verdict, or "undecided" if the steps give none; and the reason
Rule = Callable[[G, Json, Steps], Ruling]


class Unsettled(Rejected):
    """The steps are right, and do not give the claimed verdict on these digits."""


@dataclass(frozen=True)
class Audited(Facts):
    printed: Json
    verdict: str
    steps: Sequence[Theorem] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class AuditedWithValue(Audited, Valued):
    value: "Real"


def every(steps: Steps, kind: type[F]) -> list[F]:
    return [facts for facts in steps if isinstance(facts, kind)]


def find(steps: Steps, kind: type[F], what: str) -> F:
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


def judge(rules: Mapping[str, Rule[G]], game: G, printed: Json, steps: Steps) -> Ruling:
    """Apply the rule for the printed claim's kind, or for each part of one whose kind is "all"."""

    def apply(node: Json) -> Ruling:
        if type(node) is not dict:
            raise Rejected("claim.printed must be an object, as must each of its parts")
        keys = dict(node)
        kind = read_choice(keys.pop("kind", None), "claim.printed.kind", *rules)
        return rules[kind](game, keys, steps)

    if type(printed) is not dict or printed.get("kind") != "all":
        return apply(printed)
    parts = read_object(printed, "claim.printed", "kind parts")["parts"]
    rulings = list(map(apply, read_list(parts, "claim.printed.parts")))
    if not rulings:
        raise Rejected("claim.printed.parts is empty")
    reasons = (f"({k}) {verdict}: {reason}" for k, (verdict, reason) in enumerate(rulings, 1))
    return worst(verdict for verdict, _ in rulings), "; ".join(reasons)
