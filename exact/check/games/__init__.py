"""The rules and the claims of each kind of game."""
