"""A polytope game in the zero-sum model."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import floor, log10
from pathlib import Path

from exact.base.errors import InputError, quote
from exact.base.game import PLAYERS, SIDES, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.numerals import read_rational
from exact.check.core.shapes import Json
from exact.claims.context import ClaimKind
from exact.claims.labels import read_entries, read_given
from exact.claims.strategies import PrintedStrategy, noise_advice, printed_strategy
from exact.engine.sparse.lp import Bounds, Constraint, maximise
from exact.families.polytope.game import PolytopeGame
from exact.families.polytope.printed import PrintedPoint
from exact.families.polytope.solve import (
    ROUGH_ERROR,
    best_reply,
    equations,
    maximise_over,
    programme,
    require_polytopes,
    rough_saddle,
)
from exact.families.polytope.view import variable_names
from exact.families.zero_sum.claims import zero_sum_kinds
from exact.families.zero_sum.linear import Extreme, LinearNotation, Terms
from exact.families.zero_sum.model import (
    Digits,
    Estimate,
    Model,
    Reply,
    Weights,
    dense,
    largest_size,
    weights_of,
)

_MOST_FOR_EXACT = 2500  # payoffs that are not zero; with no more, bounds would save no time
_DIGITS = 15  # of the largest coordinate of a point from floats


class PolytopeModel(Model):
    """Payoffs and best responses on polytopes, each by a linear programme."""

    def __init__(self, prover: Prover[PolytopeGame]) -> None:
        super().__init__(prover)
        self.game = prover.game
        require_polytopes(self.game)
        labels = self.game.row_labels, self.game.column_labels
        self._points = [
            Points(self, k, variable_names(labels, k, self.game.shape[k]), self.game)
            for k in PLAYERS
        ]

    def notation(self, player: int) -> "Points":
        return self._points[player]

    def read_printed(self, player: int, raw: Raw, folder: Path, partial: bool = False) -> Digits:
        notation = self.notation(player)
        names, entries = notation.names, read_entries(raw, notation.names)
        for name, entry in zip(names, entries, strict=True):
            if entry.value < 0:
                raise InputError(f"{quote(name)} is negative: {entry}{noise_advice(-entry.value)}")
        if partial and not all(given := read_given(raw, names)):
            if not notation.simplices:
                raise InputError("--partial needs equations that only make probabilities sum to 1")
            return Digits(notation, printed_strategy(names, given, notation.simplices))
        point = PrintedPoint(names, entries, [], equations(self.game, player))
        if not notation.simplices:
            if not point.has_room():
                raise point.refusal()
            return Digits(notation, point)
        try:
            return Digits(notation, printed_strategy(names, entries, notation.simplices))
        except InputError:
            raise point.refusal() from None

    def encode(self, player: int, strategy: Weights) -> Json:
        return list(map(text, dense(strategy, self.game.shape[player])))

    def decode(self, player: int, node: Json) -> Weights:
        return weights_of([read_rational(entry, "a weight") for entry in node])

    def best_reply(self, player: int, strategy: Weights) -> Reply:
        value, reply, dual = best_reply(self.game, player, dense(strategy, self.game.shape[player]))
        return Reply(value, weights_of(reply), {"dual": list(map(text, dual))})

    def payoff(self, row: Weights, column: Weights) -> Fraction:
        terms = (row.get(i, 0) * entry * column.get(j, 0) for (i, j), entry in self.game.A.items())
        return Fraction(sum(terms))

    @property
    def is_slow(self) -> bool:
        return len(self.game.A) > _MOST_FOR_EXACT

    @cached_property
    def largest_payoff(self) -> Fraction:
        return largest_size(self.game.A.values())

    def estimates(self, width: Fraction) -> Iterator[Estimate]:
        if not self.is_slow or width < ROUGH_ERROR * self.largest_payoff:
            return
        if points := rough_saddle(self.game):
            yield self.estimate([self._strategy_near(k, points[k]) for k in PLAYERS])

    def _strategy_near(self, player: int, point: Sequence[float]) -> Weights:
        """Rounded to short decimals, and then moved as little as meets the equations exactly."""
        unit = Fraction(10) ** (floor(log10(max(point) or 1)) - _DIGITS)
        start = [max(0, round(Fraction(x) / unit)) for x in point]
        # The unknowns are the moves up and then the moves down, in that unit.
        size, rows = len(start), []
        for terms, total, _ in equations(self.game, player):
            miss = (total or 0) / unit - sum(a * start[j] for j, a in terms.items())
            rows.append(Constraint(terms | {size + j: -a for j, a in terms.items()}, miss, miss))
        bounds: list[Bounds] = [*[(0, None)] * size, *((0, most) for most in start)]
        moves = maximise(dict.fromkeys(range(2 * size), -1), rows, bounds).primal
        return weights_of([(x + moves[j] - moves[size + j]) * unit for j, x in enumerate(start)])

    def prove_spread(self, player: int) -> Proved:
        other = 1 - player
        most = maximise_over(self.game, other, dict.fromkeys(range(self.game.shape[other]), 1))
        claim = {"kind": "weight", "side": SIDES[other], "bound": text(most.value)}
        return self.prove(Proposal(claim, {"dual": list(map(text, most.dual))}))

    def show_reply(self, player: int, reply: Weights) -> tuple[object, str]:
        return self.notation(player).exactly(reply), self.notation(player).show(reply)

    def prove_optimal(self, player: int, strategy: Weights) -> Proved:
        """As one half of a solution."""
        side, dual = SIDES[player], self.best_reply(player, strategy).witness["dual"]
        proof = self.solution_proof | {side: self.encode(player, strategy), f"{side}_dual": dual}
        return self.prove(Proposal({"value": text(self.value)}, proof))


class Points(LinearNotation):
    """A number for each of the player's variables in `game`."""

    def __init__(self, model: Model, player: int, names: Sequence[str], game: PolytopeGame) -> None:
        super().__init__(model, player, names)
        self.game = game

    @cached_property
    def simplices(self) -> list[range]:
        """The equations' variables, if they only say that runs of them are distributions."""
        rows = equations(self.game, self.player)
        is_sum = all(row.lower == 1 and set(row.terms.values()) == {1} for row in rows)
        if not is_sum or [j for row in rows for j in row.terms] != list(range(self.size)):
            return []
        return [range(min(row.terms), max(row.terms) + 1) for row in rows]

    def regrets(self, opposing: Weights) -> list[Fraction]:
        other, sign = 1 - self.player, self.model.sign(self.player)
        dual = best_reply(self.game, other, dense(opposing, self.game.shape[other])).dual
        regrets = [Fraction(0)] * self.size
        for (i, j), entry in self.game.strategy_set(self.player)[0].items():
            regrets[j] += sign * dual[i] * entry
        for place, entry in self.game.A.items():
            regrets[place[self.player]] -= sign * entry * opposing.get(place[other], 0)
        return regrets

    def solve_restricted(
        self, objective: Terms, bounds: Sequence[Bounds], constraints: Sequence[Constraint]
    ) -> Extreme:
        bound, rows, ranges = programme(self.game, self.player)

        def moved(terms: Terms) -> Terms:
            """The opponent's multipliers come after the caller's variables."""
            return {j + (len(bounds) - self.size) * (j >= self.size): a for j, a in terms.items()}

        held = Constraint({self.size: 1, **{j: -a for j, a in moved(bound).items()}}, None, 0)
        rows = [row._replace(terms=moved(row.terms)) for row in rows]
        found = maximise(objective, [held, *rows, *constraints], [*bounds, *ranges[self.size :]])
        own = len(self.game.strategy_set(self.player)[1])
        factor, *dual = found.dual[: 1 + len(rows)]
        dual = [entry / (factor or 1) for entry in dual]
        multipliers = [self.model.sign(self.player) * entry for entry in dual[:own]]
        point = weights_of(found.primal[: self.size])
        return Extreme(found.value, point, weights_of(dual[own:]), multipliers)

    def exclusion(self, printed: PrintedStrategy, found: Extreme) -> Proposal:
        model, keys = self.model, {}
        if not printed.is_exact and self.safest(printed.box()).objective == self.level:
            keys = {"ends": "[)"}
        claim = model.about_optima("none-within", self.player, box=printed.box_document(), **keys)
        proof = {
            "solution": model.solution_proof,
            "reply": model.encode(1 - self.player, found.prices),
            "dual": list(map(text, found.multipliers)),
        }
        return Proposal(claim, proof)


KINDS: dict[str, ClaimKind[PolytopeGame]] = zero_sum_kinds(PolytopeModel)
