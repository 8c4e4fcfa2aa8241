"""Games on intervals with a payoff for each player, densities, types and symbols."""
