"""The redraw game: each player draws from [0, 1] and may redraw once; the highest number wins.

Lemma. With the cutoff a, a player's final number is below t with probability F(t) = a·t for t ≤ a,
and a·t + t − a above that. Against n − 1 such players the number t wins with probability
H(t) = F(t)^(n−1). The cutoff b keeps each draw above b and otherwise, with probability b, draws
afresh, so it wins with probability ∫ H from b to 1, plus b times ∫ H from 0 to 1. As H increases,
no rule for keeping a draw beats the best cutoff. Equal cutoffs win 1/n each, by symmetry. A common
cutoff is its own best reply only if H(a) = ∫ H, that is n·a^(2n−2) + (n − 1)·a^(2n−1) = 1. The left
side increases, so there is at most one such cutoff.
"""

from dataclasses import dataclass
from fractions import Fraction

from ...core.game import Conclusion
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_integer, read_object
from ...numbers.algebraic import Field, named, words
from ...numbers.polynomials import Polynomial, add, evaluate, multiply
from ...numbers.scalars import Scalar
from .mixes import Optimum, best_replies
from .piecewise import IntervalGame, Piece

MAX_PLAYERS = 20


@dataclass(frozen=True)
class Redraw(IntervalGame):
    """The payoff is the chance that the row player's cutoff b wins when all the others use a."""

    players: int
    ranges = ((Fraction(0), Fraction(1)),) * 2
    variables = ("b", "a")

    def describe(self) -> str:
        return f"the redraw game for {self.players} players"

    def section(self, player: int, at: Scalar) -> list[Piece]:
        if player == 0 and self.players > 2:
            raise Rejected("with more than two players, only the row player replies")
        lower, upper = self._integral((0, at)), self._integral((at * -1, at + 1))
        upper = add(upper, (evaluate(lower, at) - evaluate(upper, at),))  # now from 0, like lower
        whole = evaluate(upper, 1)
        wins = [add((whole, whole), multiply(part, (-1,))) for part in (lower, upper)]
        if player == 0:
            wins = [add((1,), multiply(chance, (-1,))) for chance in wins]
        return [Piece((((at * -1, 1), "<="),), wins[0]), Piece((), wins[1])]

    def _integral(self, below: Polynomial) -> Polynomial:
        """The integral of H from 0, were F this polynomial."""
        beats_all: Polynomial = (1,)
        for _ in range(self.players - 1):
            beats_all = multiply(beats_all, below)
        return (0, *(c * Fraction(1, power) for power, c in enumerate(beats_all, 1)))


def read_redraw(node: Json) -> Redraw:
    """The redraw game, from its number of players."""
    players = read_integer(read_object(node, "game", "kind players")["players"], "game.players", 2)
    if players > MAX_PLAYERS:
        raise Undecided(f"the redraw game is checked up to {MAX_PLAYERS} players")
    return Redraw(players)


def check_equilibrium(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """The stated cutoff is the one symmetric equilibrium in cutoffs."""
    if not isinstance(game, Redraw):
        raise Rejected("a symmetric equilibrium is claimed only of the redraw game")
    field = Field(read_object(proof, "proof", "breakpoints", optional="field"), "proof")
    cutoff = field.read(read_object(claim, "claim", "cutoff")["cutoff"], "claim.cutoff")
    game.require_inside(1, cutoff, "claim.cutoff")
    share, one = Fraction(1, game.players), Fraction(1)
    spans, _ = best_replies(game, 1, [(cutoff, one)], share, proof["breakpoints"], field)
    return (
        f"In {game.describe()}, the only common cutoff that is an equilibrium is "
        f"{words(named(cutoff))}: each wins with probability {share}, and no other rule wins more.",
        Optimum((((named(cutoff), one),),) * 2, share, (spans, ())),
    )
