"""Zero-sum games on a graph of states."""
