"""Equilibria of tables that meet a further condition: pure, perfect, or evolutionarily stable."""
