"""The search through cases that finds a table's equilibria, and shows that none is missing.

Each case is tested by a linear programme: could a distribution over its corners, as a correlated
equilibrium does, leave no player a better reply? If not, the dual weights rule the case out.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import floor, gcd, prod
from typing import Any, NamedTuple

import numpy as np

from exact.base.game import Document
from exact.base.progress import report
from exact.base.rationals import text
from exact.engine import highs
from exact.engine.dense.basis import Floats
from exact.families.normal_form.strategic.choices import Choices
from exact.families.normal_form.strategic.exactly import Found, inverse_document, pin_down, rounded
from exact.families.normal_form.strategic.logit import settle

MAX_CASES = 100_000
_CORNERS_A_CASE = 300  # a case counts once more for so many corners
_AFTER_FAILURE = 1500  # more cases, in which to find equilibria for the incomplete list
_MAX_HALVINGS = 120
_SINGULAR_HALVINGS = 6
_CLOSE = 1e-9


Vertex = tuple[int, ...]


class Case(NamedTuple):
    """The profiles that mix these vertices, and use these actions."""

    vertices: tuple[tuple[Vertex, ...], ...]
    used: frozenset[int]
    halvings: int = 0

    def having(self, player: int, own: Sequence[Vertex]) -> "Case":
        """The case with other vertices for one player."""
        vertices = list(self.vertices)
        vertices[player] = tuple(own)
        return self._replace(vertices=tuple(vertices))


class Listed(NamedTuple):
    """An equilibrium that has been found, with its floats and its support."""

    found: Found
    point: Floats
    used: frozenset[int]


def at_corners(table: Any, vertices: Sequence[Any], skipped: int) -> Any:
    """A player's table, with a row for each own action, at the others' vertices."""
    for k, own in enumerate(vertices):
        if k != skipped:  # the axis comes off the front and goes on at the back
            table = own @ table.reshape(len(table), own.shape[1], -1)
            table = table.swapaxes(1, 2).reshape(len(table), -1)
    return table


class Search:
    """`steps` is the proof so far. It is complete unless there is a `failure`."""

    def __init__(self, game: Choices) -> None:
        self.game, self.model = game, highs.new_model()
        self.listed: list[Listed] = []
        self.steps: list[Document] = []
        self.neighbourhoods: list[Document] = []
        self.failure = ""
        self.news: list[Found] = []
        self._lower_bounds: dict[tuple[int, frozenset[int]], tuple[int, Floats] | None] = {}
        self._abandoned: set[frozenset[int]] = set()

    def everywhere(self) -> Case:
        """The case that holds every profile."""
        pure = (tuple(tuple(int(a == b) for a in own) for b in own) for own in self.game.ranges)
        return Case(tuple(pure), frozenset())

    def explore(self, root: Case) -> Iterator[Found]:
        """Go through the cases, and give each equilibrium as it turns up."""
        pending, self.left = [root], MAX_CASES
        while pending and self.left > 0:
            if not self.left % 200:
                report(f"{len(self.steps):,} cases, {len(self.listed):,} equilibria so far")
            case = pending.pop()
            if not (case.halvings and case.used in self._abandoned):
                pending += self._examine(case)
            while self.news:
                yield self.news.pop()
            self.left = min(self.left, _AFTER_FAILURE if self.failure else self.left)
            self.left -= 1 + prod(map(len, case.vertices)) // _CORNERS_A_CASE
        if pending and not self.failure:
            self.failure = f"the search is limited to {MAX_CASES:,} cases"

    def _examine(self, case: Case) -> list[Case]:
        """Add the case's step, and give the cases that it leaves, the first of them last."""
        shares = [np.array([[w / sum(v) for w in v] for v in own]) for own in case.vertices]
        lows = np.concatenate([own.min(axis=0) for own in shares])
        highest = np.concatenate([own.max(axis=0) for own in shares])
        undecided = [a for a in np.flatnonzero(highest).tolist() if a not in case.used]
        if forced := [action for action in undecided if lows[action]]:
            return self._split(case, forced[0])
        if not undecided and self._is_near(case, lows):
            return []
        if (beaten := self._beaten(case, shares, undecided)) is not None:
            return self._split(case, beaten)
        if (point := self._test(case, shares)) is None:
            return []
        if undecided:  # the furthest from being unused or best, as for two players
            clashes = point * (self.game.shortfalls(self.game.at(point)[0]) + 0.05)
            return self._split(case, max(undecided, key=clashes.__getitem__))
        reach, fitting = (highest - lows).max(), self._fitting(case)
        rivals = [k for k in fitting if abs(self.listed[k].point - point).max() <= reach]
        if not rivals:
            self._look_near(point)
            if self._is_near(case, lows):
                return []
        if not reach or self._is_hopeless(case, rivals):
            self._abandoned.add(case.used)
            self.failure = "the game may have a continuum of them, or one that is degenerate"
            return []
        return self._halve(case, shares)

    def _beaten(self, case: Case, shares: list[Floats], undecided: list[int]) -> int | None:
        """An action that another beats all over the case: a used one, or else an undecided one."""
        found = []
        for k, choice in enumerate(self.game.ranges) if undecided else ():
            payoffs = at_corners(self.game.differences[k][0], shares, k)
            is_beaten = ((payoffs[:, None] - payoffs).max(axis=2) < -_CLOSE).any(axis=1)
            found += [choice[i] for i in np.flatnonzero(is_beaten)]
        if case.used.intersection(found):
            return None  # no split is needed
        return next((action for action in found if action in undecided), None)

    def _is_hopeless(self, case: Case, rivals: list[int]) -> bool:
        """A root with no neighbourhood may still be cut off, but only from the case's edge."""
        singular = [k for k in self._fitting(case) if self._lower_bounds[k, case.used] is None]
        if any(self.listed[k].used == case.used for k in singular):
            return True
        most = _SINGULAR_HALVINGS * len(case.used) if {*singular} & {*rivals} else _MAX_HALVINGS
        return case.halvings >= most

    def _split(self, case: Case, action: int) -> list[Case]:
        self.steps.append({"split": action})
        k = int(self.game.owner[action])
        without = [v for v in case.vertices[k] if not v[action - self.game.ranges[k].start]]
        return [
            case._replace(used=case.used | {action}),
            *([case.having(k, without)] if without else []),
        ]

    def _halve(self, case: Case, shares: list[Floats]) -> list[Case]:
        edges = (
            (k, *ends) for k, own in enumerate(shares) for ends in combinations(range(len(own)), 2)
        )
        k, i, j = max(edges, key=lambda e: ((shares[e[0]][e[1]] - shares[e[0]][e[2]]) ** 2).sum())
        self.steps.append({"halve": [k, i, j]})
        own, case = case.vertices[k], case._replace(halvings=case.halvings + 1)
        middle = np.array(own[i], object) * sum(own[j]) + np.array(own[j], object) * sum(own[i])
        vertex = tuple(middle // gcd(*middle))
        return [case.having(k, [*own[:end], vertex, *own[end + 1 :]]) for end in (j, i)]

    def _test(self, case: Case, shares: list[Floats]) -> Floats | None:
        """A point where the case may hold an equilibrium; or None, once it is ruled out."""
        game, sizes = self.game, list(map(len, shares))
        corners = np.arange(prod(sizes))
        advantages: list[tuple[int, int, int]] = []
        parts = []
        for k, choice in enumerate(game.ranges):
            payoffs = at_corners(game.differences[k][0], shares, k)
            used = [i for i, action in enumerate(choice) if action in case.used]
            if self._is_dominated(case, k, used, payoffs):
                return None
            places = corners.reshape(prod(sizes[:k]), sizes[k], -1)
            for index, vertex in enumerate(case.vertices[k]):
                first, *best = sorted({*used, *(i for i, weight in enumerate(vertex) if weight)})
                pairs = [(first, i) for i in range(len(choice)) if i != first]
                pairs += [(i, first) for i in best]
                rows = np.zeros((len(pairs), len(corners)))
                parts.append(rows)
                better, other = [i for i, _ in pairs], [i for _, i in pairs]
                rows[:, places[:, index].ravel()] = payoffs[better] - payoffs[other]
                advantages += [(choice[i], choice[j], index) for i, j in pairs]
        rows = np.vstack(parts)
        scales = np.maximum(np.abs(rows).max(axis=1), 1e-6)
        weights, chances = self._play(rows / scales[:, None])
        if (margin := -(weights / scales @ rows).max()) > 1e-11 * (weights / scales).sum():
            whole = np.rint(weights / scales * 2 * len(rows) / margin)
            self._rule_out(
                case, [(*advantages[i], int(whole[i])) for i in np.flatnonzero(whole)], []
            )
            return None
        return np.concatenate(
            [
                chances.reshape(prod(sizes[:k]), sizes[k], -1).sum(axis=(0, 2)) @ own
                for k, own in enumerate(shares)
            ]
        )

    def _play(self, rows: Floats) -> tuple[Floats, Floats]:
        """Weights that hold every column's average down, and the columns' best distribution."""
        height, width = rows.shape
        model, nothing = self.model, np.zeros(0, np.int32)
        model.clearModel()
        # Columns share 1, so as to maximise the least of the rows; that least is -1 or more.
        ends = np.append(np.full(height, -1.0), 1), np.append(np.full(height, highs.INFINITY), 1)
        model.addRows(height + 1, *ends, 0, np.zeros(height + 1, np.int32), nothing, [])
        columns = np.block([[rows.T, np.ones((width, 1))], [-np.ones((1, height)), 0]])
        highs.add_columns(model, np.append(np.zeros(width), -1), columns)
        if not height or not highs.run(model):
            return np.zeros(height), np.full(width, 1 / width)
        solution = model.getSolution()
        return np.maximum(solution.row_dual[:height], 0), np.maximum(solution.col_value[:width], 0)

    def _is_dominated(self, case: Case, k: int, used: list[int], payoffs: Floats) -> bool:
        """Does an action beat a used one at each corner; or tie only where a used one is unused?"""
        game, advantages = self.game, payoffs[used][:, None] - payoffs
        for i, other in np.argwhere(
            (advantages.max(axis=2) < 1e-13) & (advantages.min(axis=2) < -_CLOSE)
        ).tolist():
            positive: list[int] | None = []
            if advantages[i, other].max() > -_CLOSE:
                exact = game.blocks[k].rows[[used[i], other]]
                exact = at_corners(exact, [np.array(own, object) for own in case.vertices], k)
                positive = self._excuses(case, k, exact[0] - exact[1])
            if positive is not None:
                pair = game.ranges[k][used[i]], game.ranges[k][other]
                self._rule_out(
                    case, [(*pair, v, 1) for v in range(len(case.vertices[k]))], positive
                )
                return True
        return False

    def _excuses(self, case: Case, k: int, advantages: Any) -> list[int] | None:
        """Used actions of the other players, such that each tie is at a corner without them all."""
        others = [j for j in range(len(case.vertices)) if j != k]
        corners = list(product(*(case.vertices[j] for j in others)))
        if max(advantages) > 0:
            return None
        ties = [
            corner for corner, advantage in zip(corners, advantages, strict=True) if advantage == 0
        ]
        starts = [self.game.ranges[j].start for j in others]
        options = [[None, *(a for a in self.game.ranges[j] if a in case.used)] for j in others]
        for actions in product(*options):
            given = [(i, a - starts[i]) for i, a in enumerate(actions) if a is not None]
            if not any(all(corner[i][move] for i, move in given) for corner in ties):
                return [action for action in actions if action is not None]
        return None

    def _rule_out(
        self, case: Case, advantages: list[tuple[int, int, int, int]], positive: list[int]
    ) -> None:
        weights = []
        for better, other, index, weight in advantages:
            k = self.game.owner[better]
            scaled = weight * sum(case.vertices[k][index]) / self.game.differences[k][1]
            weights.append([better, other, index, text(scaled)])
        self.steps.append({"weights": weights, "positive": positive})

    def _look_near(self, start: Floats) -> None:
        point = settle(self.game, start, {})
        if point is not None and any(
            abs(each.point - point).max() < _CLOSE for each in self.listed
        ):
            return
        found = rounded(self.game, start, 1e-5) if point is None else pin_down(self.game, point)
        if found:
            point = np.array(found.point, float)
            if all(abs(each.point - point).max() > _CLOSE for each in self.listed):
                used = frozenset(a for a, chance in enumerate(found.point) if chance)
                self.listed.append(Listed(found, point, used))
                self.news.append(found)

    def _fitting(self, case: Case) -> list[int]:
        """The listed equilibria at which just the case's used actions could be used."""
        return [
            k for k, each in enumerate(self.listed) if each.used <= case.used <= each.found.best
        ]

    def _is_near(self, case: Case, lows: Floats) -> bool:
        for k in self._fitting(case):
            if (k, case.used) not in self._lower_bounds:
                self._lower_bounds[k, case.used] = self._neighbourhood(k, sorted(case.used))
            known = self._lower_bounds[k, case.used]
            if known and (lows >= known[1] * (1 + 1e-14)).all():
                self.steps.append({"near": known[0]})
                return True
        return False

    def _neighbourhood(self, number: int, actions: list[int]) -> tuple[int, Floats] | None:
        """The widest lower bounds around an equilibrium that leave the equations only one root."""
        game, centre = self.game, self.listed[number].point
        inside = [[a for a in choice if a in actions] for choice in game.ranges]
        moving = [a for own in inside for a in own[1:]]
        bases = [own[0] for own in inside for _ in own[1:]]

        def jacobian(point: Floats) -> Floats:
            slopes = game.at(point)[1]
            slopes = slopes[moving] - slopes[bases]
            return slopes[:, moving] - slopes[:, bases]

        if moving and np.linalg.svd(jacobian(centre), compute_uv=False).min() < 1e-8:
            return None
        inverse, identity = np.linalg.inv(jacobian(centre)), np.eye(len(moving))
        for radius in (0.7**power for power in range(50)):
            unit = 2.0 ** floor(np.log2(radius) - 4)
            lower_bounds = np.maximum((centre - radius) // unit * unit, 0)
            slack = 1 - game.members @ lower_bounds
            corners = (
                lower_bounds + np.bincount(ends, slack, game.size) for ends in product(*inside)
            )
            if all(
                (abs(identity - inverse @ jacobian(c)).sum(axis=1) < 0.99).all() for c in corners
            ):
                units = [game.differences[k][1] for k in game.owner[moving]]
                self.neighbourhoods.append(
                    {
                        "equilibrium": number,
                        "floors": [
                            text(Fraction(low)) if a in actions else None
                            for a, low in enumerate(lower_bounds)
                        ],
                        "inverse": inverse_document(inverse.astype(float), units),
                    }
                )
                return len(self.neighbourhoods) - 1, lower_bounds
        return None
