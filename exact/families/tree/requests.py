"""A constant-sum tree of two players is a zero-sum game; `general_sum` has all the rest."""

from collections.abc import Iterable, Sequence
from functools import partial

from exact.base.errors import Undecided
from exact.base.game import Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.families.protocol import Lazy
from exact.families.tree.game import GameTree


def _shared(game: GameTree, name: str) -> Lazy:
    return Lazy(f"{'general_sum' if game.constant_sum is None else 'zero_sum'}.play:{name}")


def best_reply(prover: Prover[GameTree], replier: int, strategies: Sequence[Raw]) -> Proved:
    proved: Proved = _shared(prover.game, "prove_best_reply")(prover, replier, strategies)
    return proved


def payoff(prover: Prover[GameTree], strategies: Sequence[Raw]) -> Proved:
    proved: Proved = _shared(prover.game, "prove_payoff")(prover, strategies)
    return proved


def simpler(game: GameTree, plain: Theorem) -> Iterable[Proposal] | None:
    from exact.families.tree.simplest import simpler_optimum

    return None if game.constant_sum is None else simpler_optimum(game, plain)


def _refinement(concept: str, prover: Prover[GameTree], list_all: bool) -> Proved:
    from exact.families.tree.general_sum.solve import solve_as

    if list_all:
        raise Undecided(f"only Nash equilibria are listed; one {concept} one can be solved for")
    return prover.prove(solve_as(prover.game, concept), kind=concept)


subgame_perfect = partial(_refinement, "subgame-perfect")
sequential = partial(_refinement, "sequential")
