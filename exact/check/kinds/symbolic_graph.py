"""Graphs of states with symbols."""

from . import found_in

CLAIMS = {
    "conditions": "games.symbolic_graph.theorems:check_conditions",
    "profile": "games.symbolic_graph.theorems:check_profile",
    "equilibrium": "games.symbolic_graph.theorems:check_equilibrium",
}
VERDICTS = found_in("symbolic_graph", "formulas")
