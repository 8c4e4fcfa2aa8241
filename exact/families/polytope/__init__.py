"""Games on two polytopes."""
