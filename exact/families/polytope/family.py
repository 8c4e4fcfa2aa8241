"""Polytope games, as the registry sees them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.proving import Proposal, Prover
from exact.check import Theorem
from exact.families.polytope import view
from exact.families.polytope.game import PolytopeGame
from exact.families.zero_sum.family import ZeroSumFamily
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.families.zero_sum.model import Model
    from exact.render.charts import Pictures


class PolytopeGames(ZeroSumFamily[PolytopeGame]):
    @override
    def solve(self, game: PolytopeGame) -> Proposal:
        from exact.families.polytope.solve import solve

        return solve(game)

    @override
    def model(self, prover: Prover[PolytopeGame]) -> "Model":
        from exact.families.polytope.model import PolytopeModel

        return PolytopeModel(prover)

    @override
    def gauge(self, prover: Prover[PolytopeGame]) -> "Gauge":
        from exact.families.polytope.gauge import PolytopeGauge

        return PolytopeGauge(self.model(prover))

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[PolytopeGame]"]:
        from exact.families.polytope.model import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        return View(view.fields, view.summary) if theorem.kind == "value" else super().view(theorem)

    @override
    def show_reply(self, theorem: Theorem, replier: int) -> tuple[object, str]:
        return view.show_reply(theorem, replier)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures":
        from exact.families.polytope.plots import draw

        yield from draw(theorem)
