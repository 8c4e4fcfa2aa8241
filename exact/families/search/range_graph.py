"""Random search trees, as flows through a graph of ranges.

A node is a range of keys, and each of its edges is a choice of root that leads to the two ranges
left over. Weights are symmetric, so a range stands for its mirror image too. At a temperature t, a
tree's chance is proportional to exp(-cost / t); a few edges then carry nearly all of the flow, and
only those are kept.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.engine.dense.basis import Floats

Indices = NDArray[np.intp]
_TILE = 64  # nodes


class Layer(NamedTuple):
    """Nodes of which none lies below another, so that they can be treated at once."""

    nodes: slice
    edges: slice
    firsts: Indices  # each node's first edge, within the layer
    counts: Indices


class RangeGraph:
    """The given edges of `likely_edges`. Node 0 is the empty range, and the last is all keys."""

    def __init__(self, n: int, edges: Indices) -> None:
        self.n, self.half, self.edges = n, (n + 1) // 2, edges
        parent, lower = np.divmod(edges, n + 1)
        names = np.append(0, parent[np.diff(parent, prepend=0) > 0])
        self.length, self.start = np.divmod(names, n + 1)
        self.end = self.start + self.length
        nodes = np.zeros((n + 1) ** 2, dtype=np.intp)
        nodes[names] = np.arange(len(names))
        self.parent = nodes[parent]
        children = _children(n, self.start[self.parent], self.length[self.parent], lower)
        self.left, self.right = (nodes[child] for child in children)
        self.first = np.searchsorted(self.parent, np.arange(len(names) + 1))
        highest = np.maximum.accumulate(np.maximum(self.left, self.right))
        owners, bounds = np.append(self.parent, len(names)), [1]
        while bounds[-1] < len(names):
            bounds.append(int(owners[np.searchsorted(highest, bounds[-1])]))
        self.layers = [
            Layer(
                slice(a, b),
                slice(self.first[a], self.first[b]),
                self.first[a:b] - self.first[a],
                np.diff(self.first[a : b + 1]),
            )
            for a, b in pairwise(bounds)
        ]

    def _totals(self, weights: Floats) -> Floats:
        before = np.append(0.0, np.cumsum(weights))
        totals: Floats = before[self.end] - before[self.start]
        return totals

    def slacks(self, weights: Floats, tolls: Floats | None = None) -> Floats:
        """What each edge costs beyond the best edge of its node."""
        costs = self._totals(weights)
        slacks = np.zeros(len(self.parent)) if tolls is None else tolls.copy()
        for nodes, edges, firsts, counts in self.layers:
            slacks[edges] += costs[self.left[edges]] + costs[self.right[edges]]
            least = np.minimum.reduceat(slacks[edges], firsts)
            slacks[edges] -= least.repeat(counts)
            costs[nodes] += least
        return slacks

    def choices(self, weights: Floats, tolls: Floats) -> tuple[float, Floats]:
        """The soft minimum of the trees' costs at temperature 1, and each edge's chance."""
        costs, chances = self._totals(weights), np.empty(len(self.parent))
        for nodes, edges, firsts, counts in self.layers:
            below = tolls[edges] + costs[self.left[edges]] + costs[self.right[edges]]
            least = np.minimum.reduceat(below, firsts)
            odds = np.exp(np.maximum(least.repeat(counts) - below, -80))
            total = np.add.reduceat(odds, firsts)
            chances[edges] = odds / total.repeat(counts)
            costs[nodes] += least - np.log(total)
        return float(costs[-1]), chances

    def visits(self, chances: Floats) -> Floats:
        """How often a random tree has each node."""
        visits = np.zeros(len(self.start))
        visits[-1] = 1
        for nodes, edges, _, counts in reversed(self.layers):
            flows = chances[edges] * visits[nodes].repeat(counts)
            for children in (self.left, self.right):
                visits[: nodes.start] += np.bincount(children[edges], flows, nodes.start)
        visits[0] = 0
        return visits

    def mean_depths(self, chances: Floats) -> Floats:
        """For each key of the lower half, its mean depth plus that of its mirror image."""
        visits, size = self.visits(chances), self.n + 1
        steps = np.bincount(self.start, visits, size) - np.bincount(self.end, visits, size)
        return fold(np.cumsum(steps[:-1]))

    def covariance(self, chances: Floats) -> Floats:
        """The covariance of those depths: the sum of what the choice at each node contributes."""
        visits = self.visits(chances)[self.parent]
        spreads = np.sqrt(chances * visits)
        matters = np.flatnonzero(chances * np.sqrt(visits) > 1e-9)
        means = np.zeros((len(self.start), self.half), dtype=np.float32)
        covariance = np.zeros((self.half, self.half))
        for layer in self.layers:
            edges = matters[slice(*np.searchsorted(matters, (layer.edges.start, layer.edges.stop)))]
            edges = edges[np.argsort(self.start[self.parent[edges]], kind="stable")]
            opens = np.diff(self.parent[edges], prepend=0) != 0
            # Neighbouring nodes share a narrow window of keys.
            for a, b in pairwise([*np.flatnonzero(opens)[::_TILE], len(edges)]):
                tile, owner = edges[a:b], np.cumsum(opens[a:b]) - 1
                nodes = self.parent[tile[opens[a:b]]]
                start, end = self.start[nodes, None], self.end[nodes, None]
                window = slice(start[0, 0], min(end.max(), self.half))
                below = means[self.left[tile], window]
                below += means[self.right[tile], window]
                mixing = np.zeros((len(nodes), len(tile)), dtype=np.float32)
                mixing[owner, np.arange(len(tile))] = chances[tile]
                mean = mixing @ below / mixing.sum(axis=1, keepdims=True)
                below -= mean[owner]
                scaled = below * spreads[tile, None]
                covariance[window, window] += scaled.T @ scaled
                keys = np.arange(window.start, window.stop)
                mean += (start <= keys) & (keys < end)
                mean += self.n - end <= keys
                means[nodes, window] = mean
        return covariance

    def draw(self, chances: Floats, count: int, random: np.random.Generator) -> NDArray[np.int16]:
        """The depth of each key in so many random trees."""
        cumulative = np.cumsum(chances)
        lower_bounds = np.append(0.0, cumulative)[self.first]
        depths = np.zeros((count, self.n), dtype=np.int16)
        tree, node = np.arange(count), np.full(count, len(self.start) - 1)
        start, depth = np.zeros(count, dtype=np.intp), 1
        while len(node):
            marks = lower_bounds[node] + random.random(len(node)) * (
                lower_bounds[node + 1] - lower_bounds[node]
            )
            edge = np.searchsorted(cumulative, marks).clip(
                self.first[node], self.first[node + 1] - 1
            )
            mirrored = start != self.start[node]
            lower = np.where(mirrored, self.right[edge], self.left[edge])
            upper = self.left[edge] + self.right[edge] - lower
            key = start + self.length[lower]
            depths[tree, key] = depth
            node = np.append(lower, upper)
            more = node > 0
            tree, node, start = np.tile(tree, 2)[more], node[more], np.append(start, key + 1)[more]
            depth += 1
        return depths


def fold(values: NDArray[Any]) -> NDArray[Any]:
    """For each key of the lower half, its entry plus that of its mirror image."""
    folded: NDArray[Any] = (values + values[..., ::-1])[..., : (values.shape[-1] + 1) // 2]
    return folded


def unfold(pairs: NDArray[Any], n: int) -> NDArray[Any]:
    """Symmetric weights, such that `unfold(pairs, n) @ depths == pairs @ fold(depths)`."""
    padded = np.append(pairs, np.zeros(n - len(pairs), dtype=pairs.dtype))
    weights: NDArray[Any] = padded + padded[::-1]
    return weights


def likely_edges(weights: Floats, least: float, lengths: Indices) -> Indices:
    """The edges with a flow above `least` at temperature 1, among ranges of the given lengths.

    An edge is three digits in base n + 1: its range's length and start, and its root's offset.
    """
    n = len(weights)
    before = np.append(0.0, np.cumsum(weights))
    allowed = np.isin(np.arange(n + 1), np.append(lengths, 0))
    starting, ending = np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1))  # [length, position]
    splits = {}
    for length in lengths.tolist():
        lower = np.arange(length // 5, length - length // 5)  # nothing more lopsided ever pays
        lower = lower[allowed[lower] & allowed[length - 1 - lower]]
        if not len(lower):
            allowed[length] = False
            continue
        splits[length] = lower
        count = n - length + 1
        half = (count + 1) // 2
        below = starting[lower, :half]
        below += ending[length - 1 - lower, length : length + half]
        costs = below.min(axis=0)
        odds = np.subtract(costs, below, out=below).astype(np.float32)
        np.exp(np.maximum(odds, -60, out=odds), out=odds)
        costs += before[length : length + half] - before[:half] - np.log(odds.sum(axis=0))
        starting[length, :half], starting[length, count - half : count] = costs, costs[::-1]
        ending[length, length:] = starting[length, :count]

    visits, found = np.zeros((n + 1, n + 1)), []
    visits[n, 0] = 1
    for length, lower in reversed(splits.items()):
        starts = np.flatnonzero(visits[length])
        if not len(starts):
            continue
        column = starts[:, None]
        below = starting[lower, column] + ending[length - 1 - lower, column + length]
        odds = np.exp(np.maximum(below.min(axis=1, keepdims=True) - below, -200))
        flows = odds * (visits[length, column] / odds.sum(axis=1, keepdims=True))
        rows, columns = np.nonzero((flows > least) | (odds == 1))
        start, size = starts[rows], lower[columns]
        for child in _children(n, start, length, size):
            np.add.at(visits.ravel(), child, flows[rows, columns])
        found.append(((n + 1) * length + start) * (n + 1) + size)
    return np.concatenate(found[::-1])


def _children(n: int, start: Indices, length: Indices | int, lower: Indices) -> list[Indices]:
    """The ranges on either side of a root, or their mirror images, as two digits in base n + 1."""
    return [
        np.where(size > 0, (n + 1) * size + np.minimum(first, n - first - size), 0)
        for first, size in ((start, lower), (start + lower + 1, length - 1 - lower))
    ]
