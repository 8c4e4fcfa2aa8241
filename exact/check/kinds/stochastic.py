"""Stochastic games."""

from . import found_in

CLAIMS = {
    "value": "games.stochastic.values:check_value",
    "guarantee": "games.stochastic.values:check_guarantee",
    "payoff": "games.stochastic.values:check_payoff",
    "table": "verdicts.stochastic:check_table",
}
VERDICTS = {
    **found_in("stochastic", "value payoff policy policy-digits in-table optimal"),
    **found_in("within", "near-optimal near-equilibrium gains"),
}
