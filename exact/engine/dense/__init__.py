"""Dense games: minimax and complementary pivoting."""
