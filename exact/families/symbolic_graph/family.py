"""The registry's entry for graphs of states with symbols."""

from exact.families.protocol import Family, Lazy

_NEEDS_NUMBERS = Lazy("symbolic_graph.requests:needs_numbers")

SYMBOLIC_GRAPH = Family(
    solve=Lazy("symbolic_graph.requests:solve"),
    solution=lambda game: "equilibrium",
    concepts={"subgame-perfect": Lazy("symbolic_graph.requests:from_every_state")},
    best_reply=_NEEDS_NUMBERS,
    bounds=_NEEDS_NUMBERS,
    payoff=Lazy("symbolic_graph.requests:payoff"),
    regret_meter=_NEEDS_NUMBERS,
    claims="symbolic_graph.claims:KINDS",
    views={"equilibrium": "symbolic_graph.view:CASES", "profile": "symbolic_graph.view:PLAY"},
)
