"""Is one move dominated by a mix of others? If not, it is a best reply (Pearce, 1984)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from exact.base.game import Raw
from exact.base.rationals import Rational, text
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers, integer_array
from exact.engine.dense.minimax import minimax
from exact.engine.sparse.lp import Constraint, maximise

Weights = dict[int, Rational]


class Evidence(NamedTuple):
    """A mix that dominates the move, or else a belief to which it is a best response."""

    is_dominated: bool
    weights: Weights  # a mix of the rivals if so, and otherwise a belief about the others


def _used(weights: Sequence[Rational], places: Sequence[int] | None = None) -> Weights:
    return {places[k] if places else k: weight for k, weight in enumerate(weights) if weight}


def _belief(gaps: Integers, chances: Weights, is_weak: bool) -> Evidence:
    """For weak dominance, chances under which each rival loses must outweigh 1 on every profile."""
    weights, places = as_integers(chances.values())[0], list(chances)
    scale = 1
    if is_weak:
        margins = -(gaps[:, places].astype(object) @ np.array(weights, dtype=object))
        scale = max(0, (-(-gaps.sum(axis=1, dtype=object) // margins)).max())
    return Evidence(False, _used([scale * weight for weight in weights], places))


def examine(gaps: Integers, is_weak: bool) -> Evidence:
    """`gaps` has a row for each rival: what it pays more than the move, against each profile."""
    if not len(gaps):
        return Evidence(False, {} if is_weak else {0: 1})
    lows, advantages = gaps.min(axis=1), gaps.max(axis=0)
    better = np.flatnonzero((lows >= 0) & gaps.any(axis=1) if is_weak else lows > 0)
    if len(better):
        return Evidence(True, {int(better[lows[better].argmax()]): 1})
    if advantages.min() < (0 if is_weak else 1):
        return _belief(gaps, {int(advantages.argmin()): 1}, is_weak)
    value, mix, chances = minimax(integer_array(gaps.tolist()))
    if value > 0:
        return Evidence(True, _used(mix))
    if value < 0 or not is_weak:
        return _belief(gaps, _used(chances), is_weak)
    # Some mix ties at worst. Can one that never loses gain in total?
    totals = dict(enumerate(gaps.sum(axis=1, dtype=object).tolist()))
    rows = [Constraint(dict(enumerate(column)), 0, None) for column in gaps.T.tolist()]
    rows.append(Constraint(dict.fromkeys(totals, 1), None, 1))
    best = maximise(totals, rows, [(0, None)] * len(totals))
    if best.value > 0:
        return Evidence(True, _used(best.primal))
    return Evidence(False, _used([-price for price in best.dual[:-1]]))


def sparse(weights: Iterable[tuple[int, Rational]]) -> list[Raw]:
    """Positions with their weights, as a certificate spells them. Zeros are left out."""
    return [[place, text(weight)] for place, weight in weights if weight]
