"""Games on intervals with a payoff for each player, and auctions."""

from . import found_in

CLAIMS = {
    "nash": "games.continuous.general.equilibria:check_equilibrium",
    "not-nash": "games.continuous.general.refutations:check_refutation",
    "reading": "games.continuous.general.decimals:check_reading",
}
VERDICTS = found_in("intervals", "nash")
