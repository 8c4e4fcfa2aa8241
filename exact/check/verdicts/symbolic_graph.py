"""The verdict on strategies and payoffs that are printed as formulas, in a graph of states.

The lemma is in games/symbolic_graph/conditions.py.
"""

from ..core.shapes import Json
from ..games.symbolic_graph.game import SymbolicGraph
from ..games.symbolic_graph.theorems import Settled
from ..lemmas.regions import point_words
from .rulings import Ruling, Steps, every, is_same_json


def audit_formulas(game: SymbolicGraph, printed: Json, steps: Steps) -> Ruling:
    """The printed formulas meet the concept for all the numbers assumed."""
    for step in every(steps, Settled):
        if is_same_json(step.conditions.claim, printed):
            claim = f"the claim that the stated strategies {step.conditions.words}"
            if step.where:
                return step.where.verdict, f"{claim} holds {step.where}"
            return "refuted", f"{claim} fails at {point_words(step.at or {})}"
    return "undecided", "no step of the proof is about these formulas"


RULES = {"formulas": audit_formulas}
