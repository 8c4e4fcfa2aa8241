"""Games on intervals."""
