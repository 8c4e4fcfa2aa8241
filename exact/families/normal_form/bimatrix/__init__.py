"""Tables with a payoff for each player."""
