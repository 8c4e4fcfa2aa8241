"""How far a zero-sum strategy's guarantee is from the value."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from exact.base.game import PLAYERS, SIDES, Document, Raw
from exact.base.proving import G, Proved, Prover
from exact.base.rationals import decimal_text
from exact.check.lemmas.strategies import Payoff
from exact.claims.context import Context, Details
from exact.claims.labels import read_entries
from exact.claims.noise import Repaired, repair
from exact.claims.within import Miss
from exact.families import family
from exact.families.value_meter import ValueMeter
from exact.families.zero_sum.model import Model, Weights, weights_of


class ZeroSumMeter(ValueMeter):
    def __init__(self, model: Model) -> None:
        self.model = model

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        names = self.model.notation(player).names
        return repair(names, read_entries(raw, names))

    def weights(self, player: int, strategy: Repaired) -> Weights:
        return weights_of(strategy.numbers)

    def secure(self, player: int, strategy: Repaired) -> tuple[Weights, list[Proved]]:
        """The strategy with any open choices made safely, and the steps that show they are."""
        return self.weights(player, strategy), []

    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        pair = list(map(self.weights, PLAYERS, profile))
        steps = [self.model.prove_payoff(*pair)]
        steps += (self.model.prove_guarantee(k, pair[k]) for k in (1, 0))
        paid, *best = (step.theorem.facts_as(Payoff).payoff for step in steps)
        return [abs(payoff - paid) for payoff in best], steps

    def weakness(self, player: int, strategy: Weights, reply: str) -> str:
        """Where the strategy's loss arises, given its best reply in words."""
        return f"against {reply}"

    def misses(
        self, context: Context[G], given: Mapping[int, Repaired], worth: Raw, stated: Document
    ) -> list[Miss]:
        misses = super().misses(context, given, worth, stated)
        return [self._loss(context, *each) for each in given.items()] + misses

    def _loss(self, context: Context[G], player: int, given: Repaired) -> Miss:
        model, (strategy, steps) = self.model, self.secure(player, given)
        proved = model.prove_guarantee(player, strategy)
        for step in (*steps, proved):
            context.keep(step)
        guarantee = proved.theorem.facts_as(Payoff).payoff
        best = model.decode(1 - player, proved.certificate["proof"]["reply"])
        (reply, words), place = model.show_reply(1 - player, best), ""
        if loss := abs(model.value - guarantee):
            verb = "guarantees" if player == model.maximiser else "concedes"
            place = (
                f" {self.weakness(player, strategy, words)}: it {verb} {decimal_text(guarantee)}, "
                f"and the value is {decimal_text(model.value)}"
            )
        data: Details = {"guarantee": guarantee, "reply": reply}
        return Miss(loss, f"The {SIDES[player]} strategy loses", place, data, player)


def zero_sum_meter(prover: Prover[Any]) -> ZeroSumMeter:
    return ZeroSumMeter(family(prover.game.family).model(prover))
