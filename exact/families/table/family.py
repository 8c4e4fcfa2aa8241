"""Zero-sum tables, as the registry sees them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.errors import Undecided
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.families.concepts import TableFamily
from exact.families.protocol import not_in_lean
from exact.families.table import optimal_sets_view, view
from exact.families.table.game import MatrixGame
from exact.families.table.game_view import as_read
from exact.families.zero_sum.family import ZeroSumFamily
from exact.render.blocks import Block
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.families.zero_sum.model import Model
    from exact.render.charts import Pictures


class ZeroSumTables(TableFamily[MatrixGame], ZeroSumFamily[MatrixGame]):
    @override
    def solve(self, game: MatrixGame) -> Proposal:
        from exact.families.table.solve import solve

        return solve(game)

    @override
    def simpler(self, game: MatrixGame, plain: Theorem) -> Iterable[Proposal] | None:
        from exact.families.table.simplest import simpler_optimum

        return simpler_optimum(game, plain)

    @override
    def list_all(self, prover: Prover[MatrixGame]) -> Proved:
        from exact.families.table.optimal_sets import prove_all

        try:
            return prove_all(prover)
        except Undecided as error:
            raise Undecided(
                f"the list of optima is incomplete, so none is shown: {error}"
            ) from None

    @override
    def model(self, prover: Prover[MatrixGame]) -> "Model":
        from exact.families.table.model import TableModel

        return TableModel(prover)

    @override
    def gauge(self, prover: Prover[MatrixGame]) -> "Gauge":
        from exact.families.zero_sum.gauge import ZeroSumGauge

        return ZeroSumGauge(self.model(prover))

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[MatrixGame]"]:
        from exact.families.concepts.claims import with_concepts
        from exact.families.table.claims import KINDS

        return with_concepts(KINDS)

    @override
    def view(self, theorem: Theorem) -> View | None:
        views = {
            "value": View(view.fields, view.summary),
            "optimal-sets": View(optimal_sets_view.fields, optimal_sets_view.summary),
        }
        return views.get(theorem.kind) or super().view(theorem)

    @override
    def show_reply(self, theorem: Theorem, replier: int) -> tuple[object, str]:
        return view.show_reply(theorem, replier)

    @override
    def as_read(self, theorem: Theorem) -> list[Block]:
        return as_read(theorem)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures":
        from exact.families.table.plots import draw

        yield from draw(theorem)

    @override
    def lean(self, theorem: Theorem) -> str:
        from exact.families.table.lean import source

        if theorem.kind != "value":
            raise not_in_lean(theorem)
        return source(theorem)
