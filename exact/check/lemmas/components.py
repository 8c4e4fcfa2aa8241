"""The connected components of two players' equilibria.

Lemma. Let each extreme equilibrium join its two strategies. Every equilibrium mixes within one
maximal biclique, and every such mixture is one (Winkels, 1979; Jansen, 1981).
"""

from collections import defaultdict
from collections.abc import Sequence

from ..core.numerals import Vector
from ..core.work import spend_steps
from .lists import Component, Equilibrium


def find_components(listed: Sequence[Equilibrium]) -> tuple[Component, ...]:
    """Equilibria are edges between strategies; maximal convex sets are the maximal bicliques."""
    number: dict[tuple[str, Vector], int] = defaultdict(lambda: len(number))
    edges = {(number["row", e.row], number["column", e.column]): k for k, e in enumerate(listed)}
    partners = defaultdict(set)
    for x, y in edges:
        partners[x].add(y)
        partners[y].add(x)
    components, seen = [], set()
    for start, _ in edges:
        if start in seen:
            continue
        seen.add(start)
        rows = [start]
        closed: set[frozenset[int]] = set()  # what some of these rows have as common partners
        for x in rows:
            spend_steps(10 * len(closed) * len(partners[x]))
            closed |= {frozenset(partners[x]), *(ys & partners[x] for ys in closed)}
            reached = set().union(*(partners[y] for y in partners[x])) - seen
            seen |= reached
            rows += reached
        convex = []
        for ys in filter(None, closed):
            xs = set.intersection(*(partners[y] for y in ys))
            spend_steps(20 * len(xs) * len(ys))
            convex.append(tuple(sorted(edges[x, y] for x in xs for y in ys)))
        components.append(Component(tuple(sorted(set().union(*convex))), tuple(sorted(convex))))
    return tuple(components)
