"""A constant-sum tree of two players is a zero-sum game; `general_sum` has all the rest."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from exact.base.errors import Rejected, Undecided
from exact.base.game import Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.check import Theorem
from exact.families.protocol import Lazy
from exact.families.tree.game import GameTree


def _shared(game: GameTree, name: str) -> Lazy:
    return Lazy(f"{'general_sum' if game.constant_sum is None else 'zero_sum'}.play:{name}")


def best_reply(prover: Prover[GameTree], replier: int, strategies: Sequence[Raw]) -> Proved:
    """A best response to the others' strategies, checked."""
    proved: Proved = _shared(prover.game, "prove_best_reply")(prover, replier, strategies)
    return proved


def payoff(prover: Prover[GameTree], strategies: Sequence[Raw]) -> Proved:
    """What a strategy for each player pays, checked."""
    proved: Proved = _shared(prover.game, "prove_payoff")(prover, strategies)
    return proved


def simpler(game: GameTree, plain: Theorem) -> Iterable[Proposal] | None:
    """Optima with shorter fractions, which are looked for only in a constant-sum tree."""
    from exact.families.tree.simplest import simpler_optimum

    return None if game.constant_sum is None else simpler_optimum(game, plain)


def _refinement(prover: Prover[GameTree], concept: str) -> Proved:
    from exact.families.tree.general_sum.solve import solve_as

    return prover.prove(solve_as(prover, concept), kind=concept)


def subgame_perfect(prover: Prover[GameTree], list_all: bool) -> Proved:
    """One subgame-perfect equilibrium, or a list that spans them all."""
    if list_all:
        from exact.families.tree.general_sum import subgames

        return subgames.list_all(prover)
    if prover.game.player_count > 2:
        # Any Nash equilibrium is far quicker to find, and will do where subgames are few.
        with suppress(Rejected, Undecided):
            claim, proof = Lazy("tree.general_sum.solve:solve")(prover.game)
            return prover.prove(Proposal(claim | {"kind": "subgame-perfect"}, proof))
    return _refinement(prover, "subgame-perfect")


def sequential(prover: Prover[GameTree], list_all: bool) -> Proved:
    """One sequential equilibrium. They are not listed."""
    if list_all:
        raise Undecided(
            "Nash, pure and subgame-perfect equilibria are listed; one sequential one can be "
            "solved for"
        )
    return _refinement(prover, "sequential")
