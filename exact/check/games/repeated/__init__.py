"""Tables of two players that are played for ever, by automata."""
