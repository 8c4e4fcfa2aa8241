"""Given strategies in any tree: what they pay, the best reply to them, and their proposals."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from exact.base.game import Document
from exact.base.mixes import pure_mix
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.families.tree.game import GameTree
from exact.families.tree.profiles import action_payoffs
from exact.families.tree.reading import action_groups
from exact.families.tree.solve import Behaviour, behaviour_document, realisation_plan

Profile = Sequence[Behaviour]


def by_set(game: GameTree, player: int, numbers: Sequence[Fraction]) -> Behaviour:
    """A list of all the player's probabilities, set by set."""
    return [list(numbers[group.start : group.stop]) for group in action_groups(game, player)]


def plans_of(game: GameTree, profile: Profile) -> list[list[Fraction]]:
    """Each player's realisation plan."""
    return [realisation_plan(game, player, own) for player, own in enumerate(profile)]


def payoffs_of(game: GameTree, profile: Profile) -> list[Fraction]:
    """Each player's expected payoff."""
    plans = plans_of(game, profile)
    return [sum(map(mul, action_payoffs(game, k, plans), plan)) for k, plan in enumerate(plans)]


def profile_document(profile: Profile) -> list[list[list[str]]]:
    """As a certificate spells it."""
    return list(map(behaviour_document, profile))


def equilibrium_proposal(
    game: GameTree, profile: Profile, kind: str = "equilibrium", witness: Document | None = None
) -> Proposal:
    """The claim of this kind, which is a Nash equilibrium unless it names a refinement."""
    claim = {"kind": kind, "payoffs": list(map(text, payoffs_of(game, profile)))}
    return Proposal(claim, {"profile": profile_document(profile), **(witness or {})})


def best_reply(game: GameTree, player: int, profile: Profile) -> Behaviour:
    """A pure one. The player's own strategy in the profile is ignored."""
    values = game.sequences[player].continuation_values(
        action_payoffs(game, player, plans_of(game, profile))
    )
    return [pure_mix(part.index(max(part)), len(part)) for part in by_set(game, player, values[1:])]


def trembling_reply(game: GameTree, player: int, profile: Profile) -> Behaviour:
    """A best reply that is sensible also where the others never lead."""
    slip = Fraction(1, 2**64)
    return best_reply(game, player, [[[p or slip for p in mix] for mix in own] for own in profile])
