"""Claims about particular strategies of a zero-sum game.

Lemma. A strategy is optimal exactly when it yields the value against every reply. So no strategy in
a set is optimal if one reply holds them all short of the value. And since two optimal strategies
yield exactly the value against each other, each uses only best replies to the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core.facts import S
from ..core.game import SIDES, Conclusion, read_side
from ..core.numerals import Box
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_integer, read_list, read_object
from .boxes import best_within, box_words, has_room, read_box, require_within
from .guarantees import in_order
from .rank import independent
from .zero_sum import MoveGame, Optimum, ReplyGame, ZeroSumGame, valued

PRIME = 2**61 - 1


@dataclass(frozen=True)
class NoneWithin(Optimum[S]):
    """No optimal strategy of the player lies in the box."""

    player: int
    box: Box


@dataclass(frozen=True)
class Unused(Optimum[S]):
    """No optimal strategy of the player uses any of these moves."""

    player: int
    moves: list[int]


@dataclass(frozen=True)
class Unique(Optimum[S]):
    """The player has no other optimal strategy."""

    player: int


def move_gains(game: MoveGame[S], player: int, reply: S, level: Fraction) -> list[Fraction]:
    """By how much each of the player's moves beats `level` against the reply."""
    payoffs, denominator = game.reply_payoffs(1 - player, reply)
    return [game.sign(player) * (Fraction(payoff, denominator) - level) for payoff in payoffs]


def read_moves(node: Json, where: str, size: int) -> list[int]:
    """Different moves, which a certificate counts from 1."""
    moves = [read_integer(move, f"each of {where}", 1, size) - 1 for move in read_list(node, where)]
    if not moves or len(set(moves)) < len(moves):
        raise Rejected(f"{where} must list one or more different moves")
    return moves


def listed(game: MoveGame[S], player: int, moves: Sequence[int]) -> str:
    """The first few moves by name, for a reader."""
    names = ", ".join(game.move_name(player, move) for move in moves[:8])
    return names + (f" or the {len(moves) - 8} others listed" if len(moves) > 8 else "")


def _read_optimal(game: ReplyGame[S], player: int, claim: Json, proof: Json) -> Optimum[S]:
    """claim.strategy and the opponent's proof.reply, both checked to hold claim.value."""
    pair = in_order(player, claim["strategy"], read_object(proof, "proof", "reply")["reply"])
    return game.read_optimum(claim, dict(zip(SIDES, pair, strict=True)))


def check_optimal(game: ReplyGame[S], claim: Json, proof: Json) -> Conclusion:
    """A strategy is optimal, and lies in the box if one is stated."""
    player = read_side(claim, "value strategy", "box" if isinstance(game, MoveGame) else "")
    optimum = _read_optimal(game, player, claim, proof)
    strategy = optimum.strategies[player]
    words = f"{valued(game, optimum.value)}, and {game.strategy_words(player, strategy)} is optimal"
    if isinstance(game, MoveGame) and "box" in claim:
        chances = game.openings(player, strategy)
        box = read_box(claim["box"], "claim.box", len(chances))
        require_within(chances, box)
        words += f" and lies in the box {box_words(box)}"
    return words + ".", optimum


def require_short(gains: Sequence[Fraction], box: Box) -> None:
    """Reject unless every distribution in the box has a negative average gain."""
    best, reached = best_within(gains, box)
    if has_room(box) and (best > 0 or (best == 0 and reached)):
        raise Rejected("proof.reply does not hold every strategy in the box short of the value")


def conclude_none_within(
    game: ZeroSumGame[S], optimum: Optimum[S], player: int, box: Box, upper: str = ")"
) -> Conclusion:
    """The theorem that no optimal strategy lies in the box."""
    return (
        f"{valued(game, optimum.value)}, and no optimal strategy of {game.title(player)} lies in "
        f"the box {box_words(box, upper)}.",
        NoneWithin(optimum.strategies, optimum.value, player, box),
    )


def check_none_within(game: MoveGame[S], claim: Json, proof: Json) -> Conclusion:
    """Against the stated response, every strategy in the box falls short of the value."""
    player = read_side(claim, "value box")
    optimum = game.read_optimum(claim, read_object(proof, "proof", "row column reply"))
    reply = game.read_strategy(1 - player, proof["reply"], "proof.reply")
    gains = move_gains(game, player, reply, optimum.value)
    box = read_box(claim["box"], "claim.box", len(gains))
    require_short(gains, box)
    return conclude_none_within(game, optimum, player, box)


def check_unused(game: MoveGame[S], claim: Json, proof: Json) -> Conclusion:
    """Each move falls short against an optimal strategy, so no optimum uses it."""
    player = read_side(claim, "value moves")
    optimum = game.read_optimum(claim, read_object(proof, "proof", "row column"))
    gains = move_gains(game, player, optimum.strategies[1 - player], optimum.value)
    moves = read_moves(claim["moves"], "claim.moves", len(gains))
    for move in moves:
        if gains[move] >= 0:
            name = game.move_name(player, move)
            raise Rejected(f"{name} is a best reply to proof.{SIDES[1 - player]}")
    words = f"no optimal strategy uses {listed(game, player, moves)}"
    facts = Unused(optimum.strategies, optimum.value, player, moves)
    return f"{valued(game, optimum.value)}, and {words}.", facts


def check_unique(game: MoveGame[S], claim: Json, proof: Json) -> Conclusion:
    """Any optimum solves linear equations, which have one solution if they have full rank."""
    player = read_side(claim, "value strategy")
    optimum = _read_optimal(game, player, claim, proof)
    strategy, reply = in_order(player, *optimum.strategies)
    gains = move_gains(game, player, reply, optimum.value)
    usable = [move for move, gain in enumerate(gains) if gain == 0]
    equations = [[1] * len(gains), *game.pure_payoffs(1 - player, reply)]
    if not independent(lambda move, k: equations[k][move], usable, range(len(equations)), PRIME):
        raise Rejected("the strategies that proof.reply uses do not determine the optimum")
    words = f"{game.strategy_words(player, strategy)} is the only optimum"
    facts = Unique(optimum.strategies, optimum.value, player)
    return f"{valued(game, optimum.value)}, and {words}.", facts
