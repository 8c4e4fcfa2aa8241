"""Equilibria of any tree, zero-sum or not: Nash, subgame-perfect and sequential."""
