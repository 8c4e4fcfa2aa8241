"""Game trees, as the registry sees them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.proving import Proposal, Prover
from exact.check import Theorem
from exact.families.tree import view
from exact.families.tree.game import GameTree
from exact.families.zero_sum.family import ZeroSumFamily
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.families.zero_sum.model import Model


class Trees(ZeroSumFamily[GameTree]):
    @override
    def solve(self, game: GameTree) -> Proposal:
        from exact.families.tree.solve import solve

        return solve(game)

    @override
    def model(self, prover: Prover[GameTree]) -> "Model":
        from exact.families.tree.model import TreeModel

        return TreeModel(prover)

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[GameTree]"]:
        from exact.families.tree.model import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        if theorem.kind == "value":
            return View(view.fields, view.summary, view.sections)
        shown = super().view(theorem) or View(lambda _: {}, lambda _: [])
        return shown._replace(sections=view.sections)

    @override
    def show_reply(self, theorem: Theorem, replier: int) -> tuple[object, str]:
        return view.show_reply(theorem, replier)
