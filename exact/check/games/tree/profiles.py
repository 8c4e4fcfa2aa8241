"""A behaviour strategy for each player of any tree: the payoffs, and the best deviations."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from ...core.game import Conclusion
from ...core.numerals import Vector, brief
from ...core.outcomes import Rejected
from ...core.shapes import (
    Json,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    require_equal,
)
from ...core.work import limit_work
from ...lemmas.gains import Gains
from .game import Behaviour, Tree


@dataclass(frozen=True)
class Nash(Gains[Behaviour]):
    """Every gain is 0."""


@dataclass(frozen=True)
class BestReply(Gains[Behaviour]):
    replier: int


def in_words(numbers: Vector) -> str:
    *others, last = map(brief, numbers)
    return f"{', '.join(others)} and {last}" if others else last


def read_profile(game: Tree, node: Json, where: str) -> Gains[Behaviour]:
    nodes = enumerate(read_list(node, where, len(game.players)))
    profile = {k: game.read_strategy(k, entry, f"{where}[{k}]") for k, entry in nodes}
    payoffs, gains = [], []
    for player, strategy in profile.items():
        others = {k: other for k, other in profile.items() if k != player}
        totals, denominator = game.yields(player, player, others)
        plan, scale = game.plan(player, strategy)
        limit_work(len(plan), scale, max(map(abs, totals)))
        payoffs.append(Fraction(sum(map(mul, totals, plan)), denominator * scale))
        gains.append(Fraction(game.most(player, totals), denominator) - payoffs[-1])
    return Gains(tuple(profile.values()), tuple(payoffs), tuple(gains))


def check_profile(game: Tree, claim: Json, proof: Json) -> Conclusion:
    read_object(claim, "claim", "profile payoffs gains")
    read_object(proof, "proof", "")
    found = read_profile(game, claim["profile"], "claim.profile")
    found.require_stated(claim)
    payoffs, gains = in_words(found.payoffs), in_words(found.gains)
    return (
        f"In {game.describe()}, the stated strategies pay {payoffs}, and the players' best "
        f"deviations gain {gains}.",
        found,
    )


def check_best_reply(game: Tree, claim: Json, proof: Json) -> Conclusion:
    read_object(claim, "claim", "player profile payoffs")
    read_object(proof, "proof", "")
    player = read_integer(claim["player"], "claim.player", 0, len(game.players) - 1)
    found = read_profile(game, claim["profile"], "claim.profile")
    require_no_gain(game, found, player, "this is not a best reply")
    require_payoffs(claim, found.payoffs)
    return (
        f"In {game.describe()}, {game.title(player)}'s stated strategy is a best reply, and pays "
        f"that player {brief(found.payoffs[player])}.",
        BestReply(found.strategies, found.payoffs, found.gains, player),
    )


def require_no_gain(game: Tree, found: Gains[Behaviour], player: int, fault: str) -> None:
    if gain := found.gains[player]:
        raise Rejected(f"{fault}: {game.title(player)} gains {brief(gain)} by deviating")


def require_payoffs(claim: Json, payoffs: Vector) -> None:
    for k, number in enumerate(read_rationals(claim["payoffs"], "claim.payoffs", len(payoffs))):
        require_equal(number, payoffs[k], f"claim.payoffs[{k}]")


def read_nash(game: Tree, node: Json, where: str) -> Nash:
    found = read_profile(game, node, where)
    for player in range(len(game.players)):
        require_no_gain(game, found, player, f"{where} is not an equilibrium")
    return Nash(found.strategies, found.payoffs, found.gains)


def check_equilibrium(game: Tree, claim: Json, proof: Json) -> Conclusion:
    found = read_nash(game, read_object(proof, "proof", "profile")["profile"], "proof.profile")
    require_payoffs(read_object(claim, "claim", "payoffs"), found.payoffs)
    return (
        f"In {game.describe()}, a Nash equilibrium pays {in_words(found.payoffs)}: "
        "no player can gain by deviating alone.",
        found,
    )
