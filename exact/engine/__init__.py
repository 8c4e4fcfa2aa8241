"""Numerical and exact machinery. Nothing here knows a game's rules, and nothing is trusted."""
