"""The order in which states are solved, and why play ends."""

from collections.abc import Iterator, Sequence

from exact.base.errors import Undecided, quote
from exact.base.rationals import Rational
from exact.families.stochastic.forms import Graph, by_cell

_CYCLE_SHOWN = 6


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


def ranks(
    graph: Graph, discount: Rational, names: Sequence[str], parts: Sequence[list[int]]
) -> list[int]:
    """A rank for each state, such that each cell may end the game or lead to a lower one."""
    found, count = [-1] * len(graph.states), 0
    is_sure = [[discount * sum(cell.chances) == 1 for cell in form.cells] for form in graph.forms]
    for members in parts:
        # For each state, its cells that are not yet known to lead down; and who waits for it.
        open_cells: dict[int, dict[int, Sequence[int]]] = {}
        waiting: dict[int, list[tuple[int, int]]] = {state: [] for state in members}
        for state in members:
            form, open_cells[state] = graph.states[state], {}
            for k, later in enumerate(by_cell(graph.forms[form], graph.targets[state])):
                if is_sure[form][k] and all(map(waiting.__contains__, later)):
                    open_cells[state][k] = later
                    for target in later:
                        waiting[target].append((state, k))
        ready = [state for state in members if not open_cells[state]]
        for state in ready:
            found[state], count = count, count + 1
            for other, k in waiting[state]:
                if open_cells[other].pop(k, None) is not None and not open_cells[other]:
                    ready.append(other)
        if len(ready) < len(members):
            raise _endless(open_cells, names)
    return found


def _endless(open_cells: dict[int, dict[int, Sequence[int]]], names: Sequence[str]) -> Undecided:
    state, path = next(state for state, cells in open_cells.items() if cells), dict[int, None]()
    while state not in path:
        path[state] = None
        state = next(iter(open_cells[state].values()))[0]
    cycle = [*list(path)[list(path).index(state) :], state]
    shown = [quote(names[k]) for k in cycle[:_CYCLE_SHOWN]] + (
        (["..."]) if (len(cycle) > _CYCLE_SHOWN) else []
    )
    return Undecided(
        f"play need not end: some moves keep it going for ever, as in the cycle {' → '.join(shown)}"
        "; such a game may have no optimal strategy, so give it a discount or a chance of ending"
    )
