"""From checked steps to the verdict on a claim as it was printed."""
