"""The search game, as the registry sees it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.proving import Proposal, Prover
from exact.check import Theorem
from exact.families.protocol import not_in_lean
from exact.families.search import view
from exact.families.search.game import SearchGame
from exact.families.zero_sum.family import ZeroSumFamily
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.families.zero_sum.model import Model
    from exact.render.charts import Pictures


class SearchGames(ZeroSumFamily[SearchGame]):
    @override
    def solve(self, game: SearchGame) -> Proposal:
        from exact.families.search.solve import solve

        return solve(game)

    @override
    def simpler(self, game: SearchGame, plain: Theorem) -> Iterable[Proposal] | None:
        from exact.families.search.simplest import simpler_optimum

        return simpler_optimum(game, plain)

    @override
    def model(self, prover: Prover[SearchGame]) -> "Model":
        from exact.families.search.model import SearchModel

        return SearchModel(prover)

    @override
    def gauge(self, prover: Prover[SearchGame]) -> "Gauge":
        from exact.families.search.gauge import SearchGauge

        return SearchGauge(self.model(prover))

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[SearchGame]"]:
        from exact.families.search.model import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        if theorem.kind == "value":
            return View(view.fields, view.summary, view.sections)
        return super().view(theorem)

    @override
    def show_reply(self, theorem: Theorem, replier: int) -> tuple[object, str]:
        return view.show_reply(theorem, replier)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures":
        from exact.families.search.plots import draw

        yield from draw(theorem)

    @override
    def lean(self, theorem: Theorem) -> str:
        from exact.families.search.lean import source

        if theorem.kind != "value":
            raise not_in_lean(theorem)
        return source(theorem)
