"""The guesser's optimal strategies, as flows through the graph of ranges.

A variable is the chance of reaching a range and making a certain guess there. A few such edges
combine into very many trees, so far fewer rounds are needed than with whole trees as variables.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from exact.base.rationals import Rational
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.search.trees import Tree, build_tree
from exact.families.zero_sum.model import Arena, Mix, mix_of
from exact.families.zero_sum.optima import Extreme, OptimalFace, normalised

Edge = tuple[int, int, int]  # a range's start and end, and the key guessed in it


def _halves(start: int, end: int, key: int) -> list[tuple[int, int]]:
    return [(a, b) for a, b in ((key + 1, end), (start, key)) if a < b]


def _edges(tree: Tree) -> Iterator[Edge]:
    pending = [(0, len(tree))]
    for key in tree:
        yield (edge := (*pending.pop(), key))
        pending += _halves(*edge)


class GuesserFace(OptimalFace):
    def __init__(self, arena: Arena, side: str, value: Fraction, own: Mix, opposing: Mix) -> None:
        super().__init__(arena, side, value, own, opposing)
        _, best_tree = arena.replies(side, opposing)
        trees = [*own, *map(best_tree, range(self.size))]
        self._guesses: dict[tuple[int, int], dict[int, None]] = defaultdict(dict)
        self._add(trees)

    def _add(self, trees: Sequence[Tree]) -> bool:
        edges = [edge for tree in trees for edge in _edges(tree)]
        new = [
            (start, end, key) for start, end, key in edges if key not in self._guesses[start, end]
        ]
        for start, end, key in new:
            self._guesses[start, end][key] = None
        return bool(new)

    def _solve_restricted(
        self,
        objective: dict[int, Rational],
        bounds: Sequence[Bounds],
        constraints: Sequence[Constraint],
    ) -> Extreme | None:
        n, depth = self.size, len(bounds)  # variable depth + i is the expected depth of key i
        moves = [move for move in range(n) if bounds[move][1] != 0]
        variables = self._reachable(moves, depth + n)
        # Each visit to a range adds 1 to its keys' depths, so depths step up and down at its ends.
        steps = [Constraint({depth + i: -1, depth + i - 1: int(i > 0)}, 0, 0) for i in range(n)]
        balances = {edge[:2]: Constraint({}, 0, 0) for edge in variables}
        balances[0, n] = Constraint({}, 1, 1)
        for (start, end, key), variable in variables.items():
            steps[start].terms[variable] = balances[start, end].terms[variable] = 1
            if end < n:
                steps[end].terms[variable] = -1
            for half in _halves(start, end, key):
                balances[half].terms[variable] = -1
        holds = [Constraint({depth + i: -1, n: -1}, 0, None) for i in range(n)]
        solution = maximise(
            objective,
            [*holds, *steps, *balances.values(), *constraints],
            [*bounds, *[(None, None)] * n, *[(0, None)] * (len(variables) - len(moves))],
        )
        prices = mix_of([-dual for dual in solution.dual[:n]])
        if prices:
            _, best_tree = self.arena.replies(self.side, normalised(prices))
            if self._add(list(map(best_tree, moves))):
                return None
        flows = {edge: solution.primal[variable] for edge, variable in variables.items()}
        return Extreme(solution.value, self._trees(flows), prices)

    def _reachable(self, moves: list[int], first: int) -> dict[Edge, int]:
        """A variable for each edge that the moves can lead to. A first guess keeps its own."""
        variables = {(0, self.size, move): move for move in moves}
        pending = list(variables)
        while pending:
            for half in _halves(*pending.pop()):
                for edge in ((*half, key) for key in self._guesses[half]):
                    if edge not in variables:
                        variables[edge] = first + len(variables) - len(moves)
                        pending.append(edge)
        return variables

    def _trees(self, flows: dict[Edge, Fraction]) -> Mix:
        """Peel trees off the flow; each one uses up an edge."""
        left: dict[tuple[int, int], dict[int, Fraction]] = defaultdict(dict)
        for (start, end, key), flow in flows.items():
            if flow:
                left[start, end][key] = flow
        mix: Mix = {}
        while left[0, self.size]:
            tree = build_tree(self.size, lambda start, length: min(left[start, start + length]))
            mix[tree] = min(left[start, end][key] for start, end, key in _edges(tree))
            for start, end, key in _edges(tree):
                left[start, end][key] -= mix[tree]
                if not left[start, end][key]:
                    del left[start, end][key]
        return mix
