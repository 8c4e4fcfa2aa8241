"""What the zero-sum families do alike."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.errors import InputError
from exact.base.game import PLAYERS, SIDES, Raw
from exact.base.proving import G, Proved, Prover
from exact.base.rationals import with_decimal
from exact.check import Theorem
from exact.check.lemmas.strategies import Guarantee, Payoff
from exact.families.protocol import Family
from exact.render.blocks import Block, Fact
from exact.render.views import Fields, View

if TYPE_CHECKING:
    from exact.families.zero_sum.model import Model


class ZeroSumFamily(Family[G]):
    @abstractmethod
    def model(self, prover: Prover[G]) -> "Model": ...

    @abstractmethod
    def show_reply(self, theorem: Theorem, replier: int) -> tuple[object, str]:
        """The best reply in a theorem of a guarantee: for JSON, and in words."""

    @override
    def best_reply(self, prover: Prover[G], replier: int, strategies: Sequence[Raw]) -> Proved:
        from exact.families.zero_sum.play import read_exactly

        model, player = self.model(prover), 1 - replier
        if strategies[player] is None:
            raise InputError("give the row or the column strategy to reply to")
        return model.prove_guarantee(player, read_exactly(model, player, strategies[player]))

    @override
    def payoff(self, prover: Prover[G], strategies: Sequence[Raw]) -> Proved:
        from exact.families.zero_sum.play import read_exactly

        model = self.model(prover)
        pair = (read_exactly(model, player, strategies[player], "a payoff") for player in PLAYERS)
        return model.prove_payoff(*pair)

    @override
    def view(self, theorem: Theorem) -> View | None:
        return View(self._fields, self._summary) if isinstance(theorem.facts, Payoff) else None

    def _fields(self, theorem: Theorem) -> Fields:
        facts = theorem.facts_as(Payoff)
        fields, game = Fields(value=facts.payoff), theorem.game
        if game.family in ("matrix", "tree"):
            paid = facts.payoff, getattr(game, "constant_sum", 0) - facts.payoff
            fields["payoffs"] = paid[::-1] if getattr(game, "maximiser", 0) else paid
        if not isinstance(facts, Guarantee):
            return fields
        reply, _ = self.show_reply(theorem, 1 - facts.player)
        return {"player": SIDES[1 - facts.player], "reply": reply, **fields}

    def _summary(self, theorem: Theorem) -> list[Block]:
        facts = theorem.facts_as(Payoff)
        blocks: list[Block] = [Fact("Payoff", with_decimal(facts.payoff))]
        if isinstance(facts, Guarantee):
            _, words = self.show_reply(theorem, 1 - facts.player)
            blocks.insert(0, Fact(f"Best reply of the {SIDES[1 - facts.player]} player", words))
        return blocks
