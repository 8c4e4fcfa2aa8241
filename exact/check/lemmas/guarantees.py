"""What two strategies of a zero-sum game pay, and what one guarantees.

Lemma. If a strategy yields a payoff or better against every reply, and just that against one, then
that payoff is its guarantee and that reply is a best one.
"""

from dataclasses import dataclass
from fractions import Fraction

from ..core.facts import Play, S
from ..core.game import PLAYERS, Conclusion, read_side
from ..core.numerals import brief, read_rational
from ..core.shapes import Json, read_object, require_equal
from .zero_sum import ReplyGame, ZeroSumGame


@dataclass(frozen=True)
class Payoff(Play[S]):
    """The expected payoff of two strategies."""

    payoff: Fraction


@dataclass(frozen=True)
class Guarantee(Payoff[S]):
    """The opponent's strategy is a best reply to the player's."""

    player: int


def in_order(player: int, own: S, opposing: S) -> tuple[S, S]:
    """The player's strategy and the opponent's, with the row player's first."""
    return (opposing, own) if player else (own, opposing)


def check_payoff(game: ZeroSumGame[S], claim: Json, proof: Json) -> Conclusion:
    """Two strategies have the claimed expected payoff."""
    read_object(proof, "proof", "")
    pair = game.read_pair(read_object(claim, "claim", "row column payoff"), "claim")
    payoff = read_rational(claim["payoff"], "claim.payoff")
    require_equal(payoff, game.payoff(*pair), "the payoff")
    words = " against ".join(map(game.strategy_words, PLAYERS, pair))
    return f"In {game.describe()}, {words} yields {brief(payoff)}.", Payoff(pair, payoff)


def conclude_guarantee(
    game: ZeroSumGame[S], player: int, strategy: S, bound: Fraction, proof: Json
) -> Conclusion:
    """The strategy is known to hold the bound, which is exact if proof.reply meets it."""
    reply = game.read_strategy(1 - player, proof["reply"], "proof.reply")
    pair = in_order(player, strategy, reply)
    require_equal(bound, game.payoff(*pair), "the payoff against proof.reply")
    return (
        f"In {game.describe()}, {game.strategy_words(player, strategy)} guarantees exactly "
        f"{brief(bound)}; {game.strategy_words(1 - player, reply)} is a best reply.",
        Guarantee(pair, bound, player),
    )


def check_guarantee(game: ReplyGame[S], claim: Json, proof: Json) -> Conclusion:
    """A strategy secures the claimed payoff, and a response holds it to that."""
    player = read_side(claim, "strategy guarantee")
    strategy = game.read_strategy(player, claim["strategy"], "claim.strategy")
    bound = read_rational(claim["guarantee"], "claim.guarantee")
    game.require_guarantee(player, strategy, bound, "claim.strategy")
    return conclude_guarantee(game, player, strategy, bound, read_object(proof, "proof", "reply"))
