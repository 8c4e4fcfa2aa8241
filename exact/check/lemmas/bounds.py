"""Bounds on the value of a zero-sum game.

Lemma. If the maximiser has a strategy that yields at least L against every reply, the value is at
least L. If the minimiser has one that yields at most H, the value is at most H.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core.facts import Play, S
from ..core.game import PLAYERS, SIDES, Conclusion
from ..core.numerals import brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_object
from ..numbers.enclosures import Enclosure
from .zero_sum import ReplyGame, ZeroSumGame


@dataclass(frozen=True)
class Bounded(Play[S]):
    """Bounds on a zero-sum game's value, with a strategy that guarantees each."""

    value: Enclosure


def _read_ends(claim: Json) -> tuple[Fraction, Fraction]:
    read_object(claim, "claim", "low high")
    return read_rational(claim["low"], "claim.low"), read_rational(claim["high"], "claim.high")


def conclude_bounds(
    game: ZeroSumGame[S], claim: Json, pair: tuple[S, ...], guarantees: Sequence[Fraction]
) -> Conclusion:
    """Each player's strategy is known to hold its guarantee."""
    low, high = _read_ends(claim)
    maximiser, minimiser = PLAYERS[:: game.sign(0)]
    if guarantees[maximiser] < low:
        raise Rejected(f"proof.{SIDES[maximiser]} secures only {brief(guarantees[maximiser])}")
    if guarantees[minimiser] > high:
        raise Rejected(f"proof.{SIDES[minimiser]} concedes {brief(guarantees[minimiser])}")
    return (
        f"The value of {game.describe()} is between {brief(low)} and {brief(high)}: "
        f"{game.title(maximiser)} can secure the first against every reply, and "
        f"{game.title(minimiser)} can concede at most the second.",
        Bounded(pair, Enclosure(low, high)),
    )


def check_bounds(
    game: ReplyGame[S],
    claim: Json,
    proof: Json,
    surely_holds: Callable[[int, S, int, Fraction], bool] | None = None,
) -> Conclusion:
    """`surely_holds(player, strategy, sign, end)` is a quick test, which may fail to tell."""
    pair = game.read_pair(read_object(proof, "proof", "row column"), "proof")
    guarantees = list(_read_ends(claim)[:: game.sign(0)])
    for k in PLAYERS:
        if not (surely_holds and surely_holds(k, pair[k], game.sign(k), guarantees[k])):
            guarantees[k], _ = game.best_reply(k, pair[k])
    return conclude_bounds(game, claim, pair, guarantees)
