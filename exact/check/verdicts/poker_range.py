"""The verdict on thresholds that are printed as formulas in the game's symbol.

The lemma is in games/poker/ranges.py.
"""

from ..core.game import SIDES
from ..core.shapes import Json
from ..games.poker.ranges import Judged, PokerRange
from .rulings import Ruling, Steps, every, printed_side


def audit_optimal(game: PokerRange, printed: Json, steps: Steps) -> Ruling:
    """The printed formulas are an optimal strategy throughout the range."""
    player = printed_side(printed, "strategy")
    for facts in every(steps, Judged):
        if (facts.player, facts.printed) == (player, printed["strategy"]):
            verdict = "proved" if facts.at is None else "refuted"
            return verdict, f"the {SIDES[player]} player's printed strategy {facts.reason}"
    return "undecided", "no step of the proof is about this strategy"


RULES = {"optimal": audit_optimal}
