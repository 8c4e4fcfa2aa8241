"""Printed strategies read into the model, and what they are proved to guarantee."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Raw
from exact.base.proving import G, Proved, Prover
from exact.base.rationals import with_decimal
from exact.check.core.facts import S
from exact.check.lemmas.guarantees import Guarantee
from exact.claims.context import Context, Details
from exact.families import family
from exact.families.zero_sum.model import Digits, Model, Notation, StrategyModel


def read_digits(context: Context[G], model: Model, player: int, key: str = "") -> Digits:
    """The player's printed strategy, by default under that player's key."""
    with located(key := key or SIDES[player], InputError):
        return model.read_printed(
            player, context.fields[key], context.folder, context.flag("partial")
        )


def exploit(
    context: Context[G], model: StrategyModel[S], player: int, strategy: S
) -> tuple[Fraction, Details, str]:
    """A strategy's checked guarantee; and with the reply that enforces it, as data and in words."""
    proved = model.prove_guarantee(player, strategy)
    guarantee = context.keep(proved).facts_as(Guarantee).payoff
    reply, words = model.show_reply(
        1 - player, model.decode(1 - player, proved.certificate["proof"]["reply"])
    )
    verb = "guarantees" if player == model.maximiser else "concedes"
    words = f"{verb} {with_decimal(guarantee)}" + (f" (against {words})" if words else "")
    return guarantee, {"guarantee": guarantee, "reply": reply}, words


def measure(
    context: Context[G], notation: Notation, numbers: Sequence[Fraction]
) -> tuple[Fraction, Details, str]:
    """The same for printed numbers, with any open choices made as well as possible."""
    if safest := notation.prove_safest(numbers):
        context.keep(safest)
    return exploit(context, notation.model, notation.player, notation.strategy(numbers))


def prove_best_reply(prover: Prover[G], replier: int, strategies: Sequence[Raw]) -> Proved:
    """The guarantee of the other player's strategy, with the reply that enforces it."""
    model: StrategyModel[Any] = family(prover.game.family).model(prover)
    player = 1 - replier
    if strategies[player] is None:
        raise InputError("give the row or the column strategy to reply to")
    return model.prove_guarantee(player, model.read_exactly(player, strategies[player]))


def prove_payoff(prover: Prover[G], strategies: Sequence[Raw]) -> Proved:
    """What two strategies pay."""
    model: StrategyModel[Any] = family(prover.game.family).model(prover)
    return model.prove_payoff(*(model.read_exactly(k, strategies[k], "a payoff") for k in (0, 1)))
