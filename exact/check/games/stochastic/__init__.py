"""Stochastic games."""
