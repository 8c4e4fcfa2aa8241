"""Algebraic numbers and formulas: their syntax, arithmetic and recognition."""
