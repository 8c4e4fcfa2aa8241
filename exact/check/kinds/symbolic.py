"""Tables and trees with several symbols, under assumptions."""

from . import found_in

CLAIMS = {
    "value": "games.symbolic.cases:check_value",
    "equilibrium": "games.symbolic.cases:check_cases",
    "profile": "games.symbolic.cases:check_cases",
    "conditions": "games.symbolic.play:check_conditions",
    "equilibria": "games.symbolic.lists:check_equilibria",
    "candidates": "games.symbolic.lists:check_candidates",
    "elimination": "games.symbolic.dominance:check_elimination",
    "elimination-conditions": "games.symbolic.dominance:check_conditions",
    "holds": "games.symbolic.printed:check_holds",
    "fails": "games.symbolic.printed:check_fails",
    "printed-conditions": "games.symbolic.printed:check_conditions",
    "ess": "games.symbolic_ess.claims:check_cases",
    "ess-equilibria": "games.symbolic_ess.claims:check_all",
    "ess-where": "games.symbolic_ess.claims:check_where",
    "ess-conditions": "games.symbolic_ess.claims:check_tests",
}
VERDICTS = {
    **found_in("symbolic_ess", "stable-formulas"),
    **found_in("symbolic", "formulas"),
}
