"""The verdict on a pure, perfect or stable profile of a zero-sum table: as for any other table.

The lemma is in profiles.py.
"""

from ..core.game import Game
from ..core.shapes import Json
from ..games.normal_form.two_players import as_bimatrix
from . import profiles
from .rulings import Ruling, Steps


def audit_profile(game: Game, node: Json, steps: Steps) -> Ruling:
    """Something of the printed concept has the printed digits."""
    return profiles.audit_profile(as_bimatrix(game), node, steps)


RULES = {"profile": audit_profile}
