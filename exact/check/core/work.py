"""Caps on what the checker reads and does. Reaching one is undecided, never proved."""

from .outcomes import Undecided

MAX_BYTES = 2**30
MAX_DIGITS = 2_000_000
MAX_BITS = MAX_DIGITS * 10 // 3
MAX_CELLS = 25_000_000
MAX_SCALED_BITS = 2**35  # all of a list's numbers, over their common denominator
MAX_NUMBERS = 2000  # in the search game
MAX_WORK = 10**12


def limit_work(steps: int, *operands: int) -> None:
    """Refuse `steps` multiplications of numbers as long as the operands, if that is too many."""
    for operand in operands:
        steps *= 1 + operand.bit_length() // 64
    if steps > MAX_WORK:
        raise Undecided(f"the check needs more than {MAX_WORK:,} word operations")
