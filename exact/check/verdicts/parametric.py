"""The verdict on a value or a strategy that is printed in the game's symbol.

The lemma is in games/parametric/regions.py.
"""

from ..core.shapes import Json
from ..games.parametric.game import Parametric
from ..games.parametric.regions import Region, region_words
from .rulings import Ruling, Steps, every


def audit_formula(game: Parametric, printed: Json, steps: Steps) -> Ruling:
    """The printed formula is right throughout the range."""
    for region in every(steps, Region):
        if region.printed == printed:
            return "refuted" if region.fault else "proved", region_words(game, region)
    return "undecided", "no step of the proof is about this formula"


RULES = {"formula": audit_formula}
