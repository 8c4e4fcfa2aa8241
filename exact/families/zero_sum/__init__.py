"""One model of a zero-sum game, and the claims on it, for tables, trees, search and polytopes."""
