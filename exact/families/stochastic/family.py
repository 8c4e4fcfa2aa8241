"""Stochastic games, as the registry sees them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from typing_extensions import override

from exact.base.errors import InputError
from exact.base.game import Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.check.games.stochastic.values import Worth
from exact.families.protocol import Family
from exact.families.stochastic import view
from exact.families.stochastic.game import StochasticGame
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind


class StochasticGames(Family[StochasticGame]):
    @override
    def solve(self, game: StochasticGame) -> Proposal:
        from exact.families.stochastic.solve import solve

        return solve(game)

    @override
    def best_reply(
        self, prover: Prover[StochasticGame], replier: int, strategies: Sequence[Raw]
    ) -> Proved:
        if strategies[1 - replier] is None:
            raise InputError("give the row or the column strategy to reply to")
        return self.payoff(prover, strategies)

    @override
    def payoff(self, prover: Prover[StochasticGame], strategies: Sequence[Raw]) -> Proved:
        from exact.families.stochastic.policies import prove_worth, read_policy

        given = ((k, raw) for k, raw in enumerate(strategies) if raw is not None)
        return prove_worth(prover, {k: read_policy(prover.game, k, raw) for k, raw in given})

    @override
    def claim_kinds(self) -> Mapping[str, "ClaimKind[StochasticGame]"]:
        from exact.families.stochastic.claims import KINDS

        return KINDS

    @override
    def view(self, theorem: Theorem) -> View | None:
        return View(view.fields, view.summary) if isinstance(theorem.facts, Worth) else None
