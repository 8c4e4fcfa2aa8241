"""The value of a zero-sum game with rational strategies.

Lemma. If the maximiser has a strategy that yields at least v against every reply, and the minimiser
has one that yields at most v, then v is the value and both are optimal. A mixed reply yields an
average of what pure replies yield, so the best pure reply settles each half.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from ..core.facts import Play, S, Valued
from ..core.game import PLAYERS, SIDES, Conclusion, Game
from ..core.numerals import Vector, brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_object


@dataclass(frozen=True)
class Optimum(Play[S], Valued):
    """Both strategies hold the value."""

    value: Fraction


@dataclass(frozen=True)
class OptimalSets(Optimum[S]):
    """The vertices of each player's set of optimal strategies."""

    vertices: tuple[tuple[Vector, ...], ...]  # by player


class ZeroSumGame(Game, Generic[S]):
    """All payoffs are the maximiser's. A `player` argument is the owner of the strategy."""

    def sign(self, player: int) -> int:
        """1 for the maximiser, and -1 for the minimiser."""
        return -1 if player else 1

    def title(self, player: int) -> str:
        """The player, for a reader."""
        return f"the {SIDES[player]} player"

    def strategy_words(self, player: int, strategy: S) -> str:
        """A strategy, for a reader."""
        return f"{self.title(player)}'s stated strategy"

    @abstractmethod
    def read_strategy(self, player: int, node: Json, where: str) -> S:
        """Parse a strategy, rejecting anything that the player cannot play."""

    @abstractmethod
    def payoff(self, row: S, column: S) -> Fraction:
        """The expected payoff of a pair of strategies."""

    def read_pair(self, node: Json, where: str) -> tuple[S, ...]:
        """The strategies under the keys `row` and `column`."""
        return tuple(self.read_strategy(k, node[s], f"{where}.{s}") for k, s in enumerate(SIDES))


class ReplyGame(ZeroSumGame[S]):
    """A game in which the checker finds best replies for itself."""

    @abstractmethod
    def best_reply(self, player: int, strategy: S) -> tuple[Fraction, str]:
        """The payoff of the strategy against the opponent's best reply, and that reply in words."""

    def require_guarantee(self, player: int, strategy: S, bound: Fraction, where: str) -> None:
        """Reject a strategy that some response holds short of the bound."""
        payoff, reply = self.best_reply(player, strategy)
        if self.sign(player) * (payoff - bound) < 0:
            raise Rejected(
                f"{where}: {self.title(player)}'s strategy yields {brief(payoff)} against {reply}, "
                f"{brief(abs(payoff - bound))} {'below' if payoff < bound else 'above'} "
                f"the claimed {brief(bound)}"
            )

    def read_optimum(self, claim: Json, proof: Json) -> Optimum[S]:
        """Check that proof.row and proof.column both hold claim.value."""
        value, pair = read_rational(claim["value"], "claim.value"), self.read_pair(proof, "proof")
        for player in PLAYERS:
            self.require_guarantee(player, pair[player], value, f"proof.{SIDES[player]}")
        return Optimum(pair, value)


class MoveGame(ReplyGame[S]):
    """A game in which each player opens with one move from a list."""

    @abstractmethod
    def move_name(self, player: int, index: int) -> str:
        """A move, for a reader."""

    @abstractmethod
    def openings(self, player: int, strategy: S) -> Sequence[Fraction]:
        """The probability of each of the player's moves."""

    @abstractmethod
    def pure_payoffs(self, player: int, strategy: S) -> list[Sequence[int]]:
        """For each pure strategy in the mix, its payoffs against the opposing pure strategies."""

    @abstractmethod
    def reply_payoffs(self, player: int, strategy: S) -> tuple[list[int], int]:
        """The payoff against each opposing move, best followed up, over a common denominator."""

    def best_reply(self, player: int, strategy: S) -> tuple[Fraction, str]:
        payoffs, denominator = self.reply_payoffs(player, strategy)
        worst = min(payoffs) if self.sign(player) > 0 else max(payoffs)
        return Fraction(worst, denominator), self.move_name(1 - player, payoffs.index(worst))

    def strategy_words(self, player: int, strategy: S) -> str:
        used = [(move, p) for move, p in enumerate(self.openings(player, strategy)) if p]
        if len(used) > 8:
            return super().strategy_words(player, strategy)
        parts = (f"{brief(chance)} on {self.move_name(player, move)}" for move, chance in used)
        return f"{self.title(player)}'s strategy ({', '.join(parts)})"


def valued(game: ZeroSumGame[S], value: Fraction) -> str:
    """The opening of a theorem that gives the value."""
    return f"The value of {game.describe()} is {brief(value)}"


def conclude_value(game: ZeroSumGame[S], optimum: Optimum[S]) -> Conclusion:
    """The theorem that both strategies hold the value."""
    high, low = map(game.title, PLAYERS[:: game.sign(0)])
    return (
        f"{valued(game, optimum.value)}: {high} can secure at least that against every reply, "
        f"and {low} can concede at most that.",
        optimum,
    )


def check_value(game: ReplyGame[S], claim: Json, proof: Json) -> Conclusion:
    """Both strategies hold the claimed value (von Neumann, 1928)."""
    read_object(claim, "claim", "value")
    return conclude_value(game, game.read_optimum(claim, read_object(proof, "proof", "row column")))
