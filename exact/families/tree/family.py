"""Game trees, as the registry sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.errors import Undecided
from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.lemmas.gains import Gains
from exact.families.strategic import view as many
from exact.families.tree import view
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum import list_view
from exact.families.tree.general_sum import view as general
from exact.families.zero_sum.family import ZeroSumFamily
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.families.zero_sum.model import Model

REFINEMENTS = ("subgame-perfect", "sequential")


class Trees(ZeroSumFamily[GameTree]):
    """A constant-sum tree of two players is a zero-sum game; `general_sum` has all the rest."""

    @override
    def claims_jointly(self, game: GameTree) -> bool:
        return game.constant_sum is None

    @override
    def question(self, game: GameTree) -> Document:
        return {"kind": "equilibrium" if game.constant_sum is None else "value"}

    @override
    def solve(self, game: GameTree) -> Proposal:
        from exact.families.tree.general_sum.solve import solve

        return solve(game)

    @override
    def solve_as(self, prover: Prover[GameTree], concept: str, list_all: bool) -> Proved:
        from exact.families.tree.general_sum.solve import solve_as

        if concept not in REFINEMENTS:
            return super().solve_as(prover, concept, list_all)
        if list_all:
            raise Undecided(f"only Nash equilibria are listed; one {concept} one can be solved for")
        return prover.prove(solve_as(prover.game, concept), kind=concept)

    @override
    def list_all(self, prover: Prover[GameTree]) -> Proved:
        from exact.families.tree.general_sum.enumeration import list_all

        return list_all(prover)

    @override
    def best_reply(
        self, prover: Prover[GameTree], replier: int, strategies: Sequence[Raw]
    ) -> Proved:
        from exact.families.tree.general_sum.play import prove_best_reply

        if prover.game.constant_sum is None:
            return prove_best_reply(prover, replier, strategies)
        return super().best_reply(prover, replier, strategies)

    @override
    def payoff(self, prover: Prover[GameTree], strategies: Sequence[Raw]) -> Proved:
        from exact.families.tree.general_sum.play import read_exactly
        from exact.families.tree.profiles import prove_profile

        if (game := prover.game).constant_sum is None:
            return prove_profile(
                prover, [read_exactly(game, *each) for each in enumerate(strategies)]
            )
        return super().payoff(prover, strategies)

    @override
    def simpler(self, game: GameTree, plain: Theorem) -> Iterable[Proposal] | None:
        from exact.families.tree.simplest import simpler_optimum

        return None if game.constant_sum is None else simpler_optimum(game, plain)

    @override
    def model(self, prover: Prover[GameTree]) -> "Model":
        from exact.families.tree.model import TreeModel

        return TreeModel(prover)

    @override
    def gauge(self, prover: Prover[GameTree]) -> "Gauge":
        from exact.families.tree.gauge import tree_gauge

        return tree_gauge(prover)

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[GameTree]"]:
        from exact.families.tree.general_sum.claims import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        match theorem.kind:
            case "value":
                return View(view.fields, view.summary, view.sections)
            case "equilibrium" if not isinstance(theorem.facts, Gains):  # it is irrational
                return View(many.tree_fields, many.tree_summary)
            case "equilibrium" | "subgame-perfect" | "sequential":
                return View(general.fields, general.summary, general.sections)
            case "equilibria":
                return View(list_view.fields, list_view.summary)
            case "optimal-sets":
                return View(list_view.optimal_fields, list_view.optimal_summary)
            case "profile" | "best-reply":
                return View(general.play_fields, general.play_summary, view.sections)
        shown = super().view(theorem) or View(lambda _: {}, lambda _: [])
        return shown._replace(sections=view.sections) if isinstance(theorem.facts, Play) else shown

    @override
    def show_reply(self, theorem: Theorem, replier: int) -> tuple[object, str]:
        return view.show_reply(theorem, replier)
