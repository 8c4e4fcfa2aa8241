"""A large table solved in floats, from a small part of it if that suffices.

The part grows by the best replies to its optimum, as in McMahan, Gordon and Blum's double oracle.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from exact.base.progress import report
from exact.engine.dense.basis import Basis, Floats
from exact.engine.dense.interior import rough_basis
from exact.engine.dense.scaling import scale
from exact.engine.dense.simplex import float_basis
from exact.engine.threads import one_blas_thread

_FIRST = 16  # strategies for each player
_LARGE_SUPPORT = 32
# Of a player's strategies: past that, with a large support, it is cheaper to keep all.
_MOST = 1 / 8
# Each strategy in use costs the next part's pivots what so many cells cost a solve of the whole.
_CELLS_PER_STRATEGY = 4000
_INTERIOR_SIZE = 100  # below this the simplex method is faster, from the last part's basis
_ROUGH = 1e-5  # the interior-point method's tolerance
_NOISE = 1e-13  # relative to the largest payoff


class Guess(NamedTuple):
    """A likely optimum. Rows maximise."""

    basis: Basis
    row: Floats  # a probability for every row
    column: Floats


@one_blas_thread()
def guess_optimum(payoffs: Floats) -> Guess:
    """For payoffs within [-1, 1]."""
    m, n = payoffs.shape
    rows = _with_best([], payoffs.sum(axis=1), -np.inf)
    columns = _with_best([], -payoffs[rows].sum(axis=0), -np.inf)
    basis = Basis([], [])
    while True:
        report(f"solving {len(rows):,}×{len(columns):,} of the table in floating point")
        basis = _optimal_basis(payoffs, rows, columns, basis)
        guess = _levelled(payoffs, basis)
        gains, losses = replies(payoffs, guess)
        value = float(guess.row @ gains)
        more = _with_best(rows, gains, value + _NOISE), _with_best(columns, -losses, _NOISE - value)
        if more == (rows, columns):
            return guess
        rows, columns = (
            list(range(size))
            if _is_cheaper_whole(len(basis.rows), len(kept), size, m * n)
            else kept
            for kept, size in zip(more, (m, n), strict=True)
        )


def _is_cheaper_whole(support: int, kept: int, size: int, cells: int) -> bool:
    """Should all of a player's `size` strategies come next, in place of those kept?"""
    is_large = support > _LARGE_SUPPORT and kept > _MOST * size
    return is_large or cells <= _CELLS_PER_STRATEGY * support


def replies(payoffs: Floats, guess: Guess) -> tuple[Floats, Floats]:
    """What each row yields against the guess, and each column."""
    return payoffs @ guess.column, guess.row @ payoffs


def _with_best(kept: list[int], gains: Floats, level: float) -> list[int]:
    """Up to twice as many strategies: those kept, and the best of the others above the level."""
    is_better = gains > level
    is_better[kept] = False
    better = np.flatnonzero(is_better)
    best = better[np.argsort(-gains[better], kind="stable")[: max(_FIRST, len(kept))]]
    return sorted(kept + best.tolist())


def _optimal_basis(payoffs: Floats, rows: list[int], columns: list[int], last: Basis) -> Basis:
    """Of the part. Both bases are by their places in the whole table."""
    part = scale(payoffs[np.ix_(rows, columns)])
    is_whole = (len(rows), len(columns)) == payoffs.shape
    is_far = is_whole or len(last.rows) > _LARGE_SUPPORT / 2  # from the last part's optimum
    if is_far and min(len(rows), len(columns)) >= _INTERIOR_SIZE:
        start = rough_basis(part.payoffs, _ROUGH)
    else:
        start = last.within(rows, columns)
    found = float_basis(part, start)
    return Basis([rows[i] for i in found.rows], [columns[j] for j in found.columns])


def bordered(square: Floats) -> Floats:
    """Its solution for the last unit vector is the mix that levels the rows, and the level."""
    size = len(square)
    return np.block([[square, -np.ones((size, 1))], [np.ones((1, size)), np.zeros((1, 1))]])


def _levelled(payoffs: Floats, basis: Basis) -> Guess:
    """The basis's two mixes. Where it is singular they are uniform, and so only a poor guess."""
    square, mixes = payoffs[np.ix_(basis.rows, basis.columns)], []
    for side, used, size in zip((square.T, square), basis, payoffs.shape, strict=True):
        mix, unit = np.zeros(size), np.zeros(len(side) + 1)
        mix[list(used)], unit[-1] = 1, 1
        with suppress(np.linalg.LinAlgError):
            weights = np.linalg.solve(bordered(side), unit)[:-1]
            if np.isfinite(weights).all() and weights.max() > 0:
                mix[list(used)] = np.maximum(weights, 0)
        mixes.append(mix / mix.sum())
    return Guess(basis, *mixes)
