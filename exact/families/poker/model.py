"""Poker as the shared zero-sum code needs it, with printed strategies taken at face value."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from pathlib import Path

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import PLAYERS, SIDES, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import brief, text
from exact.base.symbols import symbols_in
from exact.check.core.numerals import read_rational
from exact.check.core.shapes import Json
from exact.check.lemmas.guarantees import in_order
from exact.claims.labels import read_chance
from exact.claims.noise import Repaired, repair
from exact.claims.printed import exactly, has_rounded_formula
from exact.engine.dense.basis import Floats
from exact.families.poker import hands, shown
from exact.families.poker.game import PokerGame, read_number
from exact.families.poker.hands import Choice, Strategy
from exact.families.poker.printed import Figure, Mix, Reading, read_strategy
from exact.families.poker.search import approximations
from exact.families.poker.solve import equilibrium_near, strategies
from exact.families.poker.thresholds import NO_EFFORT, simplified
from exact.families.zero_sum.model import BestReply, Estimate, StrategyModel
from exact.families.zero_sum.regret_meter import LossMeter

_BITS = 40  # that are kept of a float


class PokerModel(StrategyModel[Strategy]):
    """Payoffs and best responses in poker, and bounds on its value from floats."""

    def __init__(self, prover: Prover[PokerGame]) -> None:
        super().__init__(prover)
        self.tree, self.meanings = prover.game.tree, prover.game.meanings

    def read_printed(self, player: int, raw: Raw, folder: Path) -> Strategy:
        """Its numbers are `Figure`s."""
        reading = Reading(self.tree, partial(read_number, meanings=self.meanings), self._figure)
        return read_strategy(reading, player, raw, folder)

    def _figure(self, raw: Raw) -> Figure:
        if self.meanings.keys() & symbols_in(raw):
            printed = exactly(read_number(raw, self.meanings))
        else:
            printed = read_chance(raw)
        if printed.is_irrational or has_rounded_formula(raw, with_symbols=True):
            raise Undecided(
                f"{quote(raw)} is not read as a threshold; write a fraction or a decimal"
            )
        return Figure(printed.value, printed.unit, str(printed), printed)

    def read_exactly(self, player: int, raw: Raw, what: str = "") -> Strategy:
        with located(SIDES[player], InputError):
            printed = self.read_printed(player, raw, Path())
            for mix in (mix for choice in printed for mix in choice.chances if None not in mix):
                if sum(chance.value for chance in mix) != 1:
                    listed = ", ".join(chance.text for chance in mix)
                    raise InputError(f"the chances {listed} do not add up to 1")
        return at_face_value(printed)

    def encode(self, player: int, strategy: Strategy) -> Json:
        return hands.document(strategy, text)

    def decode(self, player: int, node: Json) -> Strategy:
        return hands.from_document(node, lambda entry: read_rational(entry, "a number"))

    def best_reply(self, player: int, strategy: Strategy) -> BestReply[Strategy]:
        reply = hands.best_reply(self.tree, player, strategy)
        return BestReply(self.payoff(*in_order(player, strategy, reply)), reply, {})

    def payoff(self, row: Strategy, column: Strategy) -> Fraction:
        return hands.payoff(self.tree, (row, column))

    def show_reply(self, player: int, reply: Strategy) -> tuple[object, str]:
        found = shown.stretches(shown.Names.of(self.tree, player), reply, Fraction)
        return shown.as_claimed(found, text), shown.in_words(shown.as_claimed(found, brief))

    def prove_optimal(self, player: int, strategy: Strategy) -> Proved:
        proof = self.solution_proof | {SIDES[player]: self.encode(player, strategy)}
        return self.prove(Proposal({"value": text(self.value)}, proof))

    @property
    def largest_payoff(self) -> Fraction:
        return Fraction(max(max(end.wins, -end.loses) for end in self.tree.ends))

    def estimates(self, width: Fraction) -> Iterator[Estimate]:
        tree = self.tree
        for point in approximations(tree):
            if found := equilibrium_near(tree, point):
                yield self.estimate(strategies(tree, simplified(tree, found, NO_EFFORT)))
            elif point.gap * self.largest_payoff <= width:
                pair = list(map(self._rounded, PLAYERS, [point.cuts] * 2, point.masses))
                yield self.estimate(pair)

    def estimate(self, pair: Sequence[Strategy]) -> Estimate:
        low, high, proof = super().estimate(pair)
        replies = [hands.best_reply(self.tree, player, pair[player]) for player in PLAYERS]
        return Estimate(low, high, {**proof, "cuts": list(map(text, hands.common_cuts(replies)))})

    def _rounded(self, player: int, cuts: Floats, masses: Floats) -> Strategy:
        own, cells = self.tree.players[player], []
        for low, high, row in zip(cuts, cuts[1:], masses, strict=False):
            mixes = []
            for actions in own.actions:
                sums = list(accumulate(row[actions.start : actions.stop], initial=0.0))
                ends = [_short(total / sums[-1]) if sums[-1] else 0 for total in sums[:-1]]
                mixes.append([b - a for a, b in zip(ends, [*ends[1:], 1], strict=True)])
            cells.append(hands.plan_of(own, mixes, _short(high) - _short(low)))
        return hands.from_masses(own, cells)


def _short(number: float) -> Fraction:
    return Fraction(round(number * 2**_BITS), 2**_BITS)


def completed(chances: Sequence[Fraction | None]) -> tuple[Fraction, ...]:
    """A chance that is None takes what the others leave. Failing that, they are scaled."""
    total = sum(filter(None, chances), Fraction(0))
    if None in chances and total <= 1:
        return tuple(1 - total if chance is None else chance for chance in chances)
    return tuple(
        (chance or 0) / total if total else Fraction(1, len(chances)) for chance in chances
    )


def legal(numbers: Strategy) -> Strategy:
    """With the thresholds in order, and the chances completed."""
    return tuple(
        Choice(tuple(accumulate(cuts, max)), tuple(map(completed, mixes)))
        for cuts, mixes in numbers
    )


def at_face_value(printed: Strategy) -> Strategy:
    """The strategy whose cuts and chances are as printed, made legal."""
    return legal(hands.mapped(printed, lambda figure: figure and figure.value))


def json_form(printed: Strategy) -> Json:
    """As an audit's certificate holds it."""
    return hands.document(printed, lambda figure: figure and figure.given.json_form)


class PokerMeter(LossMeter[Strategy]):
    """Measures what printed strategies lose, for `--within`."""

    model: PokerModel

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        numbers, moved = list[Fraction](), Fraction(0)
        printed = self.model.read_printed(player, raw, folder)
        for cuts, mixes in printed:
            numbers += (cut.value for cut in cuts)
            for repaired in map(_repaired, mixes):
                numbers += repaired.numbers
                moved = max(moved, repaired.moved)
        return Repaired(json_form(printed), numbers, moved)

    def weights(self, player: int, strategy: Repaired) -> Strategy:
        numbers = iter(strategy.numbers)
        return hands.from_document(strategy.printed, lambda _: next(numbers))


def _repaired(mix: Mix) -> Repaired:
    given = [chance for chance in mix if chance]
    if len(given) < len(mix):
        return Repaired(None, list(completed([p.value if p else None for p in mix])), Fraction(0))
    digits = [chance.given for chance in given]
    return repair([chance.text for chance in given], digits)


def poker_meter(prover: Prover[PokerGame]) -> PokerMeter:
    """The meter of the prover's game."""
    return PokerMeter(prover.once(PokerModel))
