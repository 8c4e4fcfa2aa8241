"""Small graphs of states whose payoffs and chances are formulas."""
