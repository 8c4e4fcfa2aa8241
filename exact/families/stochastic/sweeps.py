"""A zero-sum game's values in floats, in arrays, with a margin that makes them bounds.

States are solved a layer at a time: a layer leads only to itself and to those already solved. A
state's margin exceeds the rounding there, plus what any reply gains, plus the margin of what
follows. So every inequality of the checker's lemma is strict, and no ranks are needed.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import log10
from typing import Any, NamedTuple

import numpy as np

from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.families.stochastic import batches
from exact.families.stochastic.forms import Graph
from exact.families.stochastic.graph import components

Array = Any  # NumPy's, or a number that it broadcasts
_SWEEPS, _SWEEPS_WITH_MIXES = 3000, 120  # of one layer; past them Newton's method is faster
_ROUNDING = 2.0**-53


def ranges(starts: Array, sizes: Array) -> Array:
    """The numbers from each start on, as many as its size, one range after another."""
    ends = np.cumsum(sizes)
    return np.repeat(starts - (ends - sizes), sizes) + np.arange(ends[-1])


def _starts(sizes: Array) -> Array:
    return np.cumsum(sizes) - sizes


def _depths(graph: Graph) -> Sequence[int]:
    depths = [0] * len(graph.states)
    for members in components(graph.targets):
        later = chain.from_iterable(map(graph.targets.__getitem__, members))
        depth = 1 + max(map(depths.__getitem__, later), default=0)
        for state in members:
            depths[state] = depth
    return depths


class _Group(NamedTuple):
    """A layer's states of one shape. Their cells are stored cell by cell, then state by state."""

    states: slice
    cells: slice
    shape: tuple[int, int, int]

    def of(self, cells: Array) -> Array:
        return cells[self.cells].reshape(self.shape)


class Sweep:
    """`values` are a guess; they come with margins only if `has_settled`."""

    def __init__(self, graph: Graph, discount: Rational) -> None:
        self.graph, self.forms = graph, np.array(graph.states)
        self._read_forms(graph, float(discount))
        self.targets = np.fromiter(chain.from_iterable(graph.targets), np.int32)
        self.first_targets = _starts(self.edge_counts[self.forms])
        self.values, self.margins = np.zeros((2, len(self.forms)))
        self.places = np.full(len(self.forms), -1)  # within the present layer
        self.mixes: list[tuple[Array, Array, Array]] = []  # states, with each player's chances
        self.has_settled = True
        with np.errstate(all="ignore"):
            for states in self._layers():
                self._solve(states)

    def _read_forms(self, graph: Graph, discount: float) -> None:
        cells = [cell for form in graph.forms for cell in form.cells]
        self.shapes = np.array([list(map(len, form.moves)) for form in graph.forms])
        self.cell_counts = self.shapes.prod(axis=1)
        self.first_cells = _starts(self.cell_counts)
        self.paid = np.array([float(cell.payoffs[0]) for cell in cells])
        self.largest = float(np.abs(self.paid).max()) or 1.0
        if not 1e-100 < self.largest < 1e100:
            raise OverflowError("the payoffs do not suit floats")
        shared = {id(cell.chances): cell.chances for cell in cells}
        floats = {key: list(map(float, chances)) for key, chances in shared.items()}
        by_cell = [floats[id(cell.chances)] for cell in cells]
        self.degrees = np.array(list(map(len, by_cell)))
        self.chances = discount * np.fromiter(chain.from_iterable(by_cell), float)
        self.edge_cells = np.repeat(ranges(0, self.cell_counts), self.degrees)  # within the form
        self.edge_counts = np.add.reduceat(self.degrees, self.first_cells)
        self.first_edges = _starts(self.edge_counts)

    def _layers(self) -> Iterator[Array]:
        depths, shapes = np.array(self.graph.depths or _depths(self.graph)), self.shapes[self.forms]
        order = np.lexsort((*shapes.T, depths))
        layers = np.split(order, np.flatnonzero(np.diff(depths[order])) + 1)
        for number, layer in enumerate(layers):
            if not number % 20:
                report(f"bounding the values: layer {number + 1:,} of {len(layers):,}")
            yield layer

    def _groups(self, forms: Array) -> list[_Group]:
        shapes, groups, cell = self.shapes[forms], [], 0
        ends = [*(np.flatnonzero(np.diff(shapes, axis=0).any(axis=1)) + 1).tolist(), len(forms)]
        for start, end in zip([0, *ends], ends, strict=False):
            height, width = shapes[start].tolist()
            cells = slice(cell, cell := cell + height * width * (end - start))
            groups.append(_Group(slice(start, end), cells, (height, width, end - start)))
        return groups

    def _solve(self, states: Array) -> None:
        forms = self.forms[states]
        groups, counts = self._groups(forms), self.edge_counts[forms]
        firsts = np.concatenate([g.cells.start + np.arange(g.shape[2]) for g in groups])
        strides = np.concatenate([np.full(g.shape[2], g.shape[2]) for g in groups])
        edges = ranges(self.first_edges[forms], counts)
        cells = np.repeat(firsts, counts) + np.repeat(strides, counts) * self.edge_cells[edges]
        targets = self.targets[ranges(self.first_targets[states], counts)]
        chances, size = self.chances[edges], groups[-1].cells.stop
        own_cells = np.concatenate(
            [
                (np.arange(g.shape[0] * g.shape[1])[:, None] + self.first_cells[forms[g.states]])
                for g in groups
            ],
            axis=None,
        )
        self.places[states] = np.arange(len(states))
        is_inner = self.places[targets] >= 0
        inner = cells[is_inner], self.places[targets[is_inner]], chances[is_inner]
        self.places[states] = -1
        has_mixes = any(min(group.shape[:2]) > 1 for group in groups)

        def iterate(
            known: Array, paid: Array, step: Callable[[Array], Array], stop: float
        ) -> Array:
            """Set the layer's entries of `known` to a fixed point; give what the cells yield."""
            cell_values = outer = paid + np.bincount(cells, chances * known[targets], size)
            present = step(outer)
            for _ in range(_SWEEPS_WITH_MIXES if has_mixes else _SWEEPS):
                if not len(inner[0]):
                    break
                cell_values = outer + np.bincount(inner[0], inner[2] * present.take(inner[1]), size)
                earlier, present = present, step(cell_values)
                if np.abs(present - earlier).max() <= stop:
                    present = earlier
                    break
            else:
                self.has_settled = False
            known[states] = present
            return cell_values

        def best(cell_values: Array) -> Array:
            return np.concatenate([batches.values(group.of(cell_values)) for group in groups])

        paid = self.paid[own_cells]
        later = np.abs(self.values[targets]).max(initial=0)
        unit = _ROUNDING * max(later, np.abs(paid).max(), self.largest / 8)
        cell_values = iterate(self.values, paid, best, unit * (64 if has_mixes else 2))
        if not self.has_settled:
            return
        mixes = [batches.solve(group.of(cell_values))[1:] for group in groups]
        self.mixes += [(states[g.states], *pair) for g, pair in zip(groups, mixes, strict=True)]
        # No sum has more terms than this, and each adds a rounding of at most half a unit.
        terms = self.degrees[own_cells].max() + max(max(g.shape[:2]) for g in groups) + 3
        noise = terms * max(unit, _ROUNDING * np.abs(self.values[states]).max())
        gains = [g.of(cell_values) - self.values[states[g.states]] for g in groups]

        def margin(later: Array) -> Array:
            worst = [
                np.maximum(
                    ((group.of(later) - gain) * row[:, None]).sum(axis=0).max(axis=0),
                    ((group.of(later) + gain) * column).sum(axis=1).max(axis=0),
                )
                for group, gain, (row, column) in zip(groups, gains, mixes, strict=True)
            ]
            return np.concatenate(worst) + 1.25 * noise

        iterate(self.margins, 0, margin, noise / 4)

    @cached_property
    def places_shown(self) -> int:
        """Enough decimal places that rounding to them is nothing beside a margin."""
        return max(0, 19 - int(log10(self.largest)))

    def proposal(self, width: Fraction) -> Proposal | None:
        """The bounds, if no state's are wider apart than this."""
        if not self.has_settled or not 2.1 * self.margins.max() <= width:
            return None
        scale = 10**self.places_shown
        low, high = (
            list(map(str, map(int, ((self.values + side * self.margins) * float(scale)).tolist())))
            for side in (-1, 1)
        )
        row, column = np.zeros((2, len(low)), object)
        for states, *pair in self.mixes:
            for policy, chances in zip((row, column), pair, strict=True):
                if min(map(len, pair)) == 1:
                    policy[states] = chances.argmax(axis=0)
                else:
                    weights = np.rint(chances.T * 2**56).astype(np.int64).tolist()
                    policy[states] = np.fromiter(weights, object)
        lower, upper = (text(Fraction(int(side[0]), scale)) for side in (low, high))
        proof = {"scale": self.places_shown, "low": low, "high": high}
        proof |= {"row": row.tolist(), "column": column.tolist()}
        return Proposal({"lower": lower, "upper": upper}, proof)
