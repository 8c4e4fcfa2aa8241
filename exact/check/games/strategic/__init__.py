"""Tables of any number of players, and symmetric games."""

from ...core.game import Rules
from . import equilibria, game, profiles

TABLES: Rules[game.Strategic] = Rules(
    {"strategic": game.read_strategic},
    {"equilibrium": equilibria.check_equilibrium, "profile": profiles.check_profile, "best-reply": profiles.check_best_reply},
    {},
)
SYMMETRIC: Rules[game.Symmetric] = Rules(
    {"symmetric": game.read_symmetric, "lowest-bid": game.read_lowest_bid},
    {"equilibrium": equilibria.check_equilibrium, "profile": profiles.check_profile, "best-reply": profiles.check_best_reply},
    {},
)
