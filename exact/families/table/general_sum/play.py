"""What given strategies pay in a general-sum table, and the best reply to one."""

from fractions import Fraction

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.tables import move_names
from exact.claims.strategies import Numbers, read_distribution, require_legal
from exact.families.table.general_sum.game import BimatrixGame
from exact.families.table.general_sum.solve import (
    Profile,
    move_payoffs,
    profile_document,
    profile_proposal,
)


def read_exactly(game: BimatrixGame, player: int, raw: Raw) -> Numbers:
    names = move_names(game.labels[player], game.shape[player])
    with located(SIDES[player], InputError):
        return require_legal(read_distribution(raw, names))


def prove_profile(prover: Prover[BimatrixGame], profile: Profile) -> Proved:
    proposal = profile_proposal(prover.game, profile)
    return prover.prove(proposal, kind="profile", profile=profile_document(profile))


def prove_best_reply(prover: Prover[BimatrixGame], replier: int, raw: Raw) -> Proved:
    if raw is None:
        raise InputError("give the row or the column strategy to reply to")
    pair = [read_exactly(prover.game, 1 - replier, raw)] * 2
    best = (earned := move_payoffs(prover.game, replier, pair)).index(max(earned))
    pair[replier] = [Fraction(move == best) for move in range(len(earned))]
    claim, proof = profile_proposal(prover.game, pair, "best-reply")
    proposal = Proposal({**claim, "side": SIDES[1 - replier]}, proof)
    return prover.prove(proposal, kind="best-reply", profile=profile_document(pair))
