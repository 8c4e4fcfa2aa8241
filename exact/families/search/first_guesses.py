"""The guesser's optimal strategies, as flows through the graph of ranges.

A variable is the chance of reaching a range and making a certain guess there. A few such edges
combine into very many trees, so far fewer rounds are needed than with whole trees as variables.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from exact.base.errors import Undecided
from exact.base.proving import Proposal, Proved
from exact.base.rationals import text
from exact.claims.strategies import Numbers
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.search.trees import Tree, build_tree, float_best_tree
from exact.families.zero_sum.linear import Extreme, Terms
from exact.families.zero_sum.model import Weights, dense, weights_of
from exact.families.zero_sum.moves import Moves, normalised

if TYPE_CHECKING:
    from exact.families.search.model import SearchModel

Edge = tuple[int, int, int]  # a range's start and end, and the key guessed in it
_FEW_MOVES, _NEAR_TREES = 4, 12
_NEAREST_UP_TO = 40  # numbers; beyond that, this advice takes far longer than the verdict


def _halves(start: int, end: int, key: int) -> list[tuple[int, int]]:
    return [(a, b) for a, b in ((key + 1, end), (start, key)) if a < b]


def _edges(tree: Tree) -> Iterator[Edge]:
    pending = [(0, len(tree))]
    for key in tree:
        edge = (*pending.pop(), key)
        yield edge
        pending += _halves(*edge)


class FirstGuesses(Moves):
    """A probability for each first guess. The rest of the search is left open."""

    model: "SearchModel"
    is_whole = False

    def numbers(self, strategy: Weights) -> Numbers:
        chances = [Fraction(0)] * self.size
        for position, chance in strategy.items():
            chances[self.model.trees[position][0]] += chance
        return chances

    def strategy(self, numbers: Sequence[Fraction]) -> Weights:
        return self._completed(numbers).strategy

    def strategy_against(self, numbers: Sequence[Fraction], opposing: Weights) -> Weights:
        _, best_tree = self.model.replies(1, opposing)
        return {best_tree(move): chance for move, chance in weights_of(numbers).items()}

    def prove_safest(self, numbers: Sequence[Fraction]) -> Proved:
        found, encode = self._completed(numbers), self.model.encode
        claim = {
            "kind": "best-opening",
            "side": "column",
            "openings": list(map(text, numbers)),
            "guarantee": text(-found.objective),
        }
        proof = {
            "strategy": encode(1, found.strategy),
            "reply": encode(0, normalised(found.prices)),
        }
        return self.model.prove(Proposal(claim, proof))

    def nearest(self, target: Sequence[Fraction]) -> Weights | None:
        return super().nearest(target) if self.size <= _NEAREST_UP_TO else None

    def rival_or_witness(self) -> tuple[Weights, Weights]:
        """A second optimum, looked for among the extremes of the likeliest first guess."""
        optimum = self.model.optimum[1]
        chances = self.numbers(optimum)
        for sign in (1, -1):
            if (rival := self.extreme({chances.index(max(chances)): sign}).strategy) != optimum:
                return rival, {}
        raise Undecided(
            "no second optimum was found, and the guesser's uniqueness cannot be certified"
        )

    def _completed(self, numbers: Sequence[Fraction]) -> Extreme:
        if (key := tuple(numbers)) not in self._completions:
            self._completions[key] = self.safest([(chance, chance) for chance in numbers])
        return self._completions[key]

    @cached_property
    def _completions(self) -> dict[tuple[Fraction, ...], Extreme]:
        return {}

    @cached_property
    def _guesses(self) -> dict[tuple[int, int], dict[int, None]]:
        """The keys that the programme may guess, by range."""
        hider, guesser = self.model.optimum
        _, best_tree = self.model.replies(1, hider)
        guesses: dict[tuple[int, int], dict[int, None]] = defaultdict(dict)
        for position in (*guesser, *map(best_tree, range(self.size))):
            for start, end, key in _edges(self.model.trees[position]):
                guesses[start, end][key] = None
        return guesses

    def _add(self, positions: Sequence[int]) -> bool:
        edges = [edge for position in positions for edge in _edges(self.model.trees[position])]
        new = [edge for edge in edges if edge[2] not in self._guesses[edge[:2]]]
        for start, end, key in new:
            self._guesses[start, end][key] = None
        return bool(new)

    def _add_near(self, prices: Weights, moves: list[int]) -> None:
        """Prices swing from round to round, so trees that are best near them save rounds."""
        if len(moves) <= _FEW_MOVES:
            random, weights = np.random.default_rng(0), np.array(dense(prices, self.size), float)
            for noise in np.geomspace(1e-3, 1e-1, _NEAR_TREES):
                near = weights + noise * weights.mean() * random.random(self.size)
                for move in moves:
                    lower, upper = float_best_tree(near[:move]), float_best_tree(near[move + 1 :])
                    tree = (move, *lower, *(move + 1 + key for key in upper))
                    self._add([self.model.position(tree)])

    def solve_restricted(
        self, objective: Terms, bounds: Sequence[Bounds], constraints: Sequence[Constraint]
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
        prices = weights_of([-dual for dual in solution.dual[:n]])
        if prices:
            _, best_tree = self.model.replies(1, normalised(prices))
            if self._add(list(map(best_tree, moves))):
                self._add_near(prices, moves)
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

    def _trees(self, flows: dict[Edge, Fraction]) -> Weights:
        """Peel trees off the flow; each one uses up an edge."""
        left: dict[tuple[int, int], dict[int, Fraction]] = defaultdict(dict)
        for (start, end, key), flow in flows.items():
            if flow:
                left[start, end][key] = flow
        mix: Weights = {}
        while left[0, self.size]:
            tree = build_tree(self.size, lambda start, length: min(left[start, start + length]))
            mix[self.model.position(tree)] = chance = min(
                left[start, end][key] for start, end, key in _edges(tree)
            )
            for start, end, key in _edges(tree):
                left[start, end][key] -= chance
                if not left[start, end][key]:
                    del left[start, end][key]
        return mix
