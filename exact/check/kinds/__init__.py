"""Which function checks what. Each family has a module here, named after it, with two tables.

`CLAIMS` names a check for each claim.kind: from the game, the claim and the proof, it gives a
sentence and the facts. `VERDICTS` names the module whose `RULES` has each kind of printed claim.
"""

GAMES = {
    "matrix": "games.normal_form.matrix:read_matrix",
    "numfield": "games.normal_form.numfield:read_numfield",
    "bimatrix": "games.normal_form.bimatrix:read_bimatrix",
    "strategic": "games.normal_form.strategic:read_strategic",
    "symmetric": "games.normal_form.symmetric:read_symmetric",
    "lowest-bid": "games.normal_form.symmetric:read_lowest_bid",
    "tree": "games.tree.game:read_tree",
    "stochastic": "games.stochastic.game:read_stochastic",
    "symbolic-graph": "games.symbolic_graph.game:read_graph",
    "repeated": "games.repeated.game:read_repeated",
    "parametric-matrix": "games.parametric.game:read_matrix",
    "parametric-tree": "games.parametric.game:read_game_tree",
    "symbolic-table": "games.symbolic.game:read_table",
    "symbolic-tree": "games.symbolic.game:read_game_tree",
    "poker": "games.poker.game:read_poker",
    "parametric-poker": "games.poker.ranges:read_poker_range",
    "search": "games.search:read_search",
    "polytope": "games.polytope:read_polytope",
    "continuous": "games.continuous.piecewise:read_piecewise",
    "intervals": "games.continuous.general.game:read_general",
    "auction": "games.continuous.general.auctions:read_auction",
    "redraw": "games.continuous.redraw:read_redraw",
}


def found_in(module: str, kinds: str) -> dict[str, str]:
    """Entries for `VERDICTS`."""
    return dict.fromkeys(kinds.split(), f"verdicts.{module}")
