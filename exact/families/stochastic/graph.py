"""The order in which states are solved, and why play ends."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

from exact.base.rationals import Rational
from exact.families.stochastic.forms import Graph, by_cell


def components(targets: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """The strongly connected components, each after all that it leads to, by Tarjan's method."""
    done = len(targets) + 1
    lowest, stack = [0] * len(targets), list[int]()
    for root in range(len(targets)):
        path = [] if lowest[root] else [(root, 0, iter(targets[root]))]
        while path:
            state, height, rest = path[-1]
            if not lowest[state]:
                stack.append(state)
                lowest[state] = height + 1
            for target in rest:
                if not lowest[target]:
                    path.append((target, len(stack), iter(targets[target])))
                    break
            else:
                path.pop()
                lowest[state] = min(
                    lowest[state], min(map(lowest.__getitem__, targets[state]), default=done)
                )
                if lowest[state] == height + 1:
                    members = stack[height:]
                    del stack[height:]
                    for member in members:
                        lowest[member] = done
                    yield members


def is_cycle(members: Sequence[int], targets: Sequence[Sequence[int]]) -> bool:
    """Can play come back to a state of this component?"""
    return len(members) > 1 or members[0] in targets[members[0]]


class Ranking(NamedTuple):
    """Ranks that show that play ends, and the states where none does."""

    ranks: list[int]
    traps: list[int]  # the states where options keep their rank; none if play must end


def ranking(options: Sequence[Sequence[Sequence[int]]]) -> Ranking:
    """Ranks under which each option may lead to a lower one, or else keeps its own.

    An option is given by its targets. Those that may end the game are left out.
    """
    ranks, traps, rank = [-1] * len(options), list[int](), 0
    unsettled = [dict(enumerate(own)) for own in options]
    waiting: list[list[tuple[int, int]]] = [[] for _ in options]
    for state, own in enumerate(options):
        for k, later in enumerate(own):
            for target in later:
                waiting[target].append((state, k))
    ready = [[state] for state, own in enumerate(options) if not own]
    while True:
        for members in ready:
            rank += 1
            for state in members:
                ranks[state], unsettled[state] = rank, {}
            for other, k in chain.from_iterable(waiting[state] for state in members):
                if unsettled[other].pop(k, None) and not unsettled[other]:
                    ready.append([other])
        if not any(unsettled):
            return Ranking(ranks, traps)
        targets = [list(chain(*own.values())) for own in unsettled]
        ready = [members for members in closed_classes(targets) if unsettled[members[0]]]
        traps += chain(*ready)


def closed_classes(targets: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """The components that lead to no other."""
    for members in components(targets):
        if set(members).issuperset(chain.from_iterable(targets[state] for state in members)):
            yield members


def sure_cells(graph: Graph, discount: Rational) -> list[list[Sequence[int]]]:
    """For each state, the targets of those cells that cannot end the game."""
    if discount != 1:
        return [[] for _ in graph.states]
    is_sure = [[sum(cell.chances) == 1 for cell in form.cells] for form in graph.forms]
    return [
        list(compress(by_cell(graph.forms[form], targets), is_sure[form]))
        for form, targets in zip(graph.states, graph.targets, strict=True)
    ]
