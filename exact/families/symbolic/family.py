"""The registry's entry for tables and trees under assumptions."""

from exact.families.protocol import Family, Lazy

_NEEDS_NUMBERS = Lazy("symbolic.requests:needs_numbers")

SYMBOLIC = Family(
    solve=Lazy("symbolic.requests:solve"),
    solution=lambda game: "value" if game.is_constant_sum else "equilibrium",
    concepts={
        **dict.fromkeys(["perfect", "correlated", "commitment"], _NEEDS_NUMBERS),
        "ess": Lazy("symbolic_ess.solve:solve"),
        "pure": Lazy("symbolic.requests:pure"),
        "subgame-perfect": Lazy("symbolic.requests:subgame_perfect"),
        "sequential": Lazy("symbolic.requests:sequential"),
    },
    list_all=Lazy("symbolic.lists:list_all"),
    eliminate=Lazy("symbolic.dominance:eliminate"),
    best_reply=Lazy("symbolic.requests:best_reply"),
    payoff=Lazy("symbolic.requests:payoff"),
    regret_meter=_NEEDS_NUMBERS,
    claims="symbolic.claims:KINDS",
    views={
        **dict.fromkeys(["value", "equilibrium", "ess"], "symbolic.view:SOLUTION"),
        "profile": "symbolic.view:PLAY",
        **dict.fromkeys(["equilibria", "ess-equilibria"], "symbolic.list_view:LIST"),
        "elimination": "symbolic.dominance_view:ELIMINATION",
    },
    as_read=Lazy("symbolic.game_view:as_read"),
    draw=Lazy("symbolic.plots:pictures"),
)
