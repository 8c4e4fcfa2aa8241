"""A rational point that meets conditions."""

from collections.abc import Iterable

from exact.base.errors import Undecided
from exact.check.lemmas.conditions import Condition
from exact.numbers.conditions.proving import Counterexample, Point, cover


def find_point(conditions: Iterable[Condition]) -> Point | None:
    """None says only that none was found."""
    try:
        cover(conditions, [])
    except Counterexample as found:
        return found.point
    except Undecided:
        pass
    return None
