"""Deciding polynomial conditions in several symbols, with proofs for the checker."""
