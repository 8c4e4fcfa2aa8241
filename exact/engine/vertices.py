"""The extreme rays of a cone {x ≥ 0 : C x ≥ 0}, exactly, by cutting it one constraint at a time.

The checker repeats this work with other code. Here edges are found by hashing wherever the cone is
simple, which takes linear time on games without ties.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.base.errors import Undecided
from exact.base.progress import report
from exact.engine.dense.basis import Integers

MAX_VERTICES = 250_000
MAX_ENTRIES = 6_000_000  # vertices times dimensions
MAX_STEPS = 10**10

Flags = NDArray[np.bool_]
Edge = tuple[int, int]


class Rays(NamedTuple):
    """A point of each extreme ray, and the constraints that it meets with equality."""

    points: Integers  # a ray in each row
    tight: Flags  # for each ray: x[k] = 0 for each k, then C[k]·x = 0 for each k


def extreme_rays(
    constraints: Integers,
    allowed: Callable[[int], bool] | None = None,
    equations: int = 0,
    thrift: int = 1,
) -> Rays:
    """All of them, or those whose support, as a bit set, passes a test that subsets pass too.

    The constraints in the bit set `equations` must be tight.
    """
    cone = Cone(constraints.shape[1], allowed, thrift)
    for bit in single_bits(equations):
        cone.cut(constraints[bit.bit_length() - 1].astype(object), is_equation=True)
    extra = range(cone.dimension, cone.inequalities)
    for number, constraint in enumerate(constraints.astype(object), 1):
        report(
            f"listing vertices: {len(cone.tight):,} so far, "
            f"constraint {number:,} of {len(constraints):,}"
        )
        cone.cut(constraint)
    words = _to_words(cone.tight, cone.inequalities).view(np.uint8)
    flags = np.unpackbits(words, axis=1, count=cone.inequalities, bitorder="little")
    return Rays(cone.points, np.delete(flags, extra, axis=1).astype(bool))


def to_bits(flags: Flags) -> list[int]:
    """Each row as a bit set."""
    packed = np.packbits(flags, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def single_bits(bits: int) -> Iterator[int]:
    """Each set bit as a number of its own, from the lowest up."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def _to_words(sets: list[int], size: int) -> NDArray[np.uint64]:
    width = size // 64 + 1
    data = b"".join(bits.to_bytes(8 * width, "little") for bits in sets)
    return np.frombuffer(data, dtype="<u8").reshape(len(sets), width)


class Cone:
    """The extreme rays so far are `points`. `thrift` divides the limits."""

    def __init__(
        self, dimension: int, allowed: Callable[[int], bool] | None, thrift: int = 1
    ) -> None:
        axes = [k for k in range(dimension) if allowed is None or allowed(1 << k)]
        self.dimension, self.inequalities, self.allowed = dimension, dimension, allowed
        self.coordinates, self.steps = (1 << dimension) - 1, 0
        self.limit = min(MAX_VERTICES // thrift, MAX_ENTRIES // dimension)
        self.most_steps = MAX_STEPS // thrift
        self._require_room(len(axes))
        self.points: Integers = np.zeros((len(axes), dimension), dtype=object)
        self.points[range(len(axes)), axes] = 1
        self.tight = [self.coordinates ^ 1 << k for k in axes]

    def cut(self, constraint: Integers, is_equation: bool = False) -> None:
        """One step of double description (Motzkin, Raiffa, Thompson and Thrall, 1953)."""
        self._count(20 * self.points.size)
        slacks = self.points @ constraint
        signs = np.sign(slacks).astype(np.int8)
        kept = np.flatnonzero(signs == 0 if is_equation else signs >= 0).tolist()
        edges = []
        if len(kept) < len(signs):
            for inside, outside in self._edges(signs):
                support = self.coordinates & ~(self.tight[inside] & self.tight[outside])
                if self.allowed is None or self.allowed(support):
                    edges.append((inside, outside))
                    self._require_room(len(kept) + len(edges))
        bit, self.inequalities = 1 << self.inequalities, self.inequalities + 1
        tight = [self.tight[i] if slacks[i] else self.tight[i] | bit for i in kept]
        self.tight = tight + [self.tight[i] & self.tight[j] | bit for i, j in edges]
        self.points = np.concatenate([self.points[kept], *self._crossings(edges, slacks)])

    def _crossings(self, edges: list[Edge], slacks: Integers) -> Iterator[Integers]:
        for start in range(0, len(edges), 1000):  # in slices, which bounds the memory
            i, j = np.array(edges[start : start + 1000]).T
            words = 1 + int(slacks[i].max()).bit_length() // 256
            self._count(50 * len(i) * self.dimension * words**2)
            points = self.points[j] * slacks[i, None] - self.points[i] * slacks[j, None]
            yield points // np.gcd.reduce(points, axis=1)[:, None]

    def _edges(self, signs: NDArray[np.int8]) -> Iterator[Edge]:
        """The edges that the cut crosses, each from its inner end."""
        simple = np.array([bits.bit_count() == self.dimension - 1 for bits in self.tight])
        inner, outer = (np.flatnonzero(simple & (signs == sign)).tolist() for sign in (1, -1))
        cost = 50 + self.inequalities // 8
        self._count(cost * (len(inner) + len(outer)) * self.dimension)
        ends = defaultdict(list)
        for j in outer:
            for edge in self._edges_at(j):
                ends[edge].append(j)
        for i in inner:
            for edge in self._edges_at(i):
                for j in ends.get(edge, ()):
                    yield i, j
        if not simple.all():
            words = _to_words(self.tight, self.inequalities).T.copy()
            for j in np.flatnonzero(~simple & (signs < 0)).tolist():
                yield from ((i, j) for i in self._neighbours(j, signs > 0, simple, words))
            for i in np.flatnonzero(~simple & (signs > 0)).tolist() if outer else ():
                yield from (
                    (i, j) for j in self._neighbours(i, simple & (signs < 0), simple, words)
                )

    def _edges_at(self, ray: int) -> list[bytes]:
        """At a simple ray, dropping any one tight inequality leaves an edge."""
        # Long integers that differ in a few bits collide in a dict; their bytes do not.
        tight, size = self.tight[ray], self.inequalities // 8 + 1
        return [(tight ^ bit).to_bytes(size) for bit in single_bits(tight)]

    def _neighbours(self, ray: int, among: Flags, simple: Flags, words: Any) -> Iterator[int]:
        """A neighbour shares a set of tight inequalities with the ray that no third ray has."""
        shared = words & words[:, ray, None]
        near = np.flatnonzero(np.bitwise_count(shared).sum(axis=0) >= self.dimension - 2)
        candidates, rivals = near[among[near]], shared[:, near]
        self._count(words.size + 10_000 + len(candidates) * (rivals.size + 20))
        yield from candidates[simple[candidates]].tolist()
        doubtful, batch = candidates[~simple[candidates]], 1 + 10**6 // (1 + rivals.size)
        for start in range(0, len(doubtful), batch):
            others = doubtful[start : start + batch]
            common = shared[:, others, None]
            holders = (rivals[:, None] & common == common).all(axis=0).sum(axis=1)
            yield from others[holders == 2].tolist()

    def _require_room(self, vertices: int) -> None:
        if vertices > self.limit:
            raise Undecided(f"the search passed the limit of {self.limit:,} vertices")

    def _count(self, steps: int) -> None:
        self.steps += steps
        most = self.most_steps
        if self.steps > most:
            raise Undecided(f"the search for vertices passed the limit of {most:,} steps")
