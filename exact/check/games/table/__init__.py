"""Two-player payoff tables."""

from ...core.game import Rules
from ...lemmas import strategies, zero_sum
from . import bimatrix, entries, equilibria, matrix, optimal_sets, profiles

ZERO_SUM: Rules[matrix.Matrix] = Rules(
    {"matrix": matrix.read_matrix, "numfield": matrix.read_numfield},
    {
        "value": zero_sum.check_value,
        "payoff": strategies.check_payoff,
        "guarantee": strategies.check_guarantee,
        "optimal": strategies.check_optimal,
        "none-within": strategies.check_none_within,
        "unused": strategies.check_unused,
        "unique": strategies.check_unique,
        "advantage": entries.check_advantage,
        "entries": entries.check_entries,
        "optimal-sets": optimal_sets.check_optimal_sets,
    },
)
GENERAL_SUM: Rules[bimatrix.Bimatrix] = Rules(
    {"bimatrix": bimatrix.read_bimatrix},
    {
        "equilibrium": bimatrix.check_equilibrium,
        "equilibria": equilibria.check_all,
        "some-equilibria": equilibria.check_some,
        "profile": profiles.check_profile,
        "best-reply": profiles.check_best_reply,
        "none-within": profiles.check_none_within,
    },
)
