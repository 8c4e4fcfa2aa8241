"""A rational strategy for each player: the payoffs, and the best deviations."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from ...core.game import Conclusion
from ...core.numerals import Vector, brief
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_distribution, read_integer, read_list, read_object
from ...lemmas.gains import Gains
from .game import Simultaneous, Symmetric


@dataclass(frozen=True)
class Profile(Gains[Vector]):
    earnings: tuple[Vector, ...]  # of each player's pure strategies


@dataclass(frozen=True)
class BestReply(Profile):
    replier: int


def read_profile(game: Simultaneous, node: Json, where: str) -> Profile:
    nodes = enumerate(read_list(node, where, len(game.shape)))
    profile = tuple(read_distribution(own, f"{where}[{k}]", game.shape[k]) for k, own in nodes)
    earnings: list[Vector] = []
    for k, strategy in enumerate(profile):
        first = profile.index(strategy) if isinstance(game, Symmetric) else k  # faces the same
        earnings.append(earnings[first] if first < k else game.earnings(k, profile))
    pairs = zip(profile, earnings, strict=True)
    payoffs = tuple(sum(map(mul, *pair), Fraction(0)) for pair in pairs)
    gains = tuple(max(own) - payoff for own, payoff in zip(earnings, payoffs, strict=True))
    return Profile(profile, payoffs, gains, tuple(earnings))


def _read_stated(game: Simultaneous, claim: Json, proof: Json) -> tuple[str, Profile]:
    read_object(proof, "proof", "")
    found = read_profile(game, claim["profile"], "claim.profile")
    found.require_stated(claim)
    payoffs = ", ".join(map(brief, found.payoffs))
    return f"In {game.describe()}, the stated strategies pay {payoffs}", found


def check_profile(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    words, found = _read_stated(game, read_object(claim, "claim", "profile payoffs gains"), proof)
    gains = ", ".join(map(brief, found.gains))
    return f"{words}, and the players' best deviations gain {gains}.", found


def check_best_reply(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    read_object(claim, "claim", "replier profile payoffs gains")
    k = read_integer(claim["replier"], "claim.replier", 0, len(game.shape) - 1)
    words, found = _read_stated(game, claim, proof)
    if found.gains[k]:
        raise Rejected(f"claim.profile[{k}] is not a best reply")
    return f"{words}, and player {k + 1}'s is a best reply.", BestReply(**vars(found), replier=k)
