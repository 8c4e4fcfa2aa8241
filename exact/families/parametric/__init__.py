"""Zero-sum tables and trees with one symbol, solved over a range of it."""
