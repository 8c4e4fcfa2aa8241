"""Perfect equilibria of two players (Selten, 1975).

Lemma (van Damme, 1983). An equilibrium of two players is perfect exactly when no mix weakly
dominates either strategy. A best reply to a belief that gives every opposing move some weight is
not dominated. If y dominates x, then a little of y - x improves any strategy that uses all the
moves on which x exceeds y; so a perfect equilibrium leaves one of those moves unused.
"""

from dataclasses import dataclass

from ...core.facts import Facts
from ...core.game import PLAYERS, SIDES, Conclusion, Game, read_player
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_distribution, read_list, read_object, read_rationals
from ...lemmas.profiles import Gains, in_words
from ...numbers.words import numbers_words
from .bimatrix import Bimatrix
from .two_players import as_bimatrix

Moves = frozenset[int]


class Perfect(Gains[Vector]):
    """A Nash equilibrium in which neither strategy is weakly dominated."""

    refinements = ("perfect",)


@dataclass(frozen=True)
class Dominated(Facts):
    """The mix `by` weakly dominates the strategy."""

    player: int
    strategy: Vector
    by: Vector

    @property
    def excess(self) -> Moves:
        """Whatever uses all these moves is dominated too."""
        return frozenset(k for k, chance in enumerate(self.strategy) if chance > self.by[k])


def support_of(strategy: Vector) -> Moves:
    """The moves that it uses."""
    return frozenset(move for move, chance in enumerate(strategy) if chance)


def best_replies(game: Bimatrix, player: int, node: Json) -> Moves:
    """To a belief with a positive weight on each opposing move."""
    belief = read_rationals(node, "each belief", game.shape[1 - player])
    if min(belief) <= 0:
        raise Rejected("a belief must give every opposing move a positive weight")
    payoffs, _ = game.tables[player].against(1 - player, belief)
    best = max(payoffs)
    return frozenset(move for move, payoff in enumerate(payoffs) if payoff == best)


def read_dominated(game: Bimatrix, node: Json, where: str) -> Dominated:
    """A strategy, and a mix that is checked to dominate it weakly."""
    player = read_player(read_object(node, where, "side strategy by")["side"], f"{where}.side")
    worse, better = (
        read_distribution(node[key], f"{where}.{key}", game.shape[player])
        for key in ("strategy", "by")
    )
    change = [new - old for new, old in zip(better, worse, strict=True)]
    gaps, _ = game.tables[player].against(player, change)
    if min(gaps, default=0) < 0 or not any(gaps):
        raise Rejected(f"{where}.by does not dominate the strategy")
    return Dominated(player, worse, better)


def check_dominated(game: Game, claim: Json, proof: Json) -> Conclusion:
    """One mix weakly dominates another."""
    read_object(proof, "proof", "")
    found = read_dominated(as_bimatrix(game), claim, "claim")
    return (
        f"In {game.describe()}, the {SIDES[found.player]} player's {numbers_words(found.by)} "
        f"never pays less than {numbers_words(found.strategy)}, and sometimes pays more.",
        found,
    )


def check_one(game: Game, claim: Json, proof: Json) -> Conclusion:
    """Each strategy of an equilibrium is a best response to a belief of full support."""
    pair, node = as_bimatrix(game), read_object(claim, "claim", "equilibrium")["equilibrium"]
    found = pair.read_equilibrium(node, "claim.equilibrium")
    beliefs = read_list(read_object(proof, "proof", "beliefs")["beliefs"], "proof.beliefs", 2)
    for player in PLAYERS:
        if not support_of(found.strategies[player]) <= best_replies(pair, player, beliefs[player]):
            raise Rejected(f"the {SIDES[player]} strategy is no best reply to its belief")
    return (
        f"In {game.describe()}, a perfect equilibrium pays {in_words(found.payoffs)}: neither "
        "player gains by deviating, and neither strategy is weakly dominated.",
        Perfect(found.strategies, found.payoffs, found.gains),
    )
