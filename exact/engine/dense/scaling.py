"""An integer game in floating point, with as little lost as possible."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from exact.engine.dense.basis import Floats, Integers

_SAMPLE = 10_000
_TOLERABLE_RATIO = 1e-6


class Scaled(NamedTuple):
    """Up to a shift and a factor, the game's entry is payoffs[i, j] / (rows[i] * columns[j])."""

    payoffs: Floats  # within [-1, 1]
    rows: Floats
    columns: Floats


def scale(matrix: Integers) -> Scaled:
    """Centre the entries near the value, then even out rows or columns of very different sizes."""
    sample = np.sort(matrix.ravel()[:: matrix.size // _SAMPLE + 1])
    floor, ceiling = matrix.min(axis=1).max(), matrix.max(axis=0).min()
    centred = matrix - min(max(sample[len(sample) // 2], floor), ceiling)
    if matrix.dtype == object:
        with suppress(OverflowError):  # floats are faster, where the entries fit
            centred = centred.astype(float)
    payoffs, rows = _even_rows(centred)
    transposed, columns = _even_rows(payoffs.T)
    return Scaled(transposed.T, rows, columns)


def _even_rows(matrix: Integers | Floats) -> tuple[Floats, Floats]:
    sizes = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))
    if not sizes.any():
        return np.zeros(matrix.shape), np.ones(len(matrix))
    smallest = sizes[sizes > 0].min()
    is_even = smallest / sizes.max() > _TOLERABLE_RATIO
    sizes[is_even | (sizes == 0)] = sizes.max() if is_even else smallest
    # Integers are divided before they become floats, so nothing overflows.
    return np.asarray(matrix / sizes[:, None], float), np.asarray(sizes.min() / sizes, float)
