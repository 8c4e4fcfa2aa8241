"""A behaviour strategy for each player of any tree: the payoffs, and the best deviations."""

from fractions import Fraction
from operator import mul

from ...core.game import Conclusion
from ...core.numerals import brief
from ...core.shapes import Json, read_list, read_object
from ...core.work import limit_work
from ...lemmas.gains import Gains
from .game import Behaviour, Tree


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
    payoffs, gains = (" and ".join(map(brief, part)) for part in (found.payoffs, found.gains))
    return (
        f"In {game.describe()}, the stated strategies pay {payoffs}, and the players' best "
        f"deviations gain {gains}.",
        found,
    )
