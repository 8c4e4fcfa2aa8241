"""Games in normal form: payoff tables of any number of players."""
