"""What every payoff table has."""

from . import found_in

CLAIMS = {
    "correlated": "games.normal_form.correlated:check_best",
    "correlated-equilibrium": "games.normal_form.correlated:check_equilibrium",
    "correlated-vertices": "games.normal_form.correlated_vertices:check_vertices",
    "obedience-bound": "games.normal_form.correlated:check_bound",
    "commitment": "games.normal_form.correlated:check_commitment",
    "elimination": "games.normal_form.dominance:check_elimination",
    "own-advantage": "games.normal_form.own_table:check_own_advantage",
    "pure": "games.normal_form.pure:check_one",
    "pure-equilibria": "games.normal_form.pure:check_all",
    "perfect": "games.normal_form.perfect:check_one",
    "perfect-equilibria": "games.normal_form.perfect_lists:check_all",
    "no-perfect-within": "games.normal_form.perfect_cases:check_none",
    "dominated": "games.normal_form.perfect:check_dominated",
    "ess": "games.normal_form.ess:check_one",
    "ess-equilibria": "games.normal_form.ess:check_all",
    "mutant": "games.normal_form.ess:check_mutant",
}
VERDICTS = {
    **found_in("concepts", "correlated correlated-total commitment"),
    **found_in("own_dominance", "own-dominance"),
    **found_in("within", "near-optimal near-equilibrium gains"),
}
