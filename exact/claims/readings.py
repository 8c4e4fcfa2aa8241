"""The one loop that judges a claim about given strategies whose numbers may be rounded."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import Protocol, TypeVar

from exact.base.proving import G
from exact.claims.context import Context, Finding

S = TypeVar("S")


class Readable(Protocol[S]):
    """Printed digits that stand for strategies of the type S."""

    @property
    def is_exact(self) -> bool: ...

    @property
    def is_legal(self) -> bool: ...

    def literal(self) -> S:
        """The strategy closest to the numbers as printed."""

    def readings(self) -> Iterable[S]:
        """A few likely strategies that fit the digits."""

    def show(self, strategy: S, /) -> str: ...


def judge_as_read(
    context: Context[G],
    printed: Sequence[Readable[S]],
    judge: Callable[[Sequence[S]], Finding],
    drift: Callable[[], Fraction | None],
) -> Finding:
    """Judge the strategies as printed, and then as others that have these digits.

    A refutation stands only if no reading could close its gap. `drift` bounds how far a payoff can
    move while the strategies keep their digits, and is None if it may jump.
    """
    finding = judge([digits.literal() for digits in printed])
    holds = finding.verdict in ("proved", "rounded")
    if all(d.is_exact for d in printed) or (holds and all(d.is_legal for d in printed)):
        return finding
    kept = len(context.proofs)
    for reading in product(*(digits.readings() for digits in printed)):
        if (second := judge(reading)).verdict in ("proved", "rounded"):
            shown = "; ".join(d.show(s) for d, s in zip(printed, reading, strict=True))
            second.notes.append(f"The digits are read as {shown}.")
            second.verdict = "rounded"
            return second
        del context.proofs[kept:]
    if holds or (bound := drift()) is None or (bound and finding.gap <= bound):
        finding.verdict = "undecided"
        finding.notes.append("Other numbers with these digits may fit; write them as fractions.")
    return finding
