"""Polytope games."""

from . import found_in

CLAIMS = {
    "value": "games.polytope:check_value",
    "bounds": "games.polytope:check_bounds",
    "payoff": "lemmas.guarantees:check_payoff",
    "guarantee": "games.polytope:check_guarantee",
    "none-within": "games.polytope:check_none_within",
    "weight": "games.polytope:check_weight",
}
VERDICTS = {
    **found_in("values", "value numerator share"),
    **found_in("polytopes", "optimal payoff guarantee best-reply"),
    **found_in("polytopes_within", "near-optimal near-equilibrium gains"),
}
