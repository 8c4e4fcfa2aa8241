"""The equilibria of a table within a region, such as that of printed digits.

Floats close most cases. An exact linear programme takes the rest: ties, payoffs and open ends.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from exact.base.game import Document
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.check.core.numerals import as_integers
from exact.check.lemmas.lists import Region
from exact.engine.dense.basis import Floats
from exact.engine.sparse.lp import Constraint, maximise
from exact.families.normal_form.strategic.cases import Case, Search, Vertex, at_corners
from exact.families.normal_form.strategic.choices import Choices, Objects
from exact.families.normal_form.strategic.exactly import Found, pin_down, rational
from exact.families.normal_form.strategic.logit import settle

MAX_CELLS = 4096
_BUDGET = 400_000  # coefficients, in all of one search's exact programmes
_CASE_COST = 300
_HALVINGS = 30
_PATTERNS = 16

Box = Sequence[Sequence[Fraction]]


class Condition(NamedTuple):
    """What is at least 0 at an equilibrium, or above 0 if strict, by its values at the corners."""

    kind: str  # "regrets" or "slacks", as in a certificate's leaf; or "positive"
    player: int
    weights: dict[int, int]  # by move; for "positive", by action
    shares: dict[int, int]
    values: Objects
    is_strict: bool = False


def nearby(game: Choices, start: Floats, box: Box) -> Found | None:
    """The equilibrium that Newton's method reaches, with each exact probability held."""
    pins = {action: low for action, (low, high) in enumerate(box) if low == high}
    reach = min(((high - low) / 3 for low, high in box if low < high), default=Fraction(1))
    point = settle(game, start, {action: float(p) for action, p in pins.items()}, 30)
    return None if point is None else pin_down(game, point, pins, min(reach, Fraction(1)))


def _vertices(box: Box) -> tuple[Vertex, ...]:
    """The least probabilities that the box allows, with the remainder on each move in turn."""
    excess = sum(high for _, high in box) - 1
    lows, total = as_integers([max(low, high - excess) for low, high in box])
    if not (spare := total - sum(lows)):
        return (tuple(lows),)
    loose = (move for move, (low, high) in enumerate(box) if low < high)
    return tuple(tuple(low + spare * (i == move) for i, low in enumerate(lows)) for move in loose)


def _is_open(end: Fraction, other: Fraction) -> bool:
    return end != other and abs(end) >= abs(other)


class RegionSearch(Search):
    """Each box must have room for a strategy."""

    def __init__(self, game: Choices, region: Region) -> None:
        super().__init__(game)
        self.region, self.budget = region, _BUDGET
        self.box = list(chain(*region.boxes))

    def candidates(self) -> Iterator[Found]:
        """Equilibria that may be in the region."""
        used = frozenset(action for action, (low, _) in enumerate(self.box) if low)
        return self.explore(Case(tuple(map(_vertices, self.region.boxes)), used))

    def completeness(self, region: Region) -> Proposal:
        """The proof that there are no others, in a game whose own `region` this one stands for."""
        claim = {
            "kind": "equilibria-within",
            "boxes": [[list(map(text, ends)) for ends in box] for box in region.boxes],
            "payoffs": [list(map(text, ends)) for ends in region.payoffs],
            "equilibria": [each.found.proposal.claim for each in self.listed],
        }
        proofs = [each.found.proposal.proof for each in self.listed]
        return Proposal(
            claim,
            {"equilibria": proofs, "neighbourhoods": self.neighbourhoods, "cases": self.steps},
        )

    def _is_hopeless(self, case: Case, rivals: list[int]) -> bool:
        return case.halvings >= _HALVINGS

    def _look_near(self, start: Floats) -> None:
        if found := nearby(self.game, start, self.box):
            self.news.append(found)
        super()._look_near(start)

    def _test(self, case: Case, shares: list[Floats]) -> Floats | None:
        self._spend(_CASE_COST + prod(map(len, shares)))
        if (point := super()._test(case, shares)) is None:
            return None
        if not self._spend(
            prod(map(len, shares)) * sum(len(box) ** 2 for box in self.region.boxes)
        ):
            return point
        vertices = [
            np.array([[Fraction(weight, sum(v)) for weight in v] for v in own])
            for own in case.vertices
        ]
        conditions = [
            *self._regrets(case, vertices),
            *self._slacks(vertices),
            *self._uses(case, vertices),
        ]
        corners = conditions[-1].values.size
        rows = [
            Constraint(
                {**dict(enumerate(each.values.ravel().tolist())), corners: -each.is_strict}, 0, None
            )
            for each in conditions
        ]
        rows.append(Constraint(dict.fromkeys(range(corners), 1), None, 1))
        margin, chances, prices = maximise({corners: 1}, rows, [(0, None)] * (corners + 1))
        if not margin:
            self.steps.append(self._leaf(conditions, prices))
            return None
        joint = np.array(chances[:corners]).reshape(conditions[-1].values.shape) / sum(
            chances[:corners]
        )
        mixes = (
            np.moveaxis(joint, k, 0).reshape(len(own), -1).sum(axis=1) @ own
            for k, own in enumerate(vertices)
        )
        average = list(chain(*mixes))
        if found := rational(self.game, average):
            self.news.append(found)
        return np.array(average, float)

    def _spend(self, cost: int) -> bool:
        self.budget -= cost
        if self.budget < 0:
            self.left, self.failure = 0, "the digits leave too many cases to examine"
        return self.budget >= 0

    def _regrets(self, case: Case, vertices: list[Objects]) -> Iterator[Condition]:
        for k, choice in enumerate(self.game.ranges):
            block, shape = self.game.blocks[k], [len(own) for own in vertices]
            payoffs = at_corners(block.rows, vertices, k) * Fraction(1, block.denominator)
            payoffs = payoffs.reshape(len(choice), *shape[:k], 1, *shape[k + 1 :])
            used = [move for move, action in enumerate(choice) if action in case.used]
            ends = self.region.payoffs[k]
            for index, vertex in enumerate(case.vertices[k]):
                first, *best = sorted({*used, *(m for m, weight in enumerate(vertex) if weight)})
                pairs = [(first, m) for m in range(len(choice)) if m != first] + [
                    (m, first) for m in best
                ]
                terms: list[tuple[dict[int, int], Any]]
                terms = [({a: -1, b: 1}, payoffs[a] - payoffs[b]) for a, b in pairs]
                if ends:
                    terms += [
                        ({first: -1}, payoffs[first] - ends[0]),
                        ({first: 1}, ends[1] - payoffs[first]),
                    ]
                for weights, values in terms:
                    yield Condition(
                        "regrets", k, weights, {k: index}, _shared(values, shape, {k: index})
                    )
            for move in used[:1] if ends else ():
                for sign, (end, other) in ((-1, ends), (1, ends[::-1])):
                    if _is_open(end, other):
                        values = _shared(sign * (end - payoffs[move]), shape, {})
                        yield Condition("regrets", k, {move: sign}, {}, values, is_strict=True)

    def _slacks(self, vertices: list[Objects]) -> Iterator[Condition]:
        shape = [len(own) for own in vertices]
        for k, box in enumerate(self.region.boxes):
            others = [j for j in range(len(shape)) if j != k and shape[j] > 1]
            for move, (low, high) in enumerate(box):
                slack = (high - vertices[k][:, move]).reshape(
                    [-1 if j == k else 1 for j in range(len(shape))]
                )
                if low < high and slack.min() <= 0:
                    yield Condition(
                        "slacks", k, {move: 1}, {}, _shared(slack, shape, {}), is_strict=True
                    )
                for corner in (
                    product(*(range(shape[j]) for j in others)) if slack.min() < 0 else ()
                ):
                    shares = dict(zip(others, corner, strict=True))
                    yield Condition("slacks", k, {move: 1}, shares, _shared(slack, shape, shares))

    def _uses(self, case: Case, vertices: list[Objects]) -> Iterator[Condition]:
        """The chance that some used actions are all played is above 0."""
        options = []
        for own, choice in zip(vertices, self.game.ranges, strict=True):
            doubtful = [
                (a, own[:, m])
                for m, a in enumerate(choice)
                if a in case.used and not own[:, m].all()
            ]
            options.append(doubtful or [(-1, np.ones(len(own), object))])
        for pattern in islice(product(*options), _PATTERNS):
            values = np.ones((), object)
            for _, chances in pattern:
                values = np.multiply.outer(values, chances)
            yield Condition("positive", 0, {a: 1 for a, _ in pattern if a >= 0}, {}, values, True)

    def _leaf(self, conditions: list[Condition], prices: Sequence[Fraction]) -> Document:
        leaf: Document = {"weights": [], "positive": [], "regrets": [], "slacks": []}
        for (kind, k, weights, shares, *_), price in zip(conditions, prices, strict=False):
            if price and kind == "positive":
                leaf[kind] = list(weights)
            elif price:
                line = [text(-price * weights.get(move, 0)) for move in range(self.game.sizes[k])]
                leaf[kind].append([k, line, list(map(shares.get, range(len(self.game.sizes))))])
        return leaf


def _shared(values: Objects, shape: Sequence[int], shares: dict[int, int]) -> Objects:
    """The values at the corners that have these vertices, and 0 at the others."""
    result = np.zeros(shape, object)
    place = tuple(
        slice(shares[k], shares[k] + 1) if k in shares else slice(None) for k in range(len(shape))
    )
    result[place] = values
    return result
