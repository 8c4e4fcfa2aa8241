"""An equilibrium whose probabilities and payoffs lie in given ranges, or a proof that none does.

Once each move is declared unused or a best reply, the two players' conditions are separate linear
programmes. The search declares only the moves that a trial solution gets wrong.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from operator import sub
from typing import NamedTuple

from exact.base.errors import Undecided
from exact.base.game import SIDES, Document
from exact.base.mixes import spread
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import Rational, text
from exact.check.lemmas.lists import Region
from exact.engine.sparse.lp import Bounds, Constraint, Infeasible, LpSolution, maximise
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.bimatrix.solve import Profile, move_payoffs

Terms = dict[int, Rational]

MAX_CASES = 5000
MAX_CELLS = 5_000_000  # cases times the table's cells


class _Trial(NamedTuple):
    """A strategy that meets one player's conditions and the opponent's payoff; or why none does."""

    strategy: list[Fraction] | None
    level: Fraction
    weights: list[Fraction]


def search(game: BimatrixGame, region: Region, is_open: bool) -> Profile | Proposal:
    """An equilibrium in the region; or the proof that there is none, if the region `is_open`.

    Each range of such a region keeps only an end that is nearer to 0.
    """

    @cache
    def trial(player: int, unused: frozenset[int], best: frozenset[int]) -> _Trial:
        return _Conditions(game, region, is_open, player, unused, best).solve()

    surely_used = [frozenset(i for i, (low, _) in enumerate(box) if low) for box in region.boxes]
    hopeless = [_hopeless(game, region, player) for player in (0, 1)]
    pending = [(list(map(frozenset, hopeless)), surely_used)]
    limit = min(MAX_CASES, 10 + MAX_CELLS // (game.shape[0] * game.shape[1]))
    cases: list[Document] = []
    while pending:
        if len(cases) == limit:
            raise Undecided(f"the digits leave more than {limit:,} cases to examine")
        report(f"looking for an equilibrium that fits, case {len(cases) + 1:,}")
        unused, best = pending.pop()
        trials = []
        for player, side in enumerate(SIDES):
            trials.append(trial(player, unused[player], best[1 - player]))
            if trials[-1].strategy is None:
                cases.append({"side": side, "weights": list(map(text, trials[-1].weights))})
                break
        else:
            profile = trials[0].strategy or [], trials[1].strategy or []
            waste, player, move = max(
                (chance * (trials[1 - player].level - payoffs), player, move)
                for player in (0, 1)
                for move, (chance, payoffs) in enumerate(
                    zip(profile[player], move_payoffs(game, player, profile), strict=True)
                )
            )
            if waste == 0:
                return profile
            cases.append({"side": SIDES[player], "split": move})
            pending += [(unused, _with(best, player, move)), (_with(unused, player, move), best)]
    # The search took the hopeless moves as unused. The proof splits on each, around that search.
    splits, leaves = [], []
    for player, moves in enumerate(hopeless):
        for move, better in moves.items():
            weights = ["0"] * game.shape[player]
            weights[move], weights[better] = "-1", "1"
            splits.append({"side": SIDES[player], "split": move})
            leaves.append({"side": SIDES[1 - player], "weights": weights})
    proof = {"cases": [*splits, *cases, *reversed(leaves)]}
    return Proposal({"kind": "none-within", **region_document(region)}, proof)


def region_document(region: Region) -> Document:
    """Two players' ranges of probabilities and of payoffs, as a claim's keys."""
    keys: Document = {}
    for side, box, payoff in zip(SIDES, region.boxes, region.payoffs, strict=True):
        keys[side] = [list(map(text, ends)) for ends in box]
        keys[f"{side}_payoff"] = list(map(text, payoff))
    return keys


def _hopeless(game: BimatrixGame, region: Region, player: int) -> dict[int, int]:
    """Moves that may or may not be used, each with one that beats it throughout the other's box.

    A float solver prints 0.0 for most moves, and each would otherwise cost linear programmes.
    """
    lows = [low for low, _ in region.boxes[1 - player]]
    if not 0 < sum(lows) <= 1:
        return {}
    lines = list(game.lines(player))
    sure = [
        sum(low * entry for low, entry in zip(lows, line, strict=True) if low) for line in lines
    ]
    better, spare = sure.index(max(sure)), 1 - sum(lows)
    return {
        move: better
        for move, (low, high) in enumerate(region.boxes[player])
        if low == 0 < high
        and sure[move] + spare * max(map(sub, lines[move], lines[better])) < sure[better]
    }


def _with(sets: list[frozenset[int]], player: int, move: int) -> list[frozenset[int]]:
    return [moves | {move} if k == player else moves for k, moves in enumerate(sets)]


class _Conditions:
    """On one player's probabilities, then the opponent's payoff, then a margin to maximise."""

    def __init__(
        self,
        game: BimatrixGame,
        region: Region,
        is_open: bool,
        player: int,
        unused: frozenset[int],
        best: frozenset[int],
    ) -> None:
        box, self.best, self.half_open = region.boxes[player], best, is_open
        self.size = len(box)
        self.moves = [i for i, (_, high) in enumerate(box) if high and i not in unused]
        self.level, self.margin = len(self.moves), len(self.moves) + 1
        self.ranges: list[Bounds] = [(box[i][0], box[i][1]) for i in self.moves]
        paid = region.payoffs[1 - player]
        self.ranges.append((paid[0], paid[1]) if paid else (None, None))
        lines = game.lines(1 - player)
        # The opponent's payoff, less what each of the opponent's moves earns.
        self.gaps: list[Terms] = [
            {**{k: -line[i] for k, i in enumerate(self.moves)}, self.level: 1} for line in lines
        ]

    def solve(self) -> _Trial:
        # A negative margin measures how far the gaps are from being right.
        rows = [(j, 1) for j in range(len(self.gaps))] + [(j, -1) for j in sorted(self.best)]
        constraints = [
            Constraint({**_times(sign, self.gaps[j]), self.margin: -1}, 0, None) for j, sign in rows
        ]
        try:
            margin, point, prices = self._maximise(constraints, (None, 0))
        except Infeasible:  # the probabilities cannot sum to 1
            return _Trial(None, Fraction(0), [Fraction(0)] * len(self.gaps))
        fits = margin == 0
        if fits and self.half_open:
            # Now the gaps are held right, and the margin is the distance from the open ends.
            constraints = [Constraint(_times(sign, self.gaps[j]), 0, None) for j, sign in rows]
            margin, point, prices = self._maximise(constraints + self._open_ends(), (0, 1))
            fits = margin > 0
        weights = [Fraction(0)] * len(self.gaps)
        for (j, sign), price in zip(rows, prices, strict=False):
            weights[j] -= sign * price
        strategy = spread(point[: self.level], self.moves, self.size) if fits else None
        return _Trial(strategy, point[self.level], weights)

    def _open_ends(self) -> list[Constraint]:
        ends = []
        for k, (low, high) in enumerate(self.ranges):
            if low is not None and high is not None and low < high:
                ends += [Constraint({k: 1, self.margin: 1}, None, high)] if high >= -low else []
                ends += [Constraint({k: 1, self.margin: -1}, low, None)] if high <= -low else []
        return ends

    def _maximise(self, constraints: list[Constraint], margin: Bounds) -> LpSolution:
        total = Constraint(dict.fromkeys(range(self.level), 1), 1, 1)
        return maximise({self.margin: 1}, [*constraints, total], [*self.ranges, margin])


def _times(sign: int, terms: Terms) -> Terms:
    return {k: sign * entry for k, entry in terms.items()}


def nearest_mixture(
    vertices: Sequence[Sequence[Fraction]], target: Sequence[Fraction]
) -> list[Fraction]:
    """The mixture of these strategies that has the least total difference from the target."""
    if len(vertices) == 1:
        return list(vertices[0])
    count, lines = len(vertices), list(zip(*vertices, strict=True))
    # Both sum to 1, so it is enough to count where the mixture falls short.
    constraints = [
        Constraint({**dict(enumerate(line)), count + i: 1}, target[i], None)
        for i, line in enumerate(lines)
    ]
    constraints.append(Constraint(dict.fromkeys(range(count), 1), 1, 1))
    shortfall: Terms = dict.fromkeys(range(count, count + len(lines)), -1)
    shares = maximise(shortfall, constraints, [(0, None)] * (count + len(lines))).primal[:count]
    return [sum(map(Fraction.__mul__, shares, line), Fraction(0)) for line in lines]
