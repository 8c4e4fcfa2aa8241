"""The one loop that judges a claim about given strategies whose numbers may be rounded."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product
from typing import Protocol, TypeVar

from exact.base.game import Document
from exact.base.proving import G
from exact.claims.context import Context, Finding

S = TypeVar("S")


class Readable(Protocol[S]):
    """Printed digits that stand for strategies of the type S."""

    @property
    def is_exact(self) -> bool:
        """Is every number meant exactly?"""

    @property
    def is_legal(self) -> bool:
        """Is it a strategy as it is written?"""

    def literal(self) -> S:
        """The strategy closest to the numbers as printed."""

    def readings(self) -> Iterable[S]:
        """A few likely strategies that fit the digits."""

    def show(self, strategy: S, /) -> str:
        """One of its readings, for a reader."""


def judge_printed(
    context: Context[G],
    printed: Sequence[Readable[S]],
    judge: Callable[[Sequence[S]], Finding],
    stated: Document,
    further: Iterable[Sequence[S]] = (),
) -> Finding:
    """Judge the strategies as printed, then as the simplest with these digits, then the `further`.

    A refutation stands only if the checker finds that no reading of `stated` could succeed.
    """
    finding = judge([digits.literal() for digits in printed])
    holds, finding.stated = finding.verdict in ("proved", "rounded"), stated
    is_exact = all(digits.is_exact for digits in printed) and "reply" not in stated
    if (holds or is_exact) and all(digits.is_legal for digits in printed):
        return finding
    if context.confirms(stated, "refuted"):
        if finding.verdict != "refuted":
            finding.notes.insert(
                0, "No strategy has these digits, so they were scaled to sum to 1."
            )
        finding.verdict = "refuted"
        return finding
    kept = len(context.proofs)
    for reading in chain(product(*(digits.readings() for digits in printed)), further):
        second = judge(reading)
        if second.verdict in ("proved", "rounded"):
            shown = "; ".join(d.show(s) for d, s in zip(printed, reading, strict=True))
            second.notes.append(f"The digits are read as {shown}.")
            second.verdict, second.stated = "rounded", stated
            return second
        if finding.verdict == "refuted" and context.confirms(stated, "refuted"):
            return finding  # this reading met a reply that holds all the others short too
        del context.proofs[kept:]
    finding.doubt_digits()
    return finding
