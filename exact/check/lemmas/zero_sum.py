"""The value of a zero-sum game with rational strategies.

Lemma. If the maximiser has a strategy that yields at least v against every reply, and the minimiser
has one that yields at most v, then v is the value and both are optimal. A mixed reply yields an
average of what pure replies yield, so the best pure reply settles each half.
"""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..core.game import OTHER, SIDES, Finding, Game
from ..core.numerals import brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import read_object


class ZeroSumGame(Game):
    """All payoffs are the maximiser's. A `side` argument names the owner of the strategy."""

    def maximises(self, side: str) -> bool:
        return side == "row"

    def player(self, side: str) -> str:
        return f"the {side} player"

    @abstractmethod
    def read_strategy(self, side: str, node: Any, where: str) -> Any:
        """Parse a strategy, rejecting anything that the player cannot play."""

    @abstractmethod
    def best_reply(self, side: str, strategy: Any) -> tuple[Fraction, str]:
        """The payoff of the strategy against the opponent's best reply, and that reply in words."""

    @abstractmethod
    def payoff(self, row: Any, column: Any) -> Fraction:
        """The expected payoff of a pair of strategies."""


class MoveGame(ZeroSumGame):
    """A game in which each player opens with one move from a list."""

    @abstractmethod
    def move_name(self, side: str, index: int) -> str: ...

    @abstractmethod
    def openings(self, side: str, strategy: Any) -> Sequence[Fraction]:
        """The probability of each of the player's moves."""

    @abstractmethod
    def pure_payoffs(self, side: str, strategy: Any) -> list[Sequence[int]]:
        """For each pure strategy in the mix, its payoffs against the opposing pure strategies."""

    @abstractmethod
    def reply_payoffs(self, side: str, strategy: Any) -> tuple[list[int], int]:
        """The payoff against each opposing move, best followed up, over a common denominator."""

    def best_reply(self, side: str, strategy: Any) -> tuple[Fraction, str]:
        payoffs, denominator = self.reply_payoffs(side, strategy)
        worst = min(payoffs) if self.maximises(side) else max(payoffs)
        return Fraction(worst, denominator), self.move_name(OTHER[side], payoffs.index(worst))


def require_guarantee(
    game: ZeroSumGame, side: str, strategy: Any, bound: Fraction, where: str
) -> None:
    payoff, reply = game.best_reply(side, strategy)
    if payoff < bound if game.maximises(side) else payoff > bound:
        raise Rejected(
            f"{where}: {game.player(side)}'s strategy yields {brief(payoff)} against {reply}, "
            f"{brief(abs(payoff - bound))} {'below' if payoff < bound else 'above'} "
            f"the claimed {brief(bound)}"
        )


def read_optimal_pair(game: ZeroSumGame, claim: Any, proof: Any) -> dict[str, Any]:
    """Check that proof.row and proof.column both hold claim.value, and return all three."""
    facts: dict[str, Any] = {"value": read_rational(claim["value"], "claim.value")}
    for side in SIDES:
        facts[side] = game.read_strategy(side, proof[side], f"proof.{side}")
        require_guarantee(game, side, facts[side], facts["value"], f"proof.{side}")
    return facts


def check_value(game: ZeroSumGame, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "value")
    facts = read_optimal_pair(game, claim, read_object(proof, "proof", "row column"))
    high, low = map(game.player, SIDES if game.maximises("row") else SIDES[::-1])
    return (
        f"The value of {game.describe()} is {brief(facts['value'])}: {high} can secure at least "
        f"that against every reply, and {low} can concede at most that.",
        facts,
    )
