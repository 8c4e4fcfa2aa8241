"""Stochastic games."""

from . import found_in

CLAIMS = {
    "value": "games.stochastic.values:check_value",
    "guarantee": "games.stochastic.values:check_guarantee",
    "payoff": "games.stochastic.values:check_payoff",
    "equilibrium": "games.stochastic.boxes:check_any_equilibrium",
    "profile": "games.stochastic.profiles:check_profile",
    "reach": "games.stochastic.profiles:check_reach",
    "table": "verdicts.stochastic:check_table",
}
VERDICTS = {
    **found_in("stochastic", "value payoff policy policy-digits in-table optimal"),
    **found_in("state_profiles", "equilibrium reach"),
    **found_in("within", "near-optimal near-equilibrium gains"),
}
