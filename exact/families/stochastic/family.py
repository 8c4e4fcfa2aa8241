"""The registry's entry for games on a graph of states."""

from exact.families.protocol import Family, Lazy

STOCHASTIC = Family(
    solve=Lazy("stochastic.solve:solve"),
    solution=lambda game: "value" if game.is_zero_sum else "equilibrium",
    concepts={"subgame-perfect": Lazy("stochastic.solve:from_every_state")},
    bounds=Lazy("stochastic.solve:bounds"),
    best_reply=Lazy("stochastic.policies:prove_best_reply"),
    payoff=Lazy("stochastic.policies:prove_payoff"),
    claims="stochastic.claims:KINDS",
    views={
        **dict.fromkeys(["value", "guarantee", "payoff"], "stochastic.view:VALUE"),
        **dict.fromkeys(["equilibrium", "profile"], "stochastic.profile_view:PROFILE"),
    },
)
