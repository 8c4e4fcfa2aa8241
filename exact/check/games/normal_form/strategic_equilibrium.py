"""One equilibrium of a table or of a symmetric game. Its lemma is in lemmas/nash.py."""

from dataclasses import replace

from ...core.game import Conclusion
from ...core.shapes import Json, read_list, read_object
from ...lemmas.nash import conclude, read_nash
from .strategic import Simultaneous


def check_equilibrium(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """In a symmetric game, one strategy may stand for all the players'."""
    given = read_object(claim, "claim", "strategies payoffs")["strategies"]
    if len(read_list(given, "claim.strategies")) != 1:
        return conclude(game.describe(), read_nash(game.in_full.action_values, claim, proof))
    found = read_nash(game.action_values, claim, proof)
    return conclude(game.describe(), replace(found, strategies=found.strategies * len(game.shape)))
