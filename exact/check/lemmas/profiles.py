"""A strategy for each player of a table or a tree: the payoffs, and the best deviations.

Lemma. A mixed deviation pays an average of what pure ones pay, so the best pure one gives the gain.
The strategies are a Nash equilibrium exactly when every gain is 0.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Generic

from ..core.facts import Play, S
from ..core.game import SIDES, Conclusion, Game, read_player
from ..core.numerals import Vector, brief
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_integer, read_object, read_rationals, require_equal

if TYPE_CHECKING:
    from ..numbers.words import Known


@dataclass(frozen=True)
class Gains(Play[S]):
    """Rational strategies, with what each player gets, and could gain by deviating alone."""

    refinements: ClassVar[tuple[str, ...]] = ()  # of Nash's concept, that are proved too

    payoffs: Vector
    gains: Vector
    deviations: Sequence[str] = field(default=(), kw_only=True)  # in a table, the best by name


@dataclass(frozen=True)
class BestReply(Gains[S]):
    """A profile in which one player's strategy is a best response."""

    replier: int


@dataclass(frozen=True)
class Nash(Play[tuple["Known", ...]]):
    """Some equilibrium has these numbers. `strategies` has an entry for each choice."""

    payoffs: tuple["Known", ...]
    best: frozenset[int]  # actions that are proved to pay the most there


class ProfileGame(Game, Generic[S]):
    """A game in which each player has a payoff."""

    @property
    @abstractmethod
    def choices(self) -> list[list[int]]:
        """For each player, the number of actions at each choice. In a table there is one choice."""

    @abstractmethod
    def read_profile(self, node: Json, where: str) -> Gains[S]:
        """Parse a strategy for each player, and work out the payoffs and the gains."""

    @abstractmethod
    def spread(self, player: int) -> Fraction:
        """The player's greatest payoff less the least."""

    def node_count(self, player: int, choice: int) -> int:
        """In how many nodes the player may believe at this choice."""
        return 1

    def title(self, player: int) -> str:
        """The player, for a reader."""
        return f"the {SIDES[player]} player" if len(self.choices) == 2 else f"player {player + 1}"

    def require_no_gain(self, found: Gains[S], player: int, fault: str) -> None:
        """Reject a profile in which the player has a positive regret."""
        if gain := found.gains[player]:
            how = f"switching to {found.deviations[player]}" if found.deviations else "deviating"
            raise Rejected(f"{fault}: {self.title(player)} gains {brief(gain)} by {how}")

    def read_equilibrium(self, node: Json, where: str) -> Gains[S]:
        """A profile in which no player gains by deviating."""
        found = self.read_profile(node, where)
        for player in range(len(found.gains)):
            self.require_no_gain(found, player, f"{where} is not an equilibrium")
        return found


def in_words(numbers: Vector) -> str:
    """Such as `1, 2 and 3`."""
    *others, last = map(brief, numbers)
    return f"{', '.join(others)} and {last}" if others else last


def require_stated(claim: Json, key: str, actual: Vector) -> None:
    """Reject a claim whose list under this key is not the actual one."""
    for k, number in enumerate(read_rationals(claim[key], f"claim.{key}", len(actual))):
        require_equal(number, actual[k], f"claim.{key}[{k}]")


def _read_stated(game: ProfileGame[S], claim: Json, proof: Json) -> tuple[str, Gains[S]]:
    read_object(proof, "proof", "")
    found = game.read_profile(claim["profile"], "claim.profile")
    require_stated(claim, "payoffs", found.payoffs)
    if "gains" in claim:
        require_stated(claim, "gains", found.gains)
    return f"In {game.describe()}, the stated strategies pay {in_words(found.payoffs)}", found


def check_profile(game: ProfileGame[S], claim: Json, proof: Json) -> Conclusion:
    """The profile has the claimed expected payoffs and regrets."""
    words, found = _read_stated(game, read_object(claim, "claim", "profile payoffs gains"), proof)
    return f"{words}, and the players' best deviations gain {in_words(found.gains)}.", found


def check_best_reply(game: ProfileGame[S], claim: Json, proof: Json) -> Conclusion:
    """`replier` names the player; stored certificates may have `player`, or the opposing `side`."""
    key = next((key for key in ("side", "player") if key in claim), "replier")
    read_object(claim, "claim", f"{key} profile payoffs", "gains")
    replier = 1 - read_player(claim[key], "claim.side") if key == "side" else claim[key]
    read_integer(replier, f"claim.{key}", 0, len(game.choices) - 1)
    words, found = _read_stated(game, claim, proof)
    game.require_no_gain(found, replier, "claim.profile does not hold a best reply")
    return (
        f"{words}, and {game.title(replier)}'s is a best reply.",
        BestReply(found.strategies, found.payoffs, found.gains, replier),
    )
