"""The verdict on a stable strategy that is printed as formulas, under assumptions.

The lemma is in games/symbolic_ess/claims.py.
"""

from ..core.game import Game
from ..core.shapes import Json
from ..games.symbolic_ess.claims import StableWhere
from .rulings import Ruling, Steps, every, is_same_json


def audit_stable(game: Game, printed: Json, steps: Steps) -> Ruling:
    """The printed strategy is evolutionarily stable for all the numbers assumed."""
    for step in every(steps, StableWhere):
        if is_same_json(step.printed, printed):
            words = f"a strategy is printed as evolutionarily stable; that holds {step.where}"
            return step.where.verdict, words
    return "undecided", "no step of the proof is about these formulas"


RULES = {"stable-formulas": audit_stable}
