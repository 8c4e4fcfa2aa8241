"""General-sum tables, as the registry sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.errors import Undecided
from exact.base.game import Document, Raw
from exact.base.proving import PartlyProved, Proposal, Proved, Prover
from exact.check import Theorem
from exact.families.concepts import TableFamily
from exact.families.table.game_view import as_read
from exact.families.table.general_sum import list_view, view
from exact.families.table.general_sum.game import BimatrixGame
from exact.render.blocks import Block
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.render.charts import Pictures


class GeneralSumTables(TableFamily[BimatrixGame]):
    @override
    def claims_jointly(self, game: BimatrixGame) -> bool:
        return True

    @override
    def question(self, game: BimatrixGame) -> Document:
        return {"kind": "equilibrium"}

    @override
    def solve(self, game: BimatrixGame) -> Proposal:
        from exact.families.table.general_sum.solve import solve

        return solve(game)

    @override
    def simpler(self, game: BimatrixGame, plain: Theorem) -> Iterable[Proposal] | None:
        from exact.families.table.simplest import simpler_equilibria

        return simpler_equilibria(game, plain)

    @override
    def list_all(self, prover: Prover[BimatrixGame]) -> Proved:
        from exact.families.table.general_sum import enumeration, solve

        try:
            return prover.prove(enumeration.solve(prover.game), kind="equilibria")
        except Undecided as error:
            reason = f"the list of equilibria is incomplete: {error}"
        raise PartlyProved(reason, solve.prove_sample(prover))

    @override
    def best_reply(
        self, prover: Prover[BimatrixGame], replier: int, strategies: Sequence[Raw]
    ) -> Proved:
        from exact.families.table.general_sum.play import prove_best_reply

        return prove_best_reply(prover, replier, strategies[1 - replier])

    @override
    def payoff(self, prover: Prover[BimatrixGame], strategies: Sequence[Raw]) -> Proved:
        from exact.families.table.general_sum.play import prove_profile, read_exactly

        pair = [read_exactly(prover.game, k, raw) for k, raw in enumerate(strategies)]
        return prove_profile(prover, pair)

    @override
    def gauge(self, prover: Prover[BimatrixGame]) -> "Gauge":
        from exact.families.table.general_sum.gauge import bimatrix_gauge

        return bimatrix_gauge(prover)

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[BimatrixGame]"]:
        from exact.families.concepts.claims import with_concepts
        from exact.families.table.general_sum.claims import KINDS

        return with_concepts(KINDS)

    @override
    def view(self, theorem: Theorem) -> View | None:
        return {
            "equilibrium": View(view.fields, view.summary),
            "equilibria": View(list_view.fields, list_view.summary),
            "some-equilibria": View(list_view.partial_fields, list_view.partial_summary),
            "profile": View(view.play_fields, view.play_summary),
            "best-reply": View(view.play_fields, view.play_summary),
        }.get(theorem.kind)

    @override
    def as_read(self, theorem: Theorem) -> list[Block]:
        return as_read(theorem)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures":
        from exact.families.table.general_sum.plots import draw

        yield from draw(theorem)
