"""Tables of any number of players, and symmetric games."""

from dataclasses import replace

from ...core.game import Rules
from . import audits, equilibria, floors, game, profiles

TABLES: Rules[game.Simultaneous] = Rules(
    {"strategic": game.read_strategic},
    {
        "equilibrium": equilibria.check_equilibrium,
        "equilibria": equilibria.check_all,
        "some-equilibria": equilibria.check_some,
        "profile": profiles.check_profile,
        "best-reply": profiles.check_best_reply,
        "deviation": floors.check_deviation,
        "payoff-range": floors.check_payoff_range,
    },
    {"equilibrium": audits.audit_equilibrium, "payoff": audits.audit_payoff},
)
SYMMETRIC = replace(
    TABLES, games={"symmetric": game.read_symmetric, "lowest-bid": game.read_lowest_bid}
)
