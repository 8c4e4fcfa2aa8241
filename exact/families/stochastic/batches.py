"""Many small zero-sum tables of one shape, solved together in floats. The last axis counts them."""

from typing import Any

import numpy as np

Array = Any  # NumPy's, or a number that it broadcasts


def values(tables: Array) -> Array:
    """Each table's value."""
    height, width, _ = tables.shape
    if width == 1:
        return tables[:, 0].max(axis=0)
    return tables[0].min(axis=0) if height == 1 else solve(tables)[0]


def solve(tables: Array) -> tuple[Array, Array, Array]:
    """Each table's value, and both players' probabilities."""
    height, width, _ = tables.shape
    if min(height, width) == 1:
        row = np.eye(height)[:, tables.min(axis=1).argmax(axis=0)]
        return values(tables), row, np.eye(width)[:, tables.max(axis=0).argmin(axis=0)]
    least, most = tables.min(axis=(0, 1)), tables.max(axis=(0, 1))
    row, column = _simplex(np.moveaxis(1 + (tables - least) / (most - least + 1e-300), 2, 0))
    return np.einsum("ijn,in,jn->n", tables, row, column), row, column


def _simplex(tables: Array) -> tuple[Array, Array]:
    """For tables with entries from 1 to 2, counted along the first axis."""
    count, m, n = tables.shape
    tableau = np.ones((count, m + 1, n + 1))
    tableau[:, :m, :n], tableau[:, m, :n], tableau[:, m, n] = tables, -1, 0
    free, basic = np.tile(np.arange(n), (count, 1)), np.tile(np.arange(n, n + m), (count, 1))
    active = np.arange(count)
    for _ in range(10 * (m + n)):
        active = active[tableau[active, m, :n].min(axis=1) < -2e-15]
        if not len(active):
            break
        own, each = tableau[active], np.arange(len(active))
        c = own[:, m, :n].argmin(axis=1)
        column = own[each, :, c]
        # Of nearly equal ratios, the one with the largest pivot wins.
        ratios = (own[:, :m, n].clip(0) + 1e-15) / column[:, :m].clip(1e-300)
        r = np.where(column[:, :m] > 1e-9, ratios, np.inf).argmin(axis=1)
        pivot = column[each, r][:, None]
        line = own[each, r] / pivot
        own -= column[:, :, None] * line[:, None, :]
        own[each, r], own[each, :, c] = line, -column / pivot
        own[each, r, c] = 1 / pivot[:, 0]
        tableau[active] = own
        basic[active, r], free[active, c] = free[active, c], basic[active, r]
    # Pivots gather errors, so the final basis is solved afresh.
    columns = np.concatenate([tables, np.broadcast_to(np.eye(m), (count, m, m))], axis=2)
    basis, primal = np.take_along_axis(columns, basic[:, None], axis=2), np.zeros((count, n + m))
    np.put_along_axis(primal, basic, np.linalg.solve(basis, np.ones((count, m, 1)))[..., 0], axis=1)
    dual = np.linalg.solve(basis.swapaxes(1, 2), (basic < n)[..., None] * 1.0)[..., 0]
    row, column = dual.T.clip(0), primal[:, :n].T.clip(0)
    return row / row.sum(axis=0), column / column.sum(axis=0)
