"""A behaviour strategy for each player of any tree: the payoffs, and the best replies."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from exact.base.game import Document
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.numerals import as_integers
from exact.families.tree.game import GameTree
from exact.families.tree.solve import Behaviour, behaviour_document, over, realisation_plan


def action_payoffs(
    game: GameTree, player: int, plans: Sequence[Sequence[Fraction]]
) -> list[Fraction]:
    """For each of the player's actions, its payoff at the ends where that is its last one."""
    return over(*_whole_payoffs(game, player, plans))


def _whole_payoffs(
    game: GameTree, player: int, plans: Sequence[Sequence[Fraction]]
) -> tuple[list[int], int]:
    others = {k: plan for k, plan in enumerate(plans) if k != player}
    return game.layout.action_payoffs(player, player, others, game.sequences[player].size)


def profile_claim(game: GameTree, profile: Sequence[Behaviour]) -> Document:
    """A profile, with its payoffs and regrets."""
    payoffs, gains = [], []
    plans = [realisation_plan(game, player, own) for player, own in enumerate(profile)]
    for player, plan in enumerate(plans):
        totals, denominator = _whole_payoffs(game, player, plans)
        weights, scale = as_integers(plan)
        payoffs.append(Fraction(sum(map(mul, totals, weights)), denominator * scale))
        best = game.sequences[player].continuation_values(totals)[0]
        gains.append(Fraction(best, denominator) - payoffs[-1])
    return {
        "kind": "profile",
        "profile": list(map(behaviour_document, profile)),
        "payoffs": list(map(text, payoffs)),
        "gains": list(map(text, gains)),
    }


def prove_profile(prover: Prover[GameTree], profile: Sequence[Behaviour]) -> Proved:
    """A profile's payoffs and regrets, checked."""
    return prover.prove(Proposal(profile_claim(prover.game, profile), {}))
