"""The value of a zero-sum game, the payoff of two strategies, or a best reply."""

from fractions import Fraction
from typing import Any

from exact.base.game import SIDES
from exact.base.rationals import decimal_text, text, with_decimal
from exact.check import Theorem
from exact.check.lemmas.bounds import Bounded
from exact.check.lemmas.guarantees import Guarantee, Payoff
from exact.check.lemmas.zero_sum import Optimum
from exact.check.numbers.enclosures import Enclosure
from exact.families import family
from exact.render.blocks import Block, Fact
from exact.render.views import Fields, View


def solved(theorem: Theorem) -> Optimum[Any] | Bounded[Any]:
    """Both strategies, with the value or with the bounds on it that they guarantee."""
    return theorem.facts if isinstance(theorem.facts, Bounded) else theorem.facts_as(Optimum)


def value_facts(theorem: Theorem) -> list[Block]:
    """The line that gives the value, or the bounds on it."""
    value = solved(theorem).value
    if not isinstance(value, Enclosure):
        return [Fact("Value", with_decimal(value))]
    ends = (decimal_text(end, len(text(end))) for end in (value.low, value.high))
    return [Fact("Value", "from {} to {}".format(*ends))]


def shares(theorem: Theorem, total: Fraction) -> tuple[Fraction | Enclosure, ...]:
    """The maximiser's payoff, then the minimiser's."""
    value = solved(theorem).value
    if isinstance(value, Enclosure):
        return value, Enclosure(total - value.high, total - value.low)
    return value, total - value


def _fields(theorem: Theorem) -> Fields:
    facts = theorem.facts_as(Payoff)
    fields, game = Fields(value=facts.payoff), theorem.game
    if game.family in ("matrix", "tree"):
        paid = facts.payoff, getattr(game, "constant_sum", 0) - facts.payoff
        fields["payoffs"] = paid[::-1] if getattr(game, "maximiser", 0) else paid
    if not isinstance(facts, Guarantee):
        return fields
    reply, _ = family(theorem.game.family).show_reply(theorem, 1 - facts.player)
    return {"player": SIDES[1 - facts.player], "reply": reply, **fields}


def _summary(theorem: Theorem) -> list[Block]:
    facts = theorem.facts_as(Payoff)
    blocks: list[Block] = [Fact("Payoff", with_decimal(facts.payoff))]
    if isinstance(facts, Guarantee):
        _, words = family(theorem.game.family).show_reply(theorem, 1 - facts.player)
        blocks.insert(0, Fact(f"Best reply of the {SIDES[1 - facts.player]} player", words))
    return blocks


PLAY = View(_fields, _summary)
