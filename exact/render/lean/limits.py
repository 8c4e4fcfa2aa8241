"""Caps that keep Lean's check within minutes."""

from exact.base.errors import Undecided

MAX_CELLS = 10_000
MAX_STRATEGIES = 500
MAX_NUMBERS = 150
MAX_TREES = 1_000
MAX_DIGITS = 300_000  # in one list or table, written over its common denominator


def require_at_most(limit: int, count: int, what: str) -> None:
    """Refuse an export that is past a cap."""
    if count > limit:
        raise Undecided(f"Lean export is limited to {limit:,} {what}; this proof has {count:,}")


def require_short(count: int, largest: int) -> None:
    """Refuse a list of `count` numbers as long as `largest`, if that is too many digits."""
    require_at_most(MAX_DIGITS, count * largest.bit_length() * 3 // 10, "digits in a table")
