"""Caps on what the checker reads, and the one meter of its work. Reaching one is undecided."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from .outcomes import Undecided

MAX_BYTES = 2**30
MAX_DIGITS = 2_000_000
MAX_BITS = MAX_DIGITS * 10 // 3
MAX_CELLS = 25_000_000
MAX_SCALED_BITS = 2**35  # all of a list's numbers, over their common denominator
MAX_WORK = 10**12  # word operations


@dataclass
class Meter:
    """The work of one check, in word operations."""

    earlier: int  # the work of an audit's earlier steps
    spent: int = 0
    foreseen: int = 0  # the largest estimate; a loop repeats its own as its numbers grow

    @property
    def work(self) -> int:
        """What has been spent, and the most that was foreseen."""
        return self.spent + self.foreseen


_running: ContextVar[Meter | None] = ContextVar("meter", default=None)


def _require_within_limit(work: int) -> None:
    if work > MAX_WORK:
        raise Undecided(f"the check needs more than {MAX_WORK:,} word operations")


def limit_work(steps: int, *operands: int) -> None:
    """Refuse in advance `steps` multiplications of numbers as long as the operands."""
    for operand in operands:
        steps *= 1 + operand.bit_length() // 64
    meter = _running.get() or Meter(0)
    _require_within_limit(meter.earlier + steps)
    meter.foreseen = max(meter.foreseen, steps)


def spend(work: int) -> None:
    """Count work that cannot be foreseen towards the running check's total."""
    if meter := _running.get():
        meter.spent += work
        _require_within_limit(meter.earlier + meter.spent)


@contextmanager
def metered(earlier: int = 0) -> Iterator[Meter]:
    """Within this, work counts towards one limit."""
    _require_within_limit(earlier)
    meter = Meter(earlier)
    token = _running.set(meter)
    try:
        yield meter
    finally:
        _running.reset(token)


_STEP = 500  # word operations


def spend_steps(operations: int, bits: int = 0) -> None:
    """A step is one operation of the interpreter on a number of up to some 4,000 bits."""
    spend(_STEP * operations * (1 + bits // 4096))
