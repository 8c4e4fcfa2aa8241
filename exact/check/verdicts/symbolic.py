"""The verdict on strategies or payoffs that are printed as formulas, under assumptions.

The lemma is in games/symbolic/printed.py.
"""

from ..core.shapes import Json
from ..games.symbolic.game import Symbolic
from ..games.symbolic.printed import Judged
from .rulings import Ruling, Steps, every, is_same_json


def audit_formulas(game: Symbolic, printed: Json, steps: Steps) -> Ruling:
    """The printed formulas meet the concept for all the numbers assumed."""
    for judged in every(steps, Judged):
        if is_same_json(judged.printed, printed):
            return judged.verdict, judged.reason
    return "undecided", "no step of the proof is about these formulas"


RULES = {"formulas": audit_formulas}
