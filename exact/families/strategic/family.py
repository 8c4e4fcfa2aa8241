"""Tables of any number of players, and symmetric games, as the registry sees them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.families.concepts import TableFamily
from exact.families.strategic import view
from exact.families.strategic.game import Simultaneous
from exact.render.blocks import Block
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.render.charts import Pictures


class SimultaneousGames(TableFamily[Simultaneous]):
    @override
    def claims_jointly(self, game: Simultaneous) -> bool:
        return True

    @override
    def question(self, game: Simultaneous) -> Document:
        return {"kind": "equilibrium"}

    @override
    def solve(self, game: Simultaneous) -> Proposal:
        from exact.families.strategic.solve import solve

        return solve(game)

    @override
    def list_all(self, prover: Prover[Simultaneous]) -> Proved:
        from exact.families.strategic.enumeration import list_all

        return list_all(prover)

    @override
    def best_reply(
        self, prover: Prover[Simultaneous], replier: int, strategies: Sequence[Raw]
    ) -> Proved:
        from exact.families.strategic.play import prove_best_reply

        return prove_best_reply(prover, replier, strategies)

    @override
    def payoff(self, prover: Prover[Simultaneous], strategies: Sequence[Raw]) -> Proved:
        from exact.families.strategic.play import prove_profile, read_exactly

        profile = [read_exactly(prover.game, k, raw) for k, raw in enumerate(strategies)]
        return prove_profile(prover, profile)

    @override
    def gauge(self, prover: Prover[Simultaneous]) -> "Gauge":
        from exact.families.strategic.gauge import strategic_gauge

        return strategic_gauge(prover)

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[Simultaneous]"]:
        from exact.families.concepts.claims import with_concepts
        from exact.families.strategic.claims import KINDS

        return with_concepts(KINDS)

    @override
    def view(self, theorem: Theorem) -> View | None:
        match theorem.kind:
            case "equilibrium":
                return View(view.fields, view.summary)
            case "equilibria" | "some-equilibria":
                return View(view.list_fields, view.list_summary)
            case "profile" | "best-reply":
                return View(view.play_fields, view.play_summary)
        return None

    @override
    def as_read(self, theorem: Theorem) -> list[Block]:
        return view.as_read(theorem)

    @override
    def pictures(self, theorem: Theorem) -> "Pictures":
        from exact.families.strategic.plots import draw

        yield from draw(theorem)
