"""The registry's entry for repeated games."""

from exact.families.protocol import Family, Lazy

_AUDITS_ONLY = Lazy("repeated.requests:audits_only")

REPEATED = Family(
    solve=_AUDITS_ONLY,
    solution=lambda game: "equilibrium",
    concepts={"subgame-perfect": _AUDITS_ONLY},
    list_all=_AUDITS_ONLY,
    best_reply=_AUDITS_ONLY,
    payoff=Lazy("repeated.requests:payoff"),
    regret_meter=_AUDITS_ONLY,
    claims="repeated.claims:KINDS",
    views={"play": "repeated.view:PLAY"},
)
