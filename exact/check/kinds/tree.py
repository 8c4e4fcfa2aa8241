"""Game trees."""

from . import found_in

CLAIMS = {
    "value": "lemmas.zero_sum:check_value",
    "bounds": "lemmas.bounds:check_bounds",
    "payoff": "lemmas.guarantees:check_payoff",
    "guarantee": "lemmas.guarantees:check_guarantee",
    "optimal": "lemmas.strategies:check_optimal",
    "none-within": "games.tree.boxes:check_none_within",
    "profile": "lemmas.profiles:check_profile",
    "best-reply": "lemmas.profiles:check_best_reply",
    "equilibrium": "games.tree.irrational:check_equilibrium",
    "subgame-perfect": "games.tree.refinements:check_subgame_perfect",
    "sequential": "games.tree.refinements:check_sequential",
    "equilibria": "games.tree.listing:check_equilibria",
    "subgame-perfect-equilibria": "games.tree.subgame_lists:check_all",
    "pure-subgame-perfect-equilibria": "games.tree.induction:check_all_pure",
    "pure": "games.tree.pure:check_pure",
    "pure-equilibria": "games.tree.pure:check_all",
    "no-pure-fits": "games.tree.pure:check_none_fits",
    "optimal-ranges": "games.tree.optimal_ranges:check_ranges",
    "optimal-sets": "games.tree.listing:check_optimal_sets",
    "equilibria-within": "games.tree.agents:check_within",
    "none-fits": "games.tree.refutations:check_none_fits",
}
VERDICTS = {
    **found_in("values", "value numerator share"),
    **found_in("trees", "optimal payoff guarantee best-reply"),
    **found_in("profiles", "profile"),
    **found_in("counts", "count"),
    **found_in("within", "near-optimal near-equilibrium gains"),
}
