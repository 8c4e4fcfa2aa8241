"""No equilibrium of a table, within a region, is missing from a list.

The cases of cases.py are split, on whether an action is used or at the middle of an edge, until
each is empty or holds only a listed equilibrium.

Lemma. Let F be the advantages of some actions over their player's first, on the strategies that use
only them and stay above given lower bounds. If its Jacobian J has |I - YJ| < 1 at each corner, then
x - YF(x) contracts, so F has at most one root there (Krawczyk, 1969).
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod
from operator import mul

from ...core.numerals import as_integers, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...core.work import spend
from ...lemmas.cases import require_all_closed
from ...lemmas.lists import Region
from ...lemmas.nash import ends, read_actions
from ...lemmas.profiles import Nash
from .cases import Case, Cases, Leaf, Term
from .strategic import Strategic

Vertex = tuple[int, ...]  # in proportion to a strategy's probabilities
LowerBounds = dict[int, Fraction]  # by action; the other actions are unused


class Cover:
    """Actions are numbered across all the players."""

    def __init__(self, game: Strategic, region: Region, listed: Sequence[Nash]) -> None:
        self.listed = listed
        self.tables, self.choices = game.action_values.tables, game.action_values.choices
        self.places = [(k, i) for k, size in enumerate(game.shape) for i in range(size)]
        self.cases, self.payoffs = Cases(game, region), cache(self._payoffs_against)

    def _payoffs_against(self, player: int, others: tuple[Vertex, ...]) -> list[int]:
        """What each action earns, but for the table's denominator and the vertices' sums."""
        terms, rows = list(map(prod, product(*others))), self.tables[player].rows
        spend(1000 * len(rows) * len(terms) * (1 + max(terms).bit_length() // 64))
        return [sum(map(mul, terms, row)) for row in rows]

    def require_complete(self, neighbourhoods: Json, cases: Json) -> None:
        """Each case holds no equilibrium, or lies where only a listed one can."""
        lower_bounds = list(
            map(self._neighbourhood, read_list(neighbourhoods, "proof.neighbourhoods"))
        )
        require_all_closed(self.cases.root, cases, partial(self._examine, lower_bounds))

    def _examine(
        self, lower_bounds: list[LowerBounds], case: Case, step: Json, where: str
    ) -> Iterable[Case]:
        keys = step if type(step) is dict else {}
        if "split" in keys:
            action = read_object(step, where, "split")["split"]
            player, move = self.places[read_integer(action, where, 0, len(self.places) - 1)]
            spend(500 * len(case.vertices[player]))
            return [each for each in case.split(player, move) if each.vertices[player]]
        if "halve" in keys:
            player, *edge = read_list(read_object(step, where, "halve")["halve"], where, 3)
            own = case.vertices[read_integer(player, where, 0, len(case.vertices) - 1)]
            return case.halve(player, *(read_integer(k, where, 0, len(own) - 1) for k in edge))
        if "near" in keys:
            near = read_integer(
                read_object(step, where, "near")["near"], where, 0, len(lower_bounds) - 1
            )
            self._require_near(case, lower_bounds[near], where)
        else:
            self.cases.require_empty(case, self._read_leaf(case, step, where), where)
        return []

    def _read_leaf(self, case: Case, step: Json, where: str) -> Leaf:
        """An advantage is a difference of two regrets, times a vertex's share over its sum."""
        read_object(step, where, "weights positive", "regrets slacks")
        advantages: dict[tuple[int, int], dict[int, Fraction]] = defaultdict(
            lambda: defaultdict(Fraction)
        )
        for entry in read_list(step["weights"], f"{where}.weights"):
            *indices, node = read_list(entry, f"each of {where}.weights", 4)
            better, other, index = read_actions(indices, f"{where}.weights", len(self.places))
            (k, move), (rival, worse) = self.places[better], self.places[other]
            vertex = case.vertices[k][read_integer(index, where, 0, len(case.vertices[k]) - 1)]
            weight = read_rational(node, where) / sum(vertex.values())
            if rival != k:
                raise Rejected(f"{where} weights an advantage over another player's action")
            advantages[k, index][move] -= weight
            advantages[k, index][worse] += weight
        regrets = [Term(k, weights, {k: index}) for (k, index), weights in advantages.items()]
        regrets += self._read_terms(case, step.get("regrets", []), f"{where}.regrets")
        slacks = self._read_terms(case, step.get("slacks", []), f"{where}.slacks")
        positive = read_actions(step["positive"], f"{where}.positive", len(self.places))
        return Leaf(regrets, slacks, [self.places[action] for action in positive])

    def _read_terms(self, case: Case, node: Json, where: str) -> list[Term]:
        """Each is a player, weights for its actions, and a vertex or null for each player."""
        terms = []
        for entry in read_list(node, where):
            player, weights, indices = read_list(entry, f"each of {where}", 3)
            size = len(self.choices[read_integer(player, where, 0, len(self.choices) - 1)])
            shares = {
                k: read_integer(index, where, 0, len(case.vertices[k]) - 1)
                for k, index in enumerate(read_list(indices, where, len(self.choices)))
                if index is not None
            }
            terms.append(
                Term(player, dict(enumerate(read_rationals(weights, where, size))), shares)
            )
        return terms

    def _require_near(self, case: Case, lower_bounds: LowerBounds, where: str) -> None:
        is_inside = all(
            vertex.get(move, 0) >= lower_bounds[action] * sum(vertex.values())
            if action in lower_bounds
            else move not in vertex
            for choice, own in zip(self.choices, case.vertices, strict=True)
            for vertex in own
            for move, action in enumerate(choice)
        )
        if not is_inside or not case.used.issuperset(
            self.places[action] for action in lower_bounds
        ):
            raise Rejected(f"{where} is not inside its neighbourhood")

    def _neighbourhood(self, node: Json) -> LowerBounds:
        """Above these bounds, only a listed equilibrium makes all their actions best replies."""
        where = "a neighbourhood's"
        read_object(node, "each of proof.neighbourhoods", "equilibrium floors inverse")
        number = read_integer(node["equilibrium"], f"{where} equilibrium", 0, len(self.listed) - 1)
        entries = enumerate(read_list(node["floors"], f"{where} floors", len(self.places)))
        lower_bounds = {
            a: read_rational(low, f"{where} floor") for a, low in entries if low is not None
        }
        found = self.listed[number]
        chances = enumerate(ends(chance) for own in found.strategies for chance in own)
        if not all(
            low >= lower_bounds[a] if a in lower_bounds else not high for a, (low, high) in chances
        ):
            raise Rejected(f"equilibrium {number + 1} is not inside its neighbourhood")
        if not found.best.issuperset(lower_bounds):
            raise Rejected(f"equilibrium {number + 1} does not solve its neighbourhood's equations")
        self._require_one_root(lower_bounds, node["inverse"])
        return lower_bounds

    def _require_one_root(self, lower_bounds: LowerBounds, inverse: Json) -> None:
        lows, scale = as_integers(
            [lower_bounds.get(action, 0) for action in range(len(self.places))]
        )
        inside = [[action for action in own if action in lower_bounds] for own in self.choices]
        vertices = [
            [
                tuple(lows[a] + (a == b) * (scale - sum(lows[c] for c in own)) for a in own)
                for b in kept
            ]
            for own, kept in zip(self.choices, inside, strict=True)
        ]
        pairs = [(*self.places[a], self.places[own[0]][1]) for own in inside for a in own[1:]]
        units = [
            self.tables[k].denominator * Fraction(scale) ** (len(inside) - 2) for k, _, _ in pairs
        ]
        rows = [
            as_integers(
                [
                    y / unit
                    for y, unit in zip(read_rationals(row, "a row", len(pairs)), units, strict=True)
                ]
            )
            for row in read_list(inverse, "a neighbourhood's inverse", len(pairs))
        ]
        spend(1000 * prod(map(len, inside)) * len(pairs) ** 3)
        for corner in product(*vertices):
            columns = []
            for j, move, first in pairs:
                direction = tuple((i == move) - (i == first) for i in range(len(corner[j])))
                at = (*corner[:j], direction, *corner[j + 1 :])
                payoffs = [self.payoffs(k, at[:k] + at[k + 1 :]) for k in range(len(at))]
                columns.append([(k != j) * (payoffs[k][a] - payoffs[k][b]) for k, a, b in pairs])
            for i, (row, one) in enumerate(rows):
                images = (sum(map(mul, row, column)) for column in columns)
                if sum(abs(image - one * (i == j)) for j, image in enumerate(images)) >= one:
                    raise Rejected("a neighbourhood is not shown to hold only one solution")
