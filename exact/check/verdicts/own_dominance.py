"""The verdict on one strategy's dominance over others, in a table of any number of players.

The lemma is in entries.py.
"""

from ..core.game import Game
from ..core.shapes import Json, read_object
from ..games.normal_form.own_table import OwnAdvantage, own_table, require_own_side
from .entries import audit_dominance
from .rulings import Ruling, Steps, every


def audit_own_dominance(game: Game, printed: Json, steps: Steps) -> Ruling:
    """A claim of dominance, judged in the table of one player's payoffs."""
    table = own_table(game, read_object(printed, "claim.printed", "player claim"))
    require_own_side(table, printed["claim"])
    own = [step.facts for step in every(steps, OwnAdvantage) if step.player == printed["player"]]
    verdict, reason = audit_dominance(table, printed["claim"], own)
    return verdict, f"in the table of player {printed['player'] + 1}'s payoffs, {reason}"


RULES = {"own-dominance": audit_own_dominance}
