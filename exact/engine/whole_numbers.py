"""Integer programming in floats, for weights with a small total. Its answers are only proposals."""

from collections.abc import Iterable, Mapping

import highspy

from exact.base.rationals import Rational
from exact.check.core.numerals import as_integers

MAX_TOTAL = 10_000
MAX_TERMS = 100_000
_NODES = 2_000  # the bound on work, which gives the same answer on any machine
_SECONDS = 30  # in case one node is slow
_LARGEST = 10**9  # of a coefficient

Row = tuple[Mapping[int, Rational], bool]  # terms that sum to at least 0; whether to exactly 0


def least_weights(rows: Iterable[Row], count: int, free: int, most: int) -> list[int] | None:
    """Whole numbers from 0 that satisfy the rows, of which the first is least, in 1 to `most`.

    Variables 0 to `count` - 1 are those numbers, and `free` unrestricted real ones follow.
    """
    if most < 1:
        return None
    model, infinity = highspy.Highs(), highspy.kHighsInf
    options = {"mip_max_nodes": _NODES, "time_limit": float(_SECONDS), "mip_rel_gap": 0.0}
    for name, value in {"output_flag": False, **options}.items():
        model.setOptionValue(name, value)
    size = count + free
    model.addVars(size, [0] * count + [-infinity] * free, [MAX_TOTAL] * count + [infinity] * free)
    model.changeColsIntegrality(count, range(count), [highspy.HighsVarType.kInteger] * count)
    model.changeColBounds(0, 1, most)
    model.changeColCost(0, 1)
    for terms, is_equation in rows:
        factors, _ = as_integers(terms.values())
        if max(map(abs, factors), default=0) > _LARGEST or model.getNumNz() > MAX_TERMS:
            return None
        model.addRow(0, 0 if is_equation else infinity, len(terms), list(terms), factors)
    model.run()
    found = model.getSolution()
    return list(map(round, found.col_value[:count])) if found.value_valid else None
