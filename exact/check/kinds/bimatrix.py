"""General-sum tables of two players."""

from . import found_in, normal_form

CLAIMS = {
    "equilibrium": "games.normal_form.bimatrix:check_equilibrium",
    "equilibria": "games.normal_form.bimatrix_lists:check_all",
    "some-equilibria": "games.normal_form.bimatrix_lists:check_some",
    "profile": "lemmas.profiles:check_profile",
    "best-reply": "lemmas.profiles:check_best_reply",
    "none-within": "games.normal_form.short_cases:check_none_within",
    **normal_form.CLAIMS,
}
VERDICTS = {
    **found_in("profiles", "profile equilibrium payoff"),
    **found_in("counts", "count"),
    **normal_form.VERDICTS,
}
