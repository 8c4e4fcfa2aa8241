"""Exact best replies in continuous games, with the breakpoints that prove them.

The numbers are algebraic `Number`s or, for a whole range at once, rational `Function`s.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, pairwise, zip_longest
from typing import Any, NamedTuple

from exact.base.errors import Undecided
from exact.base.game import SIDES
from exact.base.proving import Proposal
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.pieces import Piece, Terms
from exact.numbers.algebraic import Number, evaluate
from exact.numbers.encoding import Encoder, Mix
from exact.numbers.rational_functions import Function, bernstein, changes_sign

Polynomial = list[Any]

_MAX_BREAKPOINTS = 2000
_MAX_TESTS = 100_000
_DEPTH_BEFORE_ROOTS = 12


class Exploitable(Undecided):
    """Some reply gains more than the bound that was to be proved."""


class Reply(NamedTuple):
    """The best payoff, the response that gives it, and whether that is only a limit."""

    payoff: Any
    at: Any
    approach: str  # "at"; or "below" or "above" if the payoff is the limit from that side


class Stretch(NamedTuple):
    """A single reply, or an open interval of them, over which the payoff is one polynomial."""

    low: Any
    high: Any
    payoff: Polynomial


def _trimmed(coefficients: Iterable[Any]) -> Polynomial:
    kept = list(coefficients)
    while len(kept) > 1 and not kept[-1]:
        kept.pop()
    return kept


def fix(terms: Terms, player: int, at: Any) -> Polynomial:
    """The polynomial in the opponent's number."""
    powers = [at * 0 + 1]
    coefficients = [at * 0] * (1 + max((max(i, j) for _, i, j in terms), default=0))
    for _ in range(max((i if player == 0 else j for _, i, j in terms), default=0)):
        powers.append(powers[-1] * at)
    for coefficient, i, j in terms:
        fixed, free = (i, j) if player == 0 else (j, i)
        coefficients[free] += powers[fixed] * coefficient
    return _trimmed(coefficients)


class Section:
    """Pieces, with one player's number fixed."""

    def __init__(self, pieces: Sequence[Piece], player: int, at: Any) -> None:
        self.pieces = pieces
        self.conditions = {p: fix(p, player, at) for piece in pieces for p, _ in piece.when}
        self.values = [fix(piece.value, player, at) for piece in pieces]
        self.tests = [[(self.conditions[p], signs) for p, signs in when] for when, _ in pieces]

    def applying(self, reply: Any) -> Polynomial:
        """The payoff's polynomial at this response."""
        return next(
            value
            for value, tests in zip(self.values, self.tests, strict=True)
            if all(evaluate(p, reply).sign() in signs for p, signs in tests)
        )


def payoff(game: IntervalGame, row: Mix, column: Mix) -> Number:
    """The expected payoff of two strategies."""
    total = Number.of(0)
    for y, q in column:
        section = Section(game.pieces, 1, y)
        for x, p in row:
            total += evaluate(section.applying(x), x) * p * q
    return total


class PayoffCurve:
    """The expected payoff of one player's strategy, as a function of the reply."""

    def __init__(
        self, game: IntervalGame, player: int, strategy: Mix, pieces: Sequence[Piece] = ()
    ) -> None:
        self.direction = 1 if player == 0 else -1
        self.zero = strategy[0][0] * 0
        sections = [Section(pieces or game.pieces, player, at) for at, _ in strategy]
        self.conditions = [p for section in sections for p in section.conditions.values()]
        low, high = (self.zero + end for end in game.axis(1 - player)[1:])
        roots = [root for p in self.conditions for root in self._roots(p, low, high)]
        if len(roots) * len(self.conditions) > _MAX_TESTS:
            raise Undecided("the strategy crosses too many borders between pieces")
        self.points = [low, *_distinct(roots), high]
        self.stretches = []
        for a, b in [*zip(self.points, self.points, strict=True), *pairwise(self.points)]:
            inside = a if a is b else a.middle(b)
            parts = [
                [coefficient * chance for coefficient in section.applying(inside)]
                for section, (_, chance) in zip(sections, strategy, strict=True)
            ]
            sums = (sum(column, self.zero) for column in zip_longest(*parts, fillvalue=0))
            self.stretches.append(Stretch(a, b, _trimmed(sums)))

    def _roots(self, polynomial: Polynomial, low: Any, high: Any) -> list[Any]:
        return [root for root in self.zero.roots(polynomial) if low < root < high]

    def _turning_points(self, stretch: Stretch) -> list[Any]:
        slope = [coefficient * k for k, coefficient in enumerate(stretch.payoff)][1:]
        return self._roots(slope, stretch.low, stretch.high) if slope else []

    def best_reply(self) -> Reply:
        """The best reply, or the limit that replies approach if none is best."""
        return min(self.contenders, key=lambda r: (r.payoff * self.direction, r.approach != "at"))

    @cached_property
    def contenders(self) -> list[Reply]:
        """The replies that are best to 200 bits. Exact payoffs of all would be costly."""
        options = []
        for stretch in self.stretches:
            low, high, polynomial = stretch
            if low is high:
                options.append((polynomial, low, "at"))
                continue
            inside = self._turning_points(stretch) if polynomial[1:] else [low.middle(high)]
            options += [(polynomial, point, "at") for point in inside]
            options += [(polynomial, low, "above"), (polynomial, high, "below")]
        scores = [
            self.direction * evaluate([c.near(400) for c in polynomial], point.near(400))
            for polynomial, point, _ in options
        ]
        limit = min(scores) + max(map(abs, scores)) / 2**200
        return [
            Reply(evaluate(polynomial, point), point, approach)
            for (polynomial, point, approach), score in zip(options, scores, strict=True)
            if score <= limit
        ]

    def breakpoints(self, bound: Any, tight: Sequence[Any] = ()) -> list[Any]:
        """Breakpoints that prove the bound, which the `tight` replies are expected to meet."""
        found = self.points[1:-1]
        for stretch in self.stretches:
            low, high, polynomial = stretch
            slack = [c * self.direction for c in (polynomial[0] - bound, *polynomial[1:])]
            if low is high:
                _require_not_negative(evaluate(slack, low))
                continue
            inside = [point for point in tight if low < point < high]
            if isinstance(low, Function):
                inside += self._turning_points(stretch)
            found += (inside := _distinct(inside))
            for a, b in pairwise([low, *inside, high]):
                self._divide(slack, a, b, found, 0)
        return _distinct(found)

    def _divide(self, slack: Polynomial, low: Any, high: Any, found: list[Any], depth: int) -> None:
        """Add breakpoints until Bernstein coefficients settle every sign."""
        if not low < high:  # a strip's sample point may be special; `Strip.cut` will say so
            raise Exploitable("two breakpoints meet")
        coefficients = bernstein(slack, low, high)
        for end in (coefficients[0], coefficients[-1]):
            _require_not_negative(end)
        curved = (p for p in self.conditions if len(p) > 2 or isinstance(low, Function))
        if all(c.sign() >= 0 for c in coefficients) and not any(
            changes_sign(bernstein(p, low, high)) for p in curved
        ):
            return
        if len(found) > _MAX_BREAKPOINTS or depth > (8 if isinstance(low, Function) else 200):
            raise Undecided("the proof needs too many breakpoints")
        # Halving never isolates a point where the slack touches zero; that must be a breakpoint.
        cuts = _distinct(self._roots(slack, low, high)) if depth == _DEPTH_BEFORE_ROOTS else []
        found += (cuts := cuts or [low.middle(high)])
        for a, b in pairwise([low, *cuts, high]):
            self._divide(slack, a, b, found, depth + 1)


def _require_not_negative(slack: Any) -> None:
    if slack.sign() < 0:
        raise Exploitable("a reply gains more than the bound")


def _distinct(points: Iterable[Any]) -> list[Any]:
    return [point for point, _ in groupby(sorted(points))]


def guarantee_proposal(game: IntervalGame, player: int, strategy: Mix) -> Proposal:
    """What a strategy secures against a best response, with the breakpoints that prove it."""
    curve, encoder = PayoffCurve(game, player, strategy), Encoder()
    reply = curve.best_reply()
    claim = {
        "kind": "guarantee",
        "side": SIDES[player],
        "strategy": encoder.strategy(strategy),
        "guarantee": encoder.number(reply.payoff),
    }
    tight = [contender.at for contender in curve.contenders]
    proof = {"breakpoints": encoder.numbers(curve.breakpoints(reply.payoff, tight))}
    return Proposal(claim, encoder.with_field(proof))


def payoff_proposal(game: IntervalGame, row: Mix, column: Mix) -> Proposal:
    """The claim of what two strategies pay."""
    encoder = Encoder()
    claim = {
        "kind": "payoff",
        "row": encoder.strategy(row),
        "column": encoder.strategy(column),
        "payoff": encoder.number(payoff(game, row, column)),
    }
    return Proposal(claim, encoder.with_field({}))
