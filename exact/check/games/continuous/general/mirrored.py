"""Zero-sum games that look the same from both sides.

Lemma. If swapping the two numbers negates the payoff, an optimal strategy is so for both players.
"""

from dataclasses import dataclass
from itertools import product

from ....core.facts import Facts
from ....core.game import Conclusion, Game
from ....core.outcomes import Rejected
from ....core.shapes import Json, read_object
from .expressions import between, branches
from .game import GeneralGame, ZeroSum, as_general
from .regions import Ledger, Region


@dataclass(frozen=True)
class Mirrored(Facts):
    """The game looks the same from both sides."""


def list_mirrored(game: GeneralGame, claim: Json, proof: Json, ledger: Ledger) -> Mirrored:
    """The facts, given the ledger's obligations."""
    read_object(claim, "claim", "")
    read_object(proof, "proof", "signs")
    row, column = game.players[:2]
    if not isinstance(game, ZeroSum) or (row.low, row.high) != (column.low, column.high):
        raise Rejected("only a zero-sum game with equal ranges looks the same from both sides")
    x, y = row.variable, column.variable
    ranges = [*between(x, row.low, row.high, ">="), *between(y, row.low, row.high, ">=")]
    square = Region(ledger).free(x).free(y).where(ranges)
    for first, second in product(branches(row.payoff), repeat=2):
        one = square.where(first.when)
        other = one.let(x, square.value(y)).let(y, square.value(x)).where(second.when)
        total = one.value(first.value) + other.value(second.value)
        other.require(total, "=", "swapping the two numbers negates the payoff")
    return Mirrored()


def check_mirrored(game: Game, claim: Json, proof: Json) -> Conclusion:
    """Swapping the players' numbers negates the payoff, so the game is symmetric."""
    general, ledger = as_general(game), Ledger.of(proof)
    facts = list_mirrored(general, claim, proof, ledger)
    ledger.require_all_used()
    return f"In {game.describe()}, swapping the two numbers negates the payoff.", facts
