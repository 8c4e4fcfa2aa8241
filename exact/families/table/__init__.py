"""Two-player payoff tables."""
