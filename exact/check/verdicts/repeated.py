"""The verdict on two automata in a repeated game, and on the payoffs printed for them.

The lemma is in games/repeated/deviations.py.
"""

from ..core.outcomes import Rejected
from ..core.shapes import Json, read_object
from ..games.repeated.game import Repeated
from ..games.repeated.theorems import Played, deviation_words
from ..lemmas.printed import CONCEPTS
from ..numbers.digits import read_figures, worst
from ..numbers.words import numbers_words
from .rulings import Ruling, Steps, every, is_same_json


def audit_automata(game: Repeated, printed: Json, steps: Steps) -> Ruling:
    """`payoffs` are digits, for a game without symbols; the other keys are those of a step."""
    read_object(printed, "claim.printed", "concept strategies", "formulas payoffs")
    claim = {key: node for key, node in printed.items() if key != "payoffs"}
    if "payoffs" in printed and game.stage.symbols:
        raise Rejected("where there are symbols, payoffs are claimed as formulas")
    for played in every(steps, Played):
        if played.where and is_same_json(played.claim, claim):
            where, verdict = played.where, played.where.verdict
            reason = f"the stated automata are said to be a {CONCEPTS[claim['concept']]}"
            reason += ", with the stated payoffs" if "formulas" in claim else ""
            reason += f"; that holds {where}" if game.stage.symbols else ""
            if where.at is not None and (deviation := played.gaining(where.at)):
                reason += f"; {deviation_words(game, deviation, where.at)}"
            elif not game.stage.symbols and claim["concept"] != "any" and where.is_always:
                reason += "; no deviation gains"
            if "payoffs" in printed:
                figures = read_figures(printed["payoffs"], "claim.printed.payoffs", 2)
                paid = [payoff.at({}) for payoff in played.payoffs]
                verdict = worst([verdict, figures.verdict(paid)])
                reason += f"; the payoffs are printed as {figures} and are {numbers_words(paid)}"
            return verdict, reason
    return "undecided", "no step of the proof is about these automata"


RULES = {"automata": audit_automata}
