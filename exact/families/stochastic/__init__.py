"""Games on a graph of states, zero-sum or not."""
