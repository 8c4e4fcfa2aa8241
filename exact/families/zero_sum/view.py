"""The payoff of two strategies of a zero-sum game, or a best reply."""

from exact.base.game import SIDES
from exact.base.rationals import with_decimal
from exact.check import Theorem
from exact.check.lemmas.strategies import Guarantee, Payoff
from exact.families import family
from exact.render.blocks import Block, Fact
from exact.render.views import Fields, View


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
