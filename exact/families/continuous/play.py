"""What given strategies of a continuous game pay and guarantee, each bound to its question."""

from collections.abc import Sequence

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Raw
from exact.base.proving import Proved, Prover
from exact.families.continuous import formulas
from exact.families.continuous.best_replies import guarantee_proposal, payoff_proposal
from exact.families.continuous.game import IntervalGame
from exact.families.continuous.printed import to_printed_mix
from exact.numbers.encoding import Encoder, Mix


def require_replier(game: IntervalGame, replier: int) -> None:
    """Refuse the column player's response in a game of more than two."""
    if game.players > 2 and replier == 1:
        raise InputError(
            "with more than two players, the row player replies to the others' common cutoff; "
            "give that as the column"
        )


def read_exactly(game: IntervalGame, player: int, raw: Raw) -> Mix:
    """A strategy whose decimals count as written."""
    with located(SIDES[player]):
        printed = to_printed_mix(game, player, raw)
        if not printed.is_legal:
            raise InputError(
                "the numbers must be in the player's range, and the probabilities must sum to "
                "exactly 1; write them as fractions"
            )
    return printed.literal()


def prove_payoff(prover: Prover[IntervalGame], row: Mix, column: Mix) -> Proved:
    """The checked payoff of two strategies."""
    pair = {"row": Encoder().strategy(row), "column": Encoder().strategy(column)}
    return prover.prove(payoff_proposal(prover.game, row, column), kind="payoff", **pair)


def prove_guarantee(prover: Prover[IntervalGame], player: int, strategy: Mix) -> Proved:
    """The checked payoff of a strategy against a best response."""
    asked = {"side": SIDES[player], "strategy": Encoder().strategy(strategy)}
    proposal = guarantee_proposal(prover.game, player, strategy)
    return prover.prove(proposal, kind="guarantee", **asked)


def prove_best_replies(prover: Prover[IntervalGame], player: int) -> Proved:
    """A formula for the best reply to each of the player's numbers."""
    pieces = formulas.find_replies(prover.game, player)
    proposal = formulas.reply_proposal(prover.game, player, pieces)
    return prover.prove(proposal, kind="reply-formula", side=SIDES[player])


def best_reply(prover: Prover[IntervalGame], replier: int, strategies: Sequence[Raw]) -> Proved:
    """To the given strategy; or, without one, as a formula in the opponent's number."""
    require_replier(prover.game, replier)
    if (raw := strategies[player := 1 - replier]) is None:
        return prove_best_replies(prover, player)
    return prove_guarantee(prover, player, read_exactly(prover.game, player, raw))


def payoff(prover: Prover[IntervalGame], strategies: Sequence[Raw]) -> Proved:
    """The checked payoff of two strategies as a user gives them."""
    return prove_payoff(
        prover, *(read_exactly(prover.game, k, raw) for k, raw in enumerate(strategies))
    )
