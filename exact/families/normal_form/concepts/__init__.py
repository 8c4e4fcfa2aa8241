"""What any table has beside Nash equilibria: correlated equilibria, commitment and dominance."""
