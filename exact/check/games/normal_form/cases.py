"""Cases for the equilibria of a table within a region, and the one way to show that a case is
empty.

A case gives each player some vertices, whose mixtures the player's strategy is among, and names
moves that are used. A corner is a vertex for each player.

Lemma (Farkas). At an equilibrium in the region, each of these is at least 0: a player's payoff less
what a move earns, which is 0 for a move in use; and a probability's upper end less the probability.
So is each times the shares of some vertices. A weighted sum of them, with each payoff replaced by
an end of its range, is linear in each player's mixture, and so is an average of its values at the
corners. The case is empty if none of those is above 0, while something must be: a term at an open
end, or the share of the corners that use some given used moves.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import gcd, prod
from operator import add
from typing import NamedTuple, Protocol

from ...core.numerals import Box, as_integers
from ...core.outcomes import Rejected
from ...core.work import spend
from ...lemmas.boxes import has_room, is_included
from ...lemmas.lists import Region

Move = tuple[int, int]  # a player, and one of that player's strategies
Vertex = Mapping[int, int]  # by move: positive weights, in proportion to the probabilities


class Tables(Protocol):
    """A game in normal form."""

    def lines(self, player: int) -> tuple[Sequence[Sequence[int]], int]:
        """Each of the player's moves against each profile of the others; and a denominator."""


class Case(NamedTuple):
    """The profiles that mix these vertices, and give these moves a positive probability."""

    vertices: tuple[Sequence[Vertex], ...]  # by player
    used: frozenset[Move]

    def having(self, player: int, own: Sequence[Vertex]) -> "Case":
        """The case with other vertices for one player."""
        return Case((*self.vertices[:player], own, *self.vertices[player + 1 :]), self.used)

    def split(self, player: int, move: int) -> list["Case"]:
        """The move is used; or it is not."""
        without = [vertex for vertex in self.vertices[player] if move not in vertex]
        return [Case(self.vertices, self.used | {(player, move)}), self.having(player, without)]

    def halve(self, player: int, first: int, second: int) -> list["Case"]:
        """The middle of an edge takes the place of one of its ends, or of the other."""
        own = self.vertices[player]
        a, b = own[first], own[second]
        sums = sum(a.values()), sum(b.values())
        middle = {m: a.get(m, 0) * sums[1] + b.get(m, 0) * sums[0] for m in {*a, *b}}
        spend(1000 * len(middle) * (1 + max(sums).bit_length() // 64) ** 2)
        divisor = gcd(*middle.values())
        vertex = {move: weight // divisor for move, weight in middle.items()}
        return [self.having(player, [*own[:k], vertex, *own[k + 1 :]]) for k in (second, first)]


class Term(NamedTuple):
    """Weights on one player's moves, and the vertices whose shares multiply the term."""

    player: int
    weights: Mapping[int, Fraction]
    shares: Mapping[int, int]  # by player


class Leaf(NamedTuple):
    """The weighted terms whose sum shows that a case is empty."""

    regrets: Sequence[Term]  # the payoff less what each move earns
    slacks: Sequence[Term]  # each move's upper end less its probability
    positive: Sequence[Move]


class Function(NamedTuple):
    """A term, by its entries for the pure strategies of the players that it depends on."""

    players: Sequence[int]
    entries: Sequence[int]
    unit: Fraction
    shares: Mapping[int, int]
    is_strict: bool


def _vertices(box: Box) -> list[Vertex]:
    """A strategy in the box has the least probabilities that it allows, and a remainder."""
    if not has_room(box):
        return []
    excess = sum(high for _, high in box) - 1
    lows, total = as_integers([max(low, high - excess) for low, high in box])
    base, spare = {move: low for move, low in enumerate(lows) if low}, total - sum(lows)
    loose = [move for move, (low, high) in enumerate(box) if low < high]
    spend(1000 * len(loose) * len(base))
    return [base | {move: lows[move] + spare} for move in loose] if spare else [base]


class Cases:
    """The cases of one table and one region."""

    def __init__(self, game: Tables, region: Region) -> None:
        self.region, self._lines = region, cache(game.lines)
        boxes = list(enumerate(region.boxes))
        used = frozenset((k, i) for k, box in boxes for i, (low, _) in enumerate(box) if low)
        self.root = Case(tuple(map(_vertices, region.boxes)), used)

    def require_empty(self, case: Case, leaf: Leaf, where: str) -> None:
        """Apply the lemma."""
        if not all(case.vertices):
            return
        if not case.used.issuperset(leaf.positive) or len(dict(leaf.positive)) < len(leaf.positive):
            raise Rejected(f"{where}.positive must be used actions of different players")
        terms = [self._regret(case, term, where) for term in leaf.regrets]
        terms += [self._slack(term, where) for term in leaf.slacks]
        involved = {k for term in terms for k in (*term.players, *term.shares)}
        players = sorted(involved.union(dict(leaf.positive)))
        totals = [0] * prod(len(case.vertices[k]) for k in players)
        for term, factor in zip(
            terms, as_integers([t.unit for t in terms] or [1])[0], strict=False
        ):
            values = self._at_corners(case, players, term)
            totals = list(map(add, totals, map(factor.__mul__, values)))
        needed = dict(leaf.positive)
        uses = product(
            *([k not in needed or needed[k] in v for v in case.vertices[k]] for k in players)
        )
        is_tied = any(total == 0 and all(own) for total, own in zip(totals, uses, strict=True))
        if max(totals) > 0 or (is_tied and not any(term.is_strict for term in terms)):
            raise Rejected(f"{where} does not rule out its case")

    def _regret(self, case: Case, term: Term, where: str) -> Function:
        player, weights, shares = term
        if shares.keys() - {player}:
            raise Rejected(f"{where} multiplies a regret by another player's share")
        vertex = case.vertices[player][shares[player]] if shares else {}
        for move, weight in weights.items():
            if weight < 0 and (player, move) not in case.used and move not in vertex:
                raise Rejected(
                    f"{where} has a negative weight on a move that may not be a best reply"
                )
        total, level, is_open = sum(weights.values()), Fraction(0), False
        if total:
            if not (ends := self.region.payoffs[player]):
                raise Rejected(f"{where} does not rule out its case, since a payoff has no range")
            end, other = ends[::-1] if total > 0 else ends
            level, is_open = total * end, not is_included(end, other)
        rows, denominator = self._lines(player)
        (top, *factors), scale = as_integers([level * denominator, *weights.values()])
        spend(1000 * len(rows[0]) * len(weights) * (1 + scale.bit_length() // 64))
        entries = [top] * len(rows[0])
        for move, factor in zip(weights, factors, strict=True):
            entries = list(map(add, entries, map((-factor).__mul__, rows[move])))
        others = [k for k in range(len(case.vertices)) if k != player]
        unit = Fraction(1, scale * denominator)
        return Function(others, entries, unit, shares, is_open and not shares)

    def _slack(self, term: Term, where: str) -> Function:
        player, weights, shares = term
        box = self.region.boxes[player]
        if player in shares or any(weight < 0 for weight in weights.values()):
            raise Rejected(f"{where} weights a slack negatively, or by its own player's share")
        level = sum((weight * box[move][1] for move, weight in weights.items()), Fraction(0))
        entries, scale = as_integers([level - weights.get(move, 0) for move in range(len(box))])
        is_open = any(weight and box[move][0] < box[move][1] for move, weight in weights.items())
        return Function([player], entries, Fraction(1, scale), shares, is_open and not shares)

    def _at_corners(self, case: Case, players: list[int], term: Function) -> Sequence[int]:
        """The term's values, each times the sums of its corner's vertices."""
        values = term.entries
        for k in reversed(players):  # the last axis comes off, and its vertices go on in front
            own, size = case.vertices[k], len(self.region.boxes[k])
            if k not in term.players:
                sums = (sum(v.values()) * (term.shares.get(k, i) == i) for i, v in enumerate(own))
                values = [total * value for total in sums for value in values]
            else:
                rows = [values[start : start + size] for start in range(0, len(values), size)]
                spend(500 * len(rows) * sum(map(len, own)))
                values = [sum([w * row[m] for m, w in v.items()]) for v in own for row in rows]
            spend(500 * len(values) * (1 + abs(values[0]).bit_length() // 64))
        return values
