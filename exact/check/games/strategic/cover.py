"""No equilibrium of a table is missing from a list.

A case gives each player some vertices, whose mixtures the player's strategy is among, and names
actions that are used. Cases are split, on whether an action is used or at the middle of an edge,
until each is empty or holds only a listed equilibrium. A corner is a vertex for each player.

Lemma 1. A function that is linear in each player's mixture is an average of its values at the
corners, and is greatest at one. Take an action that is used, or that a vertex uses. In equilibrium,
that vertex's share times the action's lead over any other is at least 0. So the case is empty if a
weighted sum of these is at most 0 at each corner, and below 0 at each corner that uses some given
used actions of different players: such corners have a positive share.

Lemma 2. Let F be the leads of some actions over their player's first, on the strategies that use
only them and stay above given floors. If its Jacobian J has |I - YJ| < 1 at each corner, then x -
YF(x) contracts, so F has at most one root there.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import gcd, prod
from operator import mul
from typing import NamedTuple

from ...core.numerals import as_integers, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...core.work import spend
from ...lemmas.nash import Nash, ends, read_actions
from .game import Strategic

Vertex = tuple[int, ...]  # in proportion to a strategy's probabilities
Floors = dict[int, Fraction]  # by action; the other actions are unused


class Case(NamedTuple):
    vertices: tuple[tuple[Vertex, ...], ...]
    used: frozenset[int]

    def having(self, player: int, own: Sequence[Vertex]) -> "Case":
        return self._replace(
            vertices=(*self.vertices[:player], tuple(own), *self.vertices[player + 1 :])
        )


class Cover:
    def __init__(self, game: Strategic, listed: Sequence[Nash]) -> None:
        self.listed, self.tables, self.choices = listed, game.worths.tables, game.worths.choices
        self.places = [(k, i) for k, size in enumerate(game.shape) for i in range(size)]
        self.earned = cache(self._earned)

    def _earned(self, player: int, others: tuple[Vertex, ...]) -> list[int]:
        """What each action earns, but for the table's denominator and the vertices' sums."""
        terms, rows = list(map(prod, product(*others))), self.tables[player].rows
        spend(1000 * len(rows) * len(terms) * (1 + max(terms).bit_length() // 64))
        return [sum(map(mul, terms, row)) for row in rows]

    def require_complete(self, neighbourhoods: Json, cases: Json) -> None:
        floors = list(map(self._neighbourhood, read_list(neighbourhoods, "proof.neighbourhoods")))
        spend(10_000 * sum(len(own) ** 2 for own in self.choices))
        pure = (tuple(tuple(int(a == b) for a in own) for b in own) for own in self.choices)
        pending = [Case(tuple(pure), frozenset())]
        for index, step in enumerate(read_list(cases, "proof.cases")):
            where = f"proof.cases[{index}]"
            if not pending:
                raise Rejected(f"{where} comes after the last case")
            case, keys = pending.pop(), step if type(step) is dict else {}
            if "split" in keys:
                pending += self._split(case, read_object(step, where, "split")["split"], where)
            elif "halve" in keys:
                pending += _halve(case, read_object(step, where, "halve")["halve"], where)
            elif "near" in keys:
                near = read_object(step, where, "near")["near"]
                self._require_near(
                    case, floors[read_integer(near, where, 0, len(floors) - 1)], where
                )
            else:
                self._require_empty(case, read_object(step, where, "weights positive"), where)
        if pending:
            raise Rejected("proof.cases leaves a case open")

    def _split(self, case: Case, action: Json, where: str) -> Iterator[Case]:
        k, move = self.places[read_integer(action, where, 0, len(self.places) - 1)]
        yield case._replace(used=case.used | {action})
        if without := [vertex for vertex in case.vertices[k] if not vertex[move]]:
            yield case.having(k, without)

    def _require_empty(self, case: Case, step: Json, where: str) -> None:
        leads, weights = [], []
        for entry in read_list(step["weights"], f"{where}.weights"):
            *indices, weight = read_list(entry, f"each of {where}.weights", 4)
            better, other, index = read_actions(indices, f"{where}.weights", len(self.places))
            (k, move), (rival, worse) = self.places[better], self.places[other]
            weights.append(read_rational(weight, where) / self.tables[k].denominator)
            vertex = case.vertices[k][read_integer(index, where, 0, len(case.vertices[k]) - 1)]
            if weights[-1] < 0 or rival != k or not (better in case.used or vertex[move]):
                raise Rejected(f"{where} weights a lead that may be negative")
            leads.append((k, index, move, worse))
        positive = read_actions(step["positive"], f"{where}.positive", len(self.places))
        places = [self.places[action] for action in positive]
        if not case.used.issuperset(positive) or len(dict(places)) < len(places):
            raise Rejected(f"{where}.positive must be used actions of different players")
        totals = [[[0] * len(vertex) for vertex in own] for own in case.vertices]
        for (k, index, move, worse), whole in zip(leads, as_integers(weights)[0], strict=True):
            totals[k][index][move] += whole
            totals[k][index][worse] -= whole
        spend(1000 * prod(map(len, case.vertices)) * len(self.places))
        for corner, rows in zip(product(*case.vertices), product(*totals), strict=True):
            value = sum(
                sum(map(mul, row, self.earned(k, corner[:k] + corner[k + 1 :])))
                for k, row in enumerate(rows)
                if any(row)
            )
            if value > 0 or (value == 0 and all(corner[k][move] for k, move in places)):
                raise Rejected(f"{where} does not rule out its case")

    def _require_near(self, case: Case, floors: Floors, where: str) -> None:
        is_inside = all(
            weight >= floors[action] * sum(vertex) if action in floors else not weight
            for choice, own in zip(self.choices, case.vertices, strict=True)
            for vertex in own
            for action, weight in zip(choice, vertex, strict=True)
        )
        if not is_inside or not case.used.issuperset(floors):
            raise Rejected(f"{where} is not inside its neighbourhood")

    def _neighbourhood(self, node: Json) -> Floors:
        """Floors above which only a listed equilibrium makes all their actions best replies."""
        where = "a neighbourhood's"
        read_object(node, "each of proof.neighbourhoods", "equilibrium floors inverse")
        number = read_integer(node["equilibrium"], f"{where} equilibrium", 0, len(self.listed) - 1)
        entries = enumerate(read_list(node["floors"], f"{where} floors", len(self.places)))
        floors = {a: read_rational(low, f"{where} floor") for a, low in entries if low is not None}
        found = self.listed[number]
        chances = enumerate(ends(chance) for own in found.strategies for chance in own)
        if not all(low >= floors[a] if a in floors else not high for a, (low, high) in chances):
            raise Rejected(f"equilibrium {number + 1} is not inside its neighbourhood")
        if not found.best.issuperset(floors):
            raise Rejected(f"equilibrium {number + 1} does not solve its neighbourhood's equations")
        self._require_one_root(floors, node["inverse"])
        return floors

    def _require_one_root(self, floors: Floors, inverse: Json) -> None:
        lows, scale = as_integers([floors.get(action, 0) for action in range(len(self.places))])
        inside = [[action for action in own if action in floors] for own in self.choices]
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
                earned = [self.earned(k, at[:k] + at[k + 1 :]) for k in range(len(at))]
                columns.append([(k != j) * (earned[k][a] - earned[k][b]) for k, a, b in pairs])
            for i, (row, one) in enumerate(rows):
                images = (sum(map(mul, row, column)) for column in columns)
                if sum(abs(image - one * (i == j)) for j, image in enumerate(images)) >= one:
                    raise Rejected("a neighbourhood is not shown to hold only one solution")


def _halve(case: Case, node: Json, where: str) -> Iterator[Case]:
    player, *edge = read_list(node, f"{where}.halve", 3)
    own = case.vertices[read_integer(player, where, 0, len(case.vertices) - 1)]
    first, second = (own[read_integer(index, where, 0, len(own) - 1)] for index in edge)
    middle = [a * sum(second) + b * sum(first) for a, b in zip(first, second, strict=True)]
    vertex = tuple(weight // gcd(*middle) for weight in middle)
    spend(1000 * len(vertex) * (1 + sum(vertex).bit_length() // 64) ** 2)
    for index in edge[::-1]:
        yield case.having(player, [*own[:index], vertex, *own[index + 1 :]])
