"""Equilibria of a table or of a symmetric game."""

from ...core.game import Conclusion
from ...core.shapes import Json
from ...lemmas.nash import conclude, read_nash
from .game import Simultaneous


def check_equilibrium(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    return conclude(game.describe(), read_nash(game.worths, claim, proof))
