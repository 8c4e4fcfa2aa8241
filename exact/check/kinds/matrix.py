"""Zero-sum tables."""

from . import found_in, normal_form

CLAIMS = {
    "value": "lemmas.zero_sum:check_value",
    "bounds": "games.normal_form.doubles:check_table_bounds",
    "payoff": "lemmas.guarantees:check_payoff",
    "guarantee": "lemmas.guarantees:check_guarantee",
    "optimal": "lemmas.strategies:check_optimal",
    "none-within": "lemmas.strategies:check_none_within",
    "unused": "lemmas.strategies:check_unused",
    "unique": "lemmas.strategies:check_unique",
    "advantage": "games.normal_form.entries:check_advantage",
    "entries": "games.normal_form.entries:check_entries",
    "optimal-sets": "games.normal_form.optimal_sets:check_optimal_sets",
    "profile": "games.normal_form.two_players:check_profile",
    **normal_form.CLAIMS,
}
VERDICTS = {
    **found_in("values", "value numerator share"),
    **found_in("tables", "optimal payoff guarantee best-reply unique unused"),
    **found_in("entries", "dominance table"),
    **found_in("counts", "count"),
    **found_in("refinements", "profile"),
    **normal_form.VERDICTS,
}
