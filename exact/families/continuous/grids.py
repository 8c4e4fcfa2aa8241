"""Floating-point attempts for a continuous game: linear programs on ever finer grids."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial as poly
from numpy.typing import NDArray

from exact.base.game import PLAYERS
from exact.base.progress import report
from exact.engine import highs
from exact.engine.dense.basis import Floats
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.pieces import Piece, Terms, collect, scale

GRID = 60  # steps, so that halves to sixths are on it
MAX_ATOMS = 12
_ROUNDS = 40
_MAX_WORK = 3 * 10**7  # evaluations of a piece or a condition, after which grids stop growing
_TIE = 1e-13
_ASIDE = 1e-10  # how far from a jump its two sides are sampled


class FloatMix(NamedTuple):
    """Atoms and their probabilities."""

    points: Floats
    chances: Floats

    def clustered(self, radius: float) -> "FloatMix":
        """Neighbouring points merged at their centre of mass."""
        starts = np.flatnonzero(np.diff(self.points, prepend=-2.0) > radius)
        chances = np.add.reduceat(self.chances, starts)
        return FloatMix(np.add.reduceat(self.points * self.chances, starts) / chances, chances)


def centred(game: IntervalGame) -> list[Piece]:
    """The game with both ranges moved to [-1, 1], where powers are well conditioned, and scaled."""

    def moved(terms: Terms) -> Terms:
        for _, low, high in (game.row, game.column):  # each pass also swaps the variables
            terms = collect(
                (c * comb(i, k) * (low + high) ** (i - k) * (high - low) ** k / 2**i, j, k)
                for c, i, j in terms
                for k in range(i + 1)
            )
        return terms

    def shrunk(polynomials: Sequence[Terms]) -> list[Terms]:
        largest = max((abs(c) for terms in polynomials for c, _, _ in terms), default=Fraction(1))
        return [scale(terms, 1 / largest) for terms in polynomials]

    values = [moved(piece.value) for piece in game.pieces]
    offset = tuple((-c, i, j) for c, i, j in values[-1] if i == j == 0)
    return [
        Piece(tuple((shrunk([moved(p)])[0], signs) for p, signs in piece.when), value)
        for piece, value in zip(
            game.pieces, shrunk([collect(v + offset) for v in values]), strict=True
        )
    ]


class Outlook:
    """The game on [-1, 1]² as one player sees it: its number comes first, and it maximises."""

    def __init__(self, pieces: Sequence[Piece], player: int) -> None:
        def turned(terms: Terms) -> Terms:
            return terms if player == 0 else collect((c, j, i) for c, i, j in terms)

        self.work = 0
        direction = 1 if player == 0 else -1
        self.values = [scale(turned(piece.value), direction) for piece in pieces]
        conditions = list(dict.fromkeys(p for piece in pieces for p, _ in piece.when))
        self.tests = [[(conditions.index(p), list(s)) for p, s in piece.when] for piece in pieces]
        self.conditions = list(map(turned, conditions))
        self.value_arrays, self.condition_arrays = _arrays(self.values), _arrays(self.conditions)

    def choose(self, signs: Floats) -> NDArray[np.int64]:
        """Which piece applies, given the conditions' signs along the first axis."""
        chosen = np.zeros(signs.shape[1:], dtype=np.int64)
        for index, tests in reversed(list(enumerate(self.tests))):
            holds = np.ones(chosen.shape, dtype=bool)
            for condition, allowed in tests:
                holds &= np.array([s in allowed for s in (0, 1, -1)])[signs[condition].astype(int)]
            chosen[holds] = index
        return chosen

    def pieces_at(self, own: Floats, other: Floats) -> NDArray[np.int64]:
        """Which piece applies, for each pair of the two players' numbers."""
        self.work += len(own) * len(other) * (len(self.values) + len(self.conditions))
        levels = tabulate(self.condition_arrays, own, other)
        return self.choose(np.sign(levels) * (np.abs(levels) > _TIE))

    def table(self, own: Floats, other: Floats) -> Floats:
        """The payoff for each pair of the two players' numbers."""
        values = tabulate(self.value_arrays, own, other)
        return np.take_along_axis(values, self.pieces_at(own, other)[None], axis=0).squeeze(0)

    def replies(self, mix: FloatMix) -> tuple[Floats, Floats]:
        """Every number that may be a best reply to the opponent's mix, and its payoff."""
        lines = _fixed(self.condition_arrays, mix.points)
        jumps = np.unique([-1, 1, *(r for group in lines for line in group for r in _roots(line))])
        sections = _fixed(self.value_arrays, mix.points)
        middles = (jumps[1:] + jumps[:-1]) / 2
        points = list(jumps)
        if len(lines):
            points += [*middles, *(jumps[1:] - _ASIDE), *(jumps[:-1] + _ASIDE)]
        chosen = self.pieces_at(middles, mix.points)
        for low, high, pieces in zip(jumps, jumps[1:], chosen, strict=False):
            expected = mix.chances @ sections[pieces, np.arange(len(pieces))]
            points += [root for root in _roots(poly.polyder(expected)) if low < root < high]
        own = np.unique(np.clip(points, -1, 1))
        return own, self.table(own, mix.points) @ mix.chances

    def best(self, mix: FloatMix) -> float:
        """The payoff of a best response to the mix."""
        return float(self.replies(mix)[1].max())


def _arrays(polynomials: Sequence[Terms]) -> Floats:
    size = 1 + max((max(i, j) for terms in polynomials for _, i, j in terms), default=1)
    arrays = np.zeros((len(polynomials), size, size))
    for array, terms in zip(arrays, polynomials, strict=True):
        for coefficient, i, j in terms:
            array[i, j] = coefficient
    return arrays


def _fixed(arrays: Floats, other: Floats) -> Floats:
    """Coefficients in the own number, by polynomial and by the opponent's number."""
    return np.asarray(poly.polyvander(other, arrays.shape[2] - 1) @ arrays.transpose(0, 2, 1))


def tabulate(arrays: Floats, own: Floats, other: Floats) -> Floats:
    """Each polynomial, at each pair of the two players' numbers."""
    powers = poly.polyvander(own, arrays.shape[1] - 1)
    return np.asarray(powers @ _fixed(arrays, other).transpose(0, 2, 1))


def _roots(coefficients: Floats) -> list[float]:
    roots = poly.polyroots(poly.polytrim(coefficients, 1e-13))
    return [root.real for root in roots if abs(root.imag) < 1e-7 and abs(root.real) < 1]


def _solve_table(table: Floats) -> tuple[Floats, Floats] | None:
    positive = 1 + (table - table.min()) / (np.ptp(table) or 1)
    model = highs.packing_model(len(table))
    highs.add_columns(model, np.full(table.shape[1], -1.0), positive.T)
    if not highs.run(model):
        return None
    solution = model.getSolution()
    return np.abs(solution.row_dual), np.abs(solution.col_value)


def _mix(grid: Floats, weights: Floats) -> FloatMix:
    used = weights > 1e-9 * weights.sum()
    return FloatMix(grid[used], weights[used] / weights[used].sum())


def safest_on_grid(views: dict[int, Outlook], player: int, steps: int) -> FloatMix:
    """The mix on a grid that guarantees most against every reply, those off the grid too."""
    grid = replies = np.arange(-steps, steps + 1, 2) / steps
    mix = _mix(grid, np.ones(steps + 1))
    for _ in range(8):
        if weights := _solve_table(views[player].table(grid, replies)):
            mix = _mix(grid, weights[0])
        replies = np.union1d(replies, views[1 - player].replies(mix)[0])
        if len(replies) > 20 * GRID:
            break
    return mix


class Attempt(NamedTuple):
    """A mix for each player, and what each concedes to a best response."""

    mixes: dict[int, FloatMix]
    concedes: dict[int, float]  # the opponent's payoff, as it sees it, from its best reply

    @property
    def gap(self) -> float:
        """The duality gap: 0 at an equilibrium."""
        return sum(self.concedes.values())


def attempts(views: dict[int, Outlook]) -> Iterator[Attempt]:
    """Ever better pairs of strategies: each grid gains best replies, and points near the atoms."""
    coarse = np.arange(-GRID, GRID + 1, 2) / GRID
    grids = dict.fromkeys(PLAYERS, coarse)
    for step in range(_ROUNDS):
        report(f"refining a grid in floating point, round {step + 1}")
        weights = _solve_table(views[0].table(grids[0], grids[1]))
        if weights is None:
            return
        mixes = {player: _mix(grids[player], w) for player, w in zip(PLAYERS, weights, strict=True)}
        replies = {player: views[player].replies(mixes[1 - player]) for player in PLAYERS}
        attempt = Attempt(mixes, {player: replies[1 - player][1].max() for player in PLAYERS})
        yield attempt
        if attempt.gap < 1e-10 or max(len(mix.points) for mix in mixes.values()) > 4 * MAX_ATOMS:
            return
        for player, (points, payoffs) in replies.items():
            grid, atoms = grids[player], mixes[player].points
            at = np.searchsorted(grid, atoms)
            halves = [(atoms + grid[np.clip(at + d, 0, len(grid) - 1)]) / 2 for d in (-1, 1)]
            best = points[np.argsort(-payoffs, kind="stable")[:MAX_ATOMS]]
            for point in np.concatenate([best, *halves]):
                if np.abs(grid - point).min() > _ASIDE / 4:  # closer ones would blur the ties
                    grid = np.append(grid, point)
            grids[player] = np.sort(grid)
        if max(map(len, grids.values())) > 10 * GRID or views[0].work > _MAX_WORK:
            return
