"""Evolutionarily stable strategies as formulas, for a symmetric table under assumptions."""
