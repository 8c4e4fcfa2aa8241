"""Tables of any number of players, and symmetric games."""
