"""Evolutionary stability in a symmetric table of formulas, under assumptions."""
