"""Poker whose sizes are formulas in one symbol."""

from . import found_in

CLAIMS = {
    "value": "games.poker.ranges:check_value",
    "region": "games.poker.ranges:check_region",
    "optimal": "games.poker.ranges:check_optimal",
    "counterexample": "games.poker.ranges:check_counterexample",
}
VERDICTS = {
    **found_in("parametric", "formula"),
    **found_in("poker_range", "optimal"),
}
