"""Payoff tables of any number of players."""
