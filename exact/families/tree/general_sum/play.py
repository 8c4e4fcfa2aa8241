"""Given strategies in any tree: what they pay, the best reply to them, and their proposals."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from pathlib import Path

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.claims.strategies import require_legal
from exact.families.tree.game import GameTree
from exact.families.tree.profiles import action_yields, followed_up
from exact.families.tree.reading import action_groups, read_behaviour
from exact.families.tree.solve import Behaviour, behaviour_document, realisation_plan

Profile = Sequence[Behaviour]


def seat(game: GameTree, player: int) -> str:
    return SIDES[player] if game.seats == 2 else f"player {player + 1}"


def by_set(game: GameTree, player: int, numbers: Sequence[Fraction]) -> Behaviour:
    return [list(numbers[group.start : group.stop]) for group in action_groups(game, player)]


def pure(choice: int, size: int) -> list[Fraction]:
    return [Fraction(action == choice) for action in range(size)]


def read_exactly(game: GameTree, player: int, raw: Raw) -> Behaviour:
    with located(seat(game, player), InputError):
        if raw is None and game.sets[player]:
            raise InputError("give this player's strategy, to reply to")
        printed = read_behaviour(game, player, {} if raw is None else raw, Path())
        return by_set(game, player, require_legal(printed))


def plans_of(game: GameTree, profile: Profile) -> list[list[Fraction]]:
    return [realisation_plan(game, player, own) for player, own in enumerate(profile)]


def payoffs_of(game: GameTree, profile: Profile) -> list[Fraction]:
    plans = plans_of(game, profile)
    return [sum(map(mul, action_yields(game, k, plans), plan)) for k, plan in enumerate(plans)]


def profile_document(profile: Profile) -> list[list[list[str]]]:
    return list(map(behaviour_document, profile))


def equilibrium_proposal(
    game: GameTree, profile: Profile, kind: str = "equilibrium", witness: Document | None = None
) -> Proposal:
    """The claim of this kind, which is a Nash equilibrium unless it names a refinement."""
    claim = {"kind": kind, "payoffs": list(map(text, payoffs_of(game, profile)))}
    return Proposal(claim, {"profile": profile_document(profile), **(witness or {})})


def best_reply(game: GameTree, player: int, profile: Profile) -> Behaviour:
    """A pure one. The player's own strategy in the profile is ignored."""
    worth = followed_up(game, player, action_yields(game, player, plans_of(game, profile)))
    return [pure(part.index(max(part)), len(part)) for part in by_set(game, player, worth[1:])]


def prove_best_reply(prover: Prover[GameTree], replier: int, strategies: Sequence[Raw]) -> Proved:
    game = prover.game
    profile = [
        read_exactly(game, player, "uniform" if player == replier else raw)
        for player, raw in enumerate(strategies)
    ]
    profile[replier] = best_reply(game, replier, profile)
    claim, proof = equilibrium_proposal(game, profile, "best-reply")
    asked = {"player": replier, **proof}
    return prover.prove(Proposal(claim | asked, {}), kind="best-reply", **asked)


def trembling_reply(game: GameTree, player: int, profile: Profile) -> Behaviour:
    """A best reply that is sensible also where the others never lead."""
    slip = Fraction(1, 2**64)
    return best_reply(game, player, [[[p or slip for p in mix] for mix in own] for own in profile])
