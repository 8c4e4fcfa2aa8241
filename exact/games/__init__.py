"""What a game is: frozen value types, and the built-in games."""
