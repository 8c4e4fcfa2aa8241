"""Zero-sum games with one symbol."""
