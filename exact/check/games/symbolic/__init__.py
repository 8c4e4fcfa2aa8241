"""Tables and trees whose entries are formulas in several symbols, under assumptions."""
