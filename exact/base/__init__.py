"""What every layer shares: errors, files, numbers, games and proofs."""
