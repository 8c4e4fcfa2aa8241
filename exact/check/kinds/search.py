"""The search game."""

from . import found_in

CLAIMS = {
    "value": "lemmas.zero_sum:check_value",
    "payoff": "lemmas.guarantees:check_payoff",
    "guarantee": "lemmas.guarantees:check_guarantee",
    "optimal": "lemmas.strategies:check_optimal",
    "none-within": "lemmas.strategies:check_none_within",
    "unused": "lemmas.strategies:check_unused",
    "unique": "lemmas.strategies:check_unique",
    "best-opening": "games.search:check_best_opening",
    "no-trees-within": "games.search:check_no_trees_within",
}
VERDICTS = {
    **found_in("values", "value numerator share"),
    **found_in("search", "optimal payoff guarantee best-reply unique unused"),
    **found_in("search_within", "near-optimal near-equilibrium gains"),
}
