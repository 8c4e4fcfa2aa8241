"""Caps on what the checker reads, and the one meter of its work. Reaching one is undecided."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .outcomes import Undecided

MAX_BYTES = 2**30
MAX_DIGITS = 2_000_000
MAX_BITS = MAX_DIGITS * 10 // 3
MAX_CELLS = 25_000_000
MAX_SCALED_BITS = 2**35  # all of a list's numbers, over their common denominator
MAX_WORK = 10**12  # word operations

_spent: ContextVar[int | None] = ContextVar("spent", default=None)


def limit_work(steps: int, *operands: int) -> None:
    """Refuse in advance `steps` multiplications of numbers as long as the operands."""
    for operand in operands:
        steps *= 1 + operand.bit_length() // 64
    if steps > MAX_WORK:
        raise Undecided(f"the check needs more than {MAX_WORK:,} word operations")


def spend(work: int) -> None:
    """Count work that cannot be foreseen towards the running check's total."""
    if (spent := _spent.get()) is not None:
        limit_work(spent + work)
        _spent.set(spent + work)


@contextmanager
def metered() -> Iterator[None]:
    token = _spent.set(0)
    try:
        yield
    finally:
        _spent.reset(token)
