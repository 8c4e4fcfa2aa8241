"""Games on intervals, as the registry sees them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.families.continuous import reply_view, view
from exact.families.continuous.game import IntervalGame
from exact.families.protocol import Family
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.render.charts import Pictures


class ContinuousGames(Family[IntervalGame]):
    @override
    def question(self, game: IntervalGame) -> Document:
        return {"kind": "value" if game.players == 2 else "equilibrium"}

    @override
    def solve(self, game: IntervalGame) -> Proposal:
        from exact.families.continuous.solve import solve

        return solve(game)

    @override
    def best_reply(
        self, prover: Prover[IntervalGame], replier: int, strategies: Sequence[Raw]
    ) -> Proved:
        from exact.families.continuous import play

        play.require_replier(prover.game, replier)
        if (raw := strategies[player := 1 - replier]) is None:
            return play.prove_best_replies(prover, player)
        return play.prove_guarantee(prover, player, play.read_exactly(prover.game, player, raw))

    @override
    def payoff(self, prover: Prover[IntervalGame], strategies: Sequence[Raw]) -> Proved:
        from exact.families.continuous.play import prove_payoff, read_exactly

        pair = [read_exactly(prover.game, k, raw) for k, raw in enumerate(strategies)]
        return prove_payoff(prover, *pair)

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[IntervalGame]"]:
        from exact.families.continuous.claims import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        return {
            "value": View(view.fields, view.summary),
            "equilibrium": View(view.fields, view.summary),
            "payoff": View(reply_view.payoff_fields, reply_view.payoff_summary),
            "guarantee": View(reply_view.reply_fields, reply_view.reply_summary),
            "reply-formula": View(reply_view.formula_fields, reply_view.formula_summary),
        }.get(theorem.kind)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures":
        from exact.families.continuous.plots import draw

        yield from draw(theorem)
