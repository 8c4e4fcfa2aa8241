"""Poker with hands from [0, 1]."""

from . import found_in

CLAIMS = {
    "value": "games.poker.game:check_value",
    "bounds": "games.poker.game:check_bounds",
    "payoff": "lemmas.guarantees:check_payoff",
    "guarantee": "games.poker.game:check_guarantee",
    "none-fits": "games.poker.game:check_none_fits",
}
VERDICTS = {
    **found_in("values", "value numerator share"),
    **found_in("poker", "optimal payoff guarantee best-reply near-optimal near-equilibrium gains"),
}
