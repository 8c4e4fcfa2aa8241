"""A behaviour strategy for each player of any tree: the payoffs, and the best replies."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.families.tree.game import GameTree
from exact.families.tree.solve import Behaviour, behaviour_document, over, realisation_plan


def action_yields(
    game: GameTree, player: int, plans: Sequence[Sequence[Fraction]]
) -> list[Fraction]:
    """For each of the player's actions, its payoff at the ends where that is its last one."""
    others = {k: plan for k, plan in enumerate(plans) if k != player}
    return over(*game.layout.yields(player, player, others, game.sequences[player].size))


def followed_up(game: GameTree, player: int, totals: Sequence[Fraction]) -> list[Fraction]:
    """What each action yields if it is best followed up. Entry 0 is the best reply's payoff."""
    worth = list(totals)
    for actions, before in reversed(list(zip(*game.sequences[player], strict=True))):
        worth[before] += max(worth[actions.start : actions.stop])
    return worth


def prove_profile(prover: Prover[GameTree], profile: Sequence[Behaviour]) -> Proved:
    game, payoffs, gains = prover.game, [], []
    plans = [realisation_plan(game, player, own) for player, own in enumerate(profile)]
    for player, plan in enumerate(plans):
        totals = action_yields(game, player, plans)
        payoffs.append(sum(map(mul, totals, plan)))
        gains.append(followed_up(game, player, totals)[0] - payoffs[-1])
    claim = {
        "kind": "profile",
        "profile": list(map(behaviour_document, profile)),
        "payoffs": list(map(text, payoffs)),
        "gains": list(map(text, gains)),
    }
    return prover.prove(Proposal(claim, {}))
