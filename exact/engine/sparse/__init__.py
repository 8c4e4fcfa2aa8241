"""Sparse linear systems and programmes."""
