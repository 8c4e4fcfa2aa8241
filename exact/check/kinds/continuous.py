"""Games on intervals."""

from . import found_in, intervals

CLAIMS = {
    "value": "games.continuous.mixes:check_value",
    "bounds": "games.continuous.mixes:check_bounds",
    "guarantee": "games.continuous.mixes:check_guarantee",
    "payoff": "games.continuous.mixes:check_payoff",
    "equilibrium": "games.continuous.redraw:check_equilibrium",
    "reply-formula": "games.continuous.formulas:check_reply_formula",
    "payoff-formula": "games.continuous.formulas:check_payoff_formula",
    "mirrored": "games.continuous.general.mirrored:check_mirrored",
    **intervals.CLAIMS,
}
VERDICTS = {
    **found_in(
        "continuous",
        "value optimal unique payoff guarantee best-reply payoff-formula reply-formula",
    ),
    **found_in("within", "near-optimal near-equilibrium gains"),
    **intervals.VERDICTS,
}
