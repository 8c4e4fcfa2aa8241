"""Arguments that several kinds of game share."""
