"""What every general-sum result shows alike: the payoffs, and a best reply."""

from collections.abc import Sequence

from exact.check import Theorem
from exact.check.lemmas.profiles import BestReply, Gains
from exact.check.numbers.words import Known
from exact.claims.fields import player_key, player_title
from exact.families import family
from exact.render.algebraic import show
from exact.render.blocks import Block, Fact
from exact.render.views import Fields, View

MAY_BE_OTHERS = "This is one equilibrium. There may be others, with other payoffs"


def payoffs_fact(paid: Sequence[Known]) -> Fact:
    """Each player's payoff, on one line."""
    if len(paid) > 2 and len(set(paid)) == 1:
        return Fact("Payoffs", f"{show(paid[0])} to each player")
    parts = (f"{show(payoff)} to {player_title(k, len(paid))}" for k, payoff in enumerate(paid))
    return Fact("Payoffs", ", ".join(parts))


def _fields(theorem: Theorem) -> Fields:
    facts = theorem.facts_as(Gains)
    if not isinstance(facts, BestReply):
        return {"payoffs": facts.payoffs}
    reply, _ = family(theorem.game.family).show_reply(theorem, facts.replier)
    player = player_key(facts.replier, len(facts.payoffs))
    return {"player": player, "reply": reply, "payoffs": facts.payoffs}


def _summary(theorem: Theorem) -> list[Block]:
    facts = theorem.facts_as(Gains)
    if not isinstance(facts, BestReply):
        return [payoffs_fact(facts.payoffs)]
    _, words = family(theorem.game.family).show_reply(theorem, facts.replier)
    title = player_title(facts.replier, len(facts.payoffs))
    return [Fact(f"Best reply of {title}", words), payoffs_fact(facts.payoffs)]


PLAY = View(_fields, _summary)
