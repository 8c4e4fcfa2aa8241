"""How far a zero-sum strategy's guarantee is from the value."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic

from exact.base.game import PLAYERS, SIDES, Document, Raw
from exact.base.proving import G, Proved, Prover
from exact.base.rationals import decimal_text
from exact.check.core.facts import S
from exact.check.lemmas.guarantees import Payoff
from exact.check.numbers.enclosures import Enclosure
from exact.claims.context import Context, Details
from exact.claims.labels import read_entries
from exact.claims.noise import Repaired, repair
from exact.claims.within import Miss, number_miss, read_tolerance
from exact.families import family
from exact.families.value_meter import ValueMeter, printed_value
from exact.families.zero_sum.bounds import bounds_apart_from, enclosure
from exact.families.zero_sum.model import Model, StrategyModel, Weights, weights_of

_SURE = 10_000  # bounds this much narrower than a distance leave its first digits in no doubt


class LossMeter(ValueMeter, Generic[S]):
    """Measures what each strategy loses against a best response."""

    def __init__(self, model: StrategyModel[S]) -> None:
        self.model = model

    @abstractmethod
    def weights(self, player: int, strategy: Repaired) -> S:
        """The strategy in the model's form."""

    def secure(self, player: int, strategy: Repaired) -> tuple[S, list[Proved]]:
        """The strategy with any open choices made safely, and the steps that show they are."""
        return self.weights(player, strategy), []

    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        pair = list(map(self.weights, PLAYERS, profile))
        steps = [self.model.prove_payoff(*pair)]
        steps += (self.model.prove_guarantee(k, pair[k]) for k in (1, 0))
        paid, *best = (step.theorem.facts_as(Payoff).payoff for step in steps)
        return [abs(payoff - paid) for payoff in best], steps

    def weakness(self, player: int, strategy: S, reply: str, evidence: Proved) -> str:
        """Where the strategy's loss arises, given its best reply in words and the value's proof."""
        return f"against {reply}"

    def misses(
        self,
        context: Context[G],
        given: Mapping[int, Repaired],
        claimed_value: Raw,
        stated: Document,
    ) -> list[Miss]:
        model, printed = self.model, printed_value(context, claimed_value, stated)
        secured = {player: self.secure(player, given[player]) for player in given}
        guarantees = {k: model.prove_guarantee(k, secured[k][0]) for k in given}
        numbers = [proved.theorem.facts_as(Payoff).payoff for proved in guarantees.values()]
        numbers += [printed.value] if printed else []
        within = read_tolerance(context.fields["within"]).value
        marks = (number + way * within for number in numbers for way in (1, -1))
        if evidence := bounds_apart_from(context, model, marks, within / 1000):
            value = enclosure(evidence)
        else:
            evidence = model.solution
            context.keep(evidence)
            value = Enclosure(model.value, model.value)
        misses = []
        for player, (strategy, steps) in secured.items():
            for step in (*steps, guarantees[player]):
                context.keep(step)
            misses.append(self._loss(player, strategy, guarantees[player], value, evidence))
        if printed and value.low == value.high:
            misses.append(number_miss("The value", printed, value.low))
        elif printed:
            size, qualifier = _distance(printed.value, value)
            place = f": it is {_shown(value)}, and is given as {printed}"
            misses.append(Miss(size, f"The value is missed by{qualifier}", place, {"exact": value}))
        return misses

    def _loss(
        self, player: int, strategy: S, proved: Proved, value: Enclosure, evidence: Proved
    ) -> Miss:
        model, guarantee = self.model, proved.theorem.facts_as(Payoff).payoff
        best = model.decode(1 - player, proved.certificate["proof"]["reply"])
        (reply, words), place = model.show_reply(1 - player, best), ""
        loss, qualifier = _distance(guarantee, value)
        if loss:
            verb = "guarantees" if player == model.maximiser else "concedes"
            place = (
                f" {self.weakness(player, strategy, words, evidence)}: it {verb} "
                f"{decimal_text(guarantee)}, and the value is {_shown(value)}"
            )
        data: Details = {"guarantee": guarantee, "reply": reply}
        return Miss(loss, f"The {SIDES[player]} strategy loses{qualifier}", place, data, player)


class ZeroSumMeter(LossMeter[Weights]):
    """The meter of a game whose strategies are weights."""

    model: Model

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        names = self.model.notation(player).names
        return repair(names, read_entries(raw, names))

    def weights(self, player: int, strategy: Repaired) -> Weights:
        return weights_of(strategy.numbers)


def _distance(number: Fraction, value: Enclosure) -> tuple[Fraction, str]:
    """The most that the number can be from the value; and words to say so, if it may be less."""
    most = max(abs(number - value.low), abs(number - value.high))
    return most, " at most" if (value.high - value.low) * _SURE > most else ""


def _shown(value: Enclosure) -> str:
    return decimal_text(value.low) if value.low == value.high else value.decimal() or str(value)


def zero_sum_meter(prover: Prover[Any]) -> ZeroSumMeter:
    """The meter of the prover's game."""
    return ZeroSumMeter(prover.once(family(prover.game.family).model))
