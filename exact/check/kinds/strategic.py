"""Tables of any number of players."""

from . import found_in, normal_form

CLAIMS = {
    "equilibrium": "games.normal_form.strategic_equilibrium:check_equilibrium",
    "equilibria": "games.normal_form.strategic_lists:check_all",
    "some-equilibria": "games.normal_form.strategic_lists:check_some",
    "equilibria-within": "games.normal_form.strategic_lists:check_within",
    "profile": "lemmas.profiles:check_profile",
    "best-reply": "lemmas.profiles:check_best_reply",
    "deviation": "games.normal_form.lower_bounds:check_deviation",
    "payoff-range": "games.normal_form.lower_bounds:check_payoff_range",
    **normal_form.CLAIMS,
}
VERDICTS = {
    **found_in("profiles", "profile equilibrium payoff"),
    **found_in("counts", "count"),
    **normal_form.VERDICTS,
}
